//! Whether a reading is a board, and which of several is the best.

use itertools::Itertools;

use super::context::Context;
use super::reading::{Reading, Shape};
use super::usual::{has_own_empty_symbol, is_beside_words, is_table};
use super::values;
use crate::board::CLASSIC_SIDE;
use crate::syntax::{Alphabet, BoardText, Form, Value, Why};

/// With fewer different digits, text could be anything.
const MIN_DIFFERENT_DIGITS: usize = 3;
/// With fewer rows, text that is no board gets no message.
const MIN_UNREAD_ROWS: usize = 3;
/// A board in prose or code with more slips is not checked, and neither is one with many repeats elsewhere.
const MAX_SLIPS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Board,
    /// A person would take it for a board, and it is not checked.
    Unread(Why),
    NoBoard,
}

pub(super) struct Judged {
    /// Boxed, because readings are moved often while they are compared.
    pub(super) reading: Box<Reading>,
    pub(super) verdict: Verdict,
}

impl Judged {
    /// The best reading of some cells, in any alphabet.
    pub(super) fn of(text: BoardText, shape: Shape, context: Context) -> Option<Judged> {
        let readings = values::in_each_alphabet(text, context.has_clues).map(|text| {
            let mut reading = Box::new(Reading::new(text, shape, context));
            reading.text.is_plain = !context.is_host && is_plain(&reading, context);
            let verdict = verdict(&reading, context);
            let Reading { text, is_usual, slips, repeats, .. } = &*reading;
            tracing::trace!(
                line = text.first_row().line + 1,
                is_usual,
                slips,
                repeats,
                ?verdict,
                "tried {text}"
            );
            Judged { reading, verdict }
        });
        let is_valid = |it: &Judged| it.is_board() && it.reading.is_valid();
        readings.take_while_inclusive(|it| !is_valid(it)).min_by_key(Judged::rank)
    }

    pub(super) fn is_board(&self) -> bool {
        self.verdict == Verdict::Board
    }

    /// Whether it is so good that no other reading has to be tried.
    pub(super) fn is_sure(&self) -> bool {
        let reading = &self.reading;
        self.is_board() && reading.is_whole() && reading.has_few_repeats() && !reading.hides_side()
    }

    /// Less is better, and a later part only breaks a tie.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let reading = &self.reading;
        let verdict = (!self.is_board(), self.verdict == Verdict::NoBoard);
        (verdict, reading.hides_side(), reading.damage(), reading.repeats, !reading.is_usual)
    }
}

/// The first that is sure, or else the first of the best.
pub(super) fn best(readings: impl Iterator<Item = Judged>) -> Option<Judged> {
    readings.take_while_inclusive(|it| !it.is_sure()).min_by_key(Judged::rank)
}

fn verdict(reading: &Reading, context: Context) -> Verdict {
    if !has_form_of_board(reading) || !context.is_declared && is_numbers(reading, context) {
        return Verdict::NoBoard;
    }
    if is_checked(reading, context) {
        return if counts_from_zero(reading) {
            Verdict::Unread(Why::FromZero)
        } else {
            Verdict::Board
        };
    }
    let has_rows = reading.text.form != Form::Rows || reading.text.rows.len() >= MIN_UNREAD_ROWS;
    if !has_rows || reading.cells.used.len() < MIN_DIFFERENT_DIGITS {
        Verdict::NoBoard
    } else if reading.is_whole() {
        Verdict::Unread(Why::Unlike)
    } else if reading.has_few_repeats_in_lines() {
        Verdict::Unread(Why::Layout)
    } else {
        Verdict::NoBoard
    }
}

/// Whether its cells are the characters of ordinary numbers. Those make no valid board of 9x9 or more by chance.
fn is_numbers(reading: &Reading, context: Context) -> bool {
    let (text, cells) = (&reading.text, &reading.cells);
    if reading.is_valid() && !reading.is_small() {
        return false;
    }
    // Dates and versions have zeros beside their dots and dashes. So has a board that is being typed over.
    let mixes_zeros = (1..cells.empties).contains(&cells.zeros);
    let may_be_typed_over = match (text.form, reading.side()) {
        (Form::Rows, CLASSIC_SIDE) => reading.miscount <= MAX_SLIPS,
        (Form::Rows, _) => reading.is_usual && reading.slips <= 1 && !context.is_host,
        _ => reading.is_whole() && !reading.is_small(),
    };
    mixes_zeros && !may_be_typed_over || reading.is_written_as_numbers
}

fn is_checked(reading: &Reading, context: Context) -> bool {
    if reading.side() == CLASSIC_SIDE && reading.is_valid() && !has_own_empty_symbol(&reading.text)
    {
        return true;
    }
    if reading.is_small() && !context.is_declared && is_small_by_chance(reading, context) {
        return false;
    }
    if reading.text.is_plain {
        return true;
    }
    // A 9x9 with a column of remarks is no 10x10 that lacks a row.
    if !reading.is_whole() && reading.repeats > 0 && reading.hides_side() {
        return false;
    }
    if context.is_host {
        return is_checked_in_host(reading);
    }
    (reading.is_usual || reading.is_whole())
        && reading.has_few_repeats_in_lines()
        && has_enough_digits(reading)
}

/// Much everyday text is nearly a small board, so one with a problem has to stand by itself.
fn is_small_by_chance(reading: &Reading, context: Context) -> bool {
    let (text, cells) = (&reading.text, &reading.cells);
    if reading.is_whole() {
        return reading.repeats > 0 && is_table(text, context);
    }
    let is_list_of_numbers = text.form != Form::Rows && !text.first_row().is_packed();
    let has_few_digits = cells.used.len() < MIN_DIFFERENT_DIGITS;
    is_beside_words(text) || !cells.has_dots && (is_list_of_numbers || has_few_digits)
}

fn is_checked_in_host(reading: &Reading) -> bool {
    let is_classic = reading.side() == CLASSIC_SIDE;
    if is_classic
        && reading.is_whole()
        && is_marked_as_sudoku(reading)
        && !numbers_its_boxes(reading)
    {
        return true;
    }
    let is_varied = reading.cells.is_varied(reading.side());
    if !reading.is_whole() {
        let has_few_slips = reading.is_usual && !reading.is_small() && reading.slips <= MAX_SLIPS;
        return has_few_slips && is_varied && reading.has_few_repeats();
    }
    // A small matrix has few repeats by chance.
    if reading.is_small() && reading.repeats > 0 && !is_marked_as_sudoku(reading) {
        return false;
    }
    reading.has_few_repeats() && is_varied
}

/// Whether it is usual and nearly whole, and could be nothing but a board, however many digits repeat.
fn is_plain(reading: &Reading, context: Context) -> bool {
    let is_nearly_whole = match (reading.text.form, reading.side()) {
        // A 9x9 may still be being typed.
        (Form::Rows, CLASSIC_SIDE) => reading.slips - reading.miscount <= MAX_SLIPS,
        // Three years in a column are no 4x4.
        _ if reading.is_small() => reading.slips <= 1 && reading.miscount == 0,
        _ => reading.slips <= 1,
    };
    reading.is_usual && is_nearly_whole && (context.is_declared || !could_be_other_data(reading))
}

fn could_be_other_data(reading: &Reading) -> bool {
    let (side, cells) = (reading.side(), &reading.cells);
    // Words and checksums.
    if cells.empties == 0
        && matches!(reading.text.dialect.alphabet, Alphabet::Characters { first: '0' | 'A', .. })
    {
        return true;
    }
    // A long number, or a list of a few.
    if reading.text.form == Form::OneLine && side != CLASSIC_SIDE {
        let has_symbols_among_digits =
            cells.empties > cells.zeros && reading.text.first_row().is_packed();
        if !cells.has_dots && !has_symbols_among_digits {
            return true;
        }
    }
    // Boards side by side.
    side > CLASSIC_SIDE && (1..side).contains(&cells.highest()) && !reading.has_drawn_boxes()
}

/// What could be something else has to use most of the digits.
fn has_enough_digits(reading: &Reading) -> bool {
    let is_varied = reading.cells.is_varied(reading.side());
    // "0.0 0.1 0.0", or five rows of "00100".
    if reading.is_written_as_numbers || reading.shape.boxes.is_none() && !reading.is_usual {
        return is_varied;
    }
    // "aaaa" is no empty row, and ".... JKBL ADIC" has no 4x4 beside its words.
    if !reading.is_usual && (reading.is_small() || has_own_empty_symbol(&reading.text)) {
        return is_varied || reading.is_valid() && reading.cells.digits > 0;
    }
    true
}

fn is_marked_as_sudoku(reading: &Reading) -> bool {
    reading.cells.has_dots && !reading.is_written_as_numbers || reading.has_drawn_boxes()
}

/// A drawing that shows which box is which: `1 1 1 | 2 2 2 | 3 3 3`.
fn numbers_its_boxes(reading: &Reading) -> bool {
    let Some(boxes) = reading.shape.boxes else { return false };
    let values = reading.text.cells().map(|(place, _, token)| (boxes.index_of(place), token.value));
    let distinct: Vec<(usize, Value)> = values.unique().collect();
    distinct.len() == reading.side() && distinct.iter().map(|(_, value)| value).all_unique()
}

/// Whether it is mostly cells, and has most of its rows or is clearly the start of a board.
fn has_form_of_board(reading: &Reading) -> bool {
    let cells = &reading.cells;
    // A line of code has a few digits among its other symbols.
    if cells.strange
        > reading.text.length() / 10 + usize::from(cells.has_dots || reading.miscount == 0)
    {
        return false;
    }
    // Dashes and blank fields are cells only in a whole board, and on one line only in a large one.
    let has_cells = cells.digits > 0 || cells.has_dots || cells.zeros > 0;
    let is_ornament = !reading.is_whole() || reading.text.form != Form::Rows && reading.is_small();
    if !has_cells && is_ornament {
        return false;
    }
    reading.miscount * 4 <= reading.side() || is_start_of_board(reading)
}

fn is_start_of_board(reading: &Reading) -> bool {
    let (side, cells, length) = (reading.side(), &reading.cells, reading.text.length());
    let has_digits = cells.used.len() >= MIN_DIFFERENT_DIGITS;
    match reading.text.form {
        // "**Fixed**"
        Form::Rows
            if reading.text.dialect.alphabet != Alphabet::Numbers
                && !cells.has_dots
                && side == CLASSIC_SIDE =>
        {
            false
        }
        Form::Rows if side == CLASSIC_SIDE => {
            has_digits || !reading.text.dialect.empty.trim().is_empty()
        }
        // Spaces are cells only where bars cut a whole board into boxes.
        Form::Rows if reading.text.dialect.counts_columns() => false,
        Form::Rows => !reading.is_small() && cells.highest() == side,
        Form::OneLine | Form::Wrapped => {
            // A long number has far fewer zeros than a puzzle has empty cells.
            let is_sparse = has_digits && cells.empties * 3 >= length;
            let fits_smaller_board =
                cells.highest().pow(2) <= length + MAX_SLIPS && reading.miscount > side;
            (is_sparse || length * 4 >= side * side * 3 - 3) && !fits_smaller_board
        }
    }
}

/// Whether it lacks only the highest digit, and has about as many zeros as a digit has copies, beside another
/// empty symbol. Typing over dots leaves a zero or two, which on a small board are as many.
fn counts_from_zero(reading: &Reading) -> bool {
    let (side, cells) = (reading.side(), &reading.cells);
    let lacks_only_highest = cells.used.len() + 1 == side && cells.highest() < side;
    let min_zeros = if cells.has_dots { 3 } else { 2 };
    let has_zeros_as_digit =
        (min_zeros..=side + MAX_SLIPS).contains(&cells.zeros) && cells.zeros < cells.empties;
    lacks_only_highest && has_zeros_as_digit && !(reading.is_small() && cells.has_dots)
}
