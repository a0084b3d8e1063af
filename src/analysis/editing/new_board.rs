//! The boards that can be inserted: empty ones, and new puzzles with their clues locked.

use super::completion::Completion;
use crate::analysis::edit::Edit;
use crate::analysis::explain::Rating;
use crate::analysis::focus::Focus;
use crate::analysis::generate::Order;
use crate::analysis::trial::Trial;
use crate::board::{CLASSIC_SIDE, Plan, Puzzle, Rules};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Alphabet, Declaration, Layout, Lines, Point, Span, clue_comment};

/// The likeliest first.
const EMPTY_BOARDS: [(usize, Layout); 10] = [
    (9, Layout::Grid),
    (9, Layout::Spaced),
    (9, Layout::Rows),
    (9, Layout::Line),
    (4, Layout::Grid),
    (6, Layout::Grid),
    (8, Layout::Grid),
    (12, Layout::Grid),
    (16, Layout::Grid),
    (25, Layout::Grid),
];
/// The detail by which a client tells the puzzles from the empty boards.
const PUZZLE: &str = "puzzle";

/// They go on the cursor's line if that [`is_free`], and else at the end.
pub(crate) fn new_boards(
    document: &Document,
    cursor: Point,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Completion> {
    let spot = Spot::for_cursor(document, cursor);
    let empty = |name: String, plan: Plan, layout: Layout| {
        let lines = layout.write_with_rules(&Puzzle::empty(Rules::new(plan)), Alphabet::Numbers);
        spot.offer(format!("Empty {name}: {}", layout.description()), layout.name(), &lines)
    };
    let usual = |(side, layout)| empty(format!("{side}x{side} board"), Plan::usual(side), layout);
    let mut boards = Vec::from(EMPTY_BOARDS.map(usual));
    boards.push(empty(
        "9x9 jigsaw".to_owned(),
        Plan::usual(CLASSIC_SIDE).as_jigsaw(),
        Layout::Spaced,
    ));
    if let Some(rules) = rules_of(document, &boards[0].edit) {
        boards.extend(puzzles(&spot, rules, is_cancelled));
    }
    boards
}

/// Whether the cursor's line is blank, and no part of a board.
pub(super) fn is_free(document: &Document, cursor: Point) -> bool {
    is_blank(document, cursor.line) && Focus::at(document, cursor).is_none()
}

fn is_blank(document: &Document, line: usize) -> bool {
    document.text().line(line).is_none_or(|text| text.trim().is_empty())
}

/// The rules that a comment above or the settings would give to the board that `edit` inserts.
fn rules_of(document: &Document, edit: &Edit) -> Option<Declaration> {
    let trial = Trial::new(document, std::slice::from_ref(edit));
    let first_cell = edit.text.find(Layout::EMPTY)?;
    let line = edit.range.start.line
        + edit.text[..first_cell].matches(document.text().line_end(edit.range.start.line)).count();
    Some(trial.after.declaration_of(Focus::at(&trial.after, Point { line, byte: 0 })?.grid()))
}

/// One of each difficulty, or under rules that have none, one.
fn puzzles(spot: &Spot, rules: Declaration, is_cancelled: IsCancelled<'_>) -> Vec<Completion> {
    let offer = |difficulty: Option<&'static str>| {
        let order = Order::new(CLASSIC_SIDE, rules, difficulty, is_cancelled).ok()?;
        let puzzle = order.puzzle(fastrand::u64(..), is_cancelled)?;
        let map =
            Layout::Grid.write_map(puzzle.rules()).map(|map| [vec![String::new()], map].concat());
        let lines = [
            vec![clue_comment(&puzzle, Alphabet::Numbers)],
            Layout::Grid.write(&puzzle, Alphabet::Numbers, Layout::EMPTY),
            map.unwrap_or_default(),
        ];
        let kind = difficulty.map_or_else(|| rules.to_string(), str::to_owned);
        Some(spot.offer(format!("New puzzle: {kind}"), PUZZLE, &lines.concat()))
    };
    let rated: Vec<_> = Rating::DIFFICULTIES.into_iter().filter_map(|it| offer(Some(it))).collect();
    if rated.is_empty() { Vec::from_iter(offer(None)) } else { rated }
}

/// Where a new board goes, and the blank lines that part it from its neighbours.
struct Spot {
    span: Span,
    line_end: &'static str,
    ends_before: usize,
    ends_after: usize,
}

impl Spot {
    fn for_cursor(document: &Document, cursor: Point) -> Spot {
        let (text, last) = (document.text(), document.text().len_lines() - 1);
        let end = text.line(last).map_or(0, |line| line.len());
        let (span, ends_before) = if is_free(document, cursor) {
            let above = cursor.line.checked_sub(1).map(|line| Point { line, byte: 0 });
            let is_below_board =
                above.is_some_and(|above| Focus::around(document, above).is_some());
            (Span::new(cursor.line, 0..cursor.byte), usize::from(is_below_board))
        } else {
            (Span::new(last, end..end), if end == 0 { 1 } else { 2 })
        };
        let ends_after = usize::from(!is_blank(document, span.line + 1));
        Spot { span, line_end: text.line_end(span.line), ends_before, ends_after }
    }

    /// The cursor goes to the first empty cell that is not in a comment.
    fn offer(&self, label: String, detail: &str, lines: &[String]) -> Completion {
        let [before, after] =
            [self.ends_before, self.ends_after].map(|it| self.line_end.repeat(it));
        let text = [before, lines.join(self.line_end), after].concat();
        let comments = text.rfind('#').and_then(|at| Some(at + text[at..].find(self.line_end)?));
        let from = comments.unwrap_or(0);
        Completion {
            label,
            detail: detail.to_owned(),
            cursor: text[from..].find(Layout::EMPTY).map(|at| from + at),
            filter: None,
            edit: Edit::new(self.span, text),
        }
    }
}
