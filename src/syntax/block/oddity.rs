//! What makes a reading unusual, so that it has to look like a sudoku to stand.

use itertools::Itertools;

use super::evidence::Evidence;
use super::reading::Context;
use crate::board::CLASSIC_SIDE;
use crate::syntax::alphabet::Alphabet;
use crate::syntax::dialect::is_usual_empty;
use crate::syntax::grid::{Form, Grid, Row};
use crate::syntax::line::comment::comment_start;
use crate::syntax::line::cut::Cut;
use crate::syntax::line::token::{Token, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Oddity {
    /// A letter, a word or another symbol of its own for an empty cell.
    OwnSymbol,
    /// Its cells are the digits of numbers: `12, 345, 6789` or `0.1 0.5 0.3`.
    Numbers,
    /// Nothing but letters, or hexadecimal digits, as in words and checksums.
    Letters,
    /// A prime side, and no declaration of a jigsaw.
    Prime,
    /// Neither the frame nor its highest digit shows a side above 9.
    Side,
    /// A list over several lines, or a one-line board of another size than 9x9 that may be numbers.
    Run,
    /// A header of words or the rows of a table stand above it.
    Table,
    /// Its cells are picked out of words, tags or inner lists.
    Picked,
}

pub(super) fn find(grid: &Grid, evidence: &Evidence, context: Context) -> Option<Oddity> {
    let (side, empty) = (grid.side(), grid.dialect.empty.trim());
    // No number and no checksum has symbols among its digits, and no zero.
    let has_gaps = evidence.empties > 0
        && evidence.zeros == 0
        && evidence.slips() <= 1
        && grid.dialect.cut == Cut::Characters;
    let in_most_rows = |holds: &dyn Fn(&Row) -> bool| {
        grid.rows.iter().filter(|row| holds(row)).count() * 2 > grid.rows.len()
    };
    let is_ragged = |row: &Row| {
        has_unordered_marks(row)
            || !matches!(grid.dialect.cut, Cut::Columns(_)) && has_uneven_groups(row, side)
    };
    let is_prime = !evidence.has_boxes() && !context.rules.jigsaw;
    let is_doubtful = match grid.form {
        Form::Rows => is_prime || context.is_host && side != CLASSIC_SIDE,
        _ => side != CLASSIC_SIDE || evidence.missing > 1 || in_most_rows(&is_ragged),
    };
    let is_from_one =
        !matches!(grid.dialect.alphabet, Alphabet::Characters { first: '0' | 'A', .. });
    let shows_side = evidence.shape.is_drawn || [0, side].contains(&evidence.highest());
    Some(match grid.form {
        _ if context.is_declared && !is_prime => return None,
        _ if is_doubtful && has_mixed_symbols(grid) => Oddity::Numbers,
        _ if is_prime => Oddity::Prime,
        _ if !empty.is_empty() && !is_usual_empty(empty, side) => Oddity::OwnSymbol,

        _ if !evidence.is_dotted && in_most_rows(&is_ragged) => Oddity::Numbers,
        Form::Rows
            if grid.rows.iter().filter(|row| row.tokens.len() == side).all(has_only_numbers) =>
        {
            Oddity::Numbers
        }
        _ if !is_from_one && evidence.empties == 0 => Oddity::Letters,
        Form::Wrapped => Oddity::Run,
        Form::OneLine if side != CLASSIC_SIDE && !has_gaps => Oddity::Run,
        _ if side > CLASSIC_SIDE && !shows_side => Oddity::Side,
        _ if evidence.is_in_table => Oddity::Table,
        Form::Rows if in_most_rows(&is_picked) => Oddity::Picked,
        _ => return None,
    })
}

/// Dates and decimals have zeros beside their dots and dashes.
fn has_mixed_symbols(grid: &Grid) -> bool {
    let empties = grid.rows.iter().flat_map(|row| {
        row.tokens.iter().filter(|it| it.value == Value::Empty).map(|it| row.text_of(it).trim())
    });
    !empties.into_iter().all_equal()
}

fn is_picked(row: &Row) -> bool {
    let has_word = |text: &str| {
        text.as_bytes()
            .windows(2)
            .any(|pair| pair.iter().all(u8::is_ascii_alphabetic) || pair[1] == b'=')
    };
    let cells = row.cells_span().bytes();
    let after = || row.text.get(cells.end..comment_start(&row.text)).unwrap_or_default();
    row.text[cells.clone()].contains(['[', '{'])
        || has_word(&row.text)
            && row.gaps().chain([&row.text[..cells.start], after()]).any(has_word)
}

/// Pencil marks are written in order, and numbers seldom are.
fn has_unordered_marks(row: &Row) -> bool {
    let marks = row.tokens.iter().filter(|token| matches!(token.value, Value::Marks(_)));
    marks.into_iter().any(|token| !row.text_of(token).as_bytes().is_sorted())
}

/// The cells that stand side by side.
fn groups(row: &Row) -> impl Iterator<Item = &[Token]> {
    row.tokens.chunk_by(|left, right| left.bytes().end == right.bytes().start)
}

/// Whether its groups of characters are no cells, boxes, rows or bands, as in `12, 345, 6789`. One may
/// differ, by a slip.
pub(super) fn has_uneven_groups(row: &Row, side: usize) -> bool {
    let fits = |length: usize| side.is_multiple_of(length) || length.is_multiple_of(side);
    let lengths = || groups(row).map(<[Token]>::len);
    let is_even = lengths().all_equal() && lengths().all(fits);
    let has_slip = !row.tokens.len().is_multiple_of(side)
        && lengths().dedup().count() <= 3
        && lengths().filter(|&length| !fits(length)).count() <= 1;
    !is_even && !has_slip
}

/// Whether it is made of numbers such as `0.25`, `10.0.0.12` and `0x1f`.
fn has_only_numbers(row: &Row) -> bool {
    groups(row).all(|group| {
        let text = &row.text[group[0].bytes().start..group[group.len() - 1].bytes().end];
        text.starts_with("0x")
            || text.contains('.') && text.split('.').all(|part| part.parse::<u64>().is_ok())
    })
}
