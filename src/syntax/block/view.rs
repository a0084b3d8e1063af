//! The lines ahead, seen through one lens.

use std::rc::Rc;
use std::sync::Arc;

use super::window::Window;
use crate::syntax::line::lexed::{Lens, Line, Sort};

/// How many rows propose dialects.
const SAMPLE_ROWS: usize = 9;
/// More lines than this between two rows end a board.
pub(super) const MAX_GAP: u8 = 8;

pub(super) struct View<'w, 'l> {
    pub(super) window: &'w mut Window<'l>,
    pub(super) start: usize,
    pub(super) lens: Lens,
    seen: Vec<Rc<Line>>,
}

impl<'w, 'l> View<'w, 'l> {
    pub(super) fn new(window: &'w mut Window<'l>, start: usize, lens: Lens) -> View<'w, 'l> {
        View { window, start, lens, seen: Vec::new() }
    }

    pub(super) fn line(&mut self, number: usize) -> Option<Rc<Line>> {
        if self.lens.symbol.is_empty() && !self.lens.letters {
            return self.window.line(number);
        }
        while self.start + self.seen.len() <= number {
            let plain = self.window.line(self.start + self.seen.len())?;
            self.seen.push(Rc::new(Line::new(Arc::clone(&plain.text), &self.lens)));
        }
        Some(Rc::clone(&self.seen[number - self.start]))
    }

    /// The first lines that may be rows, up to a title.
    pub(super) fn sample(&mut self) -> Vec<Rc<Line>> {
        let (mut sample, mut gap) = (Vec::new(), 0);
        for number in self.start.. {
            let Some(line) = self.line(number) else { break };
            match line.sort {
                Sort::Cells => {
                    sample.push(line);
                    gap = 0;
                }
                Sort::Text
                    if line.is_bare
                        && line.has_lead()
                        && sample
                            .last()
                            .is_some_and(|row: &Rc<Line>| row.lead() == line.lead()) =>
                {
                    gap += 1
                }
                Sort::Text | Sort::Opaque => break,
                Sort::Blank | Sort::Comment | Sort::Rule => gap += 1,
            }
            let written = sample.iter().filter(|line| !line.is_bare).count();
            if written == SAMPLE_ROWS || sample.len() == 3 * SAMPLE_ROWS || gap > MAX_GAP {
                break;
            }
        }
        sample
    }
}
