//! Whether a file that might hold anything has a sudoku in it.
//!
//! A search asks this of every licence and lock file, and the readers are far too slow for that. So `runs` and
//! `signs` find the few stretches that could be a board, and only those are read.

mod block;
mod budget;
mod chunks;
mod digits;
mod follow;
mod list;
mod reading;
mod row;
mod rows;
mod runs;
mod signs;
mod skip;
mod tally;
mod words;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chunks::{Chunk, any_chunk};
use encoding_rs::Encoding;
use reading::{has_board, has_board_near};

use crate::data::MAX_WHOLE_BYTES;
use crate::stream::decoded;
use crate::syntax::{Format, Kind, Options};

/// `buffer` is only there to be used again.
pub(crate) fn file_holds_board(
    file: &Path,
    encoding: &'static Encoding,
    options: Options,
    buffer: &mut Vec<u8>,
) -> io::Result<bool> {
    holds_board(|| Ok(decoded(File::open(file)?, encoding)), options, buffer)
}

pub(crate) fn text_holds_board(text: &str, options: Options) -> bool {
    holds_board(|| Ok(text.as_bytes()), options, &mut Vec::new()).expect("memory can be read")
}

/// `open` gives the text from its start, in UTF-8.
fn holds_board<R: Read>(
    open: impl Fn() -> io::Result<R>,
    options: Options,
    buffer: &mut Vec<u8>,
) -> io::Result<bool> {
    match options.kind {
        Kind::Puzzle | Kind::Host | Kind::Data(Format::JsonLines) => {
            any_chunk(open()?, buffer, |chunk| lines_hold_board(chunk, options))
        }
        Kind::Data(Format::Csv | Format::Tsv) => {
            any_chunk(open()?, buffer, |chunk| table_holds_board(chunk, options))
        }
        Kind::Data(Format::Json | Format::Yaml) => {
            if !any_chunk(open()?, buffer, |chunk| may_hold_board(chunk.text))? {
                return Ok(false);
            }
            let mut whole = Vec::new();
            open()?.take(MAX_WHOLE_BYTES).read_to_end(&mut whole)?;
            Ok(has_board(&whole, options))
        }
    }
}

/// For text whose lines can be read without the others.
fn lines_hold_board(Chunk { text, is_first }: Chunk<'_>, options: Options) -> bool {
    has_board_near(runs::all_in(text), text, options)
        || has_board_near(signs::labelled_digits(text), text, options)
        || has_board_near(signs::declarations(text), text, options)
        || is_first && starts_with_board(text, options)
}

/// The first lines of cells get a closer look, if they have odd symbols or the text says `sudoku`.
fn starts_with_board(text: &[u8], options: Options) -> bool {
    has_board_near(signs::bare_start(text).into_iter(), text, options)
        || signs::names_sudoku(text) && has_board_near(signs::possible_rows(text), text, options)
}

/// Its fields are whole boards if its first rows show that, and else they are cells.
fn table_holds_board(chunk: Chunk<'_>, options: Options) -> bool {
    if !may_hold_board(chunk.text) {
        return false;
    }
    let as_cells = Options { kind: Kind::Puzzle, ..options };
    chunk.is_first && has_board(chunk.text, options) || lines_hold_board(chunk, as_cells)
}

/// Whether the text is worth parsing.
fn may_hold_board(text: &[u8]) -> bool {
    signs::vouch_for_data(text) || runs::all_in(text).next().is_some()
}

#[cfg(test)]
mod tests;
