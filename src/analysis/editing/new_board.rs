//! The boards that can be inserted: empty ones, and new puzzles with their clues locked.

use itertools::Itertools;

use super::completion::Completion;
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::analysis::generate::{Order, Wish};
use crate::analysis::trial::Trial;
use crate::board::{Boxes, CLASSIC_SIDE, Plan, Puzzle, Rules};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::logic::Difficulty;
use crate::syntax::{Alphabet, Declaration, Layout, Lines, Point, Span, Transcript, clue_comment};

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

/// Like [`new_puzzles`], they go on the cursor's line if that [`is_free`], and else at the end.
pub(crate) fn empty_boards(document: &Document, cursor: Point) -> Vec<Completion> {
    let spot = Spot::for_cursor(document, cursor);
    let usual =
        EMPTY_BOARDS.into_iter().map(|(side, layout)| spot.empty(Plan::usual(side), layout));
    usual.chain([spot.empty(Plan::usual(CLASSIC_SIDE).as_jigsaw(), Layout::Spaced)]).collect()
}

/// The kinds of new puzzle that are asked for.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) side: usize,
    /// They add to those that hold where the puzzle goes.
    pub(crate) rules: Declaration,
    /// `None` is one puzzle of each.
    pub(crate) difficulty: Option<Difficulty>,
}

impl Default for Choice {
    fn default() -> Choice {
        Choice { side: CLASSIC_SIDE, rules: Declaration::default(), difficulty: None }
    }
}

/// The error says why not even one could be made.
pub(crate) fn new_puzzles(
    document: &Document,
    cursor: Point,
    choice: Choice,
    is_cancelled: IsCancelled<'_>,
) -> Result<Vec<Completion>, String> {
    let (spot, side) = (Spot::for_cursor(document, cursor), choice.side);
    let holding = spot.declared_rules(document).unwrap_or_else(|| {
        // The boxes of a setting are for the boards that they fit.
        let setting = document.options().rules;
        Declaration { boxes: setting.boxes.filter(|it| Boxes::all(side).contains(it)), ..setting }
    });
    let rules = holding.and(choice.rules);
    let comment = (rules != holding).then(|| rules.comment());
    let offer = |difficulty: Difficulty| {
        let order = Order::new(
            Wish { side, rules, difficulty: Some(difficulty), clues: None },
            is_cancelled,
        )?;
        let puzzle = order.puzzle(fastrand::u64(..), is_cancelled)?;
        let map =
            Layout::Grid.write_map(puzzle.rules()).map(|map| [vec![String::new()], map].concat());
        let lines = [
            Vec::from_iter(comment.clone()),
            vec![clue_comment(&puzzle, Alphabet::Numbers)],
            Layout::Grid.write(&puzzle, Alphabet::Numbers, Layout::EMPTY),
            map.unwrap_or_default(),
        ];
        let detail = format!("{side}x{side} {rules}");
        Ok(spot.offer(format!("New puzzle: {difficulty}"), detail.trim_end(), &lines.concat()))
    };
    let wanted =
        Difficulty::ALL.into_iter().filter(|&it| choice.difficulty.is_none_or(|one| one == it));
    let mut offers = wanted.map(offer);
    // Where one difficulty is out of reach, so are the harder ones.
    let easiest = offers.next().transpose()?;
    Ok(easiest.into_iter().chain(offers.map_while(Result::<_, String>::ok)).collect())
}

/// Whether the cursor's line is blank, and no part of a board.
pub(super) fn is_free(document: &Document, cursor: Point) -> bool {
    is_blank(document, cursor.line) && Focus::at(document, cursor).is_none()
}

fn is_blank(document: &Document, line: usize) -> bool {
    document.text().line(line).is_none_or(|text| text.trim().is_empty())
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

    /// The rules that a comment above gives to a board here.
    fn declared_rules(&self, document: &Document) -> Option<Declaration> {
        let board = self.empty(Plan::usual(CLASSIC_SIDE), Layout::Grid);
        let after = Trial::new(document, &[board.edit]).after;
        let first_row = Point { line: self.span.line + self.ends_before + 1, byte: 0 };
        Some(Focus::at(&after, first_row)?.grid().rule_text.declared?.rules)
    }

    fn empty(&self, plan: Plan, layout: Layout) -> Completion {
        let kind = if plan.regions.is_some() { "jigsaw" } else { "board" };
        let label = format!("Empty {0}x{0} {kind}: {1}", plan.side, layout.description());
        let empty = Puzzle::empty(Rules::new(plan));
        let lines = Transcript::of_puzzle(&empty, Alphabet::Numbers).lines(layout);
        self.offer(label, layout.name(), &lines)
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
