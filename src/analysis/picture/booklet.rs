//! The puzzles of an open document as one page.

use super::entry::Entry;
use super::figure::Figure;
use super::page::{Options, Page};
use crate::analysis::words::{board_name, printable};
use crate::cancel::IsCancelled;
use crate::document::Document;

/// An editor gets its page in one message.
const MAX_BOARDS_OF_A_DOCUMENT: usize = 5000;

/// The page of a document's puzzles, and the warnings for whoever prints it. The error says why there is none.
pub(crate) fn booklet(
    document: &Document,
    options: &Options,
    is_cancelled: IsCancelled<'_>,
) -> Result<(String, Vec<String>), String> {
    let boards = document.totals().boards;
    if boards > MAX_BOARDS_OF_A_DOCUMENT {
        return Err(format!(
            "This file has more than {MAX_BOARDS_OF_A_DOCUMENT} boards: use `sudoku-lsp convert --to html`, which takes any number"
        ));
    }
    let (mut page, mut parts, mut warnings) = (Page::new(options), Vec::new(), Vec::new());
    let grids = document.paired_boards(0..boards);
    for (grid, number) in grids.iter().zip(1..).take_while(|_| !is_cancelled()) {
        let Some(puzzle) = grid.as_set() else { continue };
        let title = document.title(grid);
        let name = board_name(number, title.as_deref().map(printable));
        if puzzle.has_lost_its_puzzle() {
            warnings
                .push(format!("{name}: this solution is left out, as its record has no puzzle"));
        } else if puzzle.is_well_formed() {
            let entry = Entry::of(&Figure::of_grid(&puzzle, title), options.with_answers);
            warnings.extend(entry.warning.iter().map(|warning| format!("{name}: {warning}")));
            parts.push(page.add(entry));
        } else {
            warnings.push(format!("{name}: this board is left out until its problems are mended"));
        }
    }
    for located in document.troubled_blocks() {
        if let Some(unread) = located.block.content.unread() {
            warnings.push(format!(
                "Line {}: this is left out, as it could not be read as a board",
                unread.span.line + 1
            ));
        }
    }
    if parts.is_empty() {
        return Err("This file has no whole puzzle to print".to_owned());
    }
    parts.push(page.finish());
    let (puzzles, answers) =
        (parts.iter().map(|it| &*it.puzzles), parts.iter().map(|it| &*it.answers));
    Ok((puzzles.chain(answers).collect(), warnings))
}
