//! What stands alike before and after each row: labels, markup, the rest of a call, empty columns.

use std::ops::Range;

use itertools::Itertools;

use super::{FEW, FEWEST_ROWS};
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::written::dialect::Margin;
use crate::syntax::{Line, Row, Token, commonest};

/// Margins stay out of the middle one of so many parts.
const PARTS_OF_A_ROW: usize = 3;
/// Labels go on by one more than so many times for each time that they do not.
const STEPS_FOR_A_JUMP: usize = 2;

/// Each side that rows of these texts leave once some alike columns at their ends are margins. The rows
/// are equally long.
pub(super) fn propose(rows: &[Vec<&str>]) -> Vec<(usize, [Vec<Margin>; 2])> {
    if rows.len() < FEWEST_ROWS {
        return Vec::new();
    }
    let width = rows[0].len();
    let alike = |column: usize| margin(rows, column);
    let left = (0..width).map_while(alike).collect_vec();
    let right = (0..width).rev().map_while(alike).collect_vec();
    let sides =
        (MIN_SIDE..width.min(MAX_SIDE + 1)).rev().sorted_by_key(|&side| side != CLASSIC_SIDE);
    // What is written is margin sooner than a blank column is, and of those the last ones.
    let is_written = |margin: &Margin| *margin != Margin::Same("".into());
    let written = left.iter().rposition(is_written).map_or(0, |last| last + 1);
    let split = |side: usize| {
        let after = right.len().min((width - side).saturating_sub(written));
        let margins = [left.get(..width - side - after)?.to_vec(), right[..after].to_vec()];
        let labels =
            |margins: &Vec<Margin>| margins.iter().filter(|it| **it == Margin::Label).count();
        margins.iter().all(|it| labels(it) <= FEW).then_some((side, margins))
    };
    sides.filter_map(split).collect()
}

fn margin(rows: &[Vec<&str>], column: usize) -> Option<Margin> {
    let (width, texts) = (rows[0].len(), || rows.iter().map(|row| row[column].trim()));
    let (text, count) = commonest(texts())?;
    // One row may differ: it has lost its margin, or it starts the next board.
    if count + usize::from(rows.len() > MIN_SIDE && !text.is_empty()) < rows.len() {
        let counts = counts_on(texts().map(rank)) || counts_on(texts().rev().map(rank));
        return counts.then_some(Margin::Label);
    }
    // The column is part of the board if the board writes other cells that way too.
    let middle = width / PARTS_OF_A_ROW..width - width / PARTS_OF_A_ROW;
    let is_in_use = rows.iter().any(|row| row[middle.clone()].contains(&text));
    let is_digit = matches!(text.as_bytes(), [b'1'..=b'9']);
    let follows_label = column == 1 && text == "." && margin(rows, 0) == Some(Margin::Label);
    let is_cells = if text.is_empty() {
        width == CLASSIC_SIDE
    } else {
        is_digit || is_in_use && !follows_label
    };
    (!is_cells).then(|| Margin::Same(text.into()))
}

/// Whether most steps go on by one. A row may be lost or doubled, and the next board may start again.
fn counts_on(ranks: impl Iterator<Item = Option<u32>>) -> bool {
    let steps = ranks.tuple_windows().map(|(from, to)| from.is_some_and(|it| to == Some(it + 1)));
    let (by_one, others): (Vec<bool>, Vec<bool>) = steps.partition(|&is_next| is_next);
    others.len() <= FEW && by_one.len() > 1.max(others.len() * STEPS_FOR_A_JUMP)
}

/// Whether the first cells of the rows count on, as labels do.
pub(super) fn starts_with_labels(rows: &[Row]) -> bool {
    let first = |row: &Row| rank(row.text_of(row.tokens.first()?));
    counts_on(rows.iter().map(first))
}

/// Whether what stands beside the rows counts them, up or down, and says nothing else.
pub(in crate::syntax) fn are_labels(texts: &[String]) -> bool {
    let is_word = |it: &&str| it.contains(char::is_alphanumeric) && !it.eq_ignore_ascii_case("row");
    let ranks = || texts.iter().map(|it| rank(it.split(' ').filter(is_word).exactly_one().ok()?));
    counts_on(ranks()) || counts_on(ranks().rev())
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
pub(super) fn are_all_of(line: &Line, margins: &[Margin]) -> bool {
    let is_margin = |atom: Range<usize>| margins.contains(&Margin::Same(line.text[atom].into()));
    !margins.is_empty() && line.atoms(line.code()).all(is_margin)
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
    let is_number = |token: &Token| text(token).parse::<u8>().is_ok();
    let inner = tokens.next_tuple().filter(|(second, _)| touch(outer, second));
    match (margin, inner) {
        // It is the end of a number, as in `1.2.3`.
        (_, Some((second, third))) if is_number(outer) && touch(second, third) => 0,
        // A column that is blank in other rows is there for notes.
        (Margin::Same(same), _) if same.is_empty() && line.is_word(outer.bytes()) => 1,
        (Margin::Same(same), _) => usize::from(**same == *text(outer)),
        (Margin::Label, _) if rank(text(outer)).is_none() => 0,
        (Margin::Label, Some((second, third))) if is_number(second) && !touch(second, third) => {
            WIDEST_DIGIT
        }
        (Margin::Label, _) => 1,
    }
}
