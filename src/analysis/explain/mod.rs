//! Hovers, hints, and deductions in words.

mod classic;
mod evidence;
mod hover;
mod next_digit;
mod slips;
mod start;
mod walkthrough;
mod wording;

pub(crate) use hover::{Hover, HoverStyle, hover};
pub(crate) use next_digit::{NextDigit, next_digit};
pub(crate) use slips::{UNIQUE, diagnosis, wrong_entry};
pub(crate) use start::NoHint;
pub(crate) use walkthrough::{Walkthrough, walkthrough};
pub(crate) use wording::{Deduction, Wording, why_all_locked};
