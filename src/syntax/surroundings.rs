//! What stands around a board: its title, its frame and its column labels.

use std::ops::RangeInclusive;

use super::block::heading::counts_up;
use super::{
    Class, Directive, Fence, Form, Grid, Lens, Line, Lines, MAX_ROW_BYTES, Sort, comment_start,
};
use crate::board::CLASSIC_SIDE;

/// How many lines above its board a title can stand.
pub(crate) const TITLE_REACH: usize = 8;
const MAX_TITLE_CHARS: usize = 60;
/// How many borders and lines of labels can stand above a board, or below it.
const THICKEST_FRAME: usize = 4;

/// The words beside a one-line board, or else the nearest words above the board. `floor` is the first
/// line after the board before it.
pub(crate) fn title(lines: &dyn Lines, grid: &Grid, floor: usize) -> Option<String> {
    let row = grid.first_row();
    if grid.form == Form::OneLine {
        // The other fields of a long line are not searched, as it may hold thousands of boards.
        let comment =
            if row.text.len() <= MAX_ROW_BYTES { comment_start(&row.text) } else { row.text.len() };
        let end = comment.max(row.body.end);
        let beside =
            [&row.text[comment..], &row.text[row.body.end..end], &row.text[..row.body.start]];
        let is_prose = |text: &&str| {
            text.len() < CLASSIC_SIDE * CLASSIC_SIDE && text.chars().any(char::is_alphabetic)
        };
        if let Some(title) = beside.into_iter().filter(is_prose).find_map(tidy) {
            return Some(title);
        }
    }
    let floor = grid
        .solves
        .as_ref()
        .filter(|_| grid.form != Form::OneLine)
        .map_or(floor, |puzzle| puzzle.last_row().line + 1);
    let above = (floor.max(row.line.saturating_sub(TITLE_REACH))..row.line).rev();
    above
        .filter_map(|number| lines.line(number))
        .filter(|text| text.len() <= MAX_ROW_BYTES)
        .find_map(|text| {
            let is_furniture = is_frame(&text) || Fence::parse(&text).is_some();
            (!is_furniture).then(|| tidy(&text))?
        })
}

/// The words of a line without its comment marker and ornaments.
fn tidy(text: &str) -> Option<String> {
    let is_ornament = |c: char| {
        matches!(c, '#' | '%' | '=' | '-' | '*' | '_' | '~')
            || !matches!(c, '(' | ')' | '!') && Class::of(c).separates()
    };
    let words =
        text.trim().trim_start_matches("<!--").trim_end_matches("-->").trim_matches(is_ornament);
    let directive = Directive::parse(0, text);
    if directive.ignores || directive.declares.is_some() || !words.contains(char::is_alphanumeric) {
        return None;
    }
    let mut title: String = words.chars().take(MAX_TITLE_CHARS).collect();
    if title.len() < words.len() {
        title.push('…');
    }
    Some(title)
}

/// The board's lines with the frame and the column labels above and below them.
pub(crate) fn extent(lines: &dyn Lines, grid: &Grid) -> RangeInclusive<usize> {
    let (first, last) = grid.lines().into_inner();
    if grid.form != Form::Rows {
        return first..=last;
    }
    let frame = |numbers: &mut dyn Iterator<Item = usize>| {
        let mut count = 0;
        for text in numbers.take(THICKEST_FRAME).map_while(|number| lines.line(number)) {
            if is_frame(&text) {
                count += 1;
            } else if is_row(&text) {
                // The rules are shared with a neighbour.
                return 0;
            } else {
                break;
            }
        }
        count
    };
    first - frame(&mut (0..first).rev())..=last + frame(&mut (last + 1..))
}

/// Whether the line is a border or column labels, and holds no word.
pub(crate) fn is_frame(text: &str) -> bool {
    if text.len() > MAX_ROW_BYTES
        || comment_start(text) < text.len()
        || Fence::parse(text).is_some()
    {
        return false;
    }
    let line = Line::new(text.into(), &Lens::default());
    line.is_bare && line.sort != Sort::Text && !line.has_words() || counts_up(&line)
}

/// Whether the line could be a row of a board, in digits or in letters.
fn is_row(text: &str) -> bool {
    let line = Line::new(text.into(), &Lens { letters: true, ..Lens::default() });
    let plain = Line::new(text.into(), &Lens::default());
    plain.sort == Sort::Cells || line.sort == Sort::Cells && line.tally.cells > line.tally.digits
}
