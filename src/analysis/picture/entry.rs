//! One board of a page: its caption, its answer, and what may be wrong with it.

use itertools::Itertools;

use super::figure::Figure;
use super::ruleset::variant_sentences;
use super::svg::{Drawing, escaped};
use crate::analysis::grading::difficulty;
use crate::analysis::outlook::only_solution;
use crate::analysis::words::unchecked_rules;
use crate::board::{Puzzle, Variant};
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
    /// Those beyond rows, columns and boxes, as for [`variant_sentences`].
    pub(super) rules: Vec<(Variant, String)>,
    caption: String,
    svg: String,
}

impl Entry {
    pub(crate) fn of(figure: &Figure, with_answer: bool) -> Entry {
        let counted = only_solution(count(&figure.given, &|| false));
        // A killer is no worse for having solutions that we cannot count.
        let flaw =
            counted.as_ref().err().copied().filter(|_| figure.given.rules().is_fully_checked());
        let unsound = || flaw.map(|it| format!("check this board before you print it: {it}"));
        Entry {
            puzzle: Picture::of_puzzle(figure, counted.is_ok(), flaw),
            answer: with_answer.then(|| Picture::of_answer(figure, counted.as_ref().ok(), flaw)),
            warning: figure.warning_as_a_puzzle().map(str::to_owned).or_else(unsound),
        }
    }
}

impl Picture {
    /// Its note has its difficulty or its `flaw`, and its rules.
    fn of_puzzle(figure: &Figure, is_unique: bool, flaw: Option<&str>) -> Picture {
        let (given, rules) = (&figure.given, figure.given.rules());
        let verdict = if is_unique && !given.is_full() {
            Some(difficulty(given, &|| false).name())
        } else {
            flaw
        };
        // The lines show the boxes.
        let declared = Declaration { boxes: None, ..Declaration::of(rules) }.to_string();
        let note =
            verdict.into_iter().chain([declared.as_str()]).filter(|it| !it.is_empty()).join(", ");
        Picture { rules: variant_sentences(rules).collect(), ..Picture::of(figure, &note) }
    }

    /// With its only solution, or else the one that its file gives, or else its clues again.
    fn of_answer(figure: &Figure, only: Option<&Puzzle>, flaw: Option<&str>) -> Picture {
        let solution = only.or(figure.stated.solution());
        let unchecked =
            unchecked_rules(figure.given.rules().variants).filter(|_| solution.is_none());
        let puzzle = solution.unwrap_or(&figure.given).clone();
        let solved = Figure { puzzle, ..figure.as_set() };
        Picture::of(&solved, flaw.or(unchecked.as_deref()).unwrap_or_default())
    }

    fn of(figure: &Figure, note: &str) -> Picture {
        let title = escaped(figure.title.as_deref().unwrap_or_default());
        Picture {
            side: figure.puzzle.side(),
            rules: Vec::new(),
            caption: format!("<bdi>{title}</bdi><i>{note}</i>"),
            svg: Drawing::bare(figure).to_svg(),
        }
    }

    pub(super) fn html(&self, number: usize) -> String {
        let Picture { caption, svg, .. } = self;
        format!("<figure>\n<figcaption><b>{number}</b>{caption}</figcaption>\n{svg}\n</figure>\n")
    }
}
