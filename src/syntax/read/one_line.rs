//! Finds the boards that are written on one line, among whatever else the line holds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::iter::{once, repeat_n};
use std::ops::Range;

use itertools::Itertools;

use super::context::Context;
use super::entries::is_hodoku_case;
use super::extra_symbols::own_empty_symbols;
use super::form::MIN_PARTED_RUN;
use super::frame;
use super::judged::{Judged, best};
use super::reading::Shape;
use super::verdict::Verdict;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::line::labels::counts_up;
use crate::syntax::line::lexed::runs;
use crate::syntax::line::token::has_even_groups;
use crate::syntax::line::words::{commonest_length, is_operator, stretches};
use crate::syntax::{
    BoardText, Class, Cut, Delimiter, Dialect, ExtraSymbols, Form, Line, Row, commonest, lex,
};

const MIN_CELLS: usize = MIN_SIDE * MIN_SIDE;
/// So many cells side by side are too many for a row.
pub(crate) const MIN_LONG_RUN: usize = MAX_SIDE + 1;
/// What can stand between a board with separators and the other fields of its line.
const FIELD_DELIMITERS: &[u8] = b",;\t:\"| ";
/// A board is a list, or a list of rows.
pub(super) const MAX_LIST_DEPTH: usize = 2;

/// Readings of parts of a line that do not overlap, by their first bytes.
type Chosen = BTreeMap<usize, Judged>;

/// The best reading of each part of the line, from left to right.
pub(super) fn read(number: usize, line: &Line, context: Context) -> Vec<Judged> {
    if !may_hold_board(line) {
        return Vec::new();
    }
    let mut chosen = Chosen::new();
    choose(&mut chosen, number, line, context);
    if !chosen.values().any(is_settled) {
        for empty in own_symbols(line) {
            let symbols = ExtraSymbols { empty: empty.into(), letters: false };
            choose(&mut chosen, number, &lex(line.text.clone(), &symbols), context);
        }
    } else if chosen.len() > 1
        && chosen.values().any(|it| is_hodoku_case(it.reading.text.first_row()))
    {
        // Its other fields list candidates.
        chosen.retain(|_, it| is_hodoku_case(it.reading.text.first_row()));
    } else {
        // Beside such a board, a few digits are a number or an id.
        chosen.retain(|_, it| is_long(it.reading.text.first_row()));
    }
    chosen.into_values().collect()
}

pub(super) fn may_hold_board(line: &Line) -> bool {
    if line.text.len() < MIN_CELLS || line.is_gap() {
        return false;
    }
    // Among words, a board is one long word, stands between two, or has words for its cells. A `#` may be its
    // empty symbol, and then hides the rest.
    if line.is_prose || line.has_words() && !line.has_comment() {
        let mut parts = line.words.iter().cloned().chain(stretches(line));
        return parts.any(|part| part.len() >= MIN_CELLS) || with_words_as_cells(line).is_some();
    }
    let is_frame = line.is_bare && !line.has_words() && line.has(line.code(), Class::Bar);
    let is_labels = !line.is_all_cells() && counts_up(line);
    !is_frame && !is_labels
}

/// Those that could fill the empty cells of a board on this line.
fn own_symbols(line: &Line) -> Vec<&str> {
    if line.is_prose || line.is_all_cells() {
        return Vec::new();
    }
    let digits = line.text.bytes().filter(u8::is_ascii_alphanumeric).count();
    let fills_board = |symbol: &&str| {
        let uses = line.text.matches(symbol).count();
        // The letters of a word that comes twice are no digits.
        let others =
            digits.saturating_sub(uses * symbol.bytes().filter(u8::is_ascii_alphanumeric).count());
        // A word is a cell only where all cells stand apart.
        let has_room = symbol.chars().count() == 1 || line.count_atoms(line.code()) >= MIN_CELLS;
        uses > 1 && uses + others >= MIN_CELLS && has_room
    };
    own_empty_symbols(once(line)).into_iter().filter(fills_board).collect()
}

fn is_long(row: &Row) -> bool {
    row.tokens.len() >= if row.is_packed() { MIN_LONG_RUN } else { MIN_PARTED_RUN }
}

/// Whether nothing that overlaps it could be better. A small board could be a row of a large one.
fn is_settled(judged: &Judged) -> bool {
    judged.is_sure() && !judged.reading.is_small() && is_even(judged)
}

/// A few cells beyond a delimiter are sooner another field than the end of a board: `53..7(and so on),5`.
fn is_even(Judged { reading, .. }: &Judged) -> bool {
    has_even_groups(&reading.text.first_row().tokens, reading.side())
}

/// Where two readings overlap, the better stays.
fn choose(chosen: &mut Chosen, number: usize, line: &Line, context: Context) {
    // A large board that is nearly whole is not its rows, each taken for a small one.
    let rank = |it: &Judged| {
        let is_nearly_whole = it.is_board() && it.reading.slips < it.reading.side() && is_even(it);
        (Reverse(is_nearly_whole.then(|| it.reading.side())), it.rank())
    };
    for stretch in candidates(line).filter(|stretch| stretch.len() >= MIN_CELLS) {
        let before = chosen.range(..stretch.end).rev();
        let rivals =
            before.take_while(|(_, it)| it.reading.text.first_row().body.end > stretch.start);
        if rivals.clone().any(|(_, rival)| is_settled(rival)) {
            continue;
        }
        let Some(judged) = of_stretch(number, line, stretch.clone(), context) else { continue };
        if rivals.clone().all(|(_, rival)| rank(&judged) < rank(rival)) {
            for start in rivals.map(|(&start, _)| start).collect_vec() {
                chosen.remove(&start);
            }
            chosen.insert(stretch.start, judged);
        }
    }
}

/// The stretches that could be a board: runs of cells, lists, what stands between words, and the fields of that.
fn candidates(line: &Line) -> impl Iterator<Item = Range<usize>> {
    let parted = (!line.is_all_cells()).then_some(line).into_iter();
    let parted = parted.flat_map(|line| lists(line).closed.into_iter().chain(parted_runs(line)));
    packed_runs(line).chain(parted).map(|range| {
        let text = line.text[range.clone()].trim_start_matches(' ');
        let start = range.end - text.len();
        start..start + text.trim_end_matches(' ').len()
    })
}

fn packed_runs(line: &Line) -> impl Iterator<Item = Range<usize>> {
    let bytes = line.text.as_bytes();
    let all = runs(line.code(), |at| match line.classes[at] {
        Class::Other => bytes[at].is_ascii_alphabetic() || !bytes[at].is_ascii(),
        // HoDoKu puts a plus before each digit that is not a clue.
        class => class.is_cell() || bytes[at] == b'+',
    });
    all.filter(|run| run.len() >= MIN_CELLS).flat_map(|run| {
        // A run's only dot may end its sentence.
        let has_stop = line.has_words() && line.text[run.clone()].find('.') == Some(run.len() - 1);
        once(run.clone()).chain(has_stop.then_some(run.start..run.end - 1))
    })
}

fn parted_runs(line: &Line) -> impl Iterator<Item = Range<usize>> {
    let bytes = line.text.as_bytes();
    let wholes =
        stretches(line).chain(with_words_as_cells(line)).filter(|whole| whole.len() >= MIN_CELLS);
    wholes.flat_map(move |whole| {
        let (range, text) = (whole.clone(), &bytes[whole.clone()]);
        let delimiters = FIELD_DELIMITERS.iter().filter(|delimiter| text.contains(delimiter));
        let fields = delimiters.flat_map(move |&it| runs(range.clone(), move |at| bytes[at] != it));
        fields.chain([whole])
    })
}

/// The stretch that has words for its cells, if there is one. Rows of letters look like words, and so do empty
/// cells such as `NaN`. But they are alike in length.
fn with_words_as_cells(line: &Line) -> Option<Range<usize>> {
    if line.is_prose {
        return None;
    }
    let length_of = |atom: &Range<usize>| line.text[atom.clone()].chars().count();
    let words = line.words.iter().filter(|&word| !is_operator(&line.text[word.clone()]));
    let word_lengths: BTreeSet<usize> = words.map(length_of).collect();
    let lengths = line.atoms(line.code()).map(|atom| length_of(&atom));
    let length = commonest_length(lengths.filter(|length| word_lengths.contains(length)))?;
    let alike = line.atoms(line.code()).filter(|atom| length_of(atom) == length).collect_vec();
    let [first, .., last] = &alike[..] else { return None };
    if alike.len() * 2 <= line.words.len() {
        return None;
    }
    // A board has as many rows as a row has cells, and one may be damaged. Bands are fewer.
    let cells = alike.len() * length;
    let are_rows_or_bands = alike.len() + 1 >= length || cells.isqrt().pow(2) == cells;
    let are_enough =
        cells >= MIN_CELLS && are_rows_or_bands || line.count_atoms(line.code()) >= MIN_CELLS;
    // "Try this: AB.D ..C. D..A .C.B"
    let lead = line.words.iter().rfind(|word| word.end <= first.start);
    let note = line.words.iter().find(|word| word.start >= last.end);
    let (start, end) = (lead.map_or(0, |it| it.end), note.map_or(line.code().end, |it| it.start));
    are_enough.then_some(start..end)
}

pub(super) struct Lists {
    /// Those that are no deeper than a board's, the inner ones first.
    closed: Vec<Range<usize>>,
    /// Where those start that do not close on this line.
    pub(super) open: Vec<usize>,
}

pub(super) fn lists(line: &Line) -> Lists {
    let mut closed = Vec::new();
    // Where each starts, and how deep it is so far.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (at, &class) in line.classes.iter().enumerate() {
        if class == Class::Open {
            open.push((at, 1));
        } else if class == Class::Close
            && let Some((start, depth)) = open.pop()
        {
            if depth <= MAX_LIST_DEPTH {
                closed.push(start..at + 1);
            }
            if let Some((_, outer_depth)) = open.last_mut() {
                *outer_depth = (depth + 1).max(*outer_depth);
            }
        }
    }
    Lists { closed, open: open.into_iter().map(|(start, _)| start).collect() }
}

/// The best way to cut a stretch into a board.
fn of_stretch(number: usize, line: &Line, body: Range<usize>, context: Context) -> Option<Judged> {
    let mut cuts = vec![Cut::Characters];
    let atoms = if line.is_all_cells() { 1 } else { line.count_atoms(body.clone()) };
    if !line.is_all_cells() {
        let delimiters =
            Delimiter::all(line, body.clone()).map(|(it, _)| it).filter(|it| it.is_usual());
        if let Some((delimiter, _)) =
            commonest(delimiters).filter(|&(_, uses)| uses + 1 >= MIN_CELLS)
        {
            cuts.insert(0, Cut::Fields(delimiter));
        }
    }
    if atoms >= MIN_CELLS {
        cuts.push(Cut::Atoms);
    }
    let readings = cuts.into_iter().filter_map(|cut| {
        let tokens = cut.apply(line, body.clone(), CLASSIC_SIDE * CLASSIC_SIDE)?;
        let (text, body) = (line.text.clone(), body.clone());
        let row = Row { line: number, text, body, index: 0, cells_before: 0, tokens };
        of_cells(Form::OneLine, vec![row], cut, context)
    });
    best(readings.filter(|it| it.verdict != Verdict::NoBoard))
}

/// A run of cells as a board of the side that its length is near, or else as a 9x9 with too many or too few.
pub(super) fn of_cells(form: Form, rows: Vec<Row>, cut: Cut, context: Context) -> Option<Judged> {
    let length: usize = rows.iter().map(|row| row.tokens.len()).sum();
    let nearest = (length + length.isqrt()).isqrt();
    let is_near = (MIN_SIDE..=MAX_SIDE).contains(&nearest)
        && length.abs_diff(nearest * nearest) * 4 <= nearest;
    let mut sides = Vec::from_iter(is_near.then_some(nearest));
    if form == Form::OneLine
        && !(is_near && nearest >= CLASSIC_SIDE)
        && may_be_broken_board(&rows[0])
    {
        sides.push(CLASSIC_SIDE);
    }
    sides.retain(|&side| count_uneven_lists(&rows, side) <= length.abs_diff(side * side));

    best(repeat_n(rows, sides.len()).zip(sides).filter_map(|(rows, side)| {
        let is_free = form == Form::OneLine && side != CLASSIC_SIDE;
        let width = if is_free { frame::box_width(&rows, side) } else { None };
        let (boxes, end) = (frame::boxes(side, width, None), rows[rows.len() - 1].line + 1);
        let shape = Shape { boxes, has_bands: false, has_places: true, goes_on: false, end };
        Judged::of(
            BoardText {
                form,
                rows,
                dialect: Dialect::new(side, cut),
                is_plain: false,
                is_convincing: false,
            },
            shape,
            context,
        )
    }))
}

fn may_be_broken_board(row: &Row) -> bool {
    // "Chapter 2 .............................. 14"
    let own = &row.text.as_bytes()[row.body.start.saturating_sub(1)..row.body.end];
    let has_dot_leader =
        own.split(|&byte| byte == b' ').skip(1).any(|it| it.starts_with(&[b'.'; MIN_LONG_RUN]));
    is_long(row) && row.count_invalid() <= 2 && !has_dot_leader
}

/// How many of the inner lists hold neither one cell, a row of a box nor rows. Two numbers are coordinates.
fn count_uneven_lists(rows: &[Row], side: usize) -> usize {
    let parted = rows.iter().filter(|row| !row.is_packed());
    let lists = parted.flat_map(|row| row.text[row.body.clone()].split(['[', '{', '(']).skip(1));
    let inner = lists.filter_map(|list| Some(list.split_once([']', '}', ')'])?.0));
    let lengths = inner.map(|list| list.split_terminator(',').count().max(1));
    lengths.filter(|&it| it == 2 || !(side.is_multiple_of(it) || it.is_multiple_of(side))).count()
}
