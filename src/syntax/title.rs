//! What a board of a text is called: the words beside it, or else those above it.

use crate::board::CLASSIC_SIDE;
use crate::syntax::{
    Class, Directive, Fence, Form, Grid, Lines, MAX_ROW_BYTES, comment_start, is_frame,
    is_separator,
};

/// How many lines above its board a title can stand.
pub(crate) const TITLE_REACH: usize = 8;
const MAX_TITLE_CHARS: usize = 60;

/// `floor` is the first line after the board before it. A board of a data file has its record's title.
pub(crate) fn title(lines: &dyn Lines, grid: &Grid, floor: usize) -> Option<String> {
    if let Some(in_record) = &grid.in_record {
        return in_record.title.as_deref().map(String::from);
    }
    let of_puzzle =
        || title(lines, grid.pair.solves.as_deref().filter(|it| is_before(it, grid))?, floor);
    if grid.pair.solves.as_ref().is_some_and(|it| it.text.lines() == grid.text.lines()) {
        return of_puzzle().or_else(|| words_beside(grid));
    }
    words_beside(grid).or_else(|| tidy(&words_above(lines, grid, floor)?)).or_else(of_puzzle)
}

/// For a one-line board: the comment on its line, the words after it, or the words or the number before it.
fn words_beside(grid: &Grid) -> Option<String> {
    let row = grid.text.first_row();
    // A long line may hold thousands of boards.
    if grid.text.form != Form::OneLine || row.text.len() > MAX_ROW_BYTES {
        return None;
    }
    let code = comment_start(&row.text).max(row.body.end);
    let (before, after) = (&row.text[..row.body.start], &row.text[row.body.end..code]);
    let is_words =
        |text: &&str| text.len() < CLASSIC_SIDE.pow(2) && text.contains(char::is_alphabetic);
    let number = Some(before.trim_matches(is_separator)).filter(|it| it.parse::<u64>().is_ok());
    let words = [&row.text[code..], after, before].into_iter().filter(is_words);
    words.filter_map(tidy).chain(number.map(String::from)).next()
}

fn is_before(puzzle: &Grid, solution: &Grid) -> bool {
    puzzle.text.first_row().cells_span() < solution.text.first_row().cells_span()
}

/// The nearest line above the board that has words, and is no part of its frame.
fn words_above(lines: &dyn Lines, grid: &Grid, floor: usize) -> Option<String> {
    let line = grid.text.first_row().line;
    let floor = grid
        .partner()
        .filter(|it| is_before(it, grid))
        .map_or(floor, |it| it.text.last_row().line + 1);
    let above = (floor.max(line.saturating_sub(TITLE_REACH))..line).rev();
    let mut texts = above.filter_map(|number| lines.line(number));
    // Above a row of fields, only a comment is a title: other words may name the columns.
    let is_field = grid.text.form == Form::OneLine
        && grid.text.first_row().ends().iter().any(|end| end.contains([',', ';', '\t', '|']));
    let is_title = |text: &str| {
        text.len() <= MAX_ROW_BYTES
            && (!is_field || comment_start(text) == 0)
            && !is_frame(text)
            && Fence::parse(text).is_none()
            && tidy(text).is_some()
    };
    texts.find(|text| is_title(text)).map(String::from)
}

/// The words of a line without its comment marker and ornaments.
fn tidy(text: &str) -> Option<String> {
    let is_ornament = |c: char| {
        matches!(c, '#' | '%' | '=' | '-' | '*' | '_' | '~')
            || !matches!(c, '(' | ')' | '!') && Class::of(c).separates()
    };
    let words =
        text.trim().trim_start_matches("<!--").trim_end_matches("-->").trim_matches(is_ornament);
    let is_for_us = Directive::parse(0, text).asks_anything();
    (!is_for_us && words.contains(char::is_alphanumeric)).then(|| shortened(words))
}

fn shortened(words: &str) -> String {
    let mut title: String = words.chars().take(MAX_TITLE_CHARS).collect();
    if title.len() < words.len() {
        title.push('…');
    }
    title
}
