//! What makes a reading unusual, so that it has to look like a sudoku to stand.

use itertools::Itertools;

use super::evidence::CellCounts;
use super::reading::{Context, Shape};
use crate::board::{Boxes, CLASSIC_SIDE};
use crate::syntax::written::dialect::is_usual_empty;
use crate::syntax::{Alphabet, Cut, Form, Grid, Row, Token, Value, comment_start, commonest};

/// The first that applies counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Oddity {
    /// Its cells are the digits of numbers: `12, 345, 6789` or `0.1 0.5 0.3`.
    Numbers,
    /// A prime side, and no declaration of a jigsaw.
    Prime,
    /// A letter, a word or another symbol of its own for an empty cell.
    OwnSymbol,
    /// Its cells are fields, under a header of words or the rows of a table.
    Table,
    /// Nothing but letters, or hexadecimal digits, as in words and checksums.
    Letters,
    /// A list over several lines, or a one-line board of another size than 9x9 that may be numbers.
    Run,
    /// Neither the frame nor its highest digit shows a side above 9.
    Side,
    /// Its cells are picked out of words, tags or inner lists.
    Picked,
}

impl Oddity {
    pub(super) fn of(
        grid: &Grid,
        cells: &CellCounts,
        shape: Shape,
        context: Context,
    ) -> Option<Oddity> {
        let (side, empty) = (grid.side(), grid.text.dialect.empty.trim());
        let in_most_rows = |holds: &dyn Fn(&Row) -> bool| {
            grid.text.rows.iter().filter(|row| !holds(row)).nth(grid.text.rows.len() / 2).is_none()
        };
        let is_prime = Boxes::usual(side).is_none() && !context.rules.jigsaw;
        // Dates and decimals have zeros beside their dots and dashes, as a 9x9 may that is typed over.
        let is_mixed = (1..cells.empties).contains(&cells.zeros);
        let is_doubtful = match grid.text.form {
            Form::Rows => is_prime || context.is_host && side != CLASSIC_SIDE,
            _ => grid.text.length() != CLASSIC_SIDE * CLASSIC_SIDE,
        };
        let is_numbers = |row: &Row| {
            let is_ragged = !matches!(grid.text.dialect.cut, Cut::Columns(_))
                && has_uneven_groups(&row.tokens, side);
            (is_ragged || has_unordered_marks(row)) && (is_mixed || !cells.is_dotted)
        };
        let is_decimals =
            |row: &Row| has_only_decimals(row) && (is_mixed || groups(&row.tokens).count() > 1);
        let whole_rows = || grid.text.rows.iter().filter(|row| row.tokens.len() == side);
        let has_fields =
            || grid.text.first_row().gaps().all(|gap| !gap.trim_matches(' ').is_empty());
        let is_from_one =
            !matches!(grid.text.dialect.alphabet, Alphabet::Characters { first: '0' | 'A', .. });
        // No number and no checksum has symbols among its digits.
        let has_gaps = cells.empties > cells.zeros
            && grid.text.length().abs_diff(side * side) + cells.invalid <= 1;
        let shows_side = shape.is_drawn || [0, side].contains(&cells.highest);
        Some(match grid.text.form {
            _ if context.is_declared && !is_prime => return None,
            _ if is_doubtful && is_mixed || in_most_rows(&is_numbers) => Oddity::Numbers,
            Form::Rows if whole_rows().all(is_decimals) => Oddity::Numbers,
            _ if is_prime => Oddity::Prime,
            _ if !empty.is_empty() && !is_usual_empty(empty, side) => Oddity::OwnSymbol,
            Form::Rows if context.is_in_table && has_fields() => Oddity::Table,
            _ if !is_from_one && cells.empties == 0 => Oddity::Letters,
            Form::Wrapped => Oddity::Run,
            Form::OneLine if side != CLASSIC_SIDE && !has_gaps => Oddity::Run,
            _ if side > CLASSIC_SIDE && !shows_side => Oddity::Side,
            Form::Rows if in_most_rows(&is_picked) => Oddity::Picked,
            _ => return None,
        })
    }
}

fn is_picked(row: &Row) -> bool {
    let has_word = |text: &str| {
        text.bytes()
            .tuple_windows()
            .any(|(a, b)| a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
    };
    let (code, cells) = (&row.text[..comment_start(&row.text)], row.cells_span().bytes());
    let around = [&row.text[..cells.start], code.get(cells.end..).unwrap_or_default()];
    row.text[cells].contains(['[', '{']) || has_word(code) && row.gaps().chain(around).any(has_word)
}

/// Pencil marks are written in order, and numbers seldom are.
fn has_unordered_marks(row: &Row) -> bool {
    let mut marks = row.tokens.iter().filter(|token| matches!(token.value, Value::Marks(_)));
    marks.any(|token| !row.text_of(token).as_bytes().is_sorted())
}

/// The cells that stand side by side.
pub(super) fn groups(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|left, right| left.bytes().end == right.written().start)
}

/// Whether its groups of characters are no cells, boxes, rows or bands, as in `12, 345, 6789`. One may
/// differ, by a slip.
pub(super) fn has_uneven_groups(tokens: &[Token], side: usize) -> bool {
    if groups(tokens).nth(1).is_none() {
        return false;
    }
    let fits = |length: usize| side.is_multiple_of(length) || length.is_multiple_of(side);
    let Some((usual, count)) = commonest(groups(tokens).map(<[Token]>::len)) else { return false };
    let slips = groups(tokens).count() - if fits(usual) { count } else { 0 };
    slips > usize::from(!tokens.len().is_multiple_of(side))
}

/// Whether it is made of numbers such as `0.25`, `10.0.0.12` and `0x1f`.
fn has_only_decimals(row: &Row) -> bool {
    groups(&row.tokens).all(|group| {
        let text = &row.text[group[0].bytes().start..group[group.len() - 1].bytes().end];
        text.starts_with("0x")
            || text.contains('.') && text.split('.').all(|part| part.parse::<u64>().is_ok())
    })
}
