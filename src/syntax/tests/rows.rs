//! Each row of a board stays a row with all its cells, whatever note, label or slip it has.

use std::iter::once;

use fastrand::Rng;

use super::certainty::{codes, solution};
use super::*;
use crate::analysis::finding::Code;
use crate::board::Boxes;
use crate::testing::{CLASSIC, SOLVED};

/// The rows of a solved 12x12, each as its three groups of 1 to 9 and A to C.
fn groups_of_twelve(seed: u64) -> Vec<Vec<String>> {
    let ranks = solution(&mut Rng::with_seed(seed), Boxes::usual(12).unwrap());
    let cells = ranks.iter().map(|&rank| char::from(b"123456789ABC"[rank])).collect_vec();
    cells.chunks(12).map(|row| row.chunks(4).map(String::from_iter).collect()).collect()
}

#[track_caller]
fn assert_valid_with_digits(text: &str, digits: usize) {
    let counts = grids(text).iter().map(|grid| grid.puzzle.filled().len()).collect_vec();
    assert_eq!(counts, [digits], "\n{text}");
    assert_eq!(codes(text, Options::default()), [], "\n{text}");
}

#[test]
fn a_box_that_looks_like_a_word_is_not_read_as_spaces() {
    for seed in 0..40 {
        let mut rows = groups_of_twelve(seed).into_iter().map(|row| format!("|{}|", row.join("|")));
        assert_valid_with_digits(&rows.join("\n").replace(['2', '7'], " "), 120);
    }
}

#[test]
fn a_note_in_brackets_is_no_group_of_letters() {
    for seed in 0..10 {
        let mut rows = groups_of_twelve(seed).iter().map(|row| row.join(" ")).collect_vec();
        rows[1].push_str(" (from the paper)");
        assert_valid_with_digits(&rows.join("\n"), 144);
    }
}

#[test]
fn rows_of_letters_on_one_line_may_have_an_empty_symbol_of_several_bytes() {
    for empty in ["·", "•", "□"] {
        let text = "AB.DEF/DEFA.C/BC.EFA/E.ABCD/CDEF.B/FAB.DE".replace('.', empty);
        assert_valid_with_digits(&text, 30);
    }
}

#[test]
fn a_label_may_end_with_a_colon_where_spaces_are_cells() {
    let text = "Row 1: |1 |34|\nRow 2: |34| 2|\nRow 3: | 1|43|\nRow 4: |43|2 |";
    assert_valid_with_digits(text, 12);
}

fn classic_rows(write: impl Fn(&str) -> String) -> Vec<String> {
    CLASSIC.lines().map(write).collect()
}

fn in_letters(text: &str) -> String {
    let letter = |c: char| c.to_digit(10).map_or(c, |digit| char::from(b'@' + digit as u8));
    text.chars().map(letter).collect()
}

#[track_caller]
fn assert_codes(text: &str, options: Options, expected: &[Code]) {
    assert_eq!(codes(text, options), expected, "\n{text}");
}

#[test]
fn each_row_may_have_a_comment_where_spaces_are_cells() {
    for comment in ["# checked", "// ok", "# 1"] {
        let framed = |row: &str| format!("|{}|{}|{}| {comment}", &row[..3], &row[3..6], &row[6..]);
        assert_valid_with_digits(&classic_rows(framed).join("\n").replace('.', " "), 30);
    }
}

#[test]
fn a_note_with_a_colon_makes_no_lead_of_a_row_of_letters() {
    for (separator, note) in [(" ", " note: hard"), ("", "  Source: Times"), ("", " my note: hard")]
    {
        let mut rows = classic_rows(|row| in_letters(row).chars().join(separator));
        rows[4].push_str(note);
        assert_valid_with_digits(&rows.join("\n"), 30);
    }
}

#[test]
fn a_label_may_say_row_in_any_case() {
    for word in ["row", "Row", "ROW"] {
        let rows = ["..b.", "cb.d", "bdc.", "ac.."].iter().zip(1..);
        let text = rows.map(|(row, number)| format!("{word} {number}: {row}")).join("\n");
        assert_valid_with_digits(&text, 9);
    }
}

#[test]
fn a_large_board_that_has_few_digits_yet_gets_the_message_for_its_slip() {
    let mut rows = vec![["."; 16].join(" "); 16];
    rows[0] = "1 2 3 4 5 6 7 8 . . . . . . . .".to_owned();
    rows[3] = ["."; 15].join(" ");
    assert_codes(&rows.join("\n"), Options::default(), &[Code::RowLength]);
}

#[test]
fn the_first_rows_of_a_board_of_letters_may_have_a_typo() {
    let text = "E C . . G . . . .\nF . . A I E . . K\n. I H . . . . F .";
    assert_codes(text, Options::default(), &[Code::InvalidCell, Code::RowCount]);
}

#[test]
fn the_only_row_that_is_begun_in_a_large_frame_is_no_heading() {
    let (border, empty) = ("+----+----+----+", "|    |    |    |");
    let mut lines = [border, empty, empty, empty].repeat(4);
    lines[1] = "|BB 7|4CA |    |";
    lines.push(border);
    assert_codes(&lines.join("\n"), Options::default(), &[Code::DuplicateDigit]);
}

#[test]
fn a_large_frame_with_spaces_as_cells_may_be_half_typed() {
    let mut rows =
        groups_of_twelve(1).into_iter().take(6).map(|row| format!("|{}|", row.join("|")));
    let text = rows.join("\n").replace(['2', '7'], " ");
    assert_codes(&text, Options::default(), &[Code::RowCount]);
}

#[test]
fn an_unusual_board_with_a_row_too_many_keeps_its_first() {
    let rows = CLASSIC.lines().chain(CLASSIC.lines().last());
    let text = rows.map(|row| row.replace('.', "o").chars().join(" ")).join("\n");
    assert_codes(&text, Options::default(), &[Code::UnreadBoard]);
}

#[test]
fn brackets_around_cells_and_the_borders_of_latex_are_usual() {
    let mut rows = classic_rows(str::to_owned);
    rows[0] = "535.7....".to_owned();
    rows[5].pop();
    for (before, between, after) in [("[", "][", "]"), ("", " & ", r" \\ \hline")] {
        let write = |row: &String| format!("{before}{}{after}", row.chars().join(between));
        let text = rows.iter().map(write).join("\n");
        assert_codes(&text, host(), &[Code::DuplicateDigit, Code::RowLength]);
    }
}

#[test]
fn a_first_row_may_have_both_a_slip_and_a_note() {
    let mut rows = classic_rows(|row| format!("> {}", row.replace('.', "X")));
    rows[0] = "> 53XX7XXX <- stuck here".to_owned();
    assert_codes(&rows.join("\n"), Options::default(), &[Code::RowLength]);
}

#[test]
fn one_framed_row_with_spaces_as_cells_is_a_board_that_is_being_typed() {
    let text = "+-------+-------+-------+\n| 5 3   |   7   |       |";
    assert_codes(text, Options::default(), &[Code::RowCount]);
}

#[test]
fn an_empty_row_does_not_rule_out_letters_above_it() {
    assert_valid_with_digits("Puzzle: BDCA\nC.B. first try\n....\nABDC", 10);
}

#[test]
fn a_damaged_empty_row_does_not_hide_the_rows_below_it() {
    let mut rows = classic_rows(|row| format!(" * {}", row.replace('.', "O")));
    rows[..3].fill(" * OOOOOOOOO".to_owned());
    rows[1].insert(10, 'q');
    assert_ne!(codes(&rows.join("\n"), Options::default()), []);
}

#[test]
fn labels_do_not_make_up_for_a_short_row_beside_an_empty_column() {
    let cells = |row: &str| row[..8].chars().join(",").replace('.', "");
    let rows = classic_rows(cells).into_iter().zip(1..);
    let mut rows = rows.map(|(cells, number)| format!("{number},{cells},")).collect_vec();
    rows[0] = "1,5,3,,,7,,,9".to_owned();
    let text = format!(",1,2,3,4,5,6,7,8,9\n{}", rows.join("\n"));
    assert!(matches!(&grids(&text)[..], [grid] if grid.text.rows[0].tokens.len() == 8), "\n{text}");
}

#[test]
fn a_field_with_a_bullet_and_an_empty_cell_is_no_margin() {
    let rows = ["$6$$$8$$4", "$$$$$56$$", "$25$$$$3$", "$$$$$1$$$"];
    let others = ["$$2$$$$$$", "$$$$8$$$$", "$3$$$2$$5", "$$$7$$$$$", "428$$$$1$$"];
    let write = |row: &&str| format!(" * \"{}\"", row.chars().join("\",\""));
    let text = rows.iter().chain(&others).map(write).join("\n");
    assert_codes(&text, Options::default(), &[Code::UnreadBoard]);
}

#[test]
fn the_space_before_a_comment_does_not_make_up_for_the_only_lost_cell() {
    let rows = (0..81).step_by(9).map(|at| [0, 3, 6].map(|to| &SOLVED[at + to..][..3]).join("|"));
    let text = rows.collect_vec().join("\n");
    for end in ["", " # done"] {
        assert_codes(
            &format!("{}{end}", &text[..text.len() - 1]),
            Options::default(),
            &[Code::RowLength],
        );
    }
}

#[test]
fn a_first_row_among_code_may_have_lost_an_empty_word() {
    let mut rows = classic_rows(str::to_owned);
    rows[0].pop();
    let write =
        |row: &String| format!("print(\"[{}],\")", row.chars().join(", ").replace('.', "None"));
    assert_codes(&rows.iter().map(write).join("\n"), Options::default(), &[Code::UnreadBoard]);
}

#[test]
fn a_band_of_dashes_with_a_slip_is_no_heading_of_the_bands_below() {
    let first = "--- --- ---\n189 --7 -2--\n--- --- ---";
    let second = "-4- --5 981\n--1 89- -3-\n--- --- 4-7";
    let third = "--- --- --9\n--- 5-- ---\n--- --- ---";
    let next = classic_rows(|row| [0, 3, 6].map(|at| &row[at..at + 3]).join(" ").replace('.', "-"));
    let next = next.chunks(3).map(|band| band.join("\n")).join("\n\n");
    let text = [first, second, third, &next].join("\n\n");
    assert_codes(&text, Options::default(), &[Code::RowLength]);
}

#[test]
fn a_first_row_with_a_note_is_read_between_tabs_as_between_commas() {
    let text = ",8,,,1,,,, <- stuck here\n1,,,4,,3,,8,\n,,,,,,,1,\n8,5,9,,2,,,,\n,1,,,5,6,,,9\n\
                ,2,,,,,,3,6\n,9,,,,,,,\n,,,,3,1,,4,\n,,,5,,,3,,2";
    for delimiter in [",", "\t"] {
        assert_valid_with_digits(&text.replace(',', delimiter), 25);
    }
}

#[test]
fn a_short_first_row_in_code_is_reported_with_bars_of_two_kinds() {
    let row = |cells: &[char]| {
        let mut boxes = cells.chunks(3).map(|cells| cells.iter().join(" │ "));
        format!("print(\"║ {} ║\")", boxes.join(" ║ "))
    };
    let mut cells = SOLVED.chars().collect_vec();
    cells[5] = '+';
    let text = once(&cells[..8]).chain(cells[9..].chunks(9)).map(row).join("\n");
    assert_eq!(codes(&text, Options::default()), [Code::UnreadBoard], "\n{text}");
}
