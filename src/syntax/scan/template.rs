//! The text of one board with holes for its cells, and for the numbers and names that change.

use std::ops::Range;

use itertools::Itertools;

use crate::syntax::declaration::KEYWORD;
use crate::syntax::read::{MIN_LONG_RUN, MIN_PARTED_RUN};
use crate::syntax::{Class, Lines, MAX_ROW_BYTES, WINDOW, comment_start};

/// A puzzle and its solution.
pub(super) const MOST_BOARDS: usize = 2;
/// With more digits, a title could be taken for a row.
const MOST_TITLE_DIGITS: usize = 7;
/// A longer comment is left to the full reader, whose limits on a line's length it may pass.
const LONGEST_COMMENT: usize = 103;

/// The characters of a classic board, with `.` or `0` for an empty cell.
pub(super) type Cells = [u8; 81];

pub(super) struct Template {
    lines: Vec<Vec<Piece>>,
    empty: u8,
}

enum Piece {
    /// So many cells side by side.
    Cells(usize),
    /// Text that has to be the same where its mask is set, and has cells at these places.
    Row {
        text: Vec<u8>,
        mask: Vec<u8>,
        places: Vec<usize>,
    },
    Same(Vec<u8>),
    /// Up to so many digits.
    Number(usize),
    /// A field beside a one-line board that is too short to be one.
    Field,
    /// Nothing, if no more than so many bytes are left.
    AtMost(usize),
    /// The rest of a comment that asks for nothing.
    Comment,
}

fn is_field(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_')
}

impl Template {
    /// `cells` has the line and the byte of each cell, in order.
    pub(super) fn new(
        lines: &dyn Lines,
        numbers: Range<usize>,
        cells: &[(u32, u32)],
        empty: u8,
    ) -> Option<Template> {
        if numbers.len() > WINDOW / 2 {
            return None;
        }
        let mut cells = cells.iter().peekable();
        let pieces = numbers.map(|number| {
            let text = lines.line(number).filter(|text| text.len() <= MAX_ROW_BYTES)?;
            let own = cells.peeking_take_while(|(line, _)| *line as usize == number);
            pieces(&text, &own.map(|&(_, byte)| byte as usize).collect_vec())
        });
        Some(Template { lines: pieces.collect::<Option<_>>()?, empty })
    }

    /// Puts the cells of the lines from `first` on in `boards`, and says whether the lines match.
    #[inline(always)]
    pub(super) fn gather(
        &self,
        lines: &dyn Lines,
        first: usize,
        boards: &mut [Cells; MOST_BOARDS],
    ) -> bool {
        let mut cells = boards.as_flattened_mut();
        for (pieces, number) in self.lines.iter().zip(first..) {
            let Some(line) = lines.line(number) else { return false };
            let mut rest = line.as_bytes();
            for piece in pieces {
                let Some(length) = piece.take(rest, &mut cells) else { return false };
                rest = &rest[length..];
            }
            if !rest.is_empty() {
                return false;
            }
        }
        if !matches!(self.empty, b'.' | b'0') {
            // A dot or a zero among other empty cells becomes a character that is no cell.
            for cell in boards.as_flattened_mut() {
                let other = if matches!(*cell, b'.' | b'0') { b'/' } else { *cell };
                *cell = if *cell == self.empty { b'.' } else { other };
            }
        }
        true
    }
}

impl Piece {
    /// How many bytes of `text` it matches. Its cells fill the front of `cells`, which moves on.
    #[inline(always)]
    fn take(&self, text: &[u8], cells: &mut &mut [u8]) -> Option<usize> {
        let run = |most: usize, belongs: fn(u8) -> bool| {
            Some(text.iter().take_while(|&&byte| belongs(byte)).count())
                .filter(|length| (1..=most).contains(length))
        };
        match self {
            // The usual lengths are copied without a call.
            Piece::Cells(81) => copy(text, cells, 81),
            Piece::Cells(9) => copy(text, cells, 9),
            &Piece::Cells(count) => copy(text, cells, count),
            Piece::Row { text: model, mask, places } => {
                let text = text.get(..model.len())?;
                let differences = text
                    .iter()
                    .zip(model)
                    .zip(mask)
                    .fold(0, |all, ((a, b), mask)| all | (a ^ b) & mask);
                cells
                    .split_off_mut(..places.len())?
                    .iter_mut()
                    .zip(places)
                    .for_each(|(cell, &at)| *cell = text[at]);
                (differences == 0).then_some(model.len())
            }
            Piece::Same(same) => text.starts_with(same).then_some(same.len()),
            &Piece::Number(most) => run(most, |byte| byte.is_ascii_digit()),
            Piece::Field => run(MIN_LONG_RUN - 1, is_field),
            &Piece::AtMost(length) => (text.len() <= length).then_some(0),
            Piece::Comment => {
                // A directive has a colon, or else starts with its keyword.
                let is_harmless = text.len() <= LONGEST_COMMENT
                    && !text.trim_ascii_start().starts_with(KEYWORD.as_bytes())
                    && text.iter().all(|&byte| {
                        byte >= b' ' && !matches!(byte, b':' | b'#' | b'%' | b';' | b'/' | b'|')
                    });
                is_harmless.then_some(text.len())
            }
        }
    }
}

#[inline(always)]
fn copy(text: &[u8], cells: &mut &mut [u8], count: usize) -> Option<usize> {
    cells.split_off_mut(..count)?.copy_from_slice(text.get(..count)?);
    Some(count)
}

/// The pieces of a line with cells at these `places`.
fn pieces(line: &str, places: &[usize]) -> Option<Vec<Piece>> {
    let code = &line.as_bytes()[..comment_start(line)];
    let mut pieces = Vec::new();
    let is_packed = |places: &[usize]| places[places.len() - 1] - places[0] + 1 == places.len();
    // Beside 81 cells in a run, the reader passes over any short field. A plus may be in a rounded number.
    let has_fields = places.len() >= 81
        && places.chunks(81).all(is_packed)
        && !code.iter().any(|byte| b"+<\\&".contains(byte));
    if places.is_empty() {
        alike(code, false, &mut pieces);
    } else if has_fields {
        // Together, longer fields could be another board.
        pieces.push(Piece::AtMost(places.len() + MIN_PARTED_RUN - 1));
        let mut start = 0;
        for board in places.chunks(81) {
            alike(code.get(start..board[0])?, true, &mut pieces);
            pieces.push(Piece::Cells(81));
            start = board[0] + 81;
        }
        alike(code.get(start..)?, true, &mut pieces);
    } else if places.len() == code.len() {
        pieces.push(Piece::Cells(code.len()));
    } else {
        let mut mask = vec![0xFF; code.len()];
        places.iter().try_for_each(|&at| mask.get_mut(at).map(|mask| *mask = 0))?;
        // A margin or a delimiter that is an empty symbol is one only while no cell is written so.
        let is_symbol =
            |(&byte, &mask): (&u8, &u8)| mask != 0 && Class::of(byte.into()) == Class::Empty;
        if code.iter().zip(&mask).any(is_symbol) {
            return None;
        }
        pieces.push(Piece::Row { text: code.to_vec(), mask, places: places.to_vec() });
    }
    let comment = &line.as_bytes()[code.len()..];
    let marker = comment.iter().take_while(|byte| b"#%;/".contains(byte)).count();
    // Only a space after its marker tells a comment from a row whose empty cell is that marker.
    if comment.get(marker) == Some(&b' ') && marker > 0 && !comment.contains(&b':') {
        pieces.extend([Piece::Same(comment[..=marker].to_vec()), Piece::Comment]);
    } else if !comment.is_empty() {
        alike(comment, false, &mut pieces);
    }
    Some(pieces)
}

/// Pieces for text in which the numbers may change, or with `has_fields` any word.
fn alike(text: &[u8], has_fields: bool, pieces: &mut Vec<Piece>) {
    let changes = |byte: &u8| if has_fields { is_field(*byte) } else { byte.is_ascii_digit() };
    let chunks = text.chunk_by(|a, b| changes(a) == changes(b));
    let others =
        text.iter().filter(|&&byte| Class::of(byte.into()) == Class::Empty && byte != b'0').count();
    let numbers = chunks.clone().filter(|chunk| changes(&chunk[0])).count();
    let most = MOST_TITLE_DIGITS.saturating_sub(others) / numbers.max(1);
    pieces.extend(chunks.map(|chunk| match changes(&chunk[0]) {
        true if has_fields && chunk.len() < MIN_LONG_RUN => Piece::Field,
        true if !has_fields && chunk.len() <= most => Piece::Number(most),
        _ => Piece::Same(chunk.to_vec()),
    }));
}
