//! The board at the cursor, for an editor to show beside the text or to pass on.

use super::figure::Figure;
use super::link::Site;
use super::svg::Drawing;
use crate::analysis::cursor::cell_meant;
use crate::analysis::focus::Focus;
use crate::analysis::recall;
use crate::analysis::words::{board_name, capitalised, printable};
use crate::document::Document;
use crate::syntax::Point;

pub(crate) struct Preview {
    pub(crate) name: String,
    pub(crate) svg: String,
    /// What each link is for and its address, or why there are none. They hold a game's clues alone.
    pub(crate) links: Result<Vec<(String, String)>, String>,
}

/// `None` if the document has no board.
pub(crate) fn preview(document: &Document, cursor: Point) -> Option<Preview> {
    let focus = Focus::nearest(document, cursor)?;
    let (grid, title) =
        (&*recall::with_clues(document, focus.grid()), document.title(focus.grid()));
    let name = board_name(focus.number(), title.as_deref().map(printable));
    let figure = Figure {
        duplicates: grid.puzzle.repeated(),
        cursor: cell_meant(grid, cursor),
        ..Figure::of_grid(grid, title)
    };
    let link = |site: Site| match grid.is_well_formed() {
        true => Ok((capitalised(site.description), site.link(grid.given())?)),
        false => Err("Mend the board's problems first".to_owned()),
    };
    let links = Site::ALL.into_iter().map(link).collect();
    Some(Preview { name, svg: Drawing::captioned(&figure).to_svg(), links })
}
