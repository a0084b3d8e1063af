//! Lines to boards: the dialects that a block could be in, and what each costs.

pub(super) mod candidate;
mod cost;
pub(super) mod find;
mod frame;
pub(super) mod host;
mod list;
mod map;
mod margins;
pub(super) mod one_line;
mod reading;
pub(super) mod rules;
mod run;
mod search;
pub(super) mod unread;
mod values;
mod view;
pub(super) mod window;
