//! A `clues` comment that has swallowed the line below it, because the line end between them was deleted.

use super::directive::clues::ClueComment;
use super::surroundings::{is_drawn, spans_rows};
use super::{Form, Grid, Lines, Span, is_frame};

/// The byte at which the board's top border or its first row starts in the line of its `comment`, if the
/// two lines have been joined.
pub(crate) fn swallowed_line(text: &dyn Lines, grid: &Grid, comment: Span) -> Option<usize> {
    if grid.text.form != Form::Rows || comment.line >= grid.text.first_row().line {
        return None;
    }
    let line = text.line(comment.line)?;
    let row = || (grid.text.rows.len() < grid.side()).then(|| after_clues(&line, grid)).flatten();
    trailing_border(&line, grid).or_else(row)
}

fn trailing_border(line: &str, grid: &Grid) -> Option<usize> {
    let drawn = line.trim_end_matches(is_drawn).len();
    let mut start = drawn + line[drawn..].find(|c| c != '.' && c != ' ')?;
    // Dots are the last clues, but for one that is the border's corner.
    if line.ends_with('.') && line[..start].ends_with('.') {
        start -= 1;
    }
    (is_frame(&line[start..]) && spans_rows(&line[start..], grid)).then_some(start)
}

/// Where the text starts that follows a board's worth of clues, if it is as long as a row.
fn after_clues(line: &str, grid: &Grid) -> Option<usize> {
    let word = line.to_ascii_lowercase().find(ClueComment::WORD)?;
    let cells = grid.text.dialect.split_clues(&line[word + ClueComment::WORD.len()..]);
    let extra = cells.get(grid.side().pow(2)..).filter(|extra| extra.len() >= grid.side())?;
    let mut rest = line;
    for cell in extra.iter().rev() {
        rest = rest.trim_end().strip_suffix(cell)?;
    }
    Some(rest.len())
}
