//! Where the user is in a document, which decides the boards of a huge one that get statuses and colours.

use std::ops::Range;

use parking_lot::Mutex;

use crate::analysis::view::status_lines;
use crate::document::Document;

/// With more boards than this, a client that can ask for colours by range is left to do so.
const FEW_BOARDS: usize = 500;
/// Any other client gets the colours of all boards up to this many, or else of those near the user.
const MANY_BOARDS: usize = 8000;
const NEAR_BOARDS: usize = 2 * FEW_BOARDS;

#[derive(Default)]
pub(crate) struct Viewport(Mutex<Shown>);

#[derive(Default)]
struct Shown {
    /// The line of the last edit, request at the cursor, or request for colours.
    user_line: usize,
    /// The only lines that got statuses, when the client asked for too many.
    status_lines: Option<Range<usize>>,
    has_all_colours: bool,
}

impl Viewport {
    /// Notes where the user is. Gives whether the client has to ask again to have statuses there.
    pub(crate) fn look_at(&self, lines: Range<usize>) -> bool {
        let mut shown = self.0.lock();
        shown.user_line = lines.start;
        let misses = |has: &mut Range<usize>| lines.start < has.start || lines.end > has.end;
        shown.status_lines.take_if(misses).is_some()
    }

    pub(crate) fn lines_for_statuses(
        &self,
        document: &Document,
        asked: Range<usize>,
    ) -> Range<usize> {
        let mut shown = self.0.lock();
        let lines = status_lines(document, asked.clone(), shown.user_line);
        shown.status_lines = (lines != asked).then(|| lines.clone());
        lines
    }

    /// The lines to colour when the client asks for all. `None` leaves it to ask by range, which it
    /// stops doing once it has an answer.
    pub(crate) fn lines_for_colours(
        &self,
        document: &Document,
        asks_by_range: bool,
    ) -> Option<Range<usize>> {
        let boards = document.totals().boards;
        if asks_by_range && boards > FEW_BOARDS {
            return None;
        }
        let mut shown = self.0.lock();
        shown.has_all_colours = true;
        if boards > MANY_BOARDS {
            return Some(document.lines_around(shown.user_line, NEAR_BOARDS));
        }
        Some(0..document.text().len_lines())
    }

    /// Whether the client has to be told to forget the colours that it got for the whole document.
    pub(crate) fn withdraw_colours(&self) -> bool {
        std::mem::take(&mut self.0.lock().has_all_colours)
    }
}
