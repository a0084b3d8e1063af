//! What can be written at the cursor.

use itertools::Itertools;

use super::new_board::{Choice, empty_boards, is_free, new_puzzles};
use crate::analysis::cursor::cell_meant;
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::analysis::recall;
use crate::board::Boxes;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Declaration, Directive, Grid, Lines, Point, Span, Value};

pub(crate) struct Completion {
    pub(crate) label: String,
    pub(crate) detail: String,
    /// Its range holds the cursor.
    pub(crate) edit: Edit,
    /// The byte of the new text that the cursor should go to, if that is not its end.
    pub(crate) cursor: Option<usize>,
    /// What a client should match the text before the cursor against, if not the label.
    pub(crate) filter: Option<String>,
}

/// After `# sudoku:`, the rules. On a cell, the digits that fit. On a blank line outside any board,
/// new boards.
pub(crate) fn completions(
    document: &Document,
    cursor: Point,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Completion> {
    let Some(line) = document.text().line(cursor.line) else { return Vec::new() };
    if let Some(rules) = rules(document, &line, cursor) {
        return rules;
    }
    match Focus::at(document, cursor) {
        Some(focus) => digits(document, focus.grid(), &line, cursor).unwrap_or_default(),
        None if is_free(document, cursor) => empty_boards(document, cursor)
            .into_iter()
            .chain(
                new_puzzles(document, cursor, Choice::default(), is_cancelled).unwrap_or_default(),
            )
            .collect(),
        None => Vec::new(),
    }
}

fn digits(document: &Document, grid: &Grid, line: &str, cursor: Point) -> Option<Vec<Completion>> {
    let grid = &*recall::with_clues(document, grid);
    let cell = cell_meant(grid, cursor).filter(|&cell| !grid.is_locked(cell))?;
    let span = grid.text.span_of(cell).filter(|span| span.line == cursor.line)?;
    let before = line.get(..cursor.byte)?;
    let word = before.rsplit(char::is_whitespace).next()?;
    let digits = grid.puzzle.candidates(cell).iter().map(|digit| {
        let symbol = grid.spelling(cell, Value::Digit(digit));
        let edits = Edit::of_symbol(document.text(), grid, cell, symbol);
        let own = edits.into_iter().find(|edit| edit.range.start.line == cursor.line);
        let Edit { range, text } =
            own.unwrap_or(Edit { range: cursor..cursor, text: String::new() });
        let start = range.start.byte.min(span.start).min(cursor.byte);
        let bytes = start..range.end.byte.max(span.end).max(cursor.byte);
        let text = [&line[bytes.start..range.start.byte], &text, &line[range.end.byte..bytes.end]];
        Completion {
            label: grid.text.dialect.alphabet.name(digit),
            detail: format!("fits {cell}"),
            cursor: None,
            // Some clients match what is replaced, and others the whole word, as `53` in `53..7`.
            filter: Some([&before[bytes.start..], word].concat()).filter(|text| !text.is_empty()),
            edit: Edit::new(Span::new(cursor.line, bytes), text.concat()),
        }
    });
    Some(digits.collect())
}

/// `None` unless the cursor is in a comment, after `sudoku:`.
fn rules(document: &Document, line: &str, cursor: Point) -> Option<Vec<Completion>> {
    let before = line.get(..cursor.byte)?;
    let declared = before[Directive::parse(cursor.line, before).opening?..].to_ascii_lowercase();
    let is_in_word = |c: char| c.is_alphanumeric() || c == '-';
    let earlier = declared.trim_end_matches(is_in_word);
    let from = cursor.byte - (declared.len() - earlier.len());
    let to = line.len() - line[cursor.byte..].trim_start_matches(is_in_word).len();

    let mut blocks = document.blocks_in(cursor.line..cursor.line + crate::syntax::TITLE_REACH);
    let side = blocks.find_map(|found| found.block.grids().first().map(Grid::side)).unwrap_or(9);
    let shapes = || Boxes::all(side).map(|boxes| boxes.to_string());
    let words = if earlier.trim_end().ends_with("boxes") {
        shapes().collect_vec()
    } else {
        // `ignore` has to come first.
        let ignore = earlier.trim().is_empty().then_some(Directive::IGNORE);
        let unused = Declaration::words().chain(ignore).filter(|word| !earlier.contains(word));
        let spelt = |word: &str| match word {
            "boxes" => shapes().map(|shape| format!("boxes {shape}")).collect(),
            _ => vec![word.to_owned()],
        };
        unused.flat_map(spelt).collect()
    };
    let space = if earlier.ends_with(char::is_whitespace) || from < cursor.byte { "" } else { " " };
    let words = words.into_iter().map(|word| Completion {
        edit: Edit::new(Span::new(cursor.line, from..to), format!("{space}{word}")),
        detail: if word == Directive::IGNORE { "no diagnostics" } else { "rule" }.to_owned(),
        // Neovim 0.11 does not fall back on the label.
        filter: Some(word.clone()),
        label: word,
        cursor: None,
    });
    Some(words.collect())
}
