use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::analysis::generate::Order;
use crate::board::{Digit, Place};
use crate::syntax::{Alphabet, Declaration, Layout};
use crate::testing::{CLASSIC, seeded};

fn holds(name: &str, text: &str) -> bool {
    text_holds_board(text, Options { kind: Kind::of_path(name.as_ref()), ..Options::default() })
}

fn amid_prose(text: &str) -> String {
    let prose =
        "Version 2 of this text was issued in 2019, as section 4 says. You may pass it on.\n"
            .repeat(20);
    format!("{prose}\nPuzzle 12\n{text}\n\n{prose}")
}

fn line() -> String {
    CLASSIC.split_whitespace().collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_puzzle_with_a_typo_is_found_in_any_layout_alone_and_from_6x6_up_amid_prose(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = rng.choice([4, 6, 8, 9, 9, 9]).unwrap();
        let order = Order::new(side, Declaration::default(), None, &|| false).unwrap();
        let mut puzzle = order.puzzle(seed, &|| false).unwrap();
        let gap: Place = rng.choice(puzzle.places().filter(|&it| puzzle.get(it).is_none()).collect_vec()).unwrap();
        puzzle.set(gap, Some(Digit::from_index(rng.usize(..side))));
        let layout = rng.choice(Layout::ALL).unwrap();
        let text = layout.write(&puzzle, Alphabet::Numbers, rng.choice(['.', '0', '_']).unwrap()).join("\n");
        prop_assert!(holds("a.txt", &text), "{}", text);
        prop_assert!(side == 4 || holds("a.txt", &amid_prose(&text)), "{}", text);
    }
}

#[test]
fn a_damaged_board_is_found() {
    let rows = CLASSIC.lines().collect_vec();
    for text in [
        rows[1..].join("\n"),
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
fn checksums_and_decimals_never_reach_a_reader() {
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
    let text: String = (0..2000).map(|_| line()).collect();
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
    let features = (0..30).map(|_| rng.f64()).join(",");
    assert!(holds("a.csv", &format!("{features},{}\n", line())));
    assert!(holds("a.txt", &(numbers + &(line() + "\n").repeat(500))));
}

#[test]
fn a_text_that_names_sudoku_is_looked_at_more_closely() {
    let text = amid_prose("add(\"1..4\");\nadd(\"..1.\");\nadd(\".1..\");\nadd(\"4.21\");");
    assert!(holds("a.txt", &format!("Sudoku\n{text}")));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn runs_come_in_order_and_within_any_bytes(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let pieces: [&[u8]; 16] = [
            b"1", b"23", b"4 ", b"..", b"0", b"|", b" ", b"\n", b",", b"\xe2\x94\x82", b"\x82", b"word ", b"\\n", b"-",
            b"53..7....\n", b"1 2 3 4\n3 4 1 2\n",
        ];
        let text = (0..rng.usize(..600)).map(|_| rng.choice(pieces).unwrap()).collect_vec().concat();
        let bounds = runs::all_in(&text).flat_map(|run| [run.start, run.end]).chain([text.len()]);
        prop_assert!(bounds.is_sorted());
    }
}

#[test]
fn empty_rows_of_underscores_are_no_borders() {
    assert!(holds("a.txt", &amid_prose("12_6__\n______\n_46_5_\n_5126_\n______\n__5_21")));
}
