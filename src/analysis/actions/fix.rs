//! Quick fixes. None of them makes a new duplicate.

use std::ops::Range;

use itertools::Itertools;

use super::offer::{Action, ActionKind};
use super::reshape;
use super::verdict::{UNIQUE, Words};
use crate::analysis::diagnostics::{Require, Verdict};
use crate::analysis::edit::Edit;
use crate::analysis::finding::Finding;
use crate::analysis::trial::Trial;
use crate::analysis::words::{count_of, quoted};
use crate::board::{Cell, Digit, DigitSet};
use crate::document::Document;
use crate::solve::{Solutions, count, repair::pinned, slips::diagnose};
use crate::syntax::{Fault, Grid, Point, Problem, Row, Span, look_alike};

/// How many findings of one board get fixes when many are selected.
const MAX_SELECTED_FINDINGS: usize = 9;

pub(crate) fn quick_fixes(
    document: &Document,
    grid: &Grid,
    selection: &Range<Point>,
    require: Require,
) -> Vec<Action> {
    if grid.silenced {
        return Vec::new();
    }
    let mut all = Vec::new();
    let mut add = |finding: Option<Finding>, fixes: Vec<Action>| {
        all.extend(fixes.into_iter().map(|fix| Action { fixes: finding.clone(), ..fix }));
    };
    for problem in selected(grid.problems(), |problem| problem.span, selection) {
        add(Some(Finding::of_problem(grid, problem)), fixes_for(document, grid, problem));
    }
    if let Some(warning) = Verdict::of(grid, require, &|| false) {
        let cells = warning.cells().iter().filter_map(|cell| Some((cell, grid.span_of(cell)?)));
        if let Some(&(cell, _)) = selected(cells.collect(), |&(_, span)| span, selection).first() {
            add(warning.finding_at(grid, cell), warning_fixes(document, grid, &warning));
        }
    }
    // In a badly damaged board, even a cleared cell can change which lines count as its rows.
    let is_safe = |fix: &Action| {
        grid.is_well_formed() || Trial::new(document, &fix.edits).adds_no_duplicate()
    };
    all.into_iter().unique_by(|fix| fix.title.clone()).filter(is_safe).collect()
}

/// What the selection overlaps. A bare cursor also takes what ends at it, as after typing, unless it
/// is on something as small.
fn selected<T>(mut items: Vec<T>, span: impl Fn(&T) -> Span, selection: &Range<Point>) -> Vec<T> {
    let overlaps = |span: Span| {
        span.is_under(selection.start)
            || span.start_point() < selection.end && selection.start < span.end_point()
    };
    let starts_here = items.iter().any(|item| span(item).start_point() == selection.start);
    let ends_here =
        |span: Span| selection.is_empty() && !starts_here && span.end_point() == selection.start;
    items.retain(|item| overlaps(span(item)) || ends_here(span(item)));
    items.truncate(MAX_SELECTED_FINDINGS);
    items
}

fn fixes_for(document: &Document, grid: &Grid, problem: Problem) -> Vec<Action> {
    match problem.fault {
        Fault::Duplicate(place) => {
            duplicate_fixes(document, grid, crate::syntax::nine::nine(place))
        }
        Fault::DuplicateInRow { row, token, .. } => {
            let row = &grid.rows[row];
            let place = format!("r{}c{}", row.index + 1, token + 1);
            let edit = Edit::of_token(row, &row.tokens[token], (&*grid.dialect.empty));
            vec![quick_fix(format!("Clear {place}"), vec![edit])]
        }
        Fault::InvalidCell { row, token } if grid.is_placed(&grid.rows[row]) => {
            invalid_cell_fixes(grid, &grid.rows[row], token)
        }
        Fault::InvalidCell { row, token } => {
            let row = &grid.rows[row];
            let title = format!("Remove {}", quoted(row.text_of(&row.tokens[token])));
            first_safe(document, row, [reshape::without_cell(row, token)], title)
        }
        Fault::RowLength { row } if grid.rows[row].tokens.len() < 9 => {
            let row = &grid.rows[row];
            let title = format!(
                "Pad row {} with {}",
                row.index + 1,
                count_of(9 - row.tokens.len(), "empty cell")
            );
            first_safe(document, row, reshape::paddings(grid, row), title)
        }
        _ => Vec::new(),
    }
}

fn quick_fix(title: String, edits: Vec<Edit>) -> Action {
    Action::new(ActionKind::QuickFix, title, edits)
}

fn change(grid: &Grid, cell: Cell, digit: Option<Digit>, note: &str) -> Action {
    let title = match digit {
        Some(digit) => format!("Change {cell} to {digit}{note}"),
        None => format!("Clear {cell}{note}"),
    };
    quick_fix(title, Edit::of_cells(grid, [(cell, digit)]))
}

/// Each of `digits`, and then the empty cell.
fn choices(digits: DigitSet) -> impl Iterator<Item = Option<Digit>> {
    digits.iter().map(Some).chain([None])
}

fn repairs(document: &Document, grid: &Grid) -> Vec<Action> {
    if !grid.is_well_formed() {
        return Vec::new();
    }
    let ranking = diagnose(&grid.puzzle, document.earlier(grid), &|| false);
    let fixes = ranking.repairs.iter().take(5).enumerate().map(|(rank, repair)| {
        let changed = grid.puzzle.differences(&repair.puzzle).iter();
        let edits = Edit::of_cells(grid, changed.map(|place| (place, repair.puzzle.get(place))));
        let is_preferred = rank == 0 && ranking.is_sure;
        Action { is_preferred, ..quick_fix(Words(grid).title(repair), edits) }
    });
    fixes.collect()
}

fn duplicate_fixes(document: &Document, grid: &Grid, cell: Cell) -> Vec<Action> {
    let others = choices(grid.puzzle.candidates(cell.into()));
    let others = others.map(|digit| change(grid, cell, digit, ""));
    let all = repairs(document, grid).into_iter().chain(others);
    all.unique_by(|fix| fix.title.replace(UNIQUE, "")).collect()
}

pub(crate) fn typo_verdict(grid: &Grid) -> Option<String> {
    super::verdict(grid, [], &|| false)
}

fn invalid_cell_fixes(grid: &Grid, row: &Row, token: usize) -> Vec<Action> {
    let cell = crate::syntax::nine::nine(row.place(token, 9));
    let text = row.text_of(&row.tokens[token]);
    let fits = grid.puzzle.candidates(cell.into());
    let meant = text.chars().exactly_one().ok().and_then(look_alike);
    let meant = meant.filter(|meant| meant.is_none_or(|digit| fits.contains(digit)));

    let mut fixes = Vec::new();
    if let Some(digit) = meant {
        let name = digit.map_or("an empty cell".to_owned(), |digit| digit.to_string());
        let fix = quick_fix(
            format!("Replace {} with {name}", quoted(text)),
            Edit::of_cells(grid, [(cell, digit)]),
        );
        fixes.push(Action { is_preferred: true, ..fix });
    }
    let others = choices(fits).filter(|&digit| Some(digit) != meant);
    fixes.extend(others.map(|digit| change(grid, cell, digit, "")));
    fixes
}

/// The first of the new texts for a row that gives it the right length and no new duplicate. A row
/// counts against the columns only once it has the right length, so this has to be tried out.
fn first_safe(
    document: &Document,
    row: &Row,
    texts: impl IntoIterator<Item = String>,
    title: String,
) -> Vec<Action> {
    let is_safe = |edits: &Vec<Edit>| {
        let trial = Trial::new(document, edits);
        let is_mended =
            |grid: Grid| grid.rows.iter().any(|new| new.line == row.line && grid.is_placed(new));
        trial.new_grids().any(is_mended) && trial.adds_no_duplicate()
    };
    let edits = texts.into_iter().map(|text| vec![Edit::of_line(row, &text)]).find(is_safe);
    edits.map(|edits| quick_fix(title, edits)).into_iter().collect()
}

fn warning_fixes(document: &Document, grid: &Grid, verdict: &Verdict) -> Vec<Action> {
    let mut fixes = repairs(document, grid);
    if let Verdict::NoSolution { clues, .. } = verdict {
        for place in clues.iter() {
            if let Solutions::Several(..) = count(&grid.puzzle.with(place, None), &|| false) {
                let title = format!("Clear {place} (leaves several solutions)");
                fixes.push(quick_fix(title, Edit::of_cells(grid, [(place, None)])));
            }
        }
    }
    if let Verdict::SeveralSolutions(solution, _) = verdict
        && let Some(pinned) = pinned(&grid.puzzle, solution, &|| false)
    {
        let added = grid.puzzle.differences(&pinned).iter().map(|place| (place, pinned.get(place)));
        fixes.push(quick_fix(Words(grid).addition(&pinned), Edit::of_cells(grid, added)));
    }
    fixes
}
