//! Lines to boards, as `docs/reader.md` describes it.
//!
//! `rows`, `one_line` and `list` each give a `Reading` of the text ahead. It knows whether it is usual, how
//! many slips it has and how much it repeats, and `verdict` decides from those whether it is a board.

mod cell_counts;
pub(super) mod context;
mod convincing;
mod entries;
mod extra_symbols;
pub(super) mod find;
mod first_row;
mod form;
mod formats;
mod frame;
mod heading;
mod judged;
mod line_cache;
mod list;
mod lookalikes;
pub(super) mod map;
mod margins;
mod numbers;
mod one_line;
pub(super) mod reading;
mod repeats;
mod row;
mod row_labels;
mod rows;
pub(super) mod run;
mod skip;
mod title_line;
pub(super) mod unread;
mod usual;
mod values;
mod verdict;
pub(super) mod window;

pub(super) use form::MIN_PARTED_RUN;
pub(super) use one_line::MIN_LONG_RUN;
