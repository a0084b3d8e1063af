//! What stands around a board: its frame and its column labels.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::line::labels::counts_up;
use super::{
    Class, ExtraSymbols, Fence, Form, Grid, LineKind, Lines, MAX_ROW_BYTES, comment_start, lex,
    prefix,
};

/// How many borders and lines of labels can stand above a board, or below it.
pub(crate) const THICKEST_FRAME: usize = 4;

/// The board's lines with the frame and the column labels above and below them.
pub(crate) fn extent(lines: &dyn Lines, grid: &Grid) -> RangeInclusive<usize> {
    let (first, last) = grid.text.lines().into_inner();
    if grid.text.form != Form::Rows {
        return first..=last;
    }
    let frame = |numbers: &mut dyn Iterator<Item = usize>| {
        let mut count = 0;
        for text in numbers.take(THICKEST_FRAME).map_while(|number| lines.line(number)) {
            if is_frame(&text) {
                count += 1;
            } else if is_row(&text) {
                // The borders are shared with a neighbour.
                return 0;
            } else {
                break;
            }
        }
        count
    };
    first - frame(&mut (0..first).rev())..=last + frame(&mut (last + 1..))
}

/// The lines that a new layout replaces: the [`extent`], also where a note or a tag stands beside its
/// borders, but without a heading's underline, and with the lines that only open and close its list.
pub(crate) fn own_lines(text: &dyn Lines, grid: &Grid) -> Range<usize> {
    struct Unnoted<'a>(&'a dyn Lines, &'a Grid);

    impl Lines for Unnoted<'_> {
        fn line(&self, number: usize) -> Option<Cow<'_, str>> {
            let line = self.0.line(number)?;
            let frame = &line[around_frame(&line, self.1.side())];
            let is_border = self.1.text.row_on(number).is_none() && spans_rows(frame, self.1);
            Some(if is_border { frame.to_owned().into() } else { line })
        }
    }

    let unnoted = Unnoted(text, grid);
    let framed = extent(&unnoted, grid);
    let content = |at: usize| unnoted.line(at).map(|it| it[prefix(&it).len()..].trim().to_owned());
    let is_own = |number: &usize| {
        let Some(line) = content(*number) else { return false };
        if !line.is_empty() && line.chars().all(|c| matches!(c, '[' | ']')) {
            return grid.text.is_enclosed();
        }
        // A line of one stroke may be an underline, unless another border is as long.
        let is_alike = |other: &String| other.len() == line.len() && is_frame(other);
        let has_twin = || framed.clone().filter_map(content).filter(is_alike).count() > 1;
        framed.contains(number) && (!line.chars().all_equal() || has_twin())
    };
    let (first, last) = grid.text.lines().into_inner();
    first - (0..first).rev().take_while(is_own).count()
        ..last + 1 + (last + 1..).take_while(is_own).count()
}

/// Where the border or the column labels end that the board or its map has on line `number`, if any.
pub(crate) fn frame_end(lines: &dyn Lines, grid: &Grid, number: usize) -> Option<usize> {
    let frame_on = |number: usize| {
        let line = lines.line(number)?;
        let frame = around_frame(&line, grid.side());
        (!frame.is_empty()).then(|| (frame.end, spans_rows(&line[frame], grid)))
    };
    if grid.text.row_on(number).is_some()
        || grid.rule_text.map.iter().any(|cell| cell.span.line == number)
    {
        return None;
    }
    let end_around = |rows: RangeInclusive<usize>| {
        let (end, is_long) = frame_on(number)?;
        let (first, last) = (*rows.start(), *rows.end());
        let mut nearer = if number < first { number + 1..first } else { last + 1..number };
        let is_attached = nearer.len() < THICKEST_FRAME && nearer.all(|it| frame_on(it).is_some());
        (rows.contains(&number) || is_long && is_attached).then_some(end)
    };
    let board = (grid.text.form == Form::Rows).then(|| grid.text.lines());
    let map = grid
        .rule_text
        .map_lines
        .clone()
        .filter(|it| !grid.rule_text.map.is_empty() && it.start() < it.end());
    board.into_iter().chain(map).find_map(end_around)
}

/// A shorter frame is an ornament of a title, the start of another board's row, or still being typed.
pub(super) fn spans_rows(frame: &str, grid: &Grid) -> bool {
    let row = grid.text.first_row();
    frame.chars().count() >= row.text[row.cells_span().bytes()].chars().count()
}

/// The bytes of a line that are a border or column labels, without the margin and the note beside them.
pub(super) fn around_frame(line: &str, side: usize) -> Range<usize> {
    let start = markup_end(line);
    let (code, rest) = (&line[start..comment_start(line).max(start)], &line[start..]);
    let drawn = &rest[..rest.find(|c| !is_drawn(c)).unwrap_or(rest.len())];
    // A note that starts with a stroke, as `*tricky*` does, is set off by a space.
    let is_cut = drawn.len() < code.len() && !rest[drawn.len()..].starts_with('[');
    let drawn = if is_cut { drawn.rsplit_once(' ').map_or("", |(drawn, _)| drawn) } else { drawn };
    let has_labels = code.matches(char::is_alphanumeric).count() >= side;
    let frames = has_labels.then_some(code).into_iter().chain([drawn]).map(str::trim_end);
    start..start + frames.filter(|frame| is_frame(frame)).map(str::len).next().unwrap_or(0)
}

/// Whether the character can be part of a border.
pub(super) fn is_drawn(character: char) -> bool {
    matches!(Class::of(character), Class::Bar | Class::Space) || "-=+*_~.'".contains(character)
}

/// Where the quotation marks and a forum's tags end that a line starts with.
pub(super) fn markup_end(line: &str) -> usize {
    match opening_tag(&line[prefix(line).len()..]) {
        0 => prefix(line).trim_end().len(),
        tag => prefix(line).len() + tag,
    }
}

/// The length of a forum's tags, such as `[b][code]`, that `text` starts with.
pub(super) fn opening_tag(text: &str) -> usize {
    let tags = text.split_inclusive(']');
    let is_tag = |tag: &&str| tag.strip_prefix('[').is_some_and(is_tag_end);
    let length = tags.take_while(is_tag).map(str::len).sum();
    // A letter in brackets, by itself, is a row's label.
    if length > "[A]".len() { length } else { 0 }
}

/// Where a forum's tags, such as `[/code][/b]`, start that `text` ends with, or else its length.
pub(super) fn closing_tag(mut text: &str) -> usize {
    while let Some((before, _)) = text.rsplit_once("[/").filter(|(_, end)| is_tag_end(end)) {
        text = before;
    }
    text.len()
}

/// Whether `text` is a tag's name and its closing bracket.
fn is_tag_end(text: &str) -> bool {
    text.strip_suffix(']').is_some_and(|it| !it.is_empty() && it.chars().all(char::is_alphabetic))
}

/// Whether the line is a border or column labels, and holds no word.
pub(crate) fn is_frame(text: &str) -> bool {
    if text.len() > MAX_ROW_BYTES
        || comment_start(text) < text.len()
        || Fence::parse(text).is_some()
    {
        return false;
    }
    let line = lex(text.into(), &ExtraSymbols::default());
    line.is_bare && line.kind != LineKind::Text && !line.has_words() || counts_up(&line)
}

/// Whether the line could be a row of a board, in digits or in letters.
pub(crate) fn is_row(text: &str) -> bool {
    let line = lex(text.into(), &ExtraSymbols::letters());
    let plain = lex(text.into(), &ExtraSymbols::default());
    plain.kind == LineKind::Cells
        || line.kind == LineKind::Cells && line.tally.cells > line.tally.digits
}
