//! Lines to boards. `rows`, `one_line` and `list` propose readings, each reading gets one `Evidence`,
//! a `Refusal` rules it out or not, and the cheapest of the rest wins.

mod candidate;
mod evidence;
pub(super) mod find;
mod frame;
pub(super) mod heading;
mod list;
mod map;
mod margins;
mod oddity;
pub(super) mod one_line;
mod proposals;
pub(super) mod reading;
mod refusal;
mod rows;
pub(super) mod rules;
mod run;
pub(super) mod unread;
mod values;
pub(super) mod window;
