//! Fixes that change a board's declaration, or give it the map that it declares.

use super::action::{ActionKind, Draft, Scope};
use crate::analysis::edit::Edit;
use crate::board::{Boxes, Plan, Rules};
use crate::cancel::IsCancelled;
use crate::document::{Document, Text};
use crate::solve::{Budget, Solutions, count_within};
use crate::syntax::{
    Declaration, Directive, Grid, Layout, Lines, RuleFault, Span, Style, own_lines,
};

pub(super) fn rule_fix(
    document: &Document,
    grid: &Grid,
    span: Span,
    fault: RuleFault,
) -> Option<Draft> {
    let draft = match fault {
        RuleFault::Misspelt(Some(word))
            if word == Directive::IGNORE || word.parse::<Declaration>().is_ok() =>
        {
            of_edit(grid, format!("Change to '{word}'"), Edit::new(span, word))
        }
        RuleFault::UndeclaredMap => {
            let rules = Declaration { jigsaw: true, ..document.declaration_of(grid) };
            of_edit(grid, "Declare jigsaw".to_owned(), declaring(document, grid, rules)?)
        }
        RuleFault::MissingMap if document.takes_comments(grid) => of_edit(
            grid,
            "Insert a region map to edit".to_owned(),
            first_map(document.text(), grid)?,
        ),
        _ => return None,
    };
    Some(draft.preferred_if(true))
}

/// A map to edit. It starts as the usual boxes, or as the rows where digits would repeat in those.
fn first_map(text: &Text, grid: &Grid) -> Option<Edit> {
    let usual = Plan::usual(grid.side());
    let boxes_fit =
        grid.puzzle.under(Rules::new(usual.clone())).repeated() == grid.puzzle.repeated();
    let plan = Plan { boxes: usual.boxes.filter(|_| boxes_fit), ..usual }.as_jigsaw();
    let layout = if grid.text.first_row().is_spaced() { Layout::Spaced } else { Layout::Rows };
    let indent = Style::of(text, grid).indent(grid);
    let last = own_lines(text, grid).end - 1;
    let (end, line_end) = (text.line(last)?.len(), text.line_end(last));
    let mut lines = [vec![String::new()], layout.write_map(&plan)?].concat();
    // The map must not run into the next board.
    let next = text.line(last + 1).filter(|next| next.contains(char::is_alphanumeric));
    lines.extend(next.map(|_| String::new()));
    let below =
        lines.iter().map(|line| format!("{line_end}{}", (indent.clone() + line).trim_end()));
    Some(Edit::new(Span::new(last, end..end), below.collect::<String>()))
}

/// For a board with duplicates: each other shape of boxes under which it has a solution, and whether
/// that is its only one.
fn fitting_boxes(grid: &Grid, is_cancelled: IsCancelled<'_>) -> Vec<(Boxes, bool)> {
    let plan: &Plan = grid.puzzle.rules();
    if plan.regions.is_some()
        || !grid.is_well_formed()
        || grid.clues.is_some() && grid.given().is_valid()
    {
        return Vec::new();
    }
    let shapes = Boxes::all(grid.side()).filter(|&boxes| Some(boxes) != plan.boxes);
    let fitting = shapes.filter_map(|boxes| {
        let puzzle = grid.puzzle.under(Rules::new(Plan { boxes: Some(boxes), ..plan.clone() }));
        if !puzzle.is_valid() {
            return None;
        }
        let solutions = count_within(&puzzle, &mut Budget::FULL.share(8), is_cancelled);
        (solutions != Solutions::None).then_some((boxes, matches!(solutions, Solutions::One(_))))
    });
    fitting.collect()
}

pub(super) fn other_boxes(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Draft> {
    let drafts = fitting_boxes(grid, is_cancelled).into_iter().filter_map(|(boxes, is_unique)| {
        let rules = Declaration { boxes: Some(boxes), ..document.declaration_of(grid) };
        let edit = declaring(document, grid, rules)?;
        Some(of_edit(grid, format!("Declare boxes {boxes}"), edit).preferred_if(is_unique))
    });
    drafts.collect()
}

/// What [`other_boxes`] offers, as a sentence for those who have no fixes to choose from.
pub(crate) fn advice_on_boxes(grid: &Grid) -> Option<String> {
    let (boxes, _) = *fitting_boxes(grid, &|| false).first()?;
    let rules = Declaration { boxes: Some(boxes), ..Declaration::of(grid.puzzle.rules()) };
    Some(format!("No digit repeats if the board declares `{}`", rules.comment()))
}

fn of_edit(grid: &Grid, title: String, edit: Edit) -> Draft {
    Draft { scope: Scope::Terms, ..Draft::new(grid, ActionKind::QuickFix, title, vec![edit]) }
}

/// Rewrites the board's comment, or gives it one where that breaks nothing.
fn declaring(document: &Document, grid: &Grid, rules: Declaration) -> Option<Edit> {
    if let Some(declared) = grid.rule_text.declared {
        return Some(Edit::new(declared.span, rules.to_string()));
    }
    let first = own_lines(document.text(), grid).start;
    document.takes_comments(grid).then(|| Edit::of_comment(document, first, &rules.comment()))
}
