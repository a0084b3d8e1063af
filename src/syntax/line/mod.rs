//! One line to classes, atoms and tokens. Nothing here looks at another line.

pub(super) mod columns;
pub(super) mod comment;
pub(super) mod cut;
pub(super) mod fence;
pub(super) mod lexed;
pub(super) mod symbol;
pub(super) mod token;
