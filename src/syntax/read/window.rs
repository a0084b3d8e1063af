//! The lines ahead of the scanner.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::line_cache::LineCache;
use crate::syntax::{ExtraSymbols, Line, Lines, MAX_ROW_BYTES, WINDOW, lex};

/// Lexes each line once, hides those that the present block may not look at, and notes how far it has looked.
pub(crate) struct Window<'l> {
    pub(crate) lines: &'l dyn Lines,
    first: usize,
    lexed: RefCell<VecDeque<Lexed>>,
    cache: RefCell<LineCache>,
    /// The line after the last that the present block has looked at.
    reach: Cell<usize>,
}

struct Lexed {
    plain: Rc<Line>,
    with_extra_symbols: Vec<(ExtraSymbols, Rc<Line>)>,
}

impl<'l> Window<'l> {
    pub(crate) fn new(lines: &'l dyn Lines, first: usize) -> Window<'l> {
        Window {
            lines,
            first,
            lexed: RefCell::default(),
            cache: LineCache::new().into(),
            reach: first.into(),
        }
    }

    /// Moves to the block that starts at `line`.
    pub(crate) fn restart(&mut self, line: usize) {
        let lexed = self.lexed.get_mut();
        let passed = line.checked_sub(self.first).map_or(lexed.len(), |it| it.min(lexed.len()));
        lexed.drain(..passed);
        (self.first, self.reach) = (line, line.into());
    }

    pub(crate) fn reach(&self) -> usize {
        self.reach.get()
    }

    pub(crate) fn line(&self, number: usize) -> Option<Rc<Line>> {
        let mut lexed = self.lexed.borrow_mut();
        for index in self.reach.get() - self.first..=number - self.first {
            let is_past_long_line =
                index > 0 && lexed.get(index - 1)?.plain.text.len() > MAX_ROW_BYTES;
            if index >= WINDOW || is_past_long_line {
                return None;
            }
            self.reach.set(self.first + index + 1);
            if index >= lexed.len() {
                let text = self.lines.line(self.first + index)?;
                let plain = self.cache.borrow_mut().lex(&text);
                lexed.push_back(Lexed { plain, with_extra_symbols: Vec::new() });
            }
        }
        Some(Rc::clone(&lexed.get(number - self.first)?.plain))
    }

    /// The line as it reads if these `symbols` are cells too.
    pub(super) fn line_with(&self, symbols: &ExtraSymbols, number: usize) -> Option<Rc<Line>> {
        let plain = self.line(number)?;
        if symbols.is_none() {
            return Some(plain);
        }
        let known = &mut self.lexed.borrow_mut()[number - self.first].with_extra_symbols;
        if let Some((_, line)) = known.iter().find(|(other, _)| other == symbols) {
            return Some(Rc::clone(line));
        }
        let line = Rc::new(lex(plain.text.clone(), symbols));
        known.push((symbols.clone(), Rc::clone(&line)));
        Some(line)
    }

    pub(super) fn lines_from(&self, start: usize) -> impl Iterator<Item = Rc<Line>> {
        (start..).map_while(|number| self.line(number))
    }
}
