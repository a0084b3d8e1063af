//! Faint backgrounds that show a jigsaw's regions, the diagonals and windoku's windows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use itertools::Itertools;

use super::shades::{SHADES, region_shades};
use crate::board::{Constraint, HouseName, Place};
use crate::document::Document;
use crate::syntax::{Grid, Span};

/// Far more than a screen shows. The boards after them get no tints.
const MAX_BOARDS: usize = 1000;
/// For each shade. The first are the furthest apart, and the very first is unlike a selection. None is the
/// red of a squiggle.
const COLOURS: [u32; SHADES] = [
    0xf0c000, 0x2a78ff, 0x14b45a, 0xe040e0, 0x909090, 0x00d0e0, 0xff7820, 0x7840ff, 0xa0e020,
    0xff80a0, 0x906030, 0x007878,
];
/// Of 255, for a cell in one tinted house, and twice that in several. More would hide a dot.
const OPACITY: u32 = 48;

/// Each colour as `0xRRGGBBAA`, with its spans in `lines`. Neighbouring cells of one colour share a span.
pub(crate) fn tints(document: &Document, lines: Range<usize>) -> BTreeMap<u32, BTreeSet<Span>> {
    let (mut tints, mut boards) = (BTreeMap::<u32, BTreeSet<Span>>::new(), 0..MAX_BOARDS);
    for located in document.blocks_in(lines.clone()).take(MAX_BOARDS) {
        for (grid, _) in
            located.block.grids().iter().zip(&mut boards).filter(|(it, _)| may_have_tints(it))
        {
            for (colour, span) in runs(grid).filter(|(_, span)| lines.contains(&span.line)) {
                tints.entry(colour).or_default().insert(span);
            }
        }
    }
    tints
}

/// A client asks after each key, and most boards are classic.
fn may_have_tints(grid: &Grid) -> bool {
    !grid.rule_text.map.is_empty() || !grid.puzzle.rules().is_classic()
}

fn runs(grid: &Grid) -> impl Iterator<Item = (u32, Span)> {
    let shades = region_shades(grid);
    // That of what two cells have in common, so that the gap between them joins them up.
    let colour_of = |[one, other]: [Place; 2]| {
        let is_shown = |it: &Constraint| {
            matches!(it, Constraint::House(HouseName::Diagonal(_) | HouseName::Window(_)))
        };
        let houses = grid.puzzle.rules().between(one, other).filter(is_shown).count() as u32;
        let shade_at = |place: Place| shades.as_ref()?[place.index(grid.side())];
        let region = shade_at(one).filter(|&shade| Some(shade) == shade_at(other));
        let layers = houses + u32::from(region.is_some());
        (layers > 0).then(|| (COLOURS[shade_at(one).unwrap_or(0)] << 8) + OPACITY * layers.min(2))
    };
    let board = grid.text.cells().map(|(place, row, token)| {
        // An empty field of CSV has only its delimiter to show.
        let (span, next) = (row.span(token), row.text[token.bytes().end..].chars().next());
        let room = next.filter(|_| span.bytes().is_empty()).map_or(0, char::len_utf8);
        (place, Span { end: span.end + room, ..span })
    });
    let cells = board.chain(grid.rule_text.map.iter().map(|cell| (cell.place, cell.span)));
    let (mut parts, mut last) = (Vec::new(), None::<(Place, Span)>);
    for (place, span) in cells {
        if let Some((before, left)) = last
            .replace((place, span))
            .filter(|(_, it)| it.line == span.line && it.end < span.start)
        {
            parts.push((colour_of([before, place]), Span::new(span.line, left.end..span.start)));
        }
        parts.push((colour_of([place; 2]), span));
    }
    let runs = parts.into_iter().coalesce(|run, next| {
        let goes_on = run.0 == next.0 && run.1.line == next.1.line;
        if goes_on { Ok((run.0, Span { end: next.1.end, ..run.1 })) } else { Err((run, next)) }
    });
    runs.filter_map(|(colour, span)| Some((colour?, span)))
}
