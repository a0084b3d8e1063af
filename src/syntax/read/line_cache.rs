//! The lines that were lexed last. Borders, blank lines and fences come again with every board.

use std::hash::BuildHasher;
use std::rc::Rc;

use bytes::BytesMut;
use bytestring::ByteString;
use rustc_hash::FxBuildHasher;

use crate::syntax::line::lexer::lex_into;
use crate::syntax::{ExtraSymbols, Line, MAX_ROW_BYTES, lex};

const SLOTS: usize = 128;
const BUFFER_BYTES: usize = 1000;

pub(super) struct LineCache {
    /// Each text has one slot, by its hash. A new line takes over the slot, and the memory of the line in it.
    slots: Vec<Option<Rc<Line>>>,
    /// Lines share it, since an allocation for each would take as long as lexing it.
    buffer: BytesMut,
}

impl LineCache {
    pub(super) fn new() -> LineCache {
        LineCache { slots: vec![None; SLOTS], buffer: BytesMut::new() }
    }

    /// The line as it reads without extra symbols.
    pub(super) fn lex(&mut self, text: &str) -> Rc<Line> {
        let symbols = ExtraSymbols::default();
        if text.len() > MAX_ROW_BYTES {
            return Rc::new(lex(text.into(), &symbols));
        }
        let slot = &mut self.slots[FxBuildHasher.hash_one(text) as usize % SLOTS];
        if let Some(known) = slot.as_ref().filter(|line| *line.text == *text) {
            return Rc::clone(known);
        }

        let text = copy_into(&mut self.buffer, text);
        match slot.as_mut().and_then(Rc::get_mut) {
            Some(unused) => lex_into(unused, text, &symbols),
            None => *slot = Some(Rc::new(lex(text, &symbols))),
        }
        slot.clone().expect("it was just filled")
    }
}

fn copy_into(buffer: &mut BytesMut, text: &str) -> ByteString {
    if buffer.capacity() < text.len() {
        *buffer = BytesMut::with_capacity(text.len().max(BUFFER_BYTES));
    }
    buffer.extend_from_slice(text.as_bytes());
    ByteString::try_from(buffer.split().freeze()).expect("it was a string")
}
