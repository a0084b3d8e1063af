//! The board at the cursor, for an editor to show beside the text or to pass on.

use serde::Serialize;

use super::figure::Figure;
use super::link::Site;
use super::svg::Drawing;
use crate::analysis::cursor::cell_meant;
use crate::analysis::focus::Focus;
use crate::analysis::recall;
use crate::analysis::words::{board_name, capitalised, printable};
use crate::document::Document;
use crate::syntax::{Grid, Point};

pub(crate) struct Preview {
    pub(crate) name: String,
    pub(crate) svg: String,
    /// Or why there are none.
    pub(crate) links: Result<Vec<Link>, String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Link {
    /// What it is for.
    pub(crate) label: String,
    pub(crate) url: String,
    /// What is wrong with the board that it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) warning: Option<String>,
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
    let svg = Drawing::captioned(&figure).to_svg();
    // A solution stands for its puzzle.
    let paired = document.paired_boards(focus.number() - 1..focus.number());
    let links = match paired.first().and_then(|it| it.pair.solves.as_deref()) {
        Some(puzzle) => links(document, puzzle, ", with the puzzle of this solution"),
        None => links(document, grid, ""),
    };
    Some(Preview { name, svg, links })
}

/// Those to the puzzle, with a `remark` in their labels, and in a game those to the position reached.
fn links(document: &Document, grid: &Grid, remark: &str) -> Result<Vec<Link>, String> {
    if !grid.is_well_formed() {
        return Err("Mend the board's problems first".to_owned());
    }
    if grid.has_lost_its_puzzle() {
        return Err("This is a solution, and its record has no puzzle".to_owned());
    }
    // It holds all that the others do.
    Site::Pad.check_fit(grid.puzzle.rules())?;
    let position = Figure::of_grid(grid, document.title(grid));
    let link = |site: Site, figure: &Figure, remark: &str| {
        let warning = figure.warning_as_a_puzzle().map(capitalised);
        Some(Link {
            label: capitalised(site.description()) + remark,
            url: site.link(figure).ok()?,
            warning,
        })
    };
    let puzzle = position.as_set();
    let mut links: Vec<Link> =
        Site::ALL.into_iter().filter_map(|site| link(site, &puzzle, remark)).collect();
    if position.puzzle != puzzle.puzzle {
        let helpers = [Site::Wiki, Site::Pad].into_iter();
        links.extend(
            helpers.filter_map(|site| link(site, &position, ", with the position reached")),
        );
    }
    Ok(links)
}
