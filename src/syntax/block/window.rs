//! The lines ahead of the scanner.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::syntax::line::lexed::{Lens, Line};
use crate::syntax::source::Lines;
use crate::syntax::span::{MAX_ROW_BYTES, WINDOW};

/// Reads each line once, hides those that the present block may not look at, and notes how far it has
/// looked.
pub(crate) struct Window<'l> {
    pub(crate) lines: &'l dyn Lines,
    first: usize,
    read: VecDeque<Rc<Line>>,
    pub(crate) reach: usize,
}

impl<'l> Window<'l> {
    pub(crate) fn new(lines: &'l dyn Lines, first: usize) -> Window<'l> {
        Window { lines, first, read: VecDeque::new(), reach: first }
    }

    /// Forgets the lines before the block that starts at `line`.
    pub(crate) fn restart(&mut self, line: usize) {
        self.read.drain(..self.read.len().min(line - self.first));
        (self.first, self.reach) = (line, line);
    }

    pub(crate) fn line(&mut self, number: usize) -> Option<Rc<Line>> {
        while self.reach <= number {
            let is_after_long_line = self.reach > self.first
                && self.read.get(self.reach - 1 - self.first)?.text.len() > MAX_ROW_BYTES;
            if self.reach >= self.first + WINDOW || is_after_long_line {
                return None;
            }
            self.reach += 1;
            if self.first + self.read.len() < self.reach {
                let text = self.lines.line(self.reach - 1)?;
                self.read.push_back(Rc::new(Line::new(text.into(), &Lens::default())));
            }
        }
        self.read.get(number - self.first).cloned()
    }
}
