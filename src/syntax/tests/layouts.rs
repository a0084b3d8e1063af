//! One board in many layouts, each of which has to give the same cells.

use super::styles::*;
use super::*;
use crate::analysis::finding::Code;
use crate::testing::CLASSIC;

fn classic() -> Board {
    CLASSIC.parse().unwrap()
}

fn rows(write: impl Fn(usize, &str) -> String) -> String {
    CLASSIC.lines().enumerate().map(|(index, row)| write(index, row)).join("\n")
}

fn spaced(row: &str, gap: &str) -> String {
    row.chars().join(gap)
}

/// The text holds the classic board so many times, and nothing else.
#[track_caller]
fn assert_reads(text: &str, times: usize) {
    assert_eq!(findings(text, Options::default()), [], "\n{text}");
    assert_eq!(
        grids(text).iter().map(board_of).collect_vec(),
        vec![Some(classic()); times],
        "\n{text}"
    );
}

fn faults(text: &str) -> Vec<Fault> {
    grids(text).iter().flat_map(problems_of).map(|problem| problem.fault).collect()
}

fn duplicates(text: &str) -> Vec<String> {
    let cell = |fault| {
        if let Fault::Duplicate(duplicate) = fault { Some(duplicate.to_string()) } else { None }
    };
    faults(text).into_iter().filter_map(cell).collect()
}

#[test]
fn every_style_gives_the_same_board() {
    for style in STYLES {
        for empty in style.empties {
            assert_reads(&style.write(&symbols(&classic(), empty), Slip::None).join("\n"), 1);
        }
    }
}

#[test]
fn indentation_is_not_empty_cells() {
    assert_reads(&rows(|index, row| format!("{}{row}", " ".repeat(index))), 1);
    assert_reads(
        &rows(|_, row| {
            format!("      {}|{}|{}", &row[..3], &row[3..6], &row[6..])
                .replace('.', " ")
                .trim_end()
                .to_owned()
        }),
        1,
    );
}

#[test]
fn pencil_marks_are_not_clues() {
    let text = rows(|_, row| {
        row.chars()
            .map(|c| format!("{:5}", if c == '.' { "1259".to_owned() } else { c.to_string() }))
            .collect()
    });
    assert_reads(&text, 1);
    assert_reads(
        &rows(|_, row| spaced(row, " ").replace('.', "123456789").replace("6 1", "u6 1")),
        1,
    );
    assert_eq!(faults(&text.replacen("1259 ", "", 1)), [Fault::RowLength { row: 0 }]);
}

#[test]
fn a_lone_long_cell_is_invalid_and_shifts_nothing() {
    let text = rows(|_, row| spaced(row, " ")).replacen('5', "10", 1);
    assert_eq!(faults(&text), [Fault::InvalidCell { row: 0, token: 0 }]);
}

#[test]
fn the_last_cell_is_read() {
    let text = format!("{}7", &classic().to_string()[..80]);
    assert_eq!(duplicates(&text), ["r9c8", "r9c9"]);
}

#[test]
fn one_line_boards_are_found_among_other_fields() {
    let line = classic().to_string();
    assert_reads(&format!(":0100:5:{}:811 515:193::", line.replace('6', "+6")), 1);
    assert_reads(&format!(":0100:5:{line}:{}:193::", ["811 515 426"; 9].join(" ")), 1);
    assert_reads(&format!("{line},{line},30,easy"), 2);
    assert_reads(&format!("{line},\"{}\"", CLASSIC.lines().join(" ")), 2);
    assert_reads(&format!("{0},{0}", spaced(&line, " ")), 2);
    assert_reads(&format!("Puzzle 12: {}", spaced(&line, " ")), 1);
    let list = format!(
        "[[{}]]",
        CLASSIC.lines().map(|row| spaced(&row.replace('.', "0"), ",")).join("],[")
    );
    assert_reads(&format!("[{list}, {list}]"), 2);
    assert_reads(&format!("{} {line}", "0123456789abcdef".repeat(4)), 1);
}

#[test]
fn a_web_address_is_read_unless_it_is_in_a_comment() {
    let address = format!(
        "https://example.org/solver.htm?bd={}&x=1",
        classic().to_string().replace('.', "0")
    );
    assert_reads(&address, 1);
    assert_reads(&format!("# {address}"), 0);
}

#[test]
fn files_saved_in_other_ways_read_the_same() {
    let csv = rows(|_, row| spaced(row, ",").replace('.', ""));
    assert_reads(&format!("\u{feff}{CLASSIC}"), 1);
    assert_reads(&CLASSIC.replace('\n', "  \t\r\n"), 1);
    assert_reads(&CLASSIC.replace('\n', "\n\n").repeat(2), 2);
    assert_reads(&rows(|_, row| spaced(row, "\u{a0}")), 1);
    assert_reads(
        &format!("Sunday,,,,,,,,\n,,,,,,,,\n{csv}\n,,,,,,,,\n{csv}\n,,,,,,,,\n{csv}\n,,,,,,,,"),
        3,
    );
    assert_reads(&csv.lines().map(|row| format!(",{row},,")).join("\n"), 1);
    assert_reads(
        &rows(|_, row| row.replace('.', "0").chars().map(|c| format!("{c}.0")).join(",")),
        1,
    );
}

#[test]
fn numbers_and_rules_around_boards_are_not_rows() {
    for heading in [
        "3",
        "9 9",
        "2024-03-01",
        "20240301",
        "1 2 3 4 5 6 7 8 9",
        "=========",
        "---------",
        "Seed: 123456789",
        "No.12345",
    ] {
        assert_reads(&format!("{heading}\n{CLASSIC}"), 1);
        assert_reads(&format!("{heading}\n{CLASSIC}").repeat(9), 9);
        assert_reads(&format!("{heading}\n\n{CLASSIC}\n").repeat(3), 3);
    }
}

#[test]
fn notes_and_code_beside_rows_are_not_cells() {
    assert_reads(&rows(|index, row| format!("{row} # row {index}")), 1);
    assert_reads(&rows(|index, row| format!("{row}  <- row {index}")), 1);
    assert_reads(&rows(|index, row| format!("Row {}: {}", index + 1, spaced(row, " "))), 1);
    assert_reads(&rows(|index, row| format!("{0} | {1} | {0}", index + 1, spaced(row, " "))), 1);
    assert_reads(&CLASSIC.replace("4..8", "// the middle\n4..8"), 1);
    let list = CLASSIC.lines().map(|row| spaced(&row.replace('.', "0"), ", ")).join("],\n  [");
    assert_reads(&format!("grid = np.array([[{list}]])"), 1);
}

#[test]
fn rows_are_found_in_quotations_and_in_code() {
    assert_reads(&rows(|_, row| format!("> {row}")), 1);
    assert_reads(&rows(|_, row| format!("  - \"{row}\"")), 1);
    assert_reads(&rows(|_, row| format!("  \"{row}\\n\"")), 1);
    assert_reads(&rows(|_, row| format!("  - [{}]", spaced(row, ", "))), 1);
    let lists = CLASSIC.lines().map(|row| spaced(&row.replace('.', "_"), ",")).join("],\n[");
    assert_reads(&format!("problem(1, [[{lists}]])."), 1);
}

#[test]
fn rules_that_look_like_empty_rows_are_told_by_their_places() {
    let bands = CLASSIC
        .lines()
        .map(|row| row.replace('.', "-") + "\n")
        .chunks(3)
        .into_iter()
        .map(|mut band| band.join(""))
        .collect_vec();
    let board = bands.join("---------\n");
    assert_reads(&format!("{board}\n---------\n{board}---------"), 2);
}

#[test]
fn a_stray_word_or_character_is_one_invalid_cell() {
    let csv = rows(|_, row| spaced(row, ",").replace('.', ""));
    assert_eq!(faults(&csv.replace(",9,8", ",NaN,8")), [Fault::InvalidCell { row: 2, token: 1 }]);
    for error in ["#N/A", "#DIV/0!"] {
        assert_eq!(faults(&csv.replacen('5', error, 1)), [Fault::InvalidCell { row: 0, token: 0 }]);
    }
    let line = classic().to_string();
    assert_eq!(
        faults(&format!("{} easy", line.replace("419", "4@9"))),
        [Fault::InvalidCell { row: 0, token: 67 }]
    );
    assert_eq!(faults(&format!("{},5", &line[1..])), [Fault::BoardLength]);
}

#[test]
fn boards_that_touch_are_counted_off_in_nines() {
    assert_reads(&CLASSIC.repeat(30), 30);
}

#[test]
fn a_table_header_is_row_one_only_if_it_is_needed() {
    let row = |row: &str| format!("| {} |\n", spaced(row, " | ").replace('.', " "));
    let (blank, rule) = (row("........."), "|---".repeat(9) + "|\n");
    let body = CLASSIC.lines().map(row).collect_vec();
    assert_reads(&[&blank, &rule, body.concat().as_str()].concat(), 1);
    assert_reads(&[&body[0], &rule, body[1..].concat().as_str()].concat(), 1);
    assert_eq!(faults(&[&blank, &rule, body[1..].concat().as_str()].concat()), []);
    assert_eq!(faults(&[&blank, &rule, body[..8].concat().as_str()].concat()), [Fault::RowCount]);
}

#[test]
fn any_one_symbol_is_the_empty_cell() {
    for symbol in
        ["o", "O", "e", "•", "□", "\u{fffd}", "@", "~", "=", "$", ":", "+", "/", "#", "%", "!"]
    {
        for gap in ["", " ", ","] {
            let text = rows(|_, row| spaced(row, gap).replace('.', symbol));
            assert_reads(&format!("{CLASSIC}\nNext\n{text}"), 2);
        }
        assert_reads(&classic().to_string().replace('.', symbol), 1);
    }
    for word in ["NaN", "NA", "--"] {
        assert_reads(&rows(|_, row| spaced(row, ",").replace('.', word)), 1);
    }
}

#[test]
fn what_stands_alike_around_rows_is_margin() {
    let margins = [
        ("", "<br/>"),
        ("<li>", "</li>"),
        ("**", "**"),
        (" * ", ""),
        ("- ", ""),
        ("@ ", " @"),
        ("", " \\\\"),
        ("    \"", "\" +"),
        ("add(\"", "\");"),
        ("grid.push_back({", "});"),
        ("<row cells=\"", "\"/>"),
        ("DATA ", ""),
        ("row(", ")."),
    ];
    for (before, after) in margins {
        for gap in ["", " ", ", "] {
            assert_reads(
                &rows(|_, row| format!("{before}{}{after}", spaced(&row.replace('.', "0"), gap))),
                1,
            );
        }
    }
    assert_reads(&rows(|index, row| format!("set({index}, \"{row}\");")), 1);
    assert_reads(&rows(|index, row| format!("{}. {row}", index + 1)), 1);
    assert_reads(&rows(|index, row| format!("board[{index}] = \"{row}\"")), 1);
    assert_reads(&rows(|_, row| format!("|{}|.", spaced(row, "|").replace('.', " "))), 1);
}

#[test]
fn what_stands_alike_between_cells_parts_them() {
    for empty in ["", " ", "0"] {
        let cells = |row: &str, gap: &str| spaced(row, gap).replace('.', empty);
        assert_reads(&rows(|_, row| format!("<tr><td>{}</td></tr>", cells(row, "</td><td>"))), 1);
        assert_reads(&rows(|_, row| format!("{} \\\\ \\hline", cells(row, " & "))), 1);
        assert_reads(&rows(|_, row| format!("[{}]", cells(row, "]["))), 1);
    }
    assert_reads(&rows(|_, row| spaced(&row.replace('.', "0"), "-")), 1);
    assert_reads(&rows(|_, row| spaced(row, " ~ ")), 1);
}

#[test]
fn a_list_is_a_board_wherever_its_lines_break() {
    let numbers =
        classic().to_string().replace('.', "0").chars().map(|c| c as u8 - b'0').collect_vec();
    let nested = serde_json::json!({ "grid": numbers.chunks(9).collect_vec(), "id": 7 });
    assert_reads(&serde_json::to_string_pretty(&[&nested, &nested]).unwrap(), 2);
    assert_reads(&serde_json::to_string_pretty(&numbers).unwrap(), 1);
    for width in [5, 16, 27, 32] {
        let lines = numbers.chunks(width).map(|line| line.iter().join(", ")).join(",\n    ");
        assert_reads(&format!("const B: [u8; 81] = [\n    {lines},\n];"), 1);
        let damaged = format!("b = [{}]", lines.replacen("3, ", "", 1));
        assert_eq!(super::certainty::codes(&damaged, Options::default()), [Code::UnreadBoard]);
    }
    let bands =
        CLASSIC.lines().chunks(3).into_iter().map(|mut band| band.join("', '")).join("',\n '");
    assert_reads(&format!("rows = ['{bands}']"), 1);
}

#[test]
fn an_ignore_comment_silences_one_board() {
    let line = classic().to_string();
    let text =
        format!("# sudoku: ignore\nTitle\n{CLASSIC}\n{CLASSIC}\n{line} # sudoku: ignore\n{line}");
    assert_eq!(
        grids(&text).iter().map(|grid| grid.silenced).collect_vec(),
        [true, false, true, false]
    );
}

#[test]
fn a_binary_line_is_text_but_a_control_character_among_cells_is_a_slip() {
    assert_reads(&format!("12345678{}\n{CLASSIC}", "\x01".repeat(9)), 1);
    assert_reads(&format!("{}{}", classic(), "\0".repeat(200)), 1);
    assert_eq!(faults(&CLASSIC.replacen('.', "\x01", 1)).len(), 1);
}
