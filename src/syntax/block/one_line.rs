//! Finds the boards that are written on one line, among whatever else the line holds.
//!
//! Several ways to part the line each propose stretches of it. Where two readings overlap, the better stays.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::evidence::{FEW, MISCOUNT_COST};
use super::oddity::has_uneven_groups;
use super::proposals::own_symbols;
use super::reading::{Context, Draft, Reading, Shape, cheapest};
use super::refusal::ROWS_FOR_A_MISSING_ONE;
use super::{frame, list};
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::dialect::Dialect;
use crate::syntax::grid::{Form, Row};
use crate::syntax::line::cut::{Cut, Delimiter};
use crate::syntax::line::lexed::{Lens, Line, runs};
use crate::syntax::line::symbol::{Class, commonest};
use crate::syntax::line::token::Value;

const FEWEST_CELLS: usize = MIN_SIDE * MIN_SIDE;
/// A shorter run of cells may be a row.
pub(crate) const LONGER_THAN_A_ROW: usize = MAX_SIDE + 1;
/// So many cells are a board whatever stands beside them.
pub(crate) const NEARLY_A_BOARD: usize = 60;
/// What can stand between a board with separators and the other fields of its line.
const FIELD_DELIMITERS: &[u8] = b",;\t:\"| ";

/// The best reading of each part of the line, whether it stands or not, from left to right.
pub(super) fn read(number: usize, line: &Rc<Line>, context: Context) -> Vec<Reading> {
    let mut chosen = BTreeMap::new();
    choose(&mut chosen, number, line, context);
    let is_large = |reading: &Reading| reading.is_sure() && reading.grid.side() >= CLASSIC_SIDE;
    if chosen.values().any(is_large) {
        // Beside such a board, a few digits are a number or an id.
        chosen.retain(|_, Reading { grid, .. }| {
            let bytes = grid.first_row().body.len();
            bytes >= NEARLY_A_BOARD || bytes >= LONGER_THAN_A_ROW && bytes == grid.length()
        });
    } else if line.text.len() >= FEWEST_CELLS && !line.is_prose {
        // Only a symbol that would part cells, or a word, needs the line to be read again.
        let is_hidden = |symbol: &String| symbol.len() > 1 || !symbol.contains(char::is_alphabetic);
        let symbols = own_symbols(std::slice::from_ref(line)).into_iter().filter(is_hidden);
        for symbol in symbols.filter(|symbol| line.text.matches(symbol).count() >= FEW) {
            let lens = Lens { symbol: symbol.into(), letters: false };
            choose(&mut chosen, number, &Line::new(Arc::clone(&line.text), &lens), context);
        }
    }
    chosen.into_values().collect()
}

/// Adds the line's readings to those that are `chosen`, by their first bytes.
fn choose(chosen: &mut BTreeMap<usize, Reading>, number: usize, line: &Line, context: Context) {
    let body = |reading: &Reading| reading.grid.first_row().body.clone();
    // A large board that is nearly whole is not its rows, each taken for a small one.
    let rank = |reading: &Reading| {
        let (is_refused, cost) = reading.rank();
        let side = reading.grid.side()
            * usize::from(!is_refused && reading.evidence.slips() < reading.grid.side());
        (is_refused, cost.is_misshapen, Reverse(side), cost.damage)
    };
    for stretch in stretches(line).filter(|stretch| stretch.len() >= FEWEST_CELLS) {
        let before = chosen.range(..stretch.end).rev().map(|(_, reading)| reading);
        let rivals = before.take_while(|rival| body(rival).end > stretch.start);
        // What stands outside a list is no part of it.
        let is_list = |it: &Reading| {
            line.classes.get(body(it).start) == Some(&Class::Open) && it.evidence.slips() <= FEW
        };
        let is_settled = |it: &Reading| {
            it.grid.side() >= CLASSIC_SIDE && (it.is_sure() || it.stands() && is_list(it))
        };
        if !rivals.clone().any(is_settled)
            && let Some(reading) = of_stretch(number, line, stretch.clone(), context)
            && rivals.clone().all(|rival| rank(&reading) < rank(rival))
        {
            let beaten = rivals.map(|rival| body(rival).start).collect_vec();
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
    let is_padding = |at: &usize| line.classes[*at] == Class::Space && bytes[*at] != b'\t';
    let trimmed = move |range: Range<usize>| {
        let start = range.clone().find(|at| !is_padding(at)).unwrap_or(range.end);
        start..range.rev().find(|at| !is_padding(at)).map_or(start, |last| last + 1)
    };
    // Rows of letters look like words.
    let wholes = line.stretches(line.code()).chain((!line.is_prose).then(|| line.code())).dedup();
    let separated = wholes.filter(|whole| whole.len() >= FEWEST_CELLS).flat_map(move |whole| {
        let (range, text) = (whole.clone(), &bytes[whole.clone()]);
        let delimiters = FIELD_DELIMITERS.iter().filter(|delimiter| text.contains(delimiter));
        let fields = delimiters.flat_map(move |&it| runs(range.clone(), move |at| bytes[at] != it));
        fields.chain([whole]).map(trimmed)
    });
    let others = std::iter::once_with(move || list::on_line(line).into_iter().chain(separated));
    packed.chain(others.take(usize::from(!line.is_plain())).flatten())
}

/// The cheapest way to cut a stretch into a board.
fn of_stretch(number: usize, line: &Line, body: Range<usize>, context: Context) -> Option<Reading> {
    let atoms = line.atoms(body.clone()).map(|atom| line.text[atom].as_bytes()).collect_vec();
    // A row of numbers or of pencil marks has many characters too.
    let is_one_cell =
        |atom: &&&[u8]| atom.len() <= 2 || atom[0] > b'0' && atom.is_sorted_by(|a, b| a < b);
    let is_row = atoms.len() < LONGER_THAN_A_ROW + FEW
        && atoms.iter().filter(is_one_cell).count() * 2 > atoms.len();
    let is_packed = atoms.first().is_some_and(|atom| atom.len() == body.len());
    let delimiters =
        Delimiter::all(line, if is_packed { 0..0 } else { body.clone() }).map(|(kind, _)| kind);
    let delimiter = commonest(delimiters.filter(|kind| kind.is_usual()));
    let (delimiter, count) = delimiter.unwrap_or((Delimiter::COMMA, 0));
    let cuts = [
        (Cut::Fields, count + 1 >= FEWEST_CELLS),
        (Cut::Characters, !is_row),
        (Cut::Atoms, atoms.len() >= FEWEST_CELLS),
    ];
    let readings = cuts.into_iter().filter(|&(_, fits)| fits).filter_map(|(cut, _)| {
        let tokens = cut.apply(line, body.clone(), delimiter, CLASSIC_SIDE * CLASSIC_SIDE)?;
        let (text, body) = (Arc::clone(&line.text), body.clone());
        let cells = &line.text[body.clone()];
        let row = Row { line: number, text, body, index: 0, cells_before: 0, tokens };
        of_run(
            Form::OneLine,
            vec![row],
            Dialect::new(CLASSIC_SIDE, cut, delimiter),
            &[cells],
            context,
        )
    });
    cheapest(readings)
}

/// A run of cells as a board of the side that its length is near, or else as a 9x9 with too many or too
/// few. `texts` hold the cells with their brackets.
pub(super) fn of_run(
    form: Form,
    rows: Vec<Row>,
    dialect: Dialect,
    texts: &[&str],
    context: Context,
) -> Option<Reading> {
    let tokens = || rows.iter().flat_map(|row| &row.tokens);
    let length = tokens().count();
    let nearest = (length + length.isqrt()).isqrt();
    let is_near = (MIN_SIDE..=MAX_SIDE).contains(&nearest)
        && length.abs_diff(nearest * nearest) <= nearest / ROWS_FOR_A_MISSING_ONE;
    let is_broken = !(is_near && nearest >= CLASSIC_SIDE)
        && length >= if rows[0].body.len() == length { LONGER_THAN_A_ROW } else { NEARLY_A_BOARD }
        && form == Form::OneLine
        && tokens().filter(|token| token.value == Value::Invalid).count() <= FEW;
    // Prose has more kinds of characters than a board, which is quicker to tell than what they are.
    let first_bytes = rows
        .iter()
        .flat_map(|row| row.tokens.iter().filter_map(|it| row.text_of(it).bytes().next()));
    let kinds =
        first_bytes.fold(0u128, |kinds, byte| kinds | 1 << (byte % 128)).count_ones() as usize;
    let sides = [(nearest, is_near), (CLASSIC_SIDE, is_broken)]
        .into_iter()
        .filter(|&(side, fits)| fits && kinds <= side + 2 * FEW);
    let readings = itertools::repeat_n(rows, sides.clone().count()).zip(sides);
    cheapest(readings.filter_map(|(rows, (side, _))| {
        let shape = Shape {
            boxes: frame::boxes(if form == Form::OneLine { &rows } else { &[] }, &[], side).0,
            uneven_lists: list::count_uneven(texts.iter().copied(), side),
            // A few cells beyond a delimiter are sooner another field than the end of the board.
            doubts: usize::from(
                dialect.cut == Cut::Characters && has_uneven_groups(&rows[0], side),
            ) * side
                * MISCOUNT_COST,
            ..Shape::default()
        };
        Draft { form, rows, dialect: Dialect { side, ..dialect.clone() }, shape }.weigh(context)
    }))
}
