//! Cuts a row by position, where its empty cells are spaces: `|53 | 7 |   |`.

use std::ops::Range;

use itertools::Itertools;

use super::lexed::{Line, runs};
use super::symbol::{Class, commonest};
use super::token::{Token, Value};
use crate::board::{MAX_SIDE, MIN_SIDE};
use crate::syntax::alphabet::WIDEST_DIGIT;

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

/// An atom within a part.
struct Sighting {
    length: usize,
    /// The place of its last character.
    last: usize,
}

impl Ruler {
    pub(crate) fn side(self) -> usize {
        self.parts * self.cells
    }

    /// Each ruler that fits the bars of most of `lines`, and half of their digits. Those that fit all
    /// come first, and then the squarest boxes.
    pub(crate) fn all(lines: &[&Line]) -> Vec<Ruler> {
        let barred = lines.iter().filter(|line| has_bar(line, line.body.clone()));
        let mut models = barred.map(|&line| (line, model_part(line))).collect_vec();
        let measures = models.iter().map(|(line, (pieces, part))| (*pieces, length(line, part)));
        let usual = commonest(measures).filter(|&(_, uses)| uses * 2 > models.len());
        let Some(((pieces, width), _)) = usual else { return Vec::new() };
        // One row alone does not show that its bars are regular, unless they frame it.
        if matches!(&models[..], [(only, _)] if !has_both_outer_bars(only, width)) {
            return Vec::new();
        }
        // Rows with other bars are damaged, or belong to the next board.
        models.retain(|(_, (own_pieces, _))| *own_pieces == pieces);

        let shapes = if pieces == 2 {
            // An open end lacks the space that a bar would have.
            vec![(2, width), (2, width + 1)]
        } else if models.iter().all(|(line, _)| has_both_outer_bars(line, width)) {
            vec![(pieces - 2, width)]
        } else {
            // Either end may be outside the frame.
            (pieces - 2..=pieces).map(|parts| (parts, width)).collect()
        };
        // "| 5 | 3 |" has one cell in each part, and not three.
        let is_table = models.iter().all(|(line, (_, part))| is_padded_field(line, part));
        let sightings =
            models.iter().flat_map(|(line, (_, part))| sightings(line, part)).collect_vec();

        let rulers = shapes.into_iter().flat_map(|(parts, width)| Ruler::of_shape(parts, width));
        let rulers = rulers.filter(|ruler| ruler.pitch > 1 || !is_table);
        let fitted = rulers.map(|ruler| ruler.fitted_to(&sightings, ruler.width - width));
        fitted
            .filter(|&(_, hits)| hits * 2 >= sightings.len())
            .sorted_by_key(|(ruler, hits)| {
                (*hits < sightings.len(), ruler.parts.abs_diff(ruler.cells))
            })
            .map(|(ruler, _)| ruler)
            .unique_by(|ruler| (ruler.parts, ruler.width, ruler.cells))
            .collect()
    }

    /// The even ways to place cells in so many parts of this width. They reach the bars, or a space keeps
    /// them off: `|1 2|`, `| 1 2 |`.
    fn of_shape(parts: usize, width: usize) -> impl Iterator<Item = Ruler> {
        let counts = (2..=width.min(MAX_SIDE))
            .filter(move |cells| (MIN_SIDE..=MAX_SIDE).contains(&(parts * cells)));
        let rulers = counts.cartesian_product([width + 1, width.saturating_sub(1)]).map(
            move |(cells, span)| Ruler {
                parts,
                width,
                cells,
                first: 0,
                pitch: (span / cells).max(1),
            },
        );
        rulers
            .dedup()
            .filter(|ruler| ruler.spare() <= if ruler.pitch == 1 { 0 } else { ruler.pitch })
    }

    /// How many characters of a part are not between its first cell and its last.
    fn spare(self) -> usize {
        self.width - (self.cells - 1) * self.pitch - 1
    }

    /// With its first cell where most atoms would have it, and how many those are. The parts in which they
    /// were seen lack so many characters on the left.
    fn fitted_to(self, sightings: &[Sighting], lacking: usize) -> (Ruler, usize) {
        let cells = sightings.iter().filter(|atom| self.pitch == 1 || atom.length < self.pitch);
        let firsts = cells.map(|atom| (atom.last + lacking) % self.pitch);
        let best = commonest(firsts.filter(|&first| first <= self.spare()));
        let (first, hits) = best.unwrap_or((self.spare() / 2, 0));
        (Ruler { first, ..self }, hits)
    }

    /// Whether a cell has room for several characters.
    pub(super) fn has_wide_cells(self) -> bool {
        self.pitch > WIDEST_DIGIT
    }

    /// The cells of `body` that are spaces. `None` if it has not the bars of this ruler.
    pub(super) fn blanks(self, line: &Line, body: Range<usize>) -> Option<Vec<Token>> {
        // In `|5 31|C4A6|`, a part may have been taken for a word. Lost spaces do not make up for it.
        let is_cut_short = has_bar(line, 0..body.start) || has_bar(line, body.end..line.code().end);
        let pieces = pieces(line, body);
        let is_blank = |index: usize| line.trim(pieces[index].clone(), Class::wraps).is_empty();
        // What stands outside the frame is left for the margins to take.
        let outside_left = match pieces.len().checked_sub(self.parts)? {
            0 => 0,
            1 => usize::from(!is_blank(self.parts) || pieces[0].len() < pieces[1].len()),
            2 => 1,
            _ => return None,
        };
        let parts = pieces.iter().enumerate().skip(outside_left).take(self.parts);
        let blanks = parts.flat_map(|(index, part)| {
            let is_open_right = index + 1 == pieces.len() && !is_cut_short;
            self.blanks_of_part(line, part, [index == 0, is_open_right])
        });
        Some(blanks.collect())
    }

    /// A part that is open on the left may be indented, and one that is open on the right may have lost its
    /// trailing spaces.
    fn blanks_of_part(
        self,
        line: &Line,
        part: &Range<usize>,
        [is_open_left, is_open_right]: [bool; 2],
    ) -> Vec<Token> {
        let characters = line.characters(part.clone()).collect_vec();
        let is_free = |at: usize| characters.get(at).is_none_or(|(.., class)| class.separates());
        let right_edge = if is_open_left { characters.len() } else { self.width };
        // A part that has grown between its bars has room for more cells.
        let growth = if is_open_left || is_open_right {
            0
        } else {
            characters.len().saturating_sub(self.width)
        };
        let places = (0..self.cells + growth / self.pitch).filter_map(|cell| {
            (self.first + cell * self.pitch + right_edge).checked_sub(self.width)
        });
        // In a part that has shrunk, a digit has slid off its place, and the spaces beside it are no cells.
        let has_shrunk = !is_open_left && !is_open_right && characters.len() < self.width;
        let needs_room = self.has_wide_cells() || has_shrunk && self.pitch > 1;
        let blank_at = |place: usize| {
            let is_apart = !needs_room || is_free(place.wrapping_sub(1)) && is_free(place + 1);
            match characters.get(place) {
                Some(&(at, space, Class::Space)) if is_apart => {
                    Some(Token::new(at..at + space.len_utf8(), Value::Empty))
                }
                None if is_open_right => Some(Token::trimmed(part.end, place - characters.len())),
                _ => None,
            }
        };
        places.filter_map(blank_at).collect()
    }
}

/// A colon parts boxes only beside other cells than spaces: "16: 1" is no row.
pub(crate) fn is_bar(character: char) -> bool {
    Class::of(character) == Class::Bar && character != ':'
}

fn has_bar(line: &Line, range: Range<usize>) -> bool {
    line.characters(range).any(|(_, character, class)| class == Class::Bar && is_bar(character))
}

/// How many pieces the bars cut the line into, and one of them that is a whole part: the second, which lies
/// between two bars, unless there is only one.
fn model_part(line: &Line) -> (usize, Range<usize>) {
    let pieces = pieces(line, line.body.clone());
    (pieces.len(), pieces[usize::from(pieces.len() > 2)].clone())
}

/// Indentation that is as wide as a part could be one of empty cells.
fn has_both_outer_bars(line: &Line, width: usize) -> bool {
    let inside = line.trim(line.body.clone(), |class| class == Class::Space);
    let ends = [inside.start, inside.end - 1].map(|at| line.classes[at]);
    ends == [Class::Bar; 2] && inside.start - line.body.start + 1 < width
}

fn is_padded_field(line: &Line, part: &Range<usize>) -> bool {
    let field = line.atoms(part.clone()).exactly_one();
    field.is_ok_and(|field| part.start < field.start && field.end < part.end)
}

fn sightings(line: &Line, part: &Range<usize>) -> impl Iterator<Item = Sighting> {
    line.atoms(part.clone()).map(|atom| Sighting {
        length: length(line, &atom),
        last: length(line, &(part.start..atom.end)) - 1,
    })
}

fn length(line: &Line, range: &Range<usize>) -> usize {
    line.text[range.clone()].chars().count()
}

/// What stands before, between and after the bars.
fn pieces(line: &Line, body: Range<usize>) -> Vec<Range<usize>> {
    // "Row 1: |53 | 7 |   |"
    let ends_label = |bar: &Range<usize>| {
        let is_before_frame = line.text[bar.end..].trim_start().starts_with(is_bar);
        &line.text[bar.clone()] == ":" && is_before_frame
    };
    let mut bars = runs(body.clone(), |at| line.classes[at] == Class::Bar).peekable();
    bars.next_if(ends_label);
    let bars = bars.chain(std::iter::once(body.end..body.end));
    bars.scan(body.start, |start, bar| Some(std::mem::replace(start, bar.end)..bar.start)).collect()
}
