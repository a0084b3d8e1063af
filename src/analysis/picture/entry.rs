//! One board of a page: its caption, its answer, and what may be wrong with it.

use super::figure::Figure;
use super::svg::{Drawing, escaped};
use crate::analysis::outlook::{difficulty, only_solution};
use crate::analysis::words::unchecked_rules;
use crate::board::Puzzle;
use crate::solve::count;
use crate::syntax::Declaration;

pub(crate) struct Entry {
    pub(super) puzzle: Picture,
    /// `None` unless it is wanted.
    pub(super) answer: Option<Picture>,
    /// For whoever prints it.
    pub(crate) warning: Option<String>,
}

/// A board with its caption, but without its number.
pub(super) struct Picture {
    pub(super) side: usize,
    caption: String,
    svg: String,
}

impl Entry {
    pub(crate) fn of(mut figure: Figure, with_answer: bool) -> Entry {
        let stated = figure.stated_solution.take();
        let (given, rules) = (&figure.given, figure.given.rules());
        let counted = only_solution(count(given, &|| false));
        // A killer is no worse for having solutions that we cannot count.
        let flaw = counted.as_ref().err().copied().filter(|_| rules.is_fully_checked());
        let grade = match counted {
            Ok(_) if !given.is_full() => Some(difficulty(given, &|| false).name()),
            _ => flaw,
        };
        // The lines show the boxes.
        let declared = Declaration { boxes: None, ..Declaration::of(rules) }.to_string();
        let note = [grade.unwrap_or_default(), &declared].into_iter().filter(|it| !it.is_empty());
        let puzzle = Picture::of(&figure, &note.collect::<Vec<_>>().join(", "));

        let is_stated = stated.is_some();
        let stated = stated.and_then(|solution| as_solution_of(given, &solution));
        let warning = if !figure.puzzle.is_valid() {
            Some("this board has duplicates".to_owned())
        } else if let Some(flaw) = flaw {
            Some(format!("check this board before you print it: {flaw}"))
        } else if is_stated && stated.is_none() {
            Some(
                "the solution that stands with this puzzle does not solve it, and is left out"
                    .to_owned(),
            )
        } else {
            None
        };
        let answer = with_answer.then(|| {
            let solution = counted.ok().or(stated);
            let unchecked = unchecked_rules(rules.variants).filter(|_| solution.is_none());
            let puzzle = solution.unwrap_or_else(|| given.clone());
            let solved = Figure { puzzle, regions: figure.regions.clone(), ..figure.as_set() };
            Picture::of(&solved, flaw.or(unchecked.as_deref()).unwrap_or_default())
        });
        Entry { puzzle, answer, warning }
    }
}

/// The board under the rules of `puzzle`, if it solves that.
fn as_solution_of(puzzle: &Puzzle, board: &Puzzle) -> Option<Puzzle> {
    if board.side() != puzzle.side() {
        return None;
    }
    let board = board.under(puzzle.rules().clone());
    (board.is_full() && board.is_valid() && board.only(puzzle.filled()) == *puzzle).then_some(board)
}

impl Picture {
    fn of(figure: &Figure, note: &str) -> Picture {
        let title = escaped(figure.title.as_deref().unwrap_or_default());
        Picture {
            side: figure.puzzle.side(),
            caption: format!("<bdi>{title}</bdi><i>{note}</i>"),
            svg: Drawing::bare(figure).to_svg(),
        }
    }

    pub(super) fn html(&self, number: usize) -> String {
        let Picture { caption, svg, .. } = self;
        format!("<figure>\n<figcaption><b>{number}</b>{caption}</figcaption>\n{svg}\n</figure>\n")
    }
}
