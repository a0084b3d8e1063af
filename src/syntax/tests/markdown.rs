//! Boards in Markdown: what is a sudoku there, and where fences and comments end.

use std::path::Path;

use super::certainty::codes;
use super::*;
use crate::analysis::finding::Code;
use crate::board::{Digit, Plan, Puzzle};
use crate::testing::{CLASSIC, SOLVED};

const SMALL_TYPO: &str = "1 1 3 4\n3 4 0 2\n0 0 4 3\n4 3 2 0";

fn written(layout: Layout, cells: &str) -> String {
    let board: Board = cells.parse().unwrap();
    layout.write(&board.into(), Alphabet::Numbers, '.').join("\n")
}

fn table(rows: impl Iterator<Item = Vec<usize>>) -> String {
    let mut lines = rows.map(|row| format!("| {} |", row.iter().join(" | "))).collect_vec();
    lines.insert(1, "|---".repeat(9) + "|");
    lines.join("\n")
}

#[test]
fn a_whole_board_with_drawn_boxes_or_dots_is_checked_however_much_repeats() {
    let swapped = [&SOLVED[..18], &SOLVED[27..36], &SOLVED[18..27], &SOLVED[36..]].concat();
    let dotted = "5.5.5.5..".repeat(9);
    for text in [
        written(Layout::Grid, &swapped),
        written(Layout::Grid, &"5".repeat(81)),
        written(Layout::Rows, &dotted),
        written(Layout::Line, &dotted),
    ] {
        assert_eq!(codes(&text, host()), [Code::DuplicateDigit], "\n{text}");
    }
    assert_eq!(codes(&written(Layout::Spaced, &"5".repeat(81)), host()), []);
}

#[test]
fn a_drawing_that_numbers_the_boxes_is_no_sudoku() {
    let numbers = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3 + 1).join("");
    assert_eq!(codes(&written(Layout::Grid, &numbers), host()), []);
}

#[test]
fn a_table_that_we_write_is_read_back_with_its_typo() {
    for side in [4, 6, 8, 12, 16] {
        let mut puzzle = Puzzle::empty(Rules::new(Plan::usual(side)));
        puzzle.fill(0, [Some(Digit::from_index(0)); 2].into_iter());
        let text = crate::testing::with_rules(Layout::Markdown, &puzzle, Alphabet::Numbers);
        assert_eq!(codes(&text, host()), [Code::DuplicateDigit], "\n{text}");
    }
}

#[test]
fn a_rota_below_the_numbers_of_its_days_is_no_board() {
    let shifted = |by: usize| (0..9).map(|day| (day + by) % 9 + 1).collect_vec();
    for shifts in [vec![0, 1, 2, 3, 4, 5, 6, 7, 8], vec![0, 0, 1, 2, 3, 4, 5, 6, 7, 8]] {
        let text = table(shifts.into_iter().map(shifted));
        assert_eq!(codes(&text, host()), [], "\n{text}");
    }
}

#[test]
fn a_number_sign_hides_no_board() {
    let typo = CLASSIC.replace('\n', "").replacen('.', "5", 1);
    for line in [
        format!("| Puzzle #12 | {typo} |"),
        format!("| #12 | 50 % | `{typo}` |"),
        format!("Puzzle #12: {typo}"),
    ] {
        assert_eq!(codes(&line, host()), [Code::DuplicateDigit], "{line}");
    }
    assert_eq!(codes(&format!("| {typo} # sudoku: ignore |"), host()), []);
}

#[test]
fn a_fence_is_closed_only_by_its_own_kind_and_length() {
    for (opener, other) in [("```sudoku", "~~~"), ("~~~sudoku", "```"), ("````sudoku", "```")] {
        let closer = opener.trim_end_matches("sudoku").repeat(2);
        let text = format!("{opener}\n{other}\n{SMALL_TYPO}\n{closer}\n\nA matrix\n{SMALL_TYPO}");
        let lines = findings(&text, host()).iter().map(|it| it.span.line).collect_vec();
        assert_eq!(lines, [2, 2], "\n{text}");
    }
}

#[test]
fn a_fence_that_another_one_shows_opens_nothing() {
    let text = format!("````markdown\n```sudoku\n{SMALL_TYPO}\n```\n````");
    assert_eq!(codes(&text, host()), []);
}

#[test]
fn quarto_and_r_markdown_are_host_files() {
    for name in ["notes.qmd", "notes.Rmd"] {
        assert_eq!(Kind::of_path(Path::new(name)), Kind::Host);
    }
}

#[test]
fn a_square_of_a_prime_side_is_no_board() {
    let rota = (0..7).map(|by| (0..7).map(|day| (day + by) % 7 + 1).join(", ")).join("\n");
    assert_eq!(codes(&rota, host()), []);
    assert_eq!(codes(&rota, Options::default()), [Code::InvalidRule]);
}
