//! Which lines above a board and below it are no rows of it: titles, numbers, labels and headers.

use std::rc::Rc;

use itertools::Itertools;

use super::candidate::{Candidate, Gap};
use super::margins::rank;
use super::run::Run;
use crate::board::{CLASSIC_SIDE, MIN_SIDE, Place, Puzzle};
use crate::syntax::grid::Grid;
use crate::syntax::line::lexed::Line;
use crate::syntax::line::symbol::{Class, is_stroke};
use crate::syntax::line::token::Value;

/// How many lines that look like rows can stand above a board as its heading.
pub(super) const MAX_HEADINGS: usize = 3;
/// A title has at most so many numbers, or so many digits of a size or a count.
const MOST_NUMBERS: usize = 4;
/// A time stamp has up to this many digits.
const LONGEST_NUMBER: usize = 14;
/// A date has three parts.
const MOST_PARTS: usize = 3;
/// Whether the line counts through at least `side` numbers or letters, as column labels do.
pub(crate) fn counts_up(line: &Line, side: usize) -> bool {
    let counts = |ranks: &mut dyn Iterator<Item = Option<u32>>| {
        let Some(Some(first @ (0 | 1 | 10))) = ranks.next() else { return false };
        let mut steps = ranks.zip(first + 1..).map(|(rank, expected)| rank == Some(expected));
        steps
            .try_fold(1, |count, is_next| is_next.then_some(count + 1))
            .is_some_and(|count| count >= side)
    };
    let visible = line.characters(line.code()).filter(|(.., class)| !class.separates());
    counts(&mut visible.map(|(_, character, _)| character.to_digit(36)))
        || counts(&mut line.atoms(line.code()).map(|atom| rank(&line.text[atom])))
}

/// Whether the line's cells are a few numbers, sizes or dates, as a title can have.
pub(super) fn is_numbers(line: &Line) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = |atom: &str| {
        let mut parts = atom.strip_suffix('.').unwrap_or(atom).split(['.', '-', 'x', '×']);
        atom.len() <= LONGEST_NUMBER && parts.clone().count() <= MOST_PARTS && parts.all(is_digits)
    };
    let is_ornament = |atom: &&str| atom.len() > 1 && atom.chars().all(is_stroke);
    let atoms = || {
        line.atoms(line.core.clone()).map(|atom| &line.text[atom]).filter(|atom| !is_ornament(atom))
    };
    let is_few = atoms().count() <= MOST_NUMBERS && line.tally.delimiters <= MOST_NUMBERS
        || atoms().any(|atom| atom.contains('.'));
    let is_framed =
        line.characters(line.core.clone()).any(|(_, c, class)| class == Class::Bar && c != ':');
    is_few && !is_framed && atoms().all(is_number)
}

/// Whether the line is a number, with or without words, that is too short to be a row like the one
/// `below`. Collections have one for each board, and no dialect has to be tried on it.
pub(super) fn is_numbered_title(line: &Line, below: impl FnOnce() -> Option<Rc<Line>>) -> bool {
    let cells = line.tally.cells;
    // In rows of letters, what looks like a word is as long in each.
    let is_longer = |below: Rc<Line>| {
        cells + 1 < below.tally.cells + below.tally.delimiters
            && !(below.has_letter() && below.text.len() == line.text.len())
    };
    let is_number =
        cells > 0 && !line.has_comment() && line.tally.delimiters <= 1 && is_numbers(line);
    let may_be_title = (line.has_lead() || cells <= MIN_SIDE) && cells + 1 < CLASSIC_SIDE;
    is_number
        && (cells < MIN_SIDE && !line.has_words() || may_be_title && below().is_some_and(is_longer))
}

/// Whether the line names the columns of a table in words. Labels that count are those of a board.
pub(crate) fn is_header(line: &Line) -> bool {
    let words = || line.atoms(line.code()).filter(|atom| line.is_word(atom.clone()));
    let is_label = |word: &str| word.contains(|c: char| c.is_ascii_digit()) && rank(word).is_some();
    line.has_words()
        && line.count(line.code()).delimiters + 1 >= MIN_SIDE
        && words().filter(|word| !is_label(&line.text[word.clone()])).count() + 1 >= MIN_SIDE
}

/// An empty or counting line over a rule and too few rows is row 1, or else the header of a table that
/// lost a row. It is the header if the boxes clash less with the lost row somewhere else.
pub(super) fn is_empty_header(grid: &Grid, rows: &[Candidate]) -> bool {
    let side = grid.side();
    let Some(boxes) = grid.puzzle.rules().boxes else { return false };
    let clashes_without_row = |lost: usize| {
        let mut puzzle = Puzzle::empty(grid.puzzle.rules().clone());
        for place in grid.puzzle.places().skip(side) {
            let row = place.row() - usize::from(place.row() <= lost);
            puzzle.set(Place::at(row, place.column()), grid.puzzle.get(place));
        }
        puzzle.repeated().len()
    };
    let mut lost = (boxes.rows..side).step_by(boxes.rows);
    rows.len() == side
        && rows[1].gap_before > rows[2].gap_before
        && (rows[0].line.is_bare || counts_up(&rows[0].line, side))
        && lost.any(|lost| clashes_without_row(lost) < clashes_without_row(0))
}

impl Candidate {
    /// A few cells without a frame: a size or a puzzle's number as easily as the start of a row.
    pub(super) fn is_fragment(&self, side: usize) -> bool {
        self.tokens.len() <= MOST_NUMBERS.min(side - 2)
            && !self.line.has(self.body.clone(), Class::Bar)
    }

    /// Whether it could be a heading or a footer to a board of which `model` is a row. A row that is
    /// merely spaced otherwise is not.
    fn could_be_heading(&self, model: &Candidate, side: usize) -> bool {
        let digits = || self.tokens.iter().filter_map(|token| token.value.digit());
        let is_like_row = || {
            self.tokens.len().max(self.line.tally.cells) == side
                && !self.line.has_words()
                && (digits().all_unique() || self.separators() == model.separators())
        };
        self.line.is_bare
            || self.has_lead() && self.line.lead() != model.line.lead()
            || self.is_fragment(side)
            || self.tokens.iter().take(2).all(|token| token.value == Value::Invalid)
            || counts_up(&self.line, side)
            || is_numbers(&self.line) && !is_like_row()
    }
}

impl Run<'_, '_, '_> {
    /// How many of the first rows are a heading: those that surely are, or more if the rows below them
    /// end more clearly after a whole board.
    pub(super) fn count_headings(&mut self) -> usize {
        let sure = (0..MAX_HEADINGS).take_while(|&at| self.is_surely_heading(at)).count();
        let most = (0..MAX_HEADINGS)
            .take_while(|&at| self.is_heading(at, at + 1) || self.is_heading(at, MAX_HEADINGS))
            .count();
        if most == sure {
            return sure;
        }
        (sure..=most).rev().max_by_key(|&first| self.end_of_board(first)).unwrap_or(sure)
    }

    /// Whether the row at `index` is a number between two boards, and so the title of the second.
    pub(super) fn is_next_title(&mut self, index: usize) -> bool {
        self.rows[index].is_fragment(self.side()) && self.end_of_board(index + 1).is_some()
    }

    /// Whether the row at `index` is column labels under a board, which would otherwise start another.
    pub(super) fn is_footer(&mut self, index: usize) -> bool {
        self.gap_before(index) < Gap::Lines(1)
            && counts_up(&self.rows[index].line, self.side())
            && self.gap_before(index + 1) >= Gap::Lines(1)
    }

    pub(super) fn is_heading(&mut self, index: usize, model: usize) -> bool {
        self.row(index.max(model)).is_some()
            && self.rows[index].could_be_heading(&self.rows[model], self.side())
    }

    /// Labels or a date are no row where they are unlike the rows, and labels also where they are set
    /// apart. A lone number may be a row that lost a cell.
    fn is_surely_heading(&mut self, index: usize) -> bool {
        if !self.is_heading(index, index + 1) || self.row(index + 2).is_none() {
            return false;
        }
        let [heading, second, third] = [0, 1, 2].map(|offset| &self.rows[index + offset]);
        let is_labels = counts_up(&heading.line, self.side());
        let differs = |row: &Candidate| {
            row.separators() != heading.separators()
                || row.tokens.len() != heading.tokens.len()
                    && (is_labels || heading.line.text.contains('-'))
        };
        let is_apart = second.gap_before > third.gap_before.max(Gap::Rules(u8::MAX));
        (is_labels || is_numbers(&heading.line)) && differs(second) && differs(third)
            || is_labels && is_apart
    }

    /// The gap after the rows from `first` on, if they are a whole board before a gap or another heading.
    fn end_of_board(&mut self, first: usize) -> Option<Gap> {
        let end = first + self.side();
        let gap = self.gap_before(end);
        let is_whole = self.row(first).is_some() && first + self.size_from(first) == end;
        (is_whole && (gap != Gap::Touching || self.is_heading(end, end - 1))).then_some(gap)
    }
}
