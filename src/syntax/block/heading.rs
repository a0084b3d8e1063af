//! Which lines above a board and below it are no rows of it: titles, numbers, labels and headers.

use itertools::Itertools;

use super::margins::rank;
use super::reading::{Context, Reading};
use super::window::Window;
use super::{FEW, MAX_GAP, rows};
use crate::board::MIN_SIDE;
use crate::syntax::line::symbol::is_stroke;
use crate::syntax::{Class, Directive, Form, Grid, Line, Sort};

/// How many lines that look like rows can stand above a board as its heading.
const MAX_HEADINGS: usize = 3;
/// A title has at most so many numbers, or so many digits of a size or a count.
const MOST_NUMBERS: usize = 4;
/// A line that is shorter than a row by one part in so many may be a heading.
const PARTS_FOR_A_MISSING_ONE: usize = 3;
/// A date has three parts.
const MOST_PARTS: usize = 3;

/// Whether the first row of `own` is a heading, because the rows below it make a cheaper board.
pub(super) fn is_above_board(window: &Window<'_>, own: &Reading, context: Context) -> bool {
    if is_above_clues(window, &own.grid) {
        return true;
    }
    let (evidence, is_set_off) = (&own.evidence, is_set_off(window, &own.grid));
    let typo = if evidence.repeats > 0 { FEW } else { 0 };
    let is_better = |rival: Reading| {
        let (cost, clashes) = (rival.evidence.cost(), rival.evidence.clashes);
        // The rival may have made itself whole with a row of the next board, or with a bare line.
        let next = || window.lines_from(rival.end).find(|line| line.sort != Sort::Border);
        let last = window.line(rival.grid.text.last_row().line);
        let ends_bare = last.is_some_and(|it| it.is_bare);
        let is_shifted = clashes > evidence.clashes
            && (ends_bare || next().is_some_and(|it| it.sort == Sort::Cells));
        // A board with a row less always repeats less.
        let is_cheaper = match rival.evidence.miscount > evidence.miscount {
            true => cost.of_form() < evidence.cost().of_form(),
            false => cost < evidence.cost(),
        };
        (rival.stands() || !own.stands())
            && !(ends_bare && opens_table(window, rival.grid.text.last_row().line))
            && (is_cheaper && !is_shifted
                || is_set_off
                    && (cost.of_form() <= evidence.cost().of_form()
                        || clashes + typo < evidence.clashes))
    };
    let is_perfect = own.is_sure() && evidence.clashes == 0 && !is_set_off;
    if own.grid.text.form != Form::Rows || is_perfect || !own.stands() && !own.is_near_miss() {
        return false;
    }
    let start = own.grid.text.first_row().line;
    let lens = &own.grid.text.dialect.lens;
    let lines = (start..=start + MAX_GAP).map_while(|at| Some((window.through(lens, at)?, at)));
    let lines = lines.filter(|(line, at)| *at == start || !line.is_gap());
    let pairs = lines.tuple_windows().take(MAX_HEADINGS);
    let headings = pairs.take_while(|((line, at), (below, _))| {
        (*at < own.end || line.sort == Sort::Cells) && may_be_heading(line, below)
    });
    headings.filter_map(|(_, (_, below))| rows::read(window, below, context)).any(is_better)
}

/// Whether a `clues` comment parts the first row from the others, which make no whole board with it. A game starts below its comment, so
/// that line is its title, however much it looks like a row.
fn is_above_clues(window: &Window<'_>, grid: &Grid) -> bool {
    let [first, second, ..] = &grid.text.rows[..] else { return false };
    let has_clues = |number: usize| {
        let comment = window.line(number).filter(|line| line.sort == Sort::Comment);
        comment.is_some_and(|line| Directive::parse(number, &line.text).clues.is_some())
    };
    !grid.is_well_formed() && (first.line + 1..second.line).any(has_clues)
}

/// Whether the line stands where the header of a Markdown table does: after a blank line, on a border.
fn opens_table(window: &Window<'_>, line: usize) -> bool {
    let (above, below) = (window.line(line.saturating_sub(1)), window.line(line + 1));
    above.is_some_and(|it| it.sort == Sort::Blank)
        && below.is_some_and(|it| it.is_bare && it.has(it.code(), Class::Bar))
}

/// Whether the first row is labels that are spaced otherwise than the second, or stand apart from it.
fn is_set_off(window: &Window<'_>, grid: &Grid) -> bool {
    let [first, second, third, ..] = &grid.text.rows[..] else { return false };
    window.line(first.line).is_some_and(|line| is_labels(&line))
        && (first.gaps().ne(second.gaps()) || second.line - first.line > third.line - second.line)
}

/// Whether the line could be a heading or a footer to a board that has this `row`. A row that is merely
/// spaced otherwise could not.
pub(super) fn may_be_heading(line: &Line, row: &Line) -> bool {
    let digits = || line.text[line.code()].matches(|c| Class::of(c) == Class::Digit);
    let parts = |line: &Line| (line.atoms(line.code()).count(), line.tally.delimiters);
    let (has_other_width, has_other_parts) =
        (line.width() != row.width(), parts(line) != parts(row));
    let size = |it: &Line| (it.tally.cells + it.tally.strange).max(it.tally.delimiters + 1);
    // Each of these alone holds for a row that is being typed too.
    let signs = [
        line.tally.strange > 0 || line.tally.digits == 0 || line.text.contains(char::is_lowercase),
        size(line) <= MOST_NUMBERS,
        size(line) + size(row).div_ceil(PARTS_FOR_A_MISSING_ONE) <= size(row),
    ];
    let is_short =
        (has_other_width || has_other_parts) && signs.iter().filter(|&&it| it).count() > 1;
    let is_number =
        (has_other_width || has_other_parts && !digits().all_unique()) && is_numbers(line);
    // `No.12345` starts with two characters that are no cells.
    let has_name = line.classes.starts_with(&[Class::Other; 2]) && row.tally.strange == 0;
    is_labels(line) || is_short || is_number || has_name || line.lead() != row.lead()
}

/// Whether the line counts up or is empty, as the top of a table may.
pub(super) fn is_labels(line: &Line) -> bool {
    line.is_bare || counts_up(line)
}

/// Whether the line counts through numbers or letters, as column labels do.
pub(crate) fn counts_up(line: &Line) -> bool {
    fn counts(mut ranks: impl Iterator<Item = Option<u32>>) -> bool {
        // Labels start at 0, 1 or A.
        let Some(Some(first @ (0 | 1 | 0xA))) = ranks.next() else { return false };
        let last = ranks.try_fold(first, |last, rank| rank.filter(|&rank| rank == last + 1));
        last.is_some_and(|last| (last - first) as usize + 1 >= MIN_SIDE)
    }
    let visible = line.characters(line.code()).filter(|(.., class)| !class.separates());
    counts(visible.map(|(_, character, _)| character.to_digit(36)))
        || counts(line.atoms(line.code()).map(|atom| rank(&line.text[atom])))
}

/// Whether the line's cells are a few numbers, sizes or dates, as a title can have.
pub(super) fn is_numbers(line: &Line) -> bool {
    let is_number = |atom: &str| {
        let mut parts = atom.strip_suffix('.').unwrap_or(atom).split(['.', '-', 'x', '×']);
        parts.clone().count() <= MOST_PARTS && parts.all(|part| part.parse::<u64>().is_ok())
    };
    let is_ornament = |atom: &&str| atom.len() > 1 && atom.chars().all(is_stroke);
    let atoms = line.atoms(line.core.clone()).map(|atom| &line.text[atom]);
    let mut atoms = atoms.filter(|atom| !is_ornament(atom));
    let is_few = atoms.clone().count().max(line.tally.delimiters) <= MOST_NUMBERS;
    (is_few || line.text.contains(['.', ':'])) && atoms.all(is_number)
}

/// Whether the line is a size or a puzzle's number, which is too short to start a board of this side.
pub(super) fn is_short_number(line: &Line, side: usize) -> bool {
    line.tally.cells <= MOST_NUMBERS.min(side - FEW)
        && line.tally.delimiters <= usize::from(!line.has(line.code(), Class::Bar))
}

/// Whether the line names the columns of a table. Labels such as `C` and `col3` are those of a board.
pub(crate) fn is_header(line: &Line) -> bool {
    let is_label = |text: &str| rank(text).is_some() && text.starts_with(['c', 'C']);
    let atoms = line.atoms(line.code()).map(|atom| &line.text[atom]);
    let names =
        atoms.filter(|it| it.len() > 1 && it.contains(char::is_alphabetic) && !is_label(it));
    line.has_words() && line.count(line.code()).delimiters.min(names.count()) + 1 >= MIN_SIDE
}
