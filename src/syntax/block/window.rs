//! The lines ahead of the scanner.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use crate::syntax::{Lens, Line, Lines, MAX_ROW_BYTES, WINDOW};

/// Reads each line once, hides those that the present block may not look at, and notes how far it has
/// looked.
pub(crate) struct Window<'l> {
    pub(crate) lines: &'l dyn Lines,
    first: usize,
    /// How many lines from `first` on can be seen.
    size: Cell<usize>,
    read: RefCell<VecDeque<Rc<Line>>>,
    through_lenses: RefCell<BTreeMap<(usize, Lens), Rc<Line>>>,
    pub(crate) reach: Cell<usize>,
}

impl<'l> Window<'l> {
    pub(crate) fn new(lines: &'l dyn Lines, first: usize) -> Window<'l> {
        let (read, through_lenses) = Default::default();
        Window { lines, first, size: WINDOW.into(), read, through_lenses, reach: first.into() }
    }

    /// Forgets the lines before the block that starts at `line`.
    pub(crate) fn restart(&mut self, line: usize) {
        let read = self.read.get_mut();
        read.drain(..read.len().min(line - self.first));
        self.through_lenses.get_mut().retain(|&(number, _), _| number >= line);
        (self.first, self.size, self.reach) = (line, WINDOW.into(), line.into());
    }

    /// Shows a further board of the block, at `line`, as much as it would see alone, within `most` lines.
    pub(crate) fn extend(&self, line: usize, most: usize) {
        self.size.set(most.min(line - self.first + WINDOW).max(self.size.get()));
    }

    pub(crate) fn line(&self, number: usize) -> Option<Rc<Line>> {
        let mut read = self.read.borrow_mut();
        for index in self.reach.get() - self.first..=number - self.first {
            if index >= self.size.get()
                || index > 0 && read.get(index - 1)?.text.len() > MAX_ROW_BYTES
            {
                return None;
            }
            self.reach.set(self.first + index + 1);
            if index >= read.len() {
                let text = self.lines.line(self.first + index)?;
                read.push_back(Rc::new(Line::new(text.into_owned().into(), &Lens::default())));
            }
        }
        read.get(number - self.first).cloned()
    }

    pub(super) fn through(&self, lens: &Lens, number: usize) -> Option<Rc<Line>> {
        let plain = self.line(number)?;
        if *lens == Lens::default() {
            return Some(plain);
        }
        let read = || Rc::new(Line::new(plain.text.clone(), lens));
        let mut known = self.through_lenses.borrow_mut();
        Some(Rc::clone(known.entry((number, lens.clone())).or_insert_with(read)))
    }

    pub(super) fn lines_from(&self, start: usize) -> impl Iterator<Item = Rc<Line>> {
        (start..).map_while(|number| self.line(number))
    }
}
