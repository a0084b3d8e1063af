//! Skims one board, where the text between boards is left to the parser.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};

use super::boundary::Boundary;
use super::model::Model;
use super::parser::Parser;
use super::skimmed::Skimmed;
use super::template::{MOST_BOARDS, Template};
use super::vector::is_valid_board;
use crate::board::MIN_SIDE;
use crate::syntax::{Lines, Options, comment_start};

pub(super) struct LoneBoard {
    model: Model,
    /// Of its own lines.
    template: Template,
    has_blank_lines: bool,
}

impl LoneBoard {
    pub(super) fn of(lines: &dyn Lines, model: Model) -> Option<LoneBoard> {
        let numbers = model.block.start.line..model.block.end.line;
        let template = Template::new(lines, numbers.clone(), &model.cells, model.empty)?;
        // A bullet or a lone plus may be all that a blank line has.
        let is_blank = |line: Cow<'_, str>| {
            line[..comment_start(&line)].trim_matches(['>', ' ', '\t']).len() < MIN_SIDE
        };
        let has_blank_lines = numbers.filter_map(|number| lines.line(number)).any(is_blank);
        (model.cells.len() == 81).then_some(LoneBoard { model, template, has_blank_lines })
    }

    /// Has the parser pass over a valid board like this one that starts `at`, and gives the boundary after it.
    pub(super) fn skim(
        &self,
        parser: &mut Parser<'_>,
        at: Boundary,
        options: Options,
        mut visit: impl FnMut(&Skimmed<'_>) -> bool,
    ) -> Option<Boundary> {
        let (model, mut cells) = (&self.model, [[0; 81]; MOST_BOARDS]);
        if at.carry != model.block.start.carry
            || !self.template.gather(parser.lines(), at.line, &mut cells)
        {
            return None;
        }
        let is_valid = dispatch!(Level::new(), simd => is_valid_board(simd, &cells[0]));
        if !is_valid || !model.accepts(&cells, None, options) {
            return None;
        }
        let first = model.block.start.line;
        let end = Boundary { line: at.line + (model.block.end.line - first), ..model.block.end };
        let reach = parser.pass_board(end, self.has_blank_lines)?;
        visit(&Skimmed {
            start: at,
            block_start: at,
            end,
            reach,
            boards: 1,
            is_compared: false,
            may_have_drifted: model.may_have_drifted,
            cells: &cells,
            solution: None,
            first_rows: [model.cells[0].0 as usize - first; MOST_BOARDS],
        });
        Some(end)
    }
}
