//! Quick fixes. None of them makes a new duplicate.

use std::ops::Range;

use itertools::Itertools;

use super::offer::{Action, ActionKind};
use super::reshape;
use crate::analysis::diagnostics::{Require, Warning};
use crate::analysis::edit::Edit;
use crate::analysis::finding::Finding;
use crate::analysis::trial::Trial;
use crate::analysis::words::{any_of, count_of, quoted};
use crate::board::{Board, Cell, CellSet, Digit, DigitSet};
use crate::document::Document;
use crate::solve::{Repairs, Solutions, clues_to_pin, repairs, solve};
use crate::syntax::{Fault, Grid, Point, Problem, Row, Span, look_alike};

/// How many findings of one board get fixes when many are selected.
const MAX_SELECTED_FINDINGS: usize = 9;
const UNIQUE: &str = " (leaves one solution)";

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
    if let Some(warning) = Warning::of(grid, require) {
        let cells = warning.cells().iter().filter_map(|cell| Some((cell, grid.span9(cell)?)));
        if let Some(&(cell, _)) = selected(cells.collect(), |&(_, span)| span, selection).first() {
            add(warning.finding_at(grid, cell), warning_fixes(grid, warning, cell));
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
        Fault::Duplicate(place) => duplicate_fixes(grid, crate::syntax::nine::nine(place)),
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

fn repairs_of(grid: &Grid) -> Repairs {
    if grid.is_well_formed() { repairs(&grid.board9()) } else { Repairs::default() }
}

fn duplicate_fixes(grid: &Grid, cell: Cell) -> Vec<Action> {
    let Repairs { changes, culprit } = repairs_of(grid);
    let mut fixes =
        changes.iter().map(|&(cell, digit)| change(grid, cell, digit, UNIQUE)).collect_vec();
    if let Some(first) = fixes.first_mut() {
        first.is_preferred = culprit.is_some();
    }
    let others = choices(grid.puzzle.candidates(cell.into()));
    let others = others.filter(|&digit| !changes.contains(&(cell, digit)));
    fixes.extend(others.map(|digit| change(grid, cell, digit, "")));
    fixes
}

/// What the solver makes of a board's duplicates, if it can single out one cell.
pub(crate) fn typo_verdict(grid: &Grid) -> Option<String> {
    let Repairs { changes, culprit } = repairs_of(grid);
    let digits = any_of(changes.iter().filter_map(|(_, digit)| *digit));
    Some(format!(
        "If this is the only mistake, {} is the typo: changing it to {digits} leaves one solution",
        culprit?
    ))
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

fn warning_fixes(grid: &Grid, warning: Warning, at: Cell) -> Vec<Action> {
    match warning {
        Warning::NoSolution { clues, .. } => clearing_fixes(grid, clues, at),
        Warning::SeveralSolutions(solution, _) => {
            pinning_fix(grid, &solution).into_iter().collect()
        }
    }
}

fn clearing_fixes(grid: &Grid, clues: CellSet, at: Cell) -> Vec<Action> {
    let mending = clues.iter().filter_map(|cell| match solve(&grid.board9().with(cell, None)) {
        Solutions::One(_) => Some((cell, true)),
        Solutions::Several(..) => Some((cell, false)),
        Solutions::None | Solutions::Unknown => None,
    });
    let ranked = mending.sorted_by_key(|&(cell, is_unique)| (!is_unique, cell != at));
    let note = |is_unique: bool| if is_unique { UNIQUE } else { " (leaves several solutions)" };
    ranked.map(|(cell, is_unique)| change(grid, cell, None, note(is_unique))).collect()
}

fn pinning_fix(grid: &Grid, solution: &Board) -> Option<Action> {
    let clues = clues_to_pin(&grid.board9(), solution)?;
    let edits = Edit::of_cells(grid, clues.iter().map(|cell| (cell, solution.get(cell))));
    Some(quick_fix(format!("Add {}{UNIQUE}", count_of(clues.len(), "clue")), edits))
}
