//! Cuts a row by position, where its empty cells are spaces: `|53 | 7 |   |`.

use std::ops::Range;

use itertools::Itertools;

use super::lexed::{Line, runs};
use super::symbol::{Class, commonest};
use super::token::{Token, Value};
use crate::board::{MAX_SIDE, MIN_SIDE};

/// Where the cells stand in the even parts between a row's bars. All counts are of characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// Each ruler that fits the bars of most of `lines`, the squarest boxes first.
    pub(crate) fn all(lines: &[&Line]) -> Vec<Ruler> {
        // The second piece lies between two bars, unless there is only one.
        let model = |line: &Line| {
            let pieces = pieces(line, line.core.clone());
            (pieces.len(), pieces[usize::from(pieces.len() > 2)].clone())
        };
        let measure = |line: &&Line| (model(line).0, length(line, &model(line).1));
        let usual = commonest(lines.iter().map(measure))
            .filter(|&((count, _), uses)| count > 1 && uses * 2 >= lines.len());
        let Some(((count, width), _)) = usual else { return Vec::new() };
        let lines =
            lines.iter().copied().filter(|line| measure(line) == (count, width)).collect_vec();
        // An end that no row uses is outside the frame.
        let is_used = |end: fn(&[Range<usize>]) -> Option<&Range<usize>>| {
            let ends = lines
                .iter()
                .filter_map(|line| Some((line, end(&pieces(line, line.core.clone()))?.clone())));
            count <= 3 || ends.into_iter().any(|(line, piece)| line.atoms(piece).next().is_some())
        };
        let inner = count.saturating_sub(2);
        let most = inner
            + usize::from(is_used(<[_]>::first))
            + usize::from(is_used(<[_]>::last) || count == 4 && is_used(<[_]>::first));
        let shapes =
            (inner.max(1)..=most.max(count.min(3))).cartesian_product(2..=width.min(MAX_SIDE));
        let rulers = shapes.filter_map(|(parts, cells)| {
            let pitch = (width + 1) / cells;
            let room = width.checked_sub((cells - 1) * pitch + 1)?;
            let fits = if pitch == 1 { room == 0 } else { room <= pitch };
            if !fits || !(MIN_SIDE..=MAX_SIDE).contains(&(parts * cells)) {
                return None;
            }
            let places = lines.iter().flat_map(|line| {
                let (_, part) = model(line);
                line.atoms(part.clone())
                    .map(move |atom| (length(line, &(part.start..atom.end)) - 1) % pitch)
            });
            let first = commonest(places).map(|(place, _)| place).filter(|&place| place <= room);
            Some(Ruler { parts, width, cells, first: first.unwrap_or(room / 2), pitch })
        });
        rulers.sorted_by_key(|ruler| ruler.parts.abs_diff(ruler.cells)).collect()
    }

    /// A side without a frame is open: the left one may be indented, and the right one may have lost
    /// its trailing spaces. What stands outside the frame is cut into atoms, for the margins to take.
    pub(super) fn cut(self, line: &Line, body: Range<usize>) -> Option<Vec<Token>> {
        let pieces = pieces(line, body);
        let is_blank = |index: usize| line.trim(pieces[index].clone(), Class::wraps).is_empty();
        let is_indent = || is_blank(0) && pieces[0].len() < pieces[1].len();
        let first = match pieces.len().checked_sub(self.parts)? {
            0 => 0,
            1 if is_blank(self.parts) && !is_indent() => 0,
            1 | 2 => 1,
            _ => return None,
        };
        let mut tokens = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            if (first..first + self.parts).contains(&index) {
                self.cut_part(
                    line,
                    piece.clone(),
                    [index == 0, index + 1 == pieces.len()],
                    &mut tokens,
                );
            } else {
                tokens.extend(line.atoms(piece.clone()).map(|atom| Token::of_atom(line, atom)));
            }
        }
        Some(tokens)
    }

    fn cut_part(
        self,
        line: &Line,
        part: Range<usize>,
        [open_left, open_right]: [bool; 2],
        tokens: &mut Vec<Token>,
    ) {
        let characters = line.characters(part.clone()).collect_vec();
        let is_wide = self.pitch > 2;
        // A part that has grown has room for more cells.
        let grown =
            if open_left || open_right { 0 } else { characters.len().saturating_sub(self.width) };
        let places =
            (0..self.cells + grown / self.pitch).map(|cell| self.first + cell * self.pitch);
        let is_free =
            |index: usize| characters.get(index).is_none_or(|(.., class)| class.separates());
        for (index, &(at, character, class)) in characters.iter().enumerate() {
            let place = if open_left {
                (index + self.width).checked_sub(characters.len())
            } else {
                Some(index)
            };
            let follows_cell = is_wide && index > 0 && !is_free(index - 1);
            if follows_cell {
                continue;
            }
            if is_wide && !class.separates() {
                tokens
                    .extend(line.atoms(at..part.end).next().map(|atom| Token::of_atom(line, atom)));
            } else if !class.separates() {
                tokens.push(Token::of_char(line, at, character));
            } else if class == Class::Space
                && place.is_some_and(|place| places.clone().contains(&place))
                && (!is_wide || is_free(index + 1))
            {
                tokens.push(Token::new(at..at + character.len_utf8(), Value::Empty));
            }
        }
        let trimmed = places.filter_map(|place| place.checked_sub(characters.len()));
        tokens.extend(
            trimmed.filter(|_| open_right).map(|padding| Token::trimmed(part.end, padding)),
        );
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
