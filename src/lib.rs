//! Checks sudoku boards for digits that repeat in a row, a column or a 3x3 box.
//!
//! ```
//! use sudoku_lsp::Board;
//!
//! let board: Board = "
//!     83..7....
//!     6..195...
//!     .98....6.
//!     8...6...3
//!     4..8.3..1
//!     7...2...6
//!     .6....28.
//!     ...419..5
//!     ....8..79"
//!     .parse()?;
//!
//! assert!(!board.is_valid());
//! let cells: Vec<String> = board.duplicates().iter().map(|d| d.cell().to_string()).collect();
//! assert_eq!(cells, ["r1c1", "r3c3", "r4c1"]);
//! # Ok::<(), sudoku_lsp::ParseBoardError>(())
//! ```

mod analysis;
mod board;
mod cancel;
mod cli;
mod data;
mod document;
#[cfg(fuzzing)]
pub mod invariants;
#[cfg(all(test, not(fuzzing)))]
mod invariants;
mod log;
mod logic;
mod project;
mod server;
mod sniff;
mod solve;
mod stream;
mod syntax;
#[cfg(test)]
mod testing;

pub use board::{Board, Cell, Digit, Duplicate, House};
#[doc(hidden)]
pub use cli::run;
pub use syntax::ParseBoardError;
