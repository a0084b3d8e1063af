//! The shortest way through a table. Most rows are simple: one line, with no quote but those around a field. A
//! valid board in such a row needs no search for its end, so checking it is nearly all that there is to do.

use fearless_simd::{Level, Simd, dispatch};
use memchr::memchr3;

use super::name::Name;
use super::prefilter;
use super::quick::{CleanRecord, ValidBoard};
use super::reader::Head;
use super::skim::CleanCheck;
use super::table::Table;
use super::values::is_board_by_name;
use crate::syntax::Options;

impl Head {
    /// Visits each record of these whole rows with its line among them. Gives the number of lines if all
    /// were simple and clean. If not, those that were visited count for nothing, and the rows have to be parsed.
    pub(crate) fn skim<'a>(
        &self,
        text: &'a str,
        options: Options,
        visit: impl FnMut(usize, CleanRecord<'a>),
    ) -> Option<usize> {
        let table = self.table.as_ref().filter(|_| options.rules.is_empty())?;
        let holds_boards = table.names.iter().map(|&name| self.schema.holds_boards(name)).collect();
        let skimmer = Skimmer { head: self, table, holds_boards, options };
        dispatch!(Level::new(), simd => skimmer.rows(simd, text, visit))
    }
}

struct Skimmer<'h> {
    head: &'h Head,
    table: &'h Table,
    /// For each column.
    holds_boards: Vec<bool>,
    options: Options,
}

impl Skimmer<'_> {
    /// All of it is inlined, to be compiled for each kind of vector.
    #[inline(always)]
    fn rows<'a>(
        &self,
        simd: impl Simd,
        mut text: &'a str,
        mut visit: impl FnMut(usize, CleanRecord<'a>),
    ) -> Option<usize> {
        let mut line = 0;
        while !text.is_empty() {
            if !text.starts_with(['\n', '\r']) {
                visit(line, self.row(simd, &mut text)?);
            }
            text = match text.as_bytes() {
                [b'\r', b'\n', ..] => &text[2..],
                [b'\r' | b'\n', ..] => &text[1..],
                [] => text,
                _ => return None,
            };
            line += 1;
        }
        Some(line)
    }

    /// Moves `rest` on to the end of the row that it starts with.
    #[inline(always)]
    fn row<'a>(&self, simd: impl Simd, rest: &mut &'a str) -> Option<CleanRecord<'a>> {
        if rest.starts_with('#') {
            return None;
        }
        let mut check = CleanCheck::new(&self.head.schema, self.options);
        for (column, (name, &holds_boards)) in
            self.table.names.iter().zip(&self.holds_boards).enumerate()
        {
            if column > 0 {
                *rest = self.after_delimiter(rest)?;
            }
            let quotes = usize::from(rest.starts_with('"'));
            let inside = &rest[quotes..];
            let length = if holds_boards {
                let cells = inside.as_bytes().first_chunk()?;
                check.add(ValidBoard::packed(simd, cells)?, name.role, 0)?;
                cells.len()
            } else {
                self.other_field(inside, *name, quotes > 0)?
            };
            *rest =
                if quotes > 0 { inside[length..].strip_prefix('"')? } else { &inside[length..] };
        }
        // Some programs end each row with a delimiter.
        *rest = self.after_delimiter(rest).unwrap_or(rest);
        check.finish()
    }

    #[inline(always)]
    fn after_delimiter<'a>(&self, text: &'a str) -> Option<&'a str> {
        (text.as_bytes().first() == Some(&self.table.delimiter)).then(|| &text[1..])
    }

    /// The length of the field that `text` starts with, if it is simple and plainly no board.
    #[inline]
    fn other_field(&self, text: &str, name: Name, is_quoted: bool) -> Option<usize> {
        let end = if is_quoted { b'"' } else { self.table.delimiter };
        let field = &text[..memchr3(end, b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())];
        let has_quote = !is_quoted && field.bytes().any(|byte| byte == b'"');
        let is_board = prefilter::resembles_board(field) && prefilter::may_hold_board(field)
            || is_board_by_name(name, || field.into());
        (!has_quote && !is_board).then_some(field.len())
    }
}
