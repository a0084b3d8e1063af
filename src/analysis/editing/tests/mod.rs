//! A fixture is a picture of the document, with `$0` at the cursor. Among keys, `<` is Backspace and
//! `>` is Delete.

mod map;
mod marks;
mod model;
mod notations;
mod safety;

use itertools::Itertools;

use super::{Replay, current_cell};
use crate::analysis::actions::{ActionKind, first_of};
use crate::document::Document;
use crate::invariants::{applied, key_of};
use crate::syntax::{Alphabet, Grid, Layout, Point, clue_comment};
use crate::testing::{CLASSIC, SOLVED};

/// Presses the keys in one request, and gives the document after its edit.
fn pressed(document: &Document, cursor: Point, keys: &str) -> (Document, Point) {
    let mut replay = Replay::new(document);
    replay.move_to(cursor);
    keys.chars().for_each(|key| replay.press(&key_of(key)));
    (applied(document, replay.edit().into_iter().collect()), replay.cursor)
}

fn with_cursor(fixture: &str) -> (Document, Point) {
    let (before, after) = fixture.split_once("$0").unwrap();
    let byte = before.rsplit('\n').next().unwrap().len();
    (Document::new(&[before, after].concat()), Point { line: before.matches('\n').count(), byte })
}

/// The keys must turn the part `before` of `board` into `after`, and change nothing else.
#[track_caller]
fn check(board: &str, before: &str, keys: &str, after: &str) {
    let part = before.replace("$0", "");
    assert!(board.contains(&part));
    let (document, cursor) = with_cursor(&board.replacen(&part, before, 1));
    let (expected, expected_cursor) = with_cursor(&board.replacen(&part, after, 1));
    let (document, cursor) = pressed(&document, cursor, keys);
    assert_eq!(document.text().to_string(), expected.text().to_string());
    assert_eq!(cursor, expected_cursor);
}

fn classic(layout: Layout) -> String {
    let puzzle = CLASSIC.parse::<crate::Board>().unwrap().into();
    layout.write(&puzzle, Alphabet::Numbers, '.').join("\n")
}

#[test]
fn the_cursor_means_the_cell_that_it_touches_or_else_the_next() {
    let document = Document::new(&classic(Layout::Grid).replacen(". |\n", ". | note\n", 1));
    let column = |byte| match current_cell(&document, Point { line: 1, byte }) {
        Some(cell) => (cell.place.column() + 1).to_string(),
        None => " ".to_owned(),
    };
    //                                        | 5 3 . | . 7 . | . . . | note
    assert_eq!((0..30).map(column).join(""), "11112233444455667777889999    ");
}

#[test]
fn keys_act_on_the_cell_from_either_side() {
    let grid = &classic(Layout::Grid);
    check(grid, "5 3 $0. | .", "4", "5 3 4 | $0.");
    check(grid, "5 3$0 . | .", "4", "5 4 $0. | .");
    check(grid, "5 $03 .", "<", "5 $0. .");
    check(grid, "5 3$0 .", "<", "5 $0. .");
    check(grid, "5 3$0 .", ">", "5 $0. .");
    check(grid, "| $05 3 . | .", "0 _ x |", "| . . . | $0.");
    check(grid, "3 |$0\n| 4", "<", "$0. |\n| 4");
    check(&classic(Layout::Line), "8..79$0", "<", "8..7$0.");
    check(grid, "| $05 3", "<<", "| $0. 3");
}

#[test]
fn backspace_empties_the_outlined_cell_or_the_one_just_typed_and_only_leaves_an_empty_one() {
    let grid = &classic(Layout::Grid);
    check(grid, "5 3 $0. |", "<", "5 $03 . |");
    check(grid, "5 3 $0. |", "<<", "5 $0. . |");
    check(grid, "| $0. 7 .", "6<", "| $0. 7 .");
    check(grid, "| $0. 7 .", "6 <", "| $0. 7 .");
    check(grid, "| $0. 7 .", "6←→<", "| 6 $0. .");
    check(grid, "$0. |\n| 6 .", "2<", "$0. |\n| 6 .");
    check(grid, ". |\n| $0. 9 8", "<", "$0. |\n| . 9 8");
    check(&grid.replace("| 6 . .", "| 6 ."), "$0. |\n| 6 .", "2<", "$0. |\n| 6 .");
}

#[test]
fn arrows_move_by_one_cell_and_leave_the_board_at_its_edges() {
    let (grid, rule) = (&classic(Layout::Grid), "+-------+-------+-------+");
    check(grid, "5 3 $0. | .", "→", "5 3 . | $0.");
    check(grid, "5 3 .$0 | .", "←", "5 $03 . | .");
    check(grid, "$0. |\n| 6", "→", ". |\n| $06");
    let bands = |at: &str, to: &str| format!("| {at}. 9 8 | . . . | . 6 . |\n{rule}\n| {to}8");
    check(grid, &bands("$0", ""), "↓", &bands("", "$0"));
    check(grid, &bands("", "$0"), "↑", &bands("$0", ""));

    let top = |at: &str, to: &str| format!("{at}{rule}\n| {to}5");
    check(grid, &top("", "$0"), "←", &top("$0", ""));
    let titled = &format!("Title\n{grid}\nNote");
    check(titled, &top("Title\n", "$0"), "←", &top("Title$0\n", ""));
    check(titled, &top("Title\n", "$0"), "↑", &top("Ti$0tle\n", ""));
    check(titled, &top("Ti$0tle\n", ""), "↓", &top("Title\n", "$0"));
    let long = &format!("{}\n{grid}", "Title ".repeat(6));
    let first_row = |at: &str, to: &str| format!("{at}\n{rule}\n| 5 3 . | . 7 . | . . {to}. |");
    check(long, &first_row("$0", ""), "↓", &first_row("", "$0"));
    check(titled, &format!("$09 |\n{rule}\nNote"), "→", &format!("9 |\n{rule}\n$0Note"));
    check(titled, &format!("$09 |\n{rule}\nNote"), "↓", &format!("9 |\n{rule}\nNote$0"));
    check(&grid.replacen(". |\n", ". | note\n", 1), "$0. | note", "→", ". | $0note");
    let lines = format!("{0}\n{0}", classic(Layout::Line));
    assert_eq!(pressed(&Document::new(&lines), Point { line: 0, byte: 4 }, "↓").1.line, 1);
}

#[test]
fn digits_and_deletion_never_damage_a_frame() {
    let grid = classic(Layout::Grid).replacen("+\n", "+ # top\n", 1);
    let document = Document::new(&format!("Title\n{grid}\nNote"));
    let frames = [1, 5, 9, 13].into_iter().cartesian_product(0..=25);
    for (line, byte) in frames.filter(|&place| place != (1, 25)) {
        let (after, _) = pressed(&document, Point { line, byte }, "40<>");
        assert_eq!(after.text().to_string(), document.text().to_string(), "{line}:{byte}");
    }
    check(&grid, "\n+--$0--", " |", "\n+--$0--");
    check(&grid, "# top$0", "s<1", "# top1$0");
    check(&format!("\n{grid}"), "\n$0+", "<", "$0+");
    check(&format!("{CLASSIC}\n---"), "---$0", "<1", "--1$0");
}

#[test]
fn enter_at_either_end_of_a_line_opens_a_line() {
    for layout in [Layout::Rows, Layout::Spaced, Layout::Line] {
        check(&classic(layout), "$05", "\n↑Title 1", "Title 1$0\n5");
        check(&classic(layout), "$05", "\n\n<<", "$05");
    }
    for title in ["2026-12-29 hard", "05.01.2024 Times"] {
        check(CLASSIC, "$05", &format!("\n↑{title}"), &format!("{title}$0\n5"));
    }
    check("1...\n.2..\n..3.\n...4", "$01", "\n↑10.12.2026 x", "10.12.2026 x$0\n1");
    let grid = &classic(Layout::Grid);
    check(grid, ". |$0\n| 6", "\n", ". |\n$0\n| 6");
    check(grid, "\n$0| 6", "\n", "\n\n$0| 6");
    check(grid, "$0+---", "\n", "\n$0+---");
    check(grid, "-+$0\n| 8", "\n", "-+\n$0\n| 8");
    check(CLASSIC, "7...$0.\n6", "2\n", "7...2\n$06");
    check(&format!("  {}", CLASSIC.replace('\n', "\n  ")), "  $053", "\n", "\n  $053");
}

#[test]
fn a_digit_that_makes_a_board_whole_again_moves_on() {
    let grid = classic(Layout::Grid);
    check(&grid.replacen("5 3", " 3", 1), "| $0 3 .", "12", "| 1 2 $0.");
    check(&CLASSIC.replacen("53", "", 1), "$0..7", "124", "124$0.7");
    check(&CLASSIC.replacen("7....", "7...", 1), "7...$0\n6", "21", "7...2\n1$0");
    let row = "| 6 . . | 1 9 5 | . . . |";
    check(&grid.replace(row, "|"), "\n|$0\n", &row[1..], &format!("\n{row}$0\n"));
}

#[test]
fn rows_follow_each_other_with_or_without_enter() {
    let grid = &classic(Layout::Grid);
    for keys in ["21", "2\n1", "2 |\n| 1"] {
        check(grid, "$0. |\n| 6 .", keys, "2 |\n| 1 $0.");
    }
    check(grid, ". |$0\n| 6 .", "1", "1 |\n| $06 .");
    check(grid, ".$0 |\n| 6 .", "\n", ". |\n| $06 .");
    check(grid, "--$0-+\n| 8", "\n", "---+\n| $08");
    let end = "9 |\n+-------+-------+-------+";
    check(grid, &format!("$0{end}"), "9\n# 1", &format!("{end}\n# 1$0"));
    check(&classic(Layout::Line), "53$0..7....6", "\n1", "53..7....1$0");
}

#[test]
fn what_is_no_cell_of_a_whole_row_stays_plain_text() {
    let board = &format!("Grid 7\n\n{CLASSIC}");
    check(board, "Grid 7$0", "12<", "Grid 71$0");
    check(board, "7....$0\n", " # 12<", "7.... # 1$0\n");
    check(board, "8..7$09", "1 a", "8..71 a$0");
    check(board, "53$0..7", "q1<<1", "531$0.7");
    let (invalid, cursor) = with_cursor(&board.replacen("53.", "$05q.", 1));
    assert!(!current_cell(&invalid, cursor).unwrap().is_outlined);
    check(&board.replacen("53.", "53", 1), "53$0.7", "<", "5$0.7");
}

#[test]
fn a_board_can_be_typed_out_from_nothing() {
    for layout in Layout::ALL {
        let text = classic(layout) + "\n";
        check("", "$0", &text, &format!("{text}$0"));
    }
}

#[test]
fn pencil_marks_keep_their_columns() {
    let cell = |c: char| format!("{:4}", if c == '.' { "124".to_owned() } else { c.to_string() });
    let marks = CLASSIC.lines().map(|row| row.chars().map(cell).join("")).join("\n");
    check(&marks, "3   1$024 124 7", "8", "3   8   $0124 7");
    check(&marks, "3   124 $0124 7", "<", "3   124 $0.   7");

    // Too few to be read as marks.
    let last = classic(Layout::Spaced).replacen("5 3 . .", "5 3 124 26", 1);
    check(&last, "5 3 $0124 26 7", "46", "5 3 4 6 $07");
}

#[test]
fn the_last_few_marks_go_together_since_they_would_be_read_as_slips() {
    let marked =
        classic(Layout::Spaced).replacen(". . 7 . . . .", "124 26 7 2468 1489 1249 248", 1);
    check(&marked, "$0124 26 7 2468 1489 1249 248", "4", "4 $026 7 268 189 129 28");
    check(&marked, "$0124 26 7 2468 1489 1249 248", "467", "4 6 7 $028 189 129 28");
    check(&marked, "$0124 26 7 2468 1489 1249 248", "4678", "4 6 7 8 $0. . .");
    let document = Document::new(&marked);
    let objection = |keys: &str| {
        let mut replay = Replay::new(&document);
        replay.move_to(Point { line: 0, byte: 4 });
        keys.chars().for_each(|key| replay.press(&key_of(key)));
        replay.objection
    };
    assert_eq!(objection("467"), None);
    assert!(objection("4678").unwrap().contains("pencil marks went too"));

    // A prefix makes them marks, also while the clues clash.
    let sudocue = classic(Layout::Spaced).replacen("5 3 . .", "5 5 u4 26", 1);
    check(&sudocue, "5 $05 u4 26", "3", "5 3 u$04 26");
}

fn game(layout: Layout) -> String {
    format!("# sudoku: clues {}\n{}", classic(Layout::Line), classic(layout))
}

#[test]
fn typing_passes_over_clues_and_changes_none() {
    let game = &game(Layout::Grid);
    check(game, "| $05 3 . | . 7 .", "9", "| 5 3 $0. | . 7 .");
    check(game, "| $05 3 . | . 7 .", "><z", "| $05 3 . | . 7 .");
    check(game, "| 5 3 $0. | . 7 .", "46", "| 5 3 4 | 6 7 $0.");
    check(game, "| 5 3 $0. | . 7 .", "46<", "| 5 3 4 | $0. 7 .");
    check(game, "| 5 3 . | . 7 $0.", "<", "| 5 3 . | $0. 7 .");
    check(game, "| . . $0. |\n| 6 . .", "2\n", "| . . 2 |\n| 6 $0. .");
    check(game, "| . $0. . |\n| 6 . .", "\n", "| . . . |\n| 6 $0. .");
    // Only its own digit goes on a clue that was changed.
    let changed = game.replacen("| 5 3", "| 1 3", 1);
    check(&changed, "| $01 3 .", "2", "| 1 3 $0.");
    check(&changed, "| $01 3 .", "5", "| 5 3 $0.");
}

#[test]
fn a_key_that_is_refused_says_why() {
    let objection = |fixture: &str, is_pencil: bool| {
        let (document, cursor) = with_cursor(fixture);
        let mut replay = Replay::new(&document);
        (replay.cursor, replay.is_pencil) = (cursor, is_pencil);
        replay.press(&key_of('4'));
        assert_eq!(replay.edit(), None);
        replay.objection.unwrap()
    };
    let at = |text: String, cells: &str| text.replacen(&cells.replace("$0", ""), cells, 1);
    assert_eq!(objection(&at(game(Layout::Grid), "5 $03"), false), "r1c2 is a clue");
    assert!(objection(&at(classic(Layout::Grid), "3 $0."), true).contains("Start solving"));
    assert!(objection(&at(game(Layout::Line), "\n53$0."), true).contains("a line for each row"));
    let entered = game(Layout::Grid).replacen("3 .", "3 $01", 1);
    assert_eq!(objection(&entered, true), "r1c3 has a digit: empty it first");
    let saved = format!("[Puzzle]\n{}[State]\n{CLASSIC}", at(CLASSIC.to_owned(), "53$0."));
    assert!(objection(&saved, false).contains("[State]"));
    let packed = CLASSIC.replacen("53..", "53+4$0.", 1);
    assert!(objection(&packed, true).contains("HoDoKu reads no pencil marks"));
}

#[test]
fn a_game_with_prefixes_goes_on_after_its_last_entry_has_gone() {
    check(&classic(Layout::Line).replacen("53.", "53+1", 1), "53+$01.7.", ">←946", "53+4+67$0.");
    check(&classic(Layout::Spaced).replacen("5 3 .", "5 3 u1", 1), "3 u$01 .", ">4", "3 u4 $0.");
}

#[test]
fn pluses_that_could_part_the_bands_get_the_comment() {
    let clues = classic(Layout::Line).replacen("8...6", "....6", 1);
    let with = |entry: &str| format!("{}+8{}{entry}{}", &clues[..27], &clues[28..54], &clues[55..]);
    let (document, cursor) = with_cursor(&with("$0."));
    let typed = pressed(&document, cursor, "9").0.text().to_string();
    assert_eq!(typed, format!("{} # sudoku: clues {clues}", with("+9")));
}

#[test]
fn all_cells_are_locked_while_the_board_does_not_fit_its_clues() {
    let game = game(Layout::Rows);
    for broken in [game.replacen("53..", "53.", 1), game.replacen("\n6..195...", "", 1)] {
        check(&broken, "\n53$0..7", "4>", "\n53$0..7");
    }
}

/// The classic as a game that has just been started, with the cursor where that leaves it.
fn started(layout: Layout) -> (Document, Point) {
    let (document, cursor) = (Document::new(&classic(layout)), Point { line: 1, byte: 0 });
    let start = first_of(ActionKind::Start, &document, cursor, &|| false).unwrap();
    (applied(&document, start.edits), start.shows.unwrap().start_point())
}

fn first_grid(document: &Document) -> Grid {
    document.block_of(0).unwrap().block.grids()[0].clone()
}

/// The board's cells on one line.
fn digits(document: &Document) -> String {
    first_grid(document).puzzle.classic().unwrap().to_string().replace('\n', "")
}

#[test]
fn a_game_can_be_typed_as_it_reads_or_by_its_entries_alone() {
    let clues = classic(Layout::Line);
    let entries: String =
        SOLVED.chars().zip(clues.chars()).filter(|it| it.1 == '.').map(|it| it.0).collect();
    let rows = SOLVED.as_bytes().chunks(9).map(String::from_utf8_lossy).collect_vec();
    let spaced = SOLVED.chars().join(" ");
    for layout in [Layout::Grid, Layout::Rows, Layout::Csv] {
        for keys in [SOLVED, &entries, &rows.join("\n"), &spaced] {
            let (document, cursor) = started(layout);
            assert_eq!(digits(&pressed(&document, cursor, keys).0), SOLVED, "{keys}");
        }
    }
    let (document, cursor) = started(Layout::Grid);
    assert_eq!(
        digits(&pressed(&document, cursor, "534678912").0),
        SOLVED[..9].to_owned() + &clues[9..]
    );
}

#[test]
fn a_digit_is_a_clue_only_where_that_clue_was_just_passed() {
    let game = &game(Layout::Grid);
    check(game, "| $05 3 . | . 7 .", "534", "| 5 3 4 | $0. 7 .");
    check(game, "| 5 3 $0. | . 7 .", "534", "| 5 3 4 | $0. 7 .");
    check(game, "| 5 3 $0. | . 7 .", "55", "| 5 3 5 | $0. 7 .");
    check(game, "| 6 $0. . |", "6", "| 6 6 $0. |");
    // The 1 ends row 5 and fits r6c2. It is an entry only once a clue has been skipped.
    check(game, "| . $0. 1 |\n| 7 . .", "9171", "| . 9 1 |\n| 7 1 $0.");
    check(game, "$0. 3 | . . 1 |\n| 7 . .", "5791", "5 3 | 7 9 1 |\n| 7 1 $0.");
    for keys in ["4<534678", "53468<78", "53467<78", "534679<8"] {
        check(game, "| 5 3 $0. | . 7 . | .", keys, "| 5 3 4 | 6 7 8 | $0.");
    }
    check(game, "| $0. 7 . | .", "677", "| 6 7 7 | $0.");
    check(game, "| $0. 7 . | .", "6→←7", "| 6 7 7 | $0.");
    check(game, "| . $0. . |\n| 6 . .", "\n67", "| . . . |\n| 6 7 $0.");

    let rows = format!(
        " . 12  .  1  .{}\n{}",
        "  .".repeat(10) + " 16",
        ("  .".repeat(16)[1..].to_owned() + "\n").repeat(15)
    );
    let grid = first_grid(&Document::new(&rows));
    let comment = clue_comment(grid.given(), grid.text.dialect.alphabet);
    check(
        &format!("{comment}\n{rows}"),
        "\n $0. 12  .  1  .  .",
        "3 12 4 1 5",
        "\n 3 12  4  1  5  $0.",
    );
}
