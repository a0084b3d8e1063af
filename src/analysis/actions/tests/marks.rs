//! Pencil marks, and cells of several widths.

use insta::assert_snapshot;

use super::*;
use crate::analysis::explain::walkthrough;
use crate::syntax::Value;

fn bars(text: &str) -> Vec<Vec<usize>> {
    let columns = |line: &str| line.chars().positions(|c| "|+".contains(c)).collect_vec();
    text.lines().map(columns).unique().collect()
}

#[test]
fn marks_widen_the_columns_with_their_frame_and_leave_no_trace() {
    let framed = written(Layout::Grid, &classic());
    let rows =
        framed.lines().zip(" ABC DEF GHI ".chars()).map(|(row, label)| format!("{label} {row}"));
    let labelled = format!("    1 2 3   4 5 6   7 8 9\n{}", rows.format("\n"));
    let marked = after(&labelled, "Fill in pencil marks").unwrap();
    assert_snapshot!(marked.lines().take(4).join("\n"), @"
        1   2    3        4    5  6      7     8    9
      +-----------------+--------------+-----------------+
    A | 5   3    124    | 26   7  2468 | 1489  1249 248  |
    B | 6   247  247    | 1    9  5    | 3478  234  2478 |
    ");
    assert_eq!(after(&marked, "Remove pencil marks").unwrap(), labelled);

    for layout in [Layout::Spaced, Layout::Csv, Layout::Markdown] {
        let text = written(layout, &classic());
        let marked = after(&text, "Fill in pencil marks").unwrap();
        assert_eq!(bars(&marked).len(), 1);
        assert_eq!(after(&marked, "Remove pencil marks").unwrap(), text);
    }
    assert_eq!(after(&written(Layout::Json, &classic()), "pencil"), None);
}

#[test]
fn packed_cells_are_parted_for_marks() {
    let rows = CLASSIC.lines().map(|row| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]));
    let framed =
        rows.chunks(3).into_iter().map(|mut band| band.join("\n")).join("\n|---+---+---|\n");
    for text in [CLASSIC.to_owned(), framed.clone(), framed.replace('.', " ")] {
        let marked = after(&text, "Fill in pencil marks").unwrap();
        assert_eq!(bars(&marked).len(), 1, "{marked}");
    }
    let marked = after(&format!("{framed}\n-------------"), "Fill in pencil marks").unwrap();
    assert!(marked.lines().map(str::len).all_equal(), "{marked}");
}

#[test]
fn a_row_that_has_lost_its_spaces_gets_marks_like_the_others() {
    let spaced = written(Layout::Spaced, &classic());
    let marked = after(&spaced, "Fill in pencil marks");
    for row in spaced.lines().step_by(4) {
        for lost in [1, 8] {
            let drifted = spaced.replace(row, &row.replacen(' ', "", lost));
            assert_eq!(after(&drifted, "Fill in pencil marks").unwrap(), *marked.as_ref().unwrap());
        }
    }
}

#[test]
fn only_impossible_marks_are_removed() {
    let marked = after(&written(Layout::Grid, &classic()), "Fill in pencil marks").unwrap();
    assert_eq!(after(&marked, "Remove impossible"), None);
    let stale = marked.replacen("124 ", "1245", 1);
    assert_eq!(after(&stale, "Remove impossible").unwrap(), marked);
}

#[test]
fn hard_puzzles_are_solved_from_pencil_marks_by_hints_alone() {
    let rng = &mut Rng::with_seed(7);
    let is_hard = |puzzle: &Puzzle| {
        let grid = grids(&Document::new(&written(Layout::Line, puzzle))).remove(0);
        let steps = walkthrough(&grid, &|| false).unwrap().steps;
        steps.iter().filter(|step| !step.eliminated.is_empty()).count() > 3
    };
    let puzzles = std::iter::repeat_with(|| random_puzzle(rng).0.into()).filter(is_hard);
    for (puzzle, layout) in puzzles.zip([Layout::Grid, Layout::Rows, Layout::Csv, Layout::Markdown])
    {
        let mut document =
            Document::new(&after(&written(layout, &puzzle), "Fill in pencil").unwrap());
        for _ in puzzle.filled().len()..81 {
            let (before, cursor) = (grids(&document).remove(0), first_cell(&document));
            let is_hint = |kind| kind == ActionKind::Hint;
            let hint = actions(&document, cursor..cursor, Require::Valid, is_hint, &|| false).pop();
            document =
                applied(&document, hint.unwrap_or_else(|| panic!("{}", document.text())).edits);
            let grid = grids(&document).remove(0);
            assert!(
                findings(&document).is_empty() && bars(&document.text().to_string()).len() == 1
            );
            assert_eq!(grid.puzzle.differences(&before.puzzle).len(), 1);
            for (place, _, token) in grid.text.cells() {
                let is_stale = |marks| marks & grid.puzzle.candidates(place) != marks;
                assert!(!matches!(token.value, Value::Marks(marks) if is_stale(marks)));
            }
        }
        assert!(grids(&document)[0].puzzle.is_full());
    }
}

#[test]
fn a_filled_last_field_keeps_its_distance_from_a_comment() {
    let csv = written(Layout::Csv, &classic()).replacen('\n', " # check me\n", 1);
    assert!(
        after(&csv, "Fill in the solution").unwrap().starts_with("5,3,4,6,7,8,9,1,2 # check me\n")
    );
}
