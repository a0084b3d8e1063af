//! What a board is called: its record's id, or else the words beside it or above it.

use super::fields::{Field, Fields, Source, columns};
use super::nesting::Role;
use crate::board::CLASSIC_SIDE;
use crate::syntax::{
    Class, Directive, Fence, Form, Grid, Lines, MAX_ROW_BYTES, comment_start, is_frame,
};

/// How many lines above its board a title can stand.
pub(crate) const TITLE_REACH: usize = 8;
const MAX_TITLE_CHARS: usize = 60;
/// The fields that name a record, the best first. A longer name can end in one: `puzzle_id`.
const IDS: [&str; 3] = ["id", "title", "name"];

/// `floor` is the first line after the board before it, and `header` the first line of the text.
pub(crate) fn title(lines: &dyn Lines, grid: &Grid, floor: usize, header: &str) -> Option<String> {
    let row = grid.first_row();
    // The other fields of a long line are not searched, as it may hold thousands of boards.
    let is_short = row.text.len() <= MAX_ROW_BYTES;
    let code = if is_short { comment_start(&row.text).max(row.body.end) } else { row.text.len() };
    let beside = |text: &str| {
        let is_words = text.len() < CLASSIC_SIDE.pow(2) && text.contains(char::is_alphabetic);
        (grid.form == Form::OneLine && is_words).then(|| tidy(text))?
    };
    let comment = || beside(&row.text[code..]);
    let nearest = || words_above(lines, grid, floor);
    let Some(Fields { all, own, source }) = Fields::of(lines, grid, header) else {
        let (before, after) = (&row.text[..row.body.start], &row.text[row.body.end..code]);
        let number = before.trim().parse::<u64>().ok().filter(|_| grid.form == Form::OneLine);
        let above = || {
            nearest().filter(|it| grid.form != Form::OneLine || it != header || !has_only_names(it))
        };
        return (comment().or_else(|| beside(after)).or_else(|| beside(before)))
            .or_else(|| number.map(|_| before.trim().to_owned()))
            .or_else(|| tidy(&above()?))
            .or_else(|| {
                title(lines, grid.solves.as_deref().filter(|it| is_above(it, grid))?, floor, header)
            });
    };

    let text_of = |field: &Field| {
        let is_board = field.text.len() >= CLASSIC_SIDE.pow(2) || field.span == all[own].span;
        (!field.is_blank() && !field.is_nested && !is_board).then(|| field.text.trim().to_owned())
    };
    let rank = |field: &Field| {
        let name = field.name.to_lowercase();
        let word = name.rsplit(['_', ' ', '-']).next()?;
        Some((IDS.iter().position(|id| *id == word)?, word != name))
    };
    let id = all.iter().filter_map(|it| Some((rank(it)?, text_of(it)?))).min_by_key(|it| it.0);
    id.map(|(_, id)| id).or_else(comment).or_else(|| match source {
        Source::Keys(outer) => {
            let keys = [Some(all[own].name.as_str()), outer.as_deref()];
            keys.into_iter().flatten().find(|key| Role::of(key).is_none()).map(shortened)
        }
        Source::Table(delimiter) => {
            let is_header = |line: &String| {
                comment_start(line) > 0 && columns(line, delimiter).count() >= all.len()
            };
            let unnamed = all[own + 1..].iter().filter(|field| field.name.is_empty());
            (all[..own].iter().find(|field| !field.is_blank()).and_then(text_of))
                .or_else(|| unnamed.filter_map(text_of).find_map(|text| beside(&text)))
                .or_else(|| tidy(&nearest().filter(|line| !is_header(line))?))
        }
    })
}

/// Whether the line names columns that spaces part, or the only one.
fn has_only_names(line: &str) -> bool {
    let mut words = line.split_whitespace().map(|word| word.trim_matches('"'));
    words.all(|word| Role::of(word).is_some() || IDS.contains(&word))
}

fn is_above(puzzle: &Grid, solution: &Grid) -> bool {
    puzzle.last_row().line < solution.first_row().line
}

/// The nearest line above the board that has words, and is no part of its frame.
fn words_above(lines: &dyn Lines, grid: &Grid, floor: usize) -> Option<String> {
    let line = grid.first_row().line;
    let floor =
        grid.partner().filter(|it| is_above(it, grid)).map_or(floor, |it| it.last_row().line + 1);
    let above = (floor.max(line.saturating_sub(TITLE_REACH))..line).rev();
    let mut texts = above.filter_map(|number| lines.line(number));
    let is_title = |text: &str| {
        text.len() <= MAX_ROW_BYTES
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
