//! Boards and their one rule: no digit twice in a house.
//!
//! [`Board`] and the types around it are public, 9x9 and classic. [`Puzzle`] has any size and any rules.

pub(crate) mod canonical;
mod cell;
mod classic;
mod digit;
mod geometry;
mod identity;
mod puzzle;
mod region;
mod rules;
mod sets;
mod tables;

pub(crate) use cell::CellSet;
pub use cell::{Cell, House};
pub use classic::{Board, Duplicate};
pub use digit::Digit;
pub(crate) use digit::DigitSet;
pub(crate) use geometry::{Boxes, CLASSIC_SIDE, MAX_SIDE, MIN_SIDE, Place, PlaceSet};
pub(crate) use identity::{Fingerprint, Identity, Repeat, RepeatKinds};
pub(crate) use puzzle::Puzzle;
pub(crate) use region::RegionName;
pub(crate) use rules::{Constraint, HouseName, Plan, Variant, Variants};
pub(crate) use tables::{HouseCells, HouseSet, Rules};

#[cfg(test)]
mod tests;
