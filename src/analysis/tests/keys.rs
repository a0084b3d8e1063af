use super::*;
use crate::syntax::Layout;
use crate::syntax::tests::styles::{STYLES, Slip, symbols};

fn formatted(text: &str) -> String {
    let document = Document::new(text);
    applied(&document, format(&document, 0..usize::MAX, NEVER)).text().to_string()
}

#[test]
fn a_tidy_board_gets_no_edit_in_any_style() {
    for style in STYLES {
        for empty in style.empties {
            let text =
                style.write(&symbols(&CLASSIC.parse().unwrap(), empty), Slip::None).join("\r\n");
            assert_eq!(formatted(&text), text);
        }
    }
}

#[test]
fn a_drifted_row_takes_the_shape_of_the_others_and_keeps_its_comment() {
    let row = "| 5 3 . | . 7 . | . . . |";
    for drifted in ["|5 3  . |. 7 .| . . .|", "   | 5 3 . | . 7 . | . . . |", "53..7...."] {
        let tidy = in_layout(Layout::Grid, row, &format!("{row}  #  mine"));
        assert_eq!(formatted(&tidy.replace(row, drifted)), tidy);
    }
    assert_eq!(
        formatted(&in_layout(Layout::Csv, "5,3,,", "5, 3 , ,")),
        in_layout(Layout::Csv, "5", "5")
    );
    assert_eq!(
        formatted(&in_layout(Layout::Json, "5, 3, 0", "5,3,  0")),
        in_layout(Layout::Json, "5", "5")
    );
}

#[test]
fn pencil_marks_return_to_their_columns() {
    let cell = |c: char| format!("{:5}", if c == '.' { "124".to_owned() } else { c.to_string() });
    let tidy =
        CLASSIC.lines().map(|row| row.chars().map(cell).join("").trim_end().to_owned()).join("\n");
    assert_eq!(formatted(&tidy), tidy);
    assert_eq!(formatted(&tidy.replacen("124  ", "12  ", 1)), tidy.replacen("124  ", "12   ", 1));
}

#[test]
fn of_broken_boards_that_touch_only_the_plain_one_is_tidied() {
    let between = "\n6..195...|...|...\n.98|...|.6.\n8..|.6.|..3\n---.0\n4......|...\n====\n\
                   4..|8.3|..1\n7..|.2.|..6\n.---\n.6.|...|28.\n...|419|..5\n...050\n";
    assert_eq!(
        formatted(&format!("53..7....{between}....8..79")),
        format!("53..7....{between}...|.8.|.79")
    );
}

#[test]
fn range_formatting_leaves_other_rows_alone() {
    let document = Document::new(&starting_with("53. .7....").replace("6..195", "6.. 195"));
    assert_eq!(
        format(&document, 1..2, NEVER).iter().map(|edit| edit.range.start.line).collect_vec(),
        [1]
    );
}

/// Types the keys as an editor would, and gives the cursor's line.
fn typing(fixture: &str, keys: &str) -> String {
    let (mut document, mut cursor) = with_cursor(fixture);
    for key in keys.chars() {
        document.edit(cursor, cursor, &key.to_string());
        cursor.byte += key.len_utf8();
        let edits = type_over(&document, cursor, key).unwrap_or_default();
        document = applied(&document, edits.clone());
        cursor.byte += edits
            .iter()
            .filter(|edit| edit.range.end < cursor)
            .map(|edit| edit.text.len())
            .sum::<usize>();
    }
    let line = document.text().line(cursor.line).unwrap();
    format!("{}$0{}", &line[..cursor.byte], &line[cursor.byte..])
}

#[test]
fn a_row_can_be_typed_straight_through_in_any_style() {
    let board = CLASSIC.parse().unwrap();
    for style in STYLES {
        for empty in style.empties {
            let mut cells = symbols(&board, empty);
            cells[0] = "$05".to_owned();
            let fixture = style.write(&cells, Slip::None).join("\n");
            cells.splice(..9, "1 2 4 6 7 8 9 5 3$0".split(' ').map(str::to_owned));
            let expected = style
                .write(&cells, Slip::None)
                .into_iter()
                .find(|line| line.contains("$0"))
                .unwrap();
            assert_eq!(typing(&fixture, "124678953"), expected);
        }
    }
    assert!(
        typing(&in_layout(Layout::Line, "7....6", "7...$0.6"), "2.")
            .starts_with("53..7...2.$0..195")
    );
}

#[test]
fn keys_whose_edits_the_editor_dropped_are_caught_up_with() {
    let (mut document, mut cursor) = with_cursor(&in_layout(Layout::Grid, "5 3", "5 3$0"));
    for key in ["4", ".", "2"] {
        document.edit(cursor, cursor, key);
        cursor.byte += 1;
    }
    let after = applied(&document, type_over(&document, cursor, '2').unwrap());
    assert_eq!(after.text().line(1).unwrap(), "| 5 3 4 | . 2 . | . . . |");
}

#[test]
fn typing_is_left_alone_unless_it_makes_a_full_row_too_long() {
    assert_eq!(typing(&starting_with("53$0.7...."), "4"), "534$0.7....");
    assert_eq!(typing(&starting_with("531$0..7...."), "4"), "5314$0..7....");
    assert_eq!(typing(&starting_with("53..7....$0"), "4"), "53..7....4$0");
    assert_eq!(typing(&starting_with("53..7.... # $0a"), "4"), "53..7.... # 4$0a");
    assert_eq!(typing(&format!("Grid $0\n{CLASSIC}"), "4"), "Grid 4$0");
    assert!(
        typing(&in_layout(Layout::Spaced, "3 .", "3 12$0").replace('.', "12"), "4")
            .starts_with("5 3 124$0 12 7")
    );
}

#[test]
fn completion_offers_the_digits_that_fit_or_an_empty_board() {
    let results = |fixture: &str| {
        let (document, cursor) = with_cursor(fixture);
        completions(&document, cursor)
            .into_iter()
            .map(|item| applied(&document, vec![item.edit]).text().to_string())
            .collect_vec()
    };
    assert_eq!(
        results(&starting_with("53$0..7....")),
        ["531.7....", "532.7....", "534.7...."].map(starting_with)
    );
    assert_eq!(
        results("$0")[..4].iter().map(|text| text.parse().unwrap()).collect::<Vec<crate::Board>>(),
        [crate::Board::EMPTY; 4]
    );
    assert!(results("A title$0").is_empty());
}

#[test]
fn completion_offers_the_rules_that_are_not_declared_yet() {
    let labels = |comment: &str| {
        let (document, cursor) = with_cursor(&format!("{comment}\n{CLASSIC}"));
        completions(&document, cursor).into_iter().map(|item| item.label).join(", ")
    };
    assert_eq!(
        labels("# sudoku: windoku, $0"),
        "boxes 3x3, diagonal, disjoint, anti-knight, anti-king, jigsaw"
    );
    assert!(labels("<!-- Sudoku: $0").ends_with("jigsaw, ignore"));
    assert_eq!(labels("# sudoku: boxes $0"), "3x3");
    assert_eq!(labels("# my sudoku$0"), "");
}
