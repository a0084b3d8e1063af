//! What stands alike before and after each row: labels, markup, the rest of a call, empty columns.

use std::ops::Range;

use itertools::Itertools;

use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::dialect::Margin;
use crate::syntax::grid::Row;
use crate::syntax::line::fence::Fence;
use crate::syntax::line::lexed::Line;
use crate::syntax::line::symbol::{Class, commonest};
use crate::syntax::line::token::Token;

/// Fewer rows than this can be alike by chance.
const FEWEST_ROWS: usize = 3;

/// Each side that rows of these texts leave once some alike columns at their ends are margins. The rows
/// are equally long.
pub(super) fn propose(rows: &[Vec<&str>]) -> Vec<(usize, [Vec<Margin>; 2])> {
    if rows.len() < FEWEST_ROWS {
        return Vec::new();
    }
    let width = rows[0].len();
    let alike = |column: usize| margin(rows, column, width);
    let mut left = (0..width).map_while(alike).collect_vec();
    if left.last() == Some(&Margin::Label)
        && rows.iter().all(|row| row.get(left.len()) == Some(&"."))
    {
        left.push(Margin::Same(".".into()));
    }
    let right = (0..width).rev().map_while(alike).collect_vec();
    let sides =
        (MIN_SIDE..width.min(MAX_SIDE + 1)).rev().sorted_by_key(|&side| side != CLASSIC_SIDE);
    // What is written is margin sooner than a blank column is, and of those the last ones.
    let written = left
        .iter()
        .rposition(|margin| *margin != Margin::Same("".into()))
        .map_or(0, |last| last + 1);
    let split = |side: usize| {
        let after = right.len().min((width - side).saturating_sub(written));
        let before = left.get(..width - side - after)?;
        Some((side, [before.to_vec(), right[..after].to_vec()]))
    };
    sides.filter_map(split).collect()
}

fn margin(rows: &[Vec<&str>], column: usize, width: usize) -> Option<Margin> {
    // One row may differ: it is the heading, or it has lost its margin, or it starts the next board.
    let slack = usize::from(rows.len() > FEWEST_ROWS + 1);
    let texts = || rows.iter().map(|row| row[column].trim());
    let (text, count) = commonest(texts())?;
    if count + slack >= rows.len() {
        // The column is part of the board if the board writes other cells that way too.
        let uses = |other: usize| rows.iter().filter(|row| row[other] == text).count();
        let is_mixed = |other: usize| other != column && (1..rows.len()).contains(&uses(other));
        let is_in_use = (0..width).any(is_mixed)
            || (0..width).filter(|&other| uses(other) > 0).count() * 2 > width;
        let is_digit = text.chars().exactly_one().is_ok_and(|c| Class::of(c) == Class::Digit);
        let is_cells = if text.is_empty() {
            width == CLASSIC_SIDE || count < rows.len()
        } else {
            is_in_use || is_digit
        };
        return (!is_cells).then(|| Margin::Same(text.into()));
    }
    counts_on(texts().map(rank)).then_some(Margin::Label)
}

/// Whether most steps go on by one. A row may be lost or doubled, the letter I may be left out, and one
/// step may start the count again.
fn counts_on(ranks: impl Iterator<Item = Option<u32>>) -> bool {
    let (mut by_one, mut near, mut restarts, mut others) = (0, 0, 0, 0);
    for step in ranks.tuple_windows() {
        match step {
            (Some(from), Some(to)) if to == from + 1 => by_one += 1,
            (Some(from), Some(to)) if to == from || to == from + 2 => near += 1,
            (Some(_), Some(0 | 1 | 10)) => restarts += 1,
            (Some(_), Some(_)) => return false,
            _ => others += 1,
        }
    }
    by_one >= FEWEST_ROWS - 1 && by_one >= near + restarts + others && restarts <= 1
}

/// Whether the first cells of the rows count on, as labels do.
pub(super) fn starts_with_labels(rows: &[Row]) -> bool {
    let first = |row: &Row| rank(row.text_of(row.tokens.first()?));
    counts_on(rows.iter().map(first))
}

/// A label's place in its sequence: `3`, `C`, `r3`, `3.`, `**12**`.
pub(super) fn rank(label: &str) -> Option<u32> {
    let name = label.trim_matches(|c: char| !c.is_alphanumeric());
    match name.chars().exactly_one() {
        Ok(only) => only.to_digit(36),
        Err(_) => name.trim_start_matches(char::is_alphabetic).parse::<u8>().ok().map(u32::from),
    }
}

/// Whether a line has nothing but these margins, so that it is a blank line within them.
pub(super) fn are_all_of(line: &Line, margins: &[Vec<Margin>; 2]) -> bool {
    let is_margin = |atom: Range<usize>| {
        margins.iter().flatten().contains(&Margin::Same(line.text[atom].into()))
    };
    Fence::parse(&line.text).is_none() && line.atoms(line.code()).all(is_margin)
}

/// Takes the margins off a row that has them, and gives what is left of its `body`.
pub(super) fn strip(
    line: &Line,
    margins: &[Vec<Margin>; 2],
    tokens: &mut Vec<Token>,
    mut body: Range<usize>,
) -> Range<usize> {
    for margin in &margins[0] {
        let count = extent(line, margin, tokens.iter());
        let Some(last) = tokens.drain(..count).next_back() else { break };
        body.start = last.bytes().end;
        // The delimiter beside a margin goes with it, but a bar stays as the frame.
        let gap =
            &line.text[body.start..tokens.first().map_or(body.start, |next| next.bytes().start)];
        body.start += gap.find([',', ';', '\t', ':', ')']).map_or(0, |at| at + 1);
    }
    for margin in &margins[1] {
        let count = extent(line, margin, tokens.iter().rev());
        let Some(first) = tokens.drain(tokens.len() - count..).next() else { break };
        let gap =
            tokens.last().map_or(first.bytes().start, |last| last.bytes().end)..first.bytes().start;
        body.end =
            line.text[gap.clone()].rfind([',', ';', '\t']).map_or(gap.end, |at| gap.start + at);
    }
    body.start.min(body.end)..body.end
}

/// How many of the outermost tokens are this margin. A label of two digits can be two tokens.
fn extent<'t>(line: &Line, margin: &Margin, mut tokens: impl Iterator<Item = &'t Token>) -> usize {
    let Some(outer) = tokens.next() else { return 0 };
    let text = |token: &Token| line.text[token.bytes()].trim();
    let touch =
        |a: &Token, b: &Token| a.bytes().end == b.bytes().start || b.bytes().end == a.bytes().start;
    match (margin, tokens.next_tuple()) {
        // A column that is blank in other rows is there for notes.
        (Margin::Same(same), _) if same.is_empty() && line.is_word(outer.bytes()) => 1,
        (Margin::Same(same), _) => usize::from(**same == *text(outer)),
        (Margin::Label, _) if rank(text(outer)).is_none() => 0,
        (Margin::Label, Some((second, third))) => {
            let is_number =
                text(second).parse::<u8>().is_ok() && touch(outer, second) && !touch(second, third);
            1 + usize::from(is_number)
        }
        (Margin::Label, None) => 1,
    }
}
