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
fn of_two_boards_with_slips_only_the_nearly_whole_one_is_tidied() {
    let drifted = CLASSIC.replacen("6..195...", "6.. 195...", 1);
    let damaged = drifted.replace("..3\n", "\n").replace("..1\n", "\n").replace("..5\n", "\n");
    let slipped = drifted.replace("..5\n", "\n");
    let tidied = slipped.replacen(' ', "", 1);
    assert_eq!(formatted(&format!("{damaged}Next\n{slipped}")), format!("{damaged}Next\n{tidied}"));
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
        completions(&document, cursor, NEVER)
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
        completions(&document, cursor, NEVER).into_iter().map(|item| item.label).join(", ")
    };
    assert_eq!(
        labels("# sudoku: windoku, $0"),
        "boxes 3x3, diagonal, disjoint, anti-knight, anti-king, jigsaw, killer, thermo, arrow, kropki, sandwich"
    );
    assert!(labels("<!-- Sudoku: $0").ends_with("sandwich, ignore"));
    assert_eq!(labels("# sudoku: boxes $0"), "3x3");
    assert_eq!(labels("# my sudoku$0"), "");
}

/// The text with the new board of this label, and that board, whose first empty cell has the cursor.
fn inserted(document: &Document, cursor: Point, label: &str) -> Option<(String, syntax::Grid)> {
    let item = empty_boards(document, cursor)
        .into_iter()
        .chain(new_puzzles(document, cursor, Choice::default(), NEVER).unwrap())
        .find(|it| it.label == label)?;
    let lines = item.edit.text[..item.cursor?].matches('\n').count();
    let byte = item.edit.text[..item.cursor?].rsplit('\n').next()?.len();
    let cursor = Point { line: item.edit.range.start.line + lines, byte };
    let after = applied(document, vec![item.edit]);
    assert_eq!(crate::invariants::findings(&after), []);
    let grid = after.blocks_in(cursor.line..cursor.line + 1).next()?.block.grids()[0].clone();
    assert_eq!(
        grid.text.cell_at(cursor),
        grid.puzzle.places().find(|&at| grid.puzzle.get(at).is_none())
    );
    Some((after.text().to_string(), grid))
}

#[test]
fn a_new_puzzle_is_a_game_that_stands_apart_from_other_boards() {
    let clues = "# sudoku: clues ";
    for (fixture, before, after) in [
        ("$0".to_owned(), clues.to_owned(), "+".to_owned()),
        (format!("{CLASSIC}$0"), format!("{CLASSIC}\n{clues}"), "+".to_owned()),
        (format!("$0{CLASSIC}"), format!("{CLASSIC}\n{clues}"), "+".to_owned()),
        (format!("Title\n$0\n{CLASSIC}"), format!("Title\n{clues}"), format!("+\n\n{CLASSIC}")),
    ] {
        for line_end in
            ["\n", "\r\n"].into_iter().filter(|&it| it == "\n" || fixture.contains('\n'))
        {
            let [fixture, before, after] =
                [&fixture, &before, &after].map(|it| it.replace('\n', line_end));
            let (document, cursor) = with_cursor(&fixture);
            let (text, grid) = inserted(&document, cursor, "New puzzle: medium").unwrap();
            assert!(text.starts_with(&before) && text.ends_with(&after), "{text}");
            let status = status(&grid, NEVER).unwrap();
            assert!(status.starts_with("0 of") && status.ends_with("one solution, medium)"));
        }
    }
}

#[test]
fn chosen_rules_add_to_those_of_a_comment_above_or_the_setting() {
    for (above, setting, side, chosen, expected) in [
        ("", "", 6, "jigsaw", "jigsaw"),
        ("", "", 16, "", ""),
        ("", "diagonal", 6, "", "diagonal"),
        ("", "diagonal", 9, "windoku", "diagonal, windoku"),
        ("", "boxes 3x2", 6, "", "boxes 3x2"),
        ("", "boxes 3x2", 9, "", ""),
        ("# sudoku: diagonal\n", "anti-king", 9, "windoku", "diagonal, windoku"),
    ] {
        let options = syntax::Options { rules: setting.parse().unwrap(), ..Default::default() };
        let document = Document::with_options(above, options);
        let cursor = Point { line: above.lines().count(), byte: 0 };
        let rules = chosen.parse().unwrap();
        let choice = Choice { side, rules, difficulty: Some(crate::logic::Difficulty::Easy) };
        let edit = new_puzzles(&document, cursor, choice, NEVER).unwrap().remove(0).edit;
        let after = applied(&document, vec![edit]);
        assert_eq!(crate::invariants::findings(&after), []);
        let grid = &after.paired_boards(0..1)[0];
        let rules = syntax::Declaration::of(grid.puzzle.rules()).to_string();
        assert_eq!((grid.side(), rules.as_str()), (side, expected));
        assert!(status(grid, NEVER).unwrap().ends_with("one solution, easy)"));
    }
}

#[test]
fn a_new_puzzle_keeps_the_rules_that_hold_where_it_goes() {
    let (declared, cursor) = with_cursor("# sudoku: diagonal\n$0");
    let options = syntax::Options { rules: "jigsaw".parse().unwrap(), ..Default::default() };
    for (document, cursor, rule) in [
        (declared, cursor, "diagonal"),
        (Document::with_options("", options), Point { line: 0, byte: 0 }, "jigsaw"),
    ] {
        let (_, grid) = inserted(&document, cursor, "New puzzle: hard").unwrap();
        assert_eq!(syntax::Declaration::of(grid.puzzle.rules()).to_string(), rule);
        assert!(status(&grid, NEVER).unwrap().ends_with("one solution, hard)"));
    }
    let (document, cursor) = with_cursor("$0");
    assert!(
        inserted(&document, cursor, "Empty 9x9 jigsaw: spaced rows").unwrap().1.regions().is_some()
    );
}
