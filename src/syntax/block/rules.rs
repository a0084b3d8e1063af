//! Gives a board the rules that its comment or the settings declare.

use super::map;
use super::window::Window;
use crate::board::{Boxes, Plan, Rules, Variant};
use crate::syntax::directive::rules::RuleComment;
use crate::syntax::grid::Declared;
use crate::syntax::{Declaration, Form, Grid, Kind, Options, RuleFault};

/// Applies the `comments` to the grids of a block that ends before line `end`. Gives
/// the block's end with its region map.
pub(in crate::syntax) fn apply(
    window: &Window<'_>,
    grids: &mut [Grid],
    comments: &[RuleComment],
    options: Options,
    end: usize,
) -> usize {
    let (mut declared, mut misspelt) = (None::<Declared>, None);
    for RuleComment { span, rules, .. } in comments {
        let earlier = declared.map_or_else(Declaration::default, |earlier| earlier.rules);
        let rules = rules.clone().unwrap_or_else(|unknown| {
            misspelt.get_or_insert(unknown);
            Declaration::default()
        });
        declared = Some(Declared { span: *span, rules: earlier.and(rules) });
    }
    let rules = declared.map_or(options.rules, |declared| declared.rules);
    // In prose and code, a table below a sound board is no sign of a jigsaw.
    let may_have_map =
        rules.jigsaw || options.kind == Kind::Puzzle || !grids[0].repeated.is_empty();
    let map = may_have_map.then(|| map::find(window, end, grids[0].side(), rules.jigsaw)).flatten();
    let cells = map.as_ref().filter(|_| rules.jigsaw).map(map::Map::placed_cells);

    for (index, grid) in grids.iter_mut().enumerate() {
        let (side, first_row) = (grid.side(), grid.text.first_row().cells_span());
        let span = declared.map_or(first_row, |declared| declared.span);
        let mut plan = Plan::clone(grid.puzzle.rules());
        let has_places = grid.text.form != Form::Rows || grid.text.rows.len() == side;
        // Boxes from the settings are meant for the boards that they fit.
        let boxes =
            rules.boxes.filter(|boxes| declared.is_some() || boxes.rows * boxes.columns == side);
        let needs_boxes = !rules.jigsaw || rules.variants.iter().any(Variant::needs_boxes);
        let mut faults = match (&misspelt, &map, boxes) {
            (Some((word, unknown)), ..) => {
                grid.rule_text.unknown_rule = Some(unknown.clone());
                vec![RuleFault::Misspelt(unknown.meant).at(*word)]
            }
            (_, Some(map), _) if !rules.jigsaw => {
                vec![RuleFault::UndeclaredMap.at(map.span_of_row(0))]
            }
            (_, None, _) if rules.jigsaw => vec![RuleFault::MissingMap.at(span)],
            (.., Some(boxes)) if !Boxes::all(side).any(|known| known == boxes) => {
                vec![RuleFault::BoxesDoNotFit(boxes).at(span)]
            }
            _ if needs_boxes && Boxes::usual(side).is_none() => vec![RuleFault::NoBoxes.at(span)],
            _ => Vec::new(),
        };
        if faults.is_empty()
            && let Some(map) = &map
        {
            plan.regions = map.regions().map_err(|problems| faults = problems).ok();
        }
        if faults.is_empty() && has_places {
            plan.variants = rules.variants;
            plan.boxes = if needs_boxes { boxes.or(plan.boxes) } else { Boxes::usual(side) };
        } else if !faults.is_empty()
            || rules.jigsaw
            || boxes.is_some_and(|boxes| plan.boxes != Some(boxes))
        {
            (plan.boxes, plan.regions) = (None, None);
        }
        if plan != **grid.puzzle.rules() {
            grid.puzzle = grid.puzzle.under(Rules::new(plan));
            grid.repeated = grid.puzzle.repeated();
        }
        grid.rule_text.map = cells.clone().unwrap_or_default();
        grid.rule_text.is_faulty = !faults.is_empty();
        (grid.rule_text.declared, grid.rule_text.map_lines) =
            (declared, map.as_ref().map(map::Map::lines));
        // The boards of a line share its comment and its map.
        grid.beside.extend(
            faults
                .into_iter()
                .filter(|_| index == 0 || grid.rule_text.declared.is_none() && map.is_none()),
        );
    }
    map.map_or(end, |map| map.lines().end() + 1)
}
