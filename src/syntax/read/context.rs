//! What the text above a board says of it.

use crate::syntax::declaration::Declaration;

#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// It is in prose or code, with no `sudoku` fence and no declaration.
    pub(crate) is_host: bool,
    /// A comment declares its rules or its clues, and so says that it is a board.
    pub(crate) is_declared: bool,
    pub(crate) has_clues: bool,
    /// A header of words or the rows of a table stand directly above it.
    pub(crate) is_in_table: bool,
    /// Those of its comment, or else those of the settings.
    pub(crate) rules: Declaration,
}
