//! Finds the boards that are written on one line, among whatever else the line holds.
//!
//! Several ways to part the line each propose stretches of it. Where two readings overlap, the better stays.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::{once, once_with, repeat_n};
use std::ops::Range;

use itertools::Itertools;

use super::entries::is_hodoku_case;
use super::heading::counts_up;
use super::proposals::own_symbols;
use super::reading::{Context, Reading, Shape, cheapest, weigh};
use super::{FEW, LONGER_THAN_A_ROW, NEARLY_A_BOARD, ROWS_FOR_A_MISSING_ONE, frame, list};
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::line::lexed::runs;
use crate::syntax::{Class, Cut, Delimiter, Dialect, Form, Lens, Line, Row, commonest};

const FEWEST_CELLS: usize = MIN_SIDE * MIN_SIDE;
/// What can stand between a board with separators and the other fields of its line.
const FIELD_DELIMITERS: &[u8] = b",;\t:\"| ";

/// The best reading of each part of the line, whether it stands or not, from left to right.
pub(super) fn read(number: usize, line: &Line, context: Context) -> Vec<Reading> {
    let mut chosen = BTreeMap::new();
    let is_frame = line.is_bare && !line.has_words() && line.has(line.code(), Class::Bar);
    let is_labels = || !line.is_all_cells() && counts_up(line);
    if line.text.len() < FEWEST_CELLS || line.is_gap() || is_frame || is_labels() {
        return Vec::new();
    }
    choose(&mut chosen, number, line, context);
    if chosen.values().any(|it| is_settled(it) && is_hodoku_case(it.grid.text.first_row())) {
        // Its other fields list candidates.
        chosen.retain(|_, it| is_hodoku_case(it.grid.text.first_row()));
    } else if chosen.values().any(is_settled) {
        // Beside such a board, a few digits are a number or an id.
        chosen.retain(|_, it| is_long(it.grid.text.first_row()));
    } else if !line.is_prose {
        let is_common = |symbol: &&str| line.text.matches(symbol).count() >= FEW;
        for symbol in own_symbols(once(line)).into_iter().filter(is_common) {
            let lens = Lens { symbol: symbol.into(), letters: false };
            choose(&mut chosen, number, &Line::new(line.text.clone(), &lens), context);
        }
    }
    chosen.into_values().collect()
}

/// Whether it has too many cells to be a row, a number or a few fields.
fn is_long(row: &Row) -> bool {
    row.tokens.len() >= if row.is_packed() { LONGER_THAN_A_ROW } else { NEARLY_A_BOARD }
}

fn is_settled(reading: &Reading) -> bool {
    reading.is_sure() && !reading.evidence.is_small
}

/// Adds the line's readings to those that are `chosen`, by their first bytes.
fn choose(chosen: &mut BTreeMap<usize, Reading>, number: usize, line: &Line, context: Context) {
    // A large board that is nearly whole is not its rows, each taken for a small one.
    let rank = |it: &Reading| {
        let is_board = it.stands() && it.evidence.slips < it.grid.side() && !it.evidence.hides_side;
        (Reverse(is_board.then(|| it.grid.side())), it.rank())
    };
    for stretch in stretches(line).filter(|stretch| stretch.len() >= FEWEST_CELLS) {
        let before = chosen.range(..stretch.end).rev();
        let rivals = before.take_while(|(_, it)| it.grid.text.first_row().body.end > stretch.start);
        if !rivals.clone().any(|(_, rival)| is_settled(rival))
            && let Some(reading) = of_stretch(number, line, stretch.clone(), context)
            && rivals.clone().all(|(_, rival)| rank(&reading) < rank(rival))
        {
            let beaten = rivals.map(|(&start, _)| start).collect_vec();
            beaten.iter().for_each(|start| _ = chosen.remove(start));
            chosen.insert(stretch.start, reading);
        }
    }
}

/// Runs of cells, lists, what stands between words, and the fields of that.
fn stretches(line: &Line) -> impl Iterator<Item = Range<usize>> {
    let bytes = line.text.as_bytes();
    // HoDoKu puts a plus before each digit that is not a clue.
    let packed = runs(line.code(), |at| match line.classes[at] {
        Class::Other => bytes[at].is_ascii_alphabetic() || !bytes[at].is_ascii(),
        class => class.is_cell() || bytes[at] == b'+',
    });
    // A run's only dot may end its sentence.
    let packed = packed.flat_map(|run| {
        let has_stop = line.has_words() && line.text[run.clone()].find('.') == Some(run.len() - 1);
        once(run.clone()).chain(has_stop.then_some(run.start..run.end - 1))
    });
    // Rows of letters look like words.
    let wholes = line.stretches().chain((!line.is_prose).then(|| line.code())).dedup();
    let separated = wholes.filter(|whole| whole.len() >= FEWEST_CELLS).flat_map(move |whole| {
        let (range, text) = (whole.clone(), &bytes[whole.clone()]);
        let delimiters = FIELD_DELIMITERS.iter().filter(|delimiter| text.contains(delimiter));
        let fields = delimiters.flat_map(move |&it| runs(range.clone(), move |at| bytes[at] != it));
        fields.chain([whole])
    });
    let others = once_with(move || list::brackets(line).0.into_iter().chain(separated));
    packed.chain(others.take(usize::from(!line.is_all_cells())).flatten()).map(|range| {
        let text = line.text[range.clone()].trim_start_matches(' ');
        let start = range.end - text.len();
        start..start + text.trim_end_matches(' ').len()
    })
}

/// The cheapest way to cut a stretch into a board.
fn of_stretch(number: usize, line: &Line, body: Range<usize>, context: Context) -> Option<Reading> {
    let parted = if line.is_all_cells() { 0..0 } else { body.clone() };
    let atoms = line.atoms(parted.clone()).count();
    let delimiters = Delimiter::all(line, parted).map(|(kind, _)| kind);
    let delimiter = commonest(delimiters.filter(|kind| kind.is_usual()));
    let fields = delimiter.filter(|&(_, count)| count + 1 >= FEWEST_CELLS);
    let cuts = fields.map(|(it, _)| Cut::Fields(it)).into_iter().chain([Cut::Characters]);
    cheapest(cuts.chain((atoms >= FEWEST_CELLS).then_some(Cut::Atoms)).filter_map(|cut| {
        let tokens = cut.apply(line, body.clone(), CLASSIC_SIDE * CLASSIC_SIDE)?;
        let (text, body) = (line.text.clone(), body.clone());
        let row = Row { line: number, text, body, index: 0, cells_before: 0, tokens };
        of_cells(Form::OneLine, vec![row], cut, context)
    }))
}

/// A run of cells as a board of the side that its length is near, or else as a 9x9 with too many or too
/// few.
pub(super) fn of_cells(form: Form, rows: Vec<Row>, cut: Cut, context: Context) -> Option<Reading> {
    let length: usize = rows.iter().map(|row| row.tokens.len()).sum();
    let nearest = (length + length.isqrt()).isqrt();
    let is_near = (MIN_SIDE..=MAX_SIDE).contains(&nearest)
        && length.abs_diff(nearest * nearest) <= nearest / ROWS_FOR_A_MISSING_ONE;
    let is_broken = !(is_near && nearest >= CLASSIC_SIDE)
        && form == Form::OneLine
        && is_long(&rows[0])
        && rows[0].count_invalid() <= FEW;
    let sides =
        [is_near.then_some(nearest), is_broken.then_some(CLASSIC_SIDE)].into_iter().flatten();
    cheapest(repeat_n(rows, sides.clone().count()).zip(sides).filter_map(|(rows, side)| {
        let shape = Shape {
            boxes: frame::boxes(if form == Form::OneLine { &rows } else { &[] }, &[], side).0,
            has_uneven_lists: list::count_uneven(&rows, side) > length.abs_diff(side * side),
            ..Shape::default()
        };
        let lens = Lens { letters: true, ..Lens::default() };
        weigh(form, rows, Dialect { lens, ..Dialect::new(side, cut) }, shape, context)
    }))
}
