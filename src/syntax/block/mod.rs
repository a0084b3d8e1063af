//! Lines to boards. `rows`, `one_line` and `list` propose readings, each reading gets one `Evidence`,
//! a `Refusal` rules it out or not, and the cheapest of the rest wins.

mod entries;
mod evidence;
pub(super) mod find;
mod frame;
pub(super) mod heading;
mod list;
mod map;
pub(super) mod margins;
mod oddity;
mod one_line;
mod proposals;
pub(super) mod reading;
mod refusal;
mod row_line;
mod rows;
pub(super) mod rules;
mod run;
mod stretch;
pub(super) mod unread;
mod values;
pub(super) mod window;

/// So many of anything, be it slips, digits or dots, happen by chance.
const FEW: usize = 2;
/// A row or a cell too many or too few moves other cells, so it is worse than an invalid cell.
const MISCOUNT_COST: usize = 2;
/// Fewer rows than this are alike by chance.
const FEWEST_ROWS: usize = 3;
/// A board of another size than 9x9 lacks at most one row in so many, and as many cells.
const ROWS_FOR_A_MISSING_ONE: usize = 4;
/// More lines than this between two rows end a board.
const MAX_GAP: usize = 8;
/// A shorter run of cells may be a row.
pub(super) const LONGER_THAN_A_ROW: usize = crate::board::MAX_SIDE + 1;
/// So many cells are a board whatever stands beside them.
pub(super) const NEARLY_A_BOARD: usize = 60;
