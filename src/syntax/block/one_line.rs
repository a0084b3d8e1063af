//! Finds the boards that are written on one line, among whatever else the line holds.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::cost::{self, Cost};
use super::search::own_symbols;
use super::{frame, values};
use crate::board::{Boxes, MAX_SIDE, MIN_SIDE, Plan};
use crate::syntax::alphabet::Alphabet;
use crate::syntax::dialect::Dialect;
use crate::syntax::grid::{Form, Grid, Row};
use crate::syntax::line::cut::{Cut, Delimiter};
use crate::syntax::line::lexed::{LONGEST_ROW, Lens, Line, Tally, runs};
use crate::syntax::line::symbol::{Class, commonest, is_stroke, suggests_cell};
use crate::syntax::line::token::Value;

/// So many cells are a board whatever stands beside them, and no row of any board has as many.
pub(crate) const NEARLY_A_BOARD: usize = 60;
/// A shorter run of cells may be a row.
pub(crate) const LONGER_THAN_A_ROW: usize = MAX_SIDE + 1;

/// A longer run is no board in any alphabet, so none is looked for.
const LONGEST_BOARD: usize = 2 * MAX_SIDE * MAX_SIDE;

type Found = Vec<(Cost, Grid)>;

/// Whether the line has as many cells as the smallest board, in any symbols. Prose is spared the search.
pub(super) fn has_room(line: &Line) -> bool {
    let least = MIN_SIDE * MIN_SIDE;
    let Tally { cells, strange, delimiters, .. } = line.tally;
    cells + strange + delimiters + 1 >= least
        || line.atoms(line.code()).any(|atom| atom.len() >= least)
        || line.text.len() >= NEARLY_A_BOARD
            && line.text.bytes().filter(u8::is_ascii_digit).count() >= least / 2
}

/// The boards that cannot be rows.
pub(super) fn large(number: usize, line: &Rc<Line>) -> Vec<Grid> {
    if line.text.len() < LONGER_THAN_A_ROW {
        return Vec::new();
    }
    let read = |line: &Line| {
        let packed = packed(number, line, LONGER_THAN_A_ROW);
        if !packed.is_empty() && total(&packed) == 0 {
            return with_separated_fields(number, line, packed);
        }
        // A stray character may have cut a run in two. But a cell or two beyond a delimiter are another
        // field, and not the rest of the board.
        let separated = separated(number, line, line.code(), NEARLY_A_BOARD);
        let mends = |(_, whole): &(Cost, Grid)| {
            let (row, part) = (whole.first_row(), packed[0].1.first_row().tokens.len());
            let is_whole = (0..=1).contains(&row.tokens.len().wrapping_sub(whole.width()));
            packed.len() == 1
                && is_whole
                && (part + whole.side() < whole.width() || row.count_invalid() == 1)
        };
        let is_short = |(_, grid): &(Cost, Grid)| grid.first_row().tokens.len() < NEARLY_A_BOARD;
        if packed.is_empty()
            || separated.iter().any(mends)
            || !separated.is_empty() && packed.iter().all(is_short)
        {
            separated
        } else {
            packed
        }
    };
    let mut found = read(line);
    if (found.is_empty() || total(&found) > 0) && line.text.len() >= NEARLY_A_BOARD {
        for symbol in own_symbols(std::slice::from_ref(line)) {
            // A word or a letter of prose is no symbol, and it is not worth reading the line again for.
            if line.text.matches(&symbol).count() * 5 < line.text.len().min(NEARLY_A_BOARD) {
                continue;
            }
            let other = read(&Line::new(
                Arc::clone(&line.text),
                &Lens { symbol: symbol.as_str().into(), letters: false },
            ));
            let uses_it = |(_, grid): &(Cost, Grid)| {
                *grid.dialect.empty == symbol && !grid.puzzle.filled().is_empty()
            };
            let is_short = |(_, grid): &(Cost, Grid)| {
                *grid.dialect.empty == symbol && grid.first_row().tokens.len() >= NEARLY_A_BOARD
            };
            if (other.iter().any(uses_it)
                || other.iter().any(is_short)
                    && line.text.contains(|c| Class::of(c) == Class::Digit))
                && (other.len() > found.len() || total(&other) <= total(&found))
            {
                found = other;
            }
        }
    }
    found.into_iter().map(|(_, grid)| grid).collect()
}

/// The boards that could have been rows: a 4x4, or a few cells with separators. `stands_alone` says that
/// no cells follow on the next line, so that a broken board is not the start of something else.
pub(super) fn small(number: usize, line: &Line, stands_alone: bool) -> Vec<Grid> {
    let least = MIN_SIDE * MIN_SIDE;
    if line.classes.len() < least {
        return Vec::new();
    }
    let is_board = |(_, grid): &(Cost, Grid)| {
        let row = grid.first_row();
        if grid.is_placed(row) {
            row.count_invalid() <= 1 && !grid.puzzle.filled().is_empty()
                || !line.has_words() && row.count_invalid() == 0
        } else {
            stands_alone && !line.has_words() && row.tokens.len() > LONGEST_ROW
        }
    };
    let mut found = packed(number, line, least).into_iter().filter(is_board).collect_vec();
    if found.is_empty() {
        found.extend(separated(number, line, line.code(), least).into_iter().filter(is_board));
    }
    found.into_iter().map(|(_, grid)| grid).collect()
}

/// Adds the boards with separators that stand between these packed ones.
fn with_separated_fields(number: usize, line: &Line, mut found: Found) -> Found {
    let edges =
        found.iter().flat_map(|(_, grid)| [grid.first_row().body.start, grid.first_row().body.end]);
    let gaps = [0]
        .into_iter()
        .chain(edges)
        .chain([line.classes.len()])
        .tuples()
        .map(|(start, end)| start..end);
    let long = gaps
        .filter(|gap| {
            gap.len() >= NEARLY_A_BOARD && line.count(gap.clone()).cells >= NEARLY_A_BOARD
        })
        .collect_vec();
    for gap in long {
        found.extend(separated(number, line, line.trim(gap, Class::separates), NEARLY_A_BOARD));
    }
    found.sort_by_key(|(_, grid)| grid.first_row().body.start);
    found
}

fn total(found: &Found) -> Cost {
    found.iter().map(|(cost, _)| cost).sum()
}

/// The boards whose cells stand side by side, each a run between delimiters.
fn packed(number: usize, line: &Line, least: usize) -> Found {
    let bytes = line.text.as_bytes();
    // HoDoKu puts a plus before each digit that is not a clue.
    let belongs = |at: usize| match line.classes[at] {
        Class::Other => bytes[at].is_ascii_alphabetic() || !bytes[at].is_ascii(),
        class => class.is_cell() || bytes[at] == b'+',
    };
    let runs = runs(line.code(), belongs).filter(|run| run.len() >= least);
    let mut found = runs
        .filter_map(|run| read(number, line, run, Cut::Characters, Delimiter::COMMA, least))
        .collect_vec();
    // Beside a whole board or a word, a short run of digits is more likely a number than a broken board.
    let has_large = found.iter().any(|(_, grid)| grid.first_row().tokens.len() >= NEARLY_A_BOARD);
    found.retain(|(cost, grid)| {
        let row = grid.first_row();
        if row.tokens.len() >= NEARLY_A_BOARD {
            return true;
        }
        let empties = row.tokens.iter().filter(|token| token.value == Value::Empty).count();
        let has_digits = row.tokens.iter().filter_map(|token| token.value.digit()).nth(2).is_some();
        let is_alone = line.trim(line.code(), Class::separates) == row.body;
        let is_puzzle = has_digits
            && empties * 3 >= row.tokens.len()
            && (!has_large || *grid.dialect.empty != *"0");
        is_alone && (has_digits || *cost == 0)
            || is_puzzle
            || *cost == 0 && has_digits && !has_large
    });
    found
}

/// The boards whose cells or rows have separators between them, each a stretch between words.
fn separated(number: usize, line: &Line, range: Range<usize>, least: usize) -> Found {
    let stretches = line.stretches(range).filter(|stretch| stretch.len() >= least);
    let bodies = stretches.flat_map(|stretch| lists(line, stretch, least));
    let boards = bodies.flat_map(|body| {
        let whole = cheapest(number, line, body.clone(), least);
        if whole.as_ref().is_some_and(|(cost, _)| *cost == 0) {
            return Vec::from_iter(whole);
        }
        // A rare delimiter parts boards, or a board and a number.
        let parted = [',', ';', '\t', ':', '"', '|', ' '].into_iter().find_map(|delimiter| {
            let byte = delimiter as u8;
            let parts = runs(body.clone(), |at| line.text.as_bytes()[at] != byte)
                .filter(|part| part.len() >= NEARLY_A_BOARD);
            let parts = parts
                .filter(|part| *part != body)
                .map(|part| cheapest(number, line, part, NEARLY_A_BOARD))
                .collect::<Option<Found>>()?;
            parts.iter().any(|(cost, grid)| *cost == 0 && grid.side() >= 9).then_some(parts)
        });
        parted.unwrap_or_else(|| Vec::from_iter(whole))
    });
    boards.collect()
}

/// The innermost brackets that are large enough for a board, or else the stretch after its label.
fn lists(line: &Line, stretch: Range<usize>, least: usize) -> Vec<Range<usize>> {
    let (mut open, mut lists) = (Vec::new(), Vec::<Range<usize>>::new());
    let mut atoms = 0;
    for at in stretch.clone() {
        let is_part = |at: usize| !line.classes[at].separates();
        atoms += usize::from(is_part(at) && (at == 0 || !is_part(at - 1)));
        if line.classes[at] == Class::Open {
            open.push((at, atoms));
        } else if line.classes[at] == Class::Close
            && let Some((start, atoms_before)) = open.pop()
            && lists.last().is_none_or(|inner| inner.start < start)
            && let count = atoms - atoms_before
            // A list of packed rows has few atoms, and a row of a large board has many.
            && (count >= least.max(LONGER_THAN_A_ROW) || count <= MAX_SIDE && line.count(start..at).cells >= (count * count).max(least)
                || count >= least && line.has(start + 1..at, Class::Open))
        {
            lists.push(start..at + 1);
        }
    }
    if lists.is_empty() {
        // The number in `Puzzle 1: ...` is no cell.
        let label =
            line.text[stretch.clone()].find(':').filter(|&colon| colon < 8 && stretch.start > 0);
        let text = &line.text[stretch.start + label.map_or(0, |colon| colon + 1)..stretch.end];
        let is_padding = |c: char| c != '\t' && Class::of(c) == Class::Space;
        let start = stretch.end - text.trim_start_matches(is_padding).len();
        lists.push(start..start + text.trim_matches(is_padding).len());
    }
    lists
}

/// The cheapest way to cut a stretch that has separators.
fn cheapest(number: usize, line: &Line, body: Range<usize>, least: usize) -> Option<(Cost, Grid)> {
    let atoms = line.atoms(body.clone()).map(|atom| line.text[atom].as_bytes()).collect_vec();
    // A row of numbers or of pencil marks has many characters too.
    let is_one_cell = |atom: &&&[u8]| {
        atom.len() <= 2
            || atom[0] != b'0' && atom[0] != b'.' && atom.is_sorted_by(|a, b| a < b)
            || !atom[0].is_ascii_digit()
                && atom.iter().all(u8::is_ascii_alphabetic)
                && atom.len() <= 4
    };
    let is_row =
        atoms.len() <= MAX_SIDE + 2 && atoms.iter().filter(is_one_cell).count() * 2 > atoms.len();
    let delimiters =
        Delimiter::all(line, body.clone()).map(|(kind, _)| kind).filter(|kind| kind.is_usual());
    let delimiter =
        commonest(delimiters).filter(|&(_, count)| count + 1 >= least).map(|(kind, _)| kind);
    let cuts = [
        delimiter.map(|_| Cut::Fields),
        (!is_row).then_some(Cut::Characters),
        (atoms.len() >= least).then_some(Cut::Atoms),
    ];
    let delimiter = delimiter.unwrap_or(Delimiter::COMMA);
    let readings = cuts
        .into_iter()
        .flatten()
        .filter_map(|cut| read(number, line, body.clone(), cut, delimiter, least));
    first_or_cheapest(readings, |(cost, grid)| {
        cost + grid.first_row().tokens.len().abs_diff(grid.width())
    })
}

/// The first at no cost, or else the first of the cheapest.
fn first_or_cheapest<T>(items: impl Iterator<Item = T>, cost: impl Fn(&T) -> Cost) -> Option<T> {
    items.take_while_inclusive(|item| cost(item) > 0).min_by_key(&cost)
}

fn read(
    number: usize,
    line: &Line,
    body: Range<usize>,
    cut: Cut,
    delimiter: Delimiter,
    least: usize,
) -> Option<(Cost, Grid)> {
    let tokens =
        cut.apply(line, body.clone(), delimiter, 81).filter(|tokens| tokens.len() >= least)?;
    let row =
        Row { line: number, text: Arc::clone(&line.text), body, index: 0, cells_before: 0, tokens };
    of_run(Form::OneLine, vec![row], cut, delimiter)
}

/// A run of cells as a board of the side that its length suggests, or else as a 9x9. `None` if nobody
/// would take it for a board.
pub(super) fn of_run(
    form: Form,
    rows: Vec<Row>,
    cut: Cut,
    delimiter: Delimiter,
) -> Option<(Cost, Grid)> {
    let length: usize = rows.iter().map(|row| row.tokens.len()).sum();
    let nearest = (length + length.isqrt()).isqrt();
    let slack = if nearest > 9 && Boxes::usual(nearest).is_some() { nearest / 4 } else { 0 };
    let is_other = nearest != 9
        && (MIN_SIDE..=MAX_SIDE).contains(&nearest)
        && length.abs_diff(nearest * nearest) <= slack;
    let other = is_other.then(|| (nearest, rows.clone()));
    let readings = other.into_iter().chain([(9, rows)]).filter_map(|(side, mut rows)| {
        let mut dialect = Dialect::new(side, cut, delimiter);
        if length <= LONGEST_BOARD {
            values::settle(&mut dialect, &mut rows);
        }
        let wrong_length = length.abs_diff(side * side).min(side) * cost::WRONG_LENGTH;
        let cost = wrong_length
            + rows.iter().map(|row| cost::of_row(row, row.tokens.len(), side)).sum::<Cost>();
        let boxes =
            if form == Form::OneLine { frame::boxes(&rows, &[], side) } else { Boxes::usual(side) };
        is_board(&rows, &dialect, length)
            .then(|| (cost, Grid::new(form, rows, dialect, Plan { boxes, ..Plan::usual(side) })))
    });
    first_or_cheapest(readings, |(cost, _)| *cost)
}

fn is_board(rows: &[Row], dialect: &Dialect, length: usize) -> bool {
    let is_like_cell = |c: char| Class::of(c).is_cell() || suggests_cell(c);
    let strange = rows.iter().flat_map(|row| {
        row.tokens.iter().filter(|token| {
            token.value == Value::Invalid && !row.text_of(token).chars().all(is_like_cell)
        })
    });
    let has_digits =
        rows.iter().flat_map(|row| &row.tokens).any(|token| token.value.digit().is_some());
    let is_own_symbol = dialect.empty.starts_with(|c| Class::of(c) == Class::Other)
        && dialect.empty.chars().count() == 1;
    let is_frame = dialect.delimiter == Delimiter::Bar;
    let is_rule = !has_digits
        && (dialect.empty.starts_with(is_stroke)
            || is_frame
            || is_own_symbol
            || Boxes::usual(dialect.side).is_none());
    // Letters alone are a board only if they are as many as one has, and few of them repeat.
    let is_letters = matches!(dialect.alphabet, Alphabet::Characters { first: 'A', .. });
    let is_word = is_letters && length.abs_diff(dialect.side * dialect.side) > 1;
    strange.count() <= length / 10 && !is_rule && !is_word
}
