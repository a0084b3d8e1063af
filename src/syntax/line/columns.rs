//! Cuts a row by position, where its empty cells are spaces: `|53 | 7 |   |`.

use std::ops::Range;

use itertools::Itertools;

use super::cut::Cut;
use super::lexed::{Line, runs};
use super::symbol::{Class, commonest};
use super::token::{Token, Value};
use crate::board::{MAX_SIDE, MIN_SIDE};
use crate::syntax::alphabet::WIDEST_DIGIT;

/// Where the cells stand in the even parts between a row's bars. All counts are of characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ruler {
    parts: usize,
    width: usize,
    /// How many cells a part has.
    cells: usize,
    /// The place of a part's first cell.
    first: usize,
    /// How far it is from one cell to the next.
    pitch: usize,
}

impl Ruler {
    pub(crate) fn side(self) -> usize {
        self.parts * self.cells
    }

    /// Each ruler that fits the bars of most of `lines`, and half of their digits. Those that fit all
    /// come first, and then the squarest boxes.
    pub(crate) fn all(lines: &[&Line]) -> Vec<Ruler> {
        // The second piece lies between two bars, unless there is only one.
        let models = lines.iter().map(|line| {
            let pieces = pieces(line, line.core.clone());
            (line, pieces.len(), pieces[usize::from(pieces.len() > 2)].clone())
        });
        let models = models.filter(|&(_, count, _)| count > 1).collect_vec();
        let measures = models.iter().map(|(line, count, part)| (*count, length(line, part)));
        let usual = commonest(measures).filter(|&(_, uses)| uses * 2 > lines.len());
        let Some(((count, width), _)) = usual else { return Vec::new() };
        let is_framed = |line: &Line| {
            let inside = line.trim(line.core.clone(), |class| class == Class::Space);
            let ends = [inside.start, inside.end - 1].map(|at| line.classes[at]);
            ends == [Class::Bar; 2] && inside.start - line.core.start + 1 < width
        };
        // Either end may be outside the frame, and one that is open lacks the space that a bar would have.
        let shapes = match count {
            2 => vec![(2, width), (2, width + 1)],
            _ if models.iter().all(|(line, ..)| is_framed(line)) => vec![(count - 2, width)],
            _ => (count - 2..=count).map(|parts| (parts, width)).collect(),
        };
        let shapes = shapes.into_iter().cartesian_product(2..=width.min(MAX_SIDE));
        // A table pads each of its fields, and packed cells reach the bars.
        let is_table = models.iter().all(|(line, _, part)| {
            let field = line.atoms(part.clone()).exactly_one();
            field.is_ok_and(|field| part.start < field.start && field.end < part.end)
        });
        let atoms = models.iter().flat_map(|(line, _, part)| {
            let measure =
                |atom: Range<usize>| (length(line, &atom), length(line, &(part.start..atom.end)));
            line.atoms(part.clone()).map(measure)
        });
        let atoms = atoms.collect_vec();
        // The cells reach the bars, or a space keeps them off: `|1  2 |`, `| 1 2 |`.
        let shapes = shapes.flat_map(|shape @ ((_, full), cells)| {
            [full + 1, full - 1].map(|span| (shape, (span / cells).max(1)))
        });
        let rulers = shapes.dedup().filter_map(|(((parts, full), cells), pitch)| {
            let room = full - (cells - 1) * pitch - 1;
            let fits = if pitch == 1 { room == 0 && !is_table } else { room <= pitch };
            if !fits || !(MIN_SIDE..=MAX_SIDE).contains(&(parts * cells)) {
                return None;
            }
            let on_ruler = atoms.iter().filter(|(length, _)| pitch == 1 || *length < pitch);
            let places = on_ruler.map(|(_, end)| (end - 1 + full - width) % pitch);
            let (first, uses) = commonest(places.filter(|&it| it <= room)).unwrap_or((room / 2, 0));
            let order = (uses < atoms.len(), parts.abs_diff(cells));
            (uses * 2 >= atoms.len())
                .then_some((order, Ruler { parts, width: full, cells, first, pitch }))
        });
        let rulers = rulers.sorted_by_key(|&(order, _)| order).map(|(_, ruler)| ruler);
        rulers.unique_by(|ruler| (ruler.parts, ruler.width, ruler.cells)).collect()
    }

    /// A side without a frame is open: the left one may be indented, and the right one may have lost
    /// its trailing spaces. What stands outside the frame is left for the margins to take.
    pub(super) fn cut(self, line: &Line, body: Range<usize>) -> Option<Vec<Token>> {
        let pieces = pieces(line, body.clone());
        let is_blank = |index: usize| line.trim(pieces[index].clone(), Class::wraps).is_empty();
        let first = match pieces.len().checked_sub(self.parts)? {
            0 => 0,
            1 => usize::from(!is_blank(self.parts) || pieces[0].len() < pieces[1].len()),
            2 => 1,
            _ => return None,
        };
        let is_wide = self.pitch > WIDEST_DIGIT;
        let mut tokens = if is_wide { Cut::Atoms } else { Cut::Characters }.apply(line, body, 0)?;
        for (index, part) in pieces.iter().enumerate().skip(first).take(self.parts) {
            let characters = line.characters(part.clone()).collect_vec();
            let is_free =
                |at: usize| characters.get(at).is_none_or(|(.., class)| class.separates());
            // An open part on the left is measured from its bar.
            let length = if index == 0 { characters.len() } else { self.width };
            // A part that has grown between its bars has room for more cells.
            let is_closed = index > 0 && index + 1 < pieces.len();
            let grown = if is_closed { characters.len().saturating_sub(self.width) } else { 0 };
            let places = (0..self.cells + grown / self.pitch)
                .map(|cell| self.first + cell * self.pitch + length);
            for place in places.filter_map(|place| place.checked_sub(self.width)) {
                let is_apart = !is_wide || is_free(place.wrapping_sub(1)) && is_free(place + 1);
                tokens.extend(match characters.get(place) {
                    Some(&(at, space, Class::Space)) if is_apart => {
                        Some(Token::new(at..at + space.len_utf8(), Value::Empty))
                    }
                    None if index + 1 == pieces.len() => {
                        Some(Token::trimmed(part.end, place - characters.len()))
                    }
                    _ => None,
                });
            }
        }
        tokens.sort_by_key(|token| token.bytes().start);
        Some(tokens)
    }
}

fn length(line: &Line, range: &Range<usize>) -> usize {
    line.text[range.clone()].chars().count()
}

/// What stands before, between and after the bars.
fn pieces(line: &Line, body: Range<usize>) -> Vec<Range<usize>> {
    let bars = runs(body.clone(), |at| line.classes[at] == Class::Bar)
        .chain(std::iter::once(body.end..body.end));
    bars.scan(body.start, |start, bar| Some(std::mem::replace(start, bar.end)..bar.start)).collect()
}
