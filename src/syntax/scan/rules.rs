//! Gives a board the rules that its comment or the settings declare.

use super::comments::Comments;
use crate::board::{Boxes, Plan, Variant};
use crate::syntax::grid::Declared;
use crate::syntax::read::map::{self, Map};
use crate::syntax::read::reading::Reading;
use crate::syntax::read::window::Window;
use crate::syntax::{BoardText, Declaration, Form, Grid, Problem, RuleFault, Span, UnknownRule};

/// Where the rules of a block come from.
pub(super) struct Source<'a> {
    pub(super) comments: &'a Comments,
    pub(super) settings: Declaration,
    pub(super) is_host: bool,
}

/// What holds for all the boards of a block.
struct Stated {
    rules: Declaration,
    declared: Option<Declared>,
    /// The first word of the comments that is no rule.
    misspelt: Option<(Span, UnknownRule)>,
    map: Option<Map>,
}

/// The `boards` of a block that ends before line `end`, under their rules, and the block's end with its region map.
pub(super) fn apply(
    window: &Window<'_>,
    boards: Vec<Reading>,
    source: Source<'_>,
    end: usize,
) -> (Vec<Grid>, usize) {
    let rules = source.comments.declaration().unwrap_or_default();
    let declared =
        source.comments.rules.last().map(|comment| Declared { span: comment.span, rules });
    let regions = source.comments.regions.as_ref();
    let rules = if declared.is_some() || regions.is_some() { rules } else { source.settings };
    let misspelt = source.comments.rules.iter().find_map(|comment| comment.rules.clone().err());
    // In prose and code, a table below a sound board is no sign of a jigsaw.
    let may_have_map = rules.jigsaw || !source.is_host || boards[0].has_repeats();
    let side = boards[0].text.side();
    let map = match regions {
        Some(comment) => Some(Map::of_comment(comment, side)),
        None if may_have_map => map::find(window, end, side, rules.jigsaw),
        None => None,
    };

    let stated = Stated { rules, declared, misspelt, map };
    // The boards of a line share its comment and its map, and so their problems.
    let is_shared = stated.declared.is_some() || stated.map.is_some();
    let mut grids = Vec::with_capacity(boards.len());
    for board in boards {
        let (mut grid, problems) = stated.grid_of(board);
        if grids.is_empty() || !is_shared {
            grid.beside.extend(problems);
        }
        grids.push(grid);
    }
    (grids, stated.map_below().map_or(end, |map| map.lines().end() + 1))
}

impl Stated {
    /// The map, if it has lines of its own.
    fn map_below(&self) -> Option<&Map> {
        self.map.as_ref().filter(|map| !map.is_in_comment)
    }

    /// With the problems that keep its rules from being known.
    fn grid_of(&self, board: Reading) -> (Grid, Vec<Problem>) {
        let (plan, problems) = match self.plan_for(&board.text, board.boxes()) {
            Ok(plan) => (plan, Vec::new()),
            Err(problems) => (Plan { boxes: None, ..Plan::usual(board.text.side()) }, problems),
        };
        let mut grid = Grid::new(board.text, plan);
        let text = &mut grid.rule_text;
        text.is_faulty = !problems.is_empty();
        text.declared = self.declared;
        text.unknown_rule = self.misspelt.as_ref().map(|(_, unknown)| unknown.clone());
        text.map_lines = self.map_below().map(Map::lines);
        if let Some(map) = self.map_below().filter(|_| self.rules.jigsaw) {
            text.map = map.placed_cells();
        }
        (grid, problems)
    }

    fn plan_for(&self, text: &BoardText, drawn: Option<Boxes>) -> Result<Plan, Vec<Problem>> {
        let side = text.side();
        // Boxes from the settings are meant for the boards that they fit.
        let boxes =
            self.rules.boxes.filter(|it| self.declared.is_some() || it.rows * it.columns == side);
        if let Some(problem) = self.problem_for(text, boxes) {
            return Err(vec![problem]);
        }
        let regions = self.map.as_ref().map(Map::regions).transpose()?;
        // With a row too many or too few, only the boxes that its bands show are certain.
        if text.form == Form::Rows && text.rows.len() != side {
            let agrees = !self.rules.jigsaw && boxes.is_none_or(|boxes| drawn == Some(boxes));
            return Ok(Plan { boxes: drawn.filter(|_| agrees), ..Plan::usual(side) });
        }
        let boxes = if self.needs_boxes() { boxes.or(drawn) } else { Boxes::usual(side) };
        Ok(Plan { side, boxes, regions, variants: self.rules.variants })
    }

    fn problem_for(&self, text: &BoardText, boxes: Option<Boxes>) -> Option<Problem> {
        if let Some((word, unknown)) = &self.misspelt {
            return Some(RuleFault::Misspelt(unknown.meant).at(*word));
        }
        let (side, first_row) = (text.side(), text.first_row().cells_span());
        let span = self.declared.map_or(first_row, |declared| declared.span);
        match &self.map {
            Some(map) if !self.rules.jigsaw => {
                return Some(RuleFault::UndeclaredMap.at(map.span_of_first_row()));
            }
            None if self.rules.jigsaw => return Some(RuleFault::MissingMap.at(span)),
            _ => {}
        }
        if let Some(boxes) = boxes.filter(|&boxes| !Boxes::all(side).any(|known| known == boxes)) {
            return Some(RuleFault::BoxesDoNotFit(boxes).at(span));
        }
        (self.needs_boxes() && Boxes::usual(side).is_none()).then(|| RuleFault::NoBoxes.at(span))
    }

    fn needs_boxes(&self) -> bool {
        !self.rules.jigsaw || self.rules.variants.iter().any(Variant::needs_boxes)
    }
}
