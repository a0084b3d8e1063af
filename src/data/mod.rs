//! Data files: CSV, JSON and YAML, read as records.
//!
//! ```text
//! text -> tokens -> a tree of the values that matter -> records -> boards
//! ```
//!
//! `tokens` has a small file for each format. After it nothing knows a format, until `edit` writes one. `builder` and
//! `table` keep the values, `name` says what a key means, and `schema` which names hold boards in this file.
//! `columns` and `finder` make the records, and `Records` reads each when it is asked for: `values` hands a value
//! to the text reader, and `roles` says which board is the puzzle. `skim` passes valid records without either.

mod builder;
mod census;
mod columns;
mod edit;
mod excerpt;
mod finder;
mod flat_text;
mod group;
mod header;
mod name;
mod prefilter;
mod quick;
mod reader;
mod records;
mod roles;
mod rows;
mod schema;
mod skim;
mod skim_table;
mod table;
mod titles;
mod tokens;
mod tree;
mod values;

pub(crate) use quick::CleanRecord;
pub(crate) use reader::{Head, MAX_HEAD_BYTES, MAX_WHOLE_BYTES, Reader};
pub(crate) use records::Records;
pub(crate) use rows::{RowBlock, RowScanner};
pub(crate) use tokens::csv::MAX_ROW_LINES;

#[cfg(test)]
mod tests;
