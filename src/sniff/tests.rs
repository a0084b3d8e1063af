use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::analysis::generate::Order;
use crate::board::{Digit, Puzzle};
use crate::syntax::{Alphabet, Layout};
use crate::testing::{CLASSIC, seeded};

fn holds(name: &str, text: &str) -> bool {
    text_holds_board(text, Options { kind: Kind::of_path(name.as_ref()), ..Options::default() })
}

/// The same without the filters.
fn is_found_by_reader(text: &str) -> bool {
    has_board(text.as_bytes(), Options::default())
}

fn amid_prose(text: &str) -> String {
    let prose = "Version 2 of this text was issued in 2023, as section 4 says.\n\
        You may pass it on, but only as it is, and WITHOUT ANY WARRANTY.\n\n"
        .repeat(12);
    format!("{prose}\nPuzzle 12\n{text}\n\n{prose}")
}

fn line() -> String {
    CLASSIC.split_whitespace().collect()
}

fn with_typo(side: usize, rng: &mut Rng) -> Puzzle {
    let order = Order::of_any(side, "");
    let mut puzzle = order.puzzle(rng.u64(..), &|| false).unwrap();
    let gaps = puzzle.places().filter(|&it| puzzle.get(it).is_none()).collect_vec();
    puzzle.set(rng.choice(gaps).unwrap(), Some(Digit::from_index(rng.usize(..side))));
    puzzle
}

fn log(lines: usize, rng: &mut Rng) -> String {
    let mut line = || {
        let (minute, host, time) = (rng.u8(10..60), rng.u8(..), rng.f32());
        format!("2024-03-17 12:{minute}:07 10.0.0.{host} was served in {time} s\n")
    };
    (0..lines).map(|_| line()).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_puzzle_with_a_typo_is_found_in_any_layout_alone_and_amid_prose(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = rng.choice([4, 4, 6, 8, 9, 9, 9]).unwrap();
        let layout = rng.choice(Layout::ALL).unwrap();
        let empty = rng.choice(['.', '0', '_', '*', 'x', '-']).unwrap();
        let text = layout.write(&with_typo(side, rng), Alphabet::Numbers, empty).join("\n");
        // A typo can leave a small board with too many repeats to count.
        prop_assume!(side == 9 || is_found_by_reader(&text));
        prop_assert!(holds("a.txt", &text), "{}", text);
        prop_assert!(holds("a.txt", &amid_prose(&text)), "{}", text);
    }

    #[test]
    fn what_stands_beside_the_rows_does_not_hide_them(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = rng.choice([4, 6, 9]).unwrap();
        let (puzzle, empty) = (with_typo(side, rng), rng.choice(['.', '_']).unwrap());
        let cells = Layout::Line.write(&puzzle, Alphabet::Numbers, empty).concat().chars().collect_vec();
        let row: fn(usize, String) -> String = rng.choice([
            |index, cells| format!("Row {}: {cells}", index + 1),
            |index, cells| format!("{} | {cells}", char::from(b'A' + index as u8)),
            |_, cells| format!("{cells}  # two singles here"),
            |_, cells: String| format!("rows.push(\"{}\");", cells.replace(' ', "")),
            |_, cells: String| format!("{} \\\\ \\hline", cells.replace(' ', " & ")),
        ]).unwrap();
        let text = cells.chunks(side).enumerate().map(|(at, it)| row(at, it.iter().join(" "))).join("\n");
        prop_assume!(side == 9 || is_found_by_reader(&amid_prose(&text)));
        prop_assert!(holds("a.txt", &amid_prose(&text)), "{}", text);
    }

    #[test]
    fn a_classic_puzzle_is_found_anywhere_in_a_long_log(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (layout, empty) = (rng.choice(Layout::ALL).unwrap(), rng.choice(['.', '0']).unwrap());
        let text = layout.write(&with_typo(9, rng), Alphabet::Numbers, empty).join("\n");
        let (before, after) = (rng.usize(..300), rng.usize(..10));
        let log = format!("{}{text}\n{}", log(before, rng), log(after, rng));
        prop_assert!(holds("a.txt", &log), "{}", text);
    }
}

#[test]
fn a_board_is_found_wherever_a_chunk_ends() {
    let prose = "You may pass it on.\n".repeat(13_100);
    for shift in (0..400).step_by(30) {
        let text = format!("{}{CLASSIC}\n{prose}", &prose[shift..]);
        assert!(holds("a.txt", &text), "{shift}");
        let one_line = format!("[\"{}\", \"{}\"]", prose[shift..].replace('\n', " "), line());
        assert!(holds("a.json", &one_line), "{shift}");
    }
}

#[test]
fn a_board_is_found_below_the_first_rows_of_a_table() {
    let rng = &mut Rng::with_seed(1);
    let times = (0..20_000).map(|run| format!("{run},{:.4}\n", rng.f64())).join("");
    let cells = CLASSIC.lines().map(|row| row.chars().join(",").replace('.', "")).join("\n");
    assert!(!holds("a.csv", &times));
    assert!(holds("a.csv", &format!("{times}\n{cells}")));
    assert!(holds("a.csv", &format!("{times}last,{}\n", line())));
}

#[test]
fn a_table_with_a_column_for_each_cell_is_found_below_its_header() {
    let cells = line().replace('.', "0").chars().join(",");
    for header in [(0..81).join(","), (0..81).map(|it| format!("c{it}")).join(",")] {
        assert!(holds("a.csv", &format!("{header}\n{cells}\n{cells}\n")), "{header}");
    }
}

#[test]
fn a_blank_line_sets_any_board_apart_from_a_long_table() {
    let rng = &mut Rng::with_seed(1);
    let survey =
        (0..2000).map(|_| format!("yes {}\n", (0..12).map(|_| rng.u8(1..6)).join(" "))).join("");
    let contents = (0..200).map(|page| format!("Part ......... {page}\n")).join("");
    for table in [log(100, rng), log(2000, rng), survey, contents] {
        let text = format!("{table}\nThe puzzle of 2024:\n\n1004\n0010\n0100\n4021\n");
        assert!(holds("a.txt", &text), "{}", &table[..80]);
        let fenced = format!("{table}```sudoku\n{}```\n", "1 1 1 1\n".repeat(4));
        assert!(holds("a.md", &fenced), "{}", &table[..80]);
    }
}

#[test]
fn a_small_board_is_found_with_a_cell_on_each_line() {
    let rows = [[0, 0, 0, 4], [0, 0, 1, 0], [0, 1, 0, 0], [4, 0, 2, 0]];
    let nulls = rows.map(|row| row.map(|it| (it > 0).then_some(it)));
    let json = format!("{:#}", serde_json::json!({ "grid": nulls }));
    assert!(holds("a.json", &json) && holds("a.json", &json.replace('\n', "\r\n")));
    assert!(holds(
        "a.yaml",
        &rows.map(|row| format!("- - {}\n", row.iter().join("\n  - "))).concat()
    ));
}

#[test]
fn a_board_is_found_as_other_programs_write_it() {
    let rows = |between: &str| CLASSIC.lines().map(|row| row.chars().join(between)).join("\n");
    assert!(holds("a.txt", &rows("\u{A0}")));
    assert!(holds(
        "a.csv",
        &(rows(",").replace('.', "0") + "\n").replace(',', ".0,").replace('\n', ".0\n")
    ));
    let escaped = rows(" ").replace('.', "\\u00b7").replace('\n', "\\n");
    assert!(holds("a.json", &format!("{{\"grid\": \"{escaped}\"}}")));
    let yaml = rows(", ").replace('.', "0").replace('\n', "]\n# the next row\n- [");
    assert!(holds("a.yaml", &format!("- [{yaml}]")));
}

#[test]
fn damaged_data_counts_where_it_names_its_puzzles() {
    assert!(holds("a.csv", "id,puzzle\n1,5.30070000600195E+80\n"));
    assert!(!holds("a.csv", "id,atoms\n1,5.30070000600195E+80\n"));
    let cells = line().replace('.', "0").chars().join(",\n");
    assert!(holds("a.json", &format!("{{\"puzzle\": [\n{cells}")));
}

#[test]
fn small_boards_that_touch_are_found() {
    assert!(holds("a.txt", &"2 1 3 4\n3 4 1 2\n1 2 4 3\n4 3 2 1\n".repeat(100)));
}

#[test]
fn a_board_at_the_start_may_have_a_separator_as_its_empty_cell() {
    let with_bars = |row: &str| format!("{}|{}|{}|", &row[..3], &row[3..6], &row[6..]);
    let open_left = CLASSIC.lines().map(with_bars).join("\n").replace('.', " ");
    for text in [line().replace('.', ":"), CLASSIC.replace('.', "\u{FFFD}"), open_left.clone()] {
        assert!(holds("a.txt", &format!("Monday\n{text}\n")), "{text}");
    }
    assert!(holds("a.txt", &amid_prose(&open_left)));
}

#[test]
fn dots_give_a_board_away_however_few_or_wrong_its_digits_are() {
    let nearly_empty = format!("55.......\n{}", ".........\n".repeat(8));
    let many_repeats = CLASSIC.replace(['3', '6', '9'], "5").replace("..1", "3.1");
    for rows in [nearly_empty, many_repeats] {
        for text in [rows.clone(), rows.replace('\n', "")] {
            assert!(holds("a.txt", &text) && holds("a.txt", &amid_prose(&text)), "{text}");
        }
    }
}

#[test]
fn any_symbol_may_be_the_empty_cell() {
    let spaced = CLASSIC.lines().map(|row| row.chars().join(" ")).join("\n");
    for empty in ["o", "□", "·", "?", "null", "NA"] {
        assert!(holds("a.txt", &amid_prose(&spaced.replace('.', empty))), "{empty}");
    }
}

#[test]
fn a_large_board_with_pencil_marks_is_found_amid_prose() {
    let cell = |row: usize, column: usize| match (row * 7 + column) % 3 {
        0 => "29AC".to_owned(),
        _ => "123456789ABCDEFG"[(row % 4 * 4 + row / 4 + column) % 16..][..1].to_owned(),
    };
    let text = (0..16).map(|row| (0..16).map(|column| cell(row, column)).join(" ")).join("\n");
    assert!(holds("a.txt", &amid_prose(&text)), "{text}");
}

#[test]
fn a_damaged_board_is_found() {
    let rows = CLASSIC.lines().collect_vec();
    for text in [
        rows[1..].join("\n"),
        rows[..5].join("\n"),
        CLASSIC.replacen("..", ".", 1),
        CLASSIC.replacen('.', "l", 1),
        line()[1..].to_owned(),
        format!("2024.01.02 {}\n{CLASSIC}", "#".repeat(40)),
        line().replacen('1', "l", 1),
        CLASSIC.replace('\n', "  # solved by singles, says the setter\n"),
    ] {
        assert!(holds("a.txt", &text) && holds("a.txt", &amid_prose(&text)), "{text}");
    }
}

#[test]
fn pencil_marks_and_spaces_for_empty_cells_are_found_amid_prose() {
    let spaced = CLASSIC
        .lines()
        .map(|row| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]))
        .join("\n");
    let marked = CLASSIC.lines().map(|row| row.chars().join(" ").replace('.', "248")).join("\n");
    for text in [spaced.replace('.', " "), marked] {
        assert!(holds("a.txt", &amid_prose(&text)), "{text}");
    }
}

#[test]
fn a_board_is_found_in_each_form_of_data() {
    let cells = line().replace('.', "0").chars().map(|it| it.to_digit(10).unwrap()).collect_vec();
    let rows = cells.chunks(9).collect_vec();
    let objects =
        cells.iter().map(|it| serde_json::json!({ "given": *it > 0, "value": it })).collect_vec();
    let nulls = cells.iter().map(|&it| (it > 0).then_some(it)).collect_vec();
    let values = [
        serde_json::json!(line()),
        serde_json::json!(format!("Solve this, step by step:\n{CLASSIC}")),
        serde_json::json!(rows),
        serde_json::json!(nulls),
        serde_json::json!(nulls.iter().map(|it| it.iter().join("")).collect_vec()),
        serde_json::json!(objects.chunks(9).collect_vec()),
    ];
    for value in values {
        let record = serde_json::json!({ "about": amid_prose(""), "grid": value });
        assert!(holds("a.json", &format!("{record:#}")), "{value}");
        assert!(holds("a.yaml", &record.to_string()), "{value}");
        assert!(
            holds("a.jsonl", &format!("{}{record}", "{\"grid\": \"none\"}\n".repeat(500))),
            "{value}"
        );
    }
    let yaml = rows.iter().map(|row| format!("- - {}", row.iter().join("\n  - "))).join("\n");
    assert!(holds("a.yml", &yaml));
    assert!(holds("a.csv", &format!("id,quiz\n7,{}\n", line())));
    assert!(holds("a.tsv", &rows.iter().map(|row| row.iter().join("\t")).join("\n")));
}

#[test]
fn broken_json_counts_only_with_a_board_in_it() {
    assert!(holds("a.json", &format!("[\n\"{0}\"\n\"{0}\"\n]", line())));
    assert!(!holds("a.json", "{\"name\": \"sudoku\" \"sizes\": [4, 6, 9"));
}

#[test]
fn a_fence_counts_whatever_is_in_it() {
    assert!(holds("a.md", &amid_prose("```sudoku\n1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n```")));
    assert!(!holds("a.md", &amid_prose("A sudoku has nine rows.")));
}

#[test]
fn other_numbers_are_no_board() {
    let rng = &mut Rng::with_seed(1);
    let mut table = |side: usize, most: u8| {
        (0..side).map(|_| (0..side).map(|_| rng.u8(..=most)).join(" ")).join("\n")
    };
    let texts = [
        table(9, 1),
        table(9, 9),
        table(16, 16),
        "v 1.21\nv 1.22\nv 1.23\nv 1.24".to_owned(),
        "1.2.3.4.5".to_owned(),
        String::new(),
        ".".repeat(81),
        format!("Rules {}12", ".".repeat(79)),
        "2 1 3 4\n3 4 1 2\n1 2 4 3\n4 3 2 2\n2 1 3 4\n2 1 4 3\n2 3 1 4\n2 1 3 4".to_owned(),
        "1 2 3 4\n2 3 4 1\n3 4 1 2\n4 1 2 3".to_owned(),
        "0 1 2 3\n1 0 4 2\n2 4 0 1\n3 2 1 0".to_owned(),
        "0001\n0002\n0003\n0004".to_owned(),
        "00AB\n00BC\n00CD\n00DA".to_owned(),
        "1 1 1 . . . . . .\n1 . 1 . 1 2 2 1 .\n1 1 1 . 1 . . 1 .\n".repeat(3),
    ];
    for text in texts {
        assert!(!holds("a.txt", &text) && !holds("a.csv", &text.replace(' ', ",")), "{text}");
    }
    let picture = (0..9).map(|_| (0..9).map(|_| rng.u8(..4)).collect_vec()).collect_vec();
    assert!(!holds(
        "sudoku.json",
        &serde_json::json!({ "sudoku": 1, "input": picture }).to_string()
    ));
}

#[test]
fn checksums_decimals_and_logs_never_reach_a_reader() {
    let rng = &mut Rng::with_seed(1);
    let mut line = || {
        format!(
            "{:032x}{:032x},{},{}.{}.{}\n",
            rng.u128(..),
            rng.u128(..),
            rng.f64(),
            rng.u8(..9),
            rng.u8(..20),
            rng.u8(..9)
        )
    };
    let text = (0..2000).map(|_| line()).join("") + &log(2000, rng);
    assert_eq!(runs::all_in(text.as_bytes()).next(), None);
}

#[test]
fn a_record_with_a_stray_letter_or_a_lost_row_is_found() {
    for puzzle in [
        line().replacen('1', "l", 1),
        line().replace('.', "0").replacen('0', "O", 1),
        line()[9..].to_owned(),
    ] {
        assert!(holds("a.json", &format!("{{\"puzzle\": \"{puzzle}\"}}")), "{puzzle}");
    }
}

#[test]
fn a_board_is_found_below_a_long_list_of_numbers() {
    let rng = &mut Rng::with_seed(1);
    let numbers = (0..9000).map(|_| format!("{:e} {}\n", rng.f64(), rng.u16(..))).join("");
    for between in ["\n", "\r\n", "Monday\n"] {
        assert!(holds("a.txt", &format!("{numbers}{between}{CLASSIC}")), "{between:?}");
    }
    let decimals = (0..900).map(|_| format!("{:.4}, {:.4}\n", rng.f64(), rng.f64())).join("");
    assert!(holds("a.txt", &format!("{decimals}{}\n{decimals}", CLASSIC.trim())));
    let features = (0..30).map(|_| rng.f64()).join(",");
    assert!(holds("a.csv", &format!("{features},{}\n", line())));
    assert!(holds("a.txt", &(numbers + &(line() + "\n").repeat(500))));
}

#[test]
fn a_text_that_names_sudoku_is_looked_at_more_closely() {
    let ones = amid_prose(&format!("# sudoku: boxes 2x2\n{}", "1 1 1 1\n".repeat(4)));
    assert!(holds("a.txt", &ones));
    assert!(!holds("a.txt", &ones.replace("sudoku", "matrix")));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn runs_come_in_order_and_within_any_bytes(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let pieces: [&[u8]; 24] = [
            b"1", b"23", b"4 ", b"..", b"0", b"|", b" ", b"\n", b",", b"\xe2\x94\x82", b"\x82", b"word ", b"\\n", b"-",
            b"53..7....\n", b"1 2 3 4\n3 4 1 2\n", b"s530070000s", b"\r\n", b"\n\n", b"\xc2\xa0", b"\\u25", b"\"", b"AB", b"#",
        ];
        // Few kinds of them make a table, and a long one uses up the budget.
        let own = rng.choose_multiple(pieces, 2 + seed as usize % 22);
        let text = (0..rng.usize(..6000)).map(|_| *rng.choice(&own).unwrap()).collect_vec().concat();
        let bounds = runs::all_in(&text).flat_map(|run| [run.start, run.end]).chain([text.len()]);
        prop_assert!(bounds.is_sorted());
    }
}

#[test]
fn empty_rows_of_underscores_are_no_borders() {
    assert!(holds("a.txt", &amid_prose("12_6__\n______\n_46_5_\n_5126_\n______\n__5_21")));
}
