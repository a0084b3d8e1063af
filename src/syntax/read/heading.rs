//! Whether a line that looks like a first row is a heading: a number, column labels, or an empty header.

use itertools::Itertools;

use super::context::Context;
use super::judged::Judged;
use super::rows;
use super::run::MAX_GAP_LINES;
use super::title_line::{is_labels, may_be_title};
use super::verdict::Verdict;
use super::window::Window;
use crate::syntax::line::labels::counts_up;
use crate::syntax::{Form, Line, LineKind};

/// How many lines that look like rows can stand above a board.
const MAX_HEADINGS: usize = 3;

/// The rows of a Markdown table whose header is labels or empty, if they are enough without it.
pub(super) fn rows_below_header(
    window: &Window<'_>,
    start: usize,
    context: Context,
) -> Option<Judged> {
    if !is_markdown_header(window, start) {
        return None;
    }
    rows::read(window, start + 2, context).filter(|rows| rows.reading.miscount == 0)
}

/// Whether the first row of `own` is a heading, because the rows below it make a board with fewer problems.
pub(super) fn is_above_board(
    window: &Window<'_>,
    start: usize,
    own: &Judged,
    context: Context,
) -> bool {
    let text = &own.reading.text;
    let is_flawless = own.is_board() && count_problems(own) == 0 && !own.reading.hides_side();
    if is_flawless || text.form != Form::Rows || text.first_row().line != start {
        return false;
    }
    let Some(first) = window.line(start) else { return false };
    let tally = first.code_tally;
    // As many labels as a row has cells are no row that is being typed.
    let is_all_labels = counts_up(&first) && tally.cells + tally.others >= text.side();
    let is_sound = text.is_placed(text.first_row()) && text.first_row().count_invalid() == 0;
    if is_all_labels && !is_sound {
        return true;
    }
    // Without it, the first of some even bands would lack a row.
    if own.is_board() && own.reading.miscount == 0 && own.reading.has_drawn_boxes() {
        return false;
    }
    let is_set_off = is_markdown_header(window, start) || is_above_gap(window, start);
    let mut rivals =
        lines_below_headings(window, start).filter_map(|below| rows::read(window, below, context));
    rivals.any(|rival| is_better(&rival, own, is_set_off))
}

/// Labels or empty fields above a border, where the rows below have none between them.
fn is_markdown_header(window: &Window<'_>, start: usize) -> bool {
    let is_border = |number: usize| {
        let is_of_table =
            |line: &Line| line.is_bare && line.text.contains("--") && line.text.contains('|');
        window.line(number).is_some_and(|line| line.kind == LineKind::Border || is_of_table(&line))
    };
    let is_header =
        |line: &Line| line.kind == LineKind::Cells && is_labels(line) && !line.text.contains('-');
    window.line(start).is_some_and(|line| is_header(&line))
        && is_border(start + 1)
        && !is_border(start + 3)
}

/// Labels that stand apart from the rows below.
fn is_above_gap(window: &Window<'_>, start: usize) -> bool {
    let is_gap = |number: usize| window.line(number).is_some_and(|line| line.is_gap());
    window.line(start).is_some_and(|line| is_labels(&line))
        && is_gap(start + 1)
        && !is_gap(start + 3)
}

/// The line below the first if that may be a heading, the next if that may be one too, and so on.
fn lines_below_headings(window: &Window<'_>, start: usize) -> impl Iterator<Item = usize> {
    let lines = window.lines_from(start).zip(start..=start + MAX_GAP_LINES);
    let lines = lines
        .filter(move |(line, at)| *at == start || !line.is_gap() && line.kind != LineKind::Comment);
    let pairs = lines.tuple_windows().take(MAX_HEADINGS);
    let headings = pairs.take_while(move |((line, at), (below, _))| {
        (*at == start || line.kind == LineKind::Cells) && may_be_title(line, below)
    });
    headings.map(|(_, (_, below))| below)
}

fn is_better(rival: &Judged, own: &Judged, is_set_off: bool) -> bool {
    let (theirs, ours) = (&rival.reading, &own.reading);
    // A board with a row less always repeats less.
    if theirs.text.rows.len() < theirs.side() && theirs.miscount > ours.miscount {
        return is_set_off
            && rival.is_board()
            && theirs.has_few_repeats()
            && theirs.repeats < ours.repeats;
    }
    match (rival.is_board(), own.is_board()) {
        (true, false) => true,
        (false, true) => false,
        // The text would lose its warning.
        _ if rival.verdict == Verdict::NoBoard && own.verdict != Verdict::NoBoard => false,
        _ if theirs.miscount < ours.miscount => true,
        // With its labels, a 9x9 is a 10x10 that has no 10.
        _ => {
            (theirs.hides_side(), count_problems(rival)) < (ours.hides_side(), count_problems(own))
        }
    }
}

/// A row that touches its last may have been pushed out by a heading.
fn count_problems(Judged { reading, .. }: &Judged) -> usize {
    reading.damage()
        + reading.repeats
        + usize::from(reading.shape.goes_on)
        + usize::from(!reading.is_usual)
}
