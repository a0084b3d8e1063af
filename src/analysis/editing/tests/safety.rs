//! One key too many, on a board and around it.

use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::analysis::actions::actions;
use crate::analysis::diagnostics::Require;
use crate::analysis::edit::Edit;
use crate::board::{Board, PlaceSet, Puzzle};
use crate::syntax::tests::styles::pick;
use crate::syntax::{Lines, Value};
use crate::testing::{random_puzzle, seeded};

const BORDER: &str = "+-------+-------+-------+";

#[track_caller]
fn check_harmless(text: &str, part: &str, keys: &str) {
    let (document, cursor) = with_cursor(&text.replacen(&part.replace("$0", ""), part, 1));
    assert_eq!(pressed(&document, cursor, keys).0.text().to_string(), text, "{keys:?} at {part:?}");
}

#[test]
fn no_key_changes_the_clues_comment_or_joins_a_line_to_it() {
    for layout in [Layout::Grid, Layout::Rows, Layout::Line] {
        let text = format!("Title \n{}", game(layout));
        let document = Document::new(&text);
        let end = document.text().line(1).unwrap().len();
        for (byte, key) in (0..=end).cartesian_product(["9", "a", "#", "<", ">"]) {
            let (after, _) = pressed(&document, Point { line: 1, byte }, key);
            assert_eq!(after.text().to_string(), text, "{key} at {byte}");
        }
        check_harmless(&text, "Title $0", ">");
        check_harmless(&text, "clues 53$0", "\n");
    }
    let game = game(Layout::Grid);
    check_harmless(&game, "| 5 3 $0.", "↑9<<");
    check(&game, "$0# sudoku", "\n↑Monday 12", "Monday 12$0\n# sudoku");

    let (document, cursor) = with_cursor(&game.replacen("53", "5$03", 1));
    let mut replay = Replay::new(&document);
    replay.move_to(cursor);
    replay.press(&key_of('9'));
    assert!(replay.objection.unwrap().contains("Unlock the clues"));
}

#[test]
fn a_comment_that_does_not_fit_can_be_typed_to_its_end() {
    let game = game(Layout::Grid);
    check(&game.replacen("8..79\n", "8..\n", 1), "8..$0\n", "799", "8..79$0\n");
}

#[test]
fn delete_at_a_title_and_backspace_at_a_note_stop_at_the_board() {
    for layout in [Layout::Grid, Layout::Rows, Layout::Markdown, Layout::Line] {
        let text = format!("Title\n{}\nNote", classic(layout));
        check_harmless(&text, "Title$0", ">>>");
        check_harmless(&text, "$0Note", "<<<");
    }
    let apart = format!("Title\n\n{}\n\nNote", classic(Layout::Grid));
    check(&apart, "Title$0\n\n", ">>>", "Title$0\n");
    check(&apart, "\n\n$0Note", "<<<", "\n$0Note");
    check_harmless(&CLASSIC.replacen("7....", "7.... # one", 1), "# one$0", ">");
    // A row that has been split is text, and can be joined again.
    check(&CLASSIC.replacen("53..", "53..\n", 1), "53..$0\n", ">", "53..$0");
}

#[test]
fn a_hash_at_the_end_of_a_line_starts_a_note() {
    for board in [classic(Layout::Grid), game(Layout::Grid)] {
        check(&board, ". |$0\n| 6", "#1 maybe 4", ". | #1 maybe 4$0\n| 6");
        check(&board, ". |$0\n| 6", " #1", ". | #1$0\n| 6");
        check(&board, "-+$0\n| 8", "#1", "-+ #1$0\n| 8");
    }
    check(&game(Layout::Rows), "\n53..7....$0", "#1 maybe 4", "\n53..7.... #1 maybe 4$0");
    for board in [classic(Layout::Csv), game(Layout::Csv)] {
        check(&board, "7,,,,$0", "#1", "7,,,, #1$0");
    }
}

#[test]
fn no_key_draws_on_the_frame_of_a_game_or_opens_a_line_in_it() {
    let game = game(Layout::Grid);
    check_harmless(&game, "+--$0-", "a");
    check(&game, "\n$0+---", "\n↑Monday 12", "\nMonday 12$0\n+---");
    check(&game, "\n$0+---", "\n↑12", "\n$0\n+---");
    check_harmless(&game, "-+$0\n| 8", "-\n");
    check_harmless(&game, ". |$0\n| 6", "|");
    check(&game, ". |$0\n| 6 . .", "\n", ". |\n| 6 $0. .");
    check(&game, &format!("9 |\n{BORDER}$0"), "\n12 min", &format!("9 |\n{BORDER}\n12 min$0"));
}

#[test]
fn a_note_beside_a_game_needs_its_marker_but_one_that_lacks_it_can_be_edited() {
    let game = game(Layout::Grid);
    check(&game, ". |$0\n| 6", " ab", ". | $0\n| 6");
    let noted = game.replacen(". |\n", ". | tricky\n", 1);
    check(&noted, "tricky$0", "<<<ck", "trick$0");
    check(&noted, "tricky$0\n| 6 .", " 4\n", "tricky 4\n| 6 $0.");
}

#[test]
fn a_digit_after_the_last_cell_of_a_game_changes_nothing() {
    check(&game(Layout::Grid), "| $0. 7 9 |", "1794", "| 1$0 7 9 |");
    check(&game(Layout::Grid), "| $0. 7 9 |", "2<1", "| 1$0 7 9 |");
}

#[test]
fn the_map_of_a_game_is_locked() {
    let jigsaw = "# sudoku: jigsaw\n1...\n.2..\n..3.\n...4\n\nAAAB\nCABB\nCCDB\nCDDD\n";
    check(jigsaw, "$0AAAB", "b", "B$0AAB");
    check_harmless(&format!("# sudoku: clues 1....2....3....4\n{jigsaw}"), "$0AAAB", "b1<>");
}

#[test]
fn a_note_below_a_game_does_not_become_a_row_as_the_cells_change() {
    for note in ["A4note1458411", "1458411"] {
        let text = format!("{}\n{note}", game(Layout::Rows));
        assert_eq!(crate::invariants::findings(&Document::new(&text)), [], "{note}");
    }
    let found = crate::invariants::findings(&Document::new(&(game(Layout::Rows) + "\n....8..7")));
    assert!(found.iter().any(|finding| finding.message == "The board has 10 rows, expected 9"));
}

#[test]
fn a_key_that_would_make_a_row_of_the_note_below_is_refused() {
    let (document, cursor) = with_cursor(
        "\
# sudoku: clues 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
| 5 3   |   7   |       |
| 6     | 1 9 5 |       |
|   9 8 |       |   6   |
| 8     |   6   |     3 |
| 4     | 8   3 |     1 |
| 7     |   2   |     6 |
|   6   |       | 2 8   |
|       | 4 1 9 |     5 |
| 3 4 $0  |   8   |   7 9 |
1.2.34",
    );
    let mut replay = Replay::new(&document);
    replay.move_to(cursor);
    replay.press(&key_of('5'));
    assert_eq!(replay.edit(), None);
    assert!(replay.objection.unwrap().contains("start it with #"));
}

#[test]
fn a_title_above_the_comment_is_never_a_row() {
    let text = format!("256A titl9a6 127588|74\n{}", game(Layout::Grid));
    assert_eq!(crate::invariants::findings(&Document::new(&text)), []);
}

/// The game, or the only board before it is one. Digits in a title may make another.
fn board(document: &Document) -> Grid {
    let grids = document.blocks_in(0..usize::MAX).flat_map(|it| it.block.grids().to_vec());
    let game = grids.max_by_key(|grid| grid.notation.is_some());
    game.unwrap_or_else(|| panic!("no board in\n{}", document.text()))
}

/// The lines from the comment to the last border, without their notes, cells or spacing.
fn skeleton(document: &Document) -> Vec<String> {
    let grid = board(document);
    let (text, (first, last)) = (document.text(), grid.text.lines().into_inner());
    let is_framed = grid.text.first_row().text.starts_with('|');
    let lines = first - usize::from(is_framed)..=last + usize::from(is_framed);
    let drawing = |line: usize| {
        let line = text.line(line).unwrap();
        let bars = line.split(' ').take_while(|word| !word.starts_with('#')).join("");
        let end = bars.rfind(['|', '+']).map_or(0, |last| last + 1);
        bars[..end].chars().map(|c| if "|+-".contains(c) { c } else { '.' }).dedup().collect()
    };
    let comment = grid.clue_comment_span().unwrap();
    let comment = text.line(comment.line).unwrap()[comment.bytes()].to_owned();
    lines.map(drawing).chain([comment]).collect()
}

fn act(document: &Document, is_wanted: impl Fn(&str) -> bool) -> Option<Vec<Edit>> {
    let cursor = board(document).text.first_row().cells_span().start_point();
    let menu =
        actions(document, cursor..cursor, Require::Valid, |it| it != ActionKind::Rewrite, &|| {
            false
        });
    menu.into_iter().find(|action| is_wanted(&action.title)).map(|action| action.edits)
}

/// Plays random keys, with the cursor now and then put anywhere in the text, as by a click or End.
fn play(puzzle: Board, solution: Board, rng: &mut Rng) {
    let (clues, solution) = (Puzzle::from(puzzle), Puzzle::from(solution));
    let layout =
        pick(rng, &[Layout::Grid, Layout::Grid, Layout::Spaced, Layout::Rows, Layout::Line]);
    let rows = layout.write(&clues, Alphabet::Numbers, '.').join("\n");
    let mut document = Document::new(&format!("A title\n{rows}\nA note\n"));
    document = applied(&document, act(&document, |it| it == "Start solving").unwrap());
    let has_marks = layout != Layout::Line && rng.u8(..4) > 0;
    if has_marks {
        document = applied(&document, act(&document, |it| it == "Fill in pencil marks").unwrap());
    }

    let mut replay = Replay::new(&document);
    replay.move_to(board(&document).text.first_row().cells_span().start_point());
    let (mut story, mut wiped) = (String::new(), PlaceSet::default());
    for _ in 0..120 {
        if rng.u8(..6) == 0 {
            let line = rng.usize(..replay.text().len_lines());
            let anywhere = rng.usize(..40);
            let column = pick(rng, &[0, anywhere, usize::MAX]);
            replay.move_to(replay.text().point(line, column, crate::document::Encoding::Utf32));
        }
        let key = rng
            .choice("123456789123456789<<<<>>>>←←→↑↑↑↓↓\n\n .#a|-".chars().collect_vec())
            .unwrap();
        story += &format!(" {key:?} at {}:{}", replay.cursor.line, replay.cursor.byte);
        let before = board(&replay.document);
        replay.press(&key_of(key));

        let fresh = Document::new(&replay.text().to_string());
        let text = fresh.text();
        let grid = board(&fresh);
        assert!(grid.is_well_formed() && grid.changed_clues().is_empty(), "{story}\n{text}");
        assert_eq!(grid.clues.as_ref(), Some(&clues), "{story}\n{text}");
        assert_eq!(skeleton(&fresh), skeleton(&document), "{story}\n{text}");
        for ((place, _, old), new) in before.text.cells().zip(grid.text.values()) {
            if before.puzzle == grid.puzzle && old.value != new {
                wiped.insert(place);
            }
        }
    }

    let is_clearing = |title: &str| title.starts_with("Clear") && title.contains("(wrong entr");
    let mut document = replay.document;
    if let Some(edits) = act(&document, is_clearing).filter(|_| rng.bool()) {
        document = applied(&document, edits);
    }
    let entries = board(&document).puzzle;
    let mut wrong =
        entries.filled().iter().filter(|&it| entries.get(it) != solution.get(it)).collect_vec();
    rng.shuffle(&mut wrong);
    for place in wrong {
        let cursor = board(&document).text.span_of(place).unwrap().start_point();
        document = pressed(&document, cursor, ">").0;
    }
    for (place, _, token) in board(&document).text.cells() {
        let answer = solution.get(place).unwrap();
        let holds_answer = match token.value {
            Value::Digit(digit) => digit == answer,
            Value::Marks(marks) => marks.contains(answer),
            value => value == Value::Empty && (!has_marks || wiped.contains(place)),
        };
        assert!(holds_answer, "{place} after{story}\n{}", document.text());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn random_keys_harm_neither_clues_nor_frame_nor_complete_marks(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, solution) = random_puzzle(rng);
        play(puzzle, solution, rng);
    }
}
