//! The fixes that write a puzzle's solution: one that is missing, or one that has lost or gained lines.

use std::ops::Range;

use super::action::Draft;
use crate::analysis::edit::Edit;
use crate::analysis::solved;
use crate::analysis::trial::Trial;
use crate::analysis::words::quoted;
use crate::board::Puzzle;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::Solutions;
use crate::syntax::{Grid, InRecord, Layout, Point, Value};

pub(super) const REPLACE: &str = "Replace with the puzzle's solution";
const ADD: &str = "Add the puzzle's solution";
/// How many lines away a pair can be the model for a puzzle that lacks its solution.
const MODEL_REACH: usize = 256;

/// What the solution of this board's record should be. Where the puzzle has several, the written
/// solution's digits that clash with nothing decide.
pub(super) fn answer(grid: &Grid, is_cancelled: IsCancelled<'_>) -> Option<Puzzle> {
    let (puzzle, written) = grid.record();
    let only = |clues: &Puzzle| match solved::solutions(clues, is_cancelled) {
        Solutions::One(solution) => Some(solution),
        _ => None,
    };
    let mut clues = puzzle.is_well_formed().then(|| puzzle.given().clone())?;
    only(&clues).or_else(|| {
        let (cells, clashes) = written.map(|it| (&it.puzzle, it.puzzle.repeated()))?;
        for place in cells.places().filter(|&place| !clashes.contains(place)) {
            clues.set(place, clues.get(place).or(cells.get(place)));
        }
        only(&clues)
    })
}

/// For a solution that has lost or gained lines: it is written anew, as its puzzle is.
pub(super) fn rewritten(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<Draft> {
    let puzzle = grid.pair.solves.as_deref()?;
    let values = values_of(&answer(puzzle, is_cancelled)?);
    let edit = Edit { range: cells_of(grid), text: solved_cells(document, puzzle, &values)? };
    Some(Draft::of_record(grid, REPLACE, vec![edit], values).preferred_if(true))
}

/// For a puzzle without a solution. Of several drafts, the guard passes the first that reads as it should.
pub(super) fn added(document: &Document, grid: &Grid, is_cancelled: IsCancelled<'_>) -> Vec<Draft> {
    let Some(answer) = answer(grid, is_cancelled) else { return Vec::new() };
    let values = values_of(&answer);
    let additions = match (&grid.pair.solution, &grid.in_record) {
        (Some(blank), _) => vec![(ADD.to_owned(), Edit::of_values(document, blank, &values))],
        (None, Some(record)) => in_record(document, grid, record, &answer),
        (None, None) => Vec::from_iter(
            like_nearest_pair(document, grid, &values).map(|it| (ADD.to_owned(), vec![it])),
        ),
    };
    let draft = |(title, edits): (String, _)| Draft::of_record(grid, &title, edits, values.clone());
    additions.into_iter().map(|it| draft(it).preferred_if(true)).collect()
}

/// Titles and edits that write the solution as the puzzle is written, or else as one line.
fn in_record(
    document: &Document,
    grid: &Grid,
    record: &InRecord,
    answer: &Puzzle,
) -> Vec<(String, Vec<Edit>)> {
    let (text, own) = (document.text(), &record.value);
    let filled =
        Edit::applied_to(text, own.clone(), Edit::of_values(document, grid, &values_of(answer)));
    // The words of a prompt are no part of its answer.
    let has_words =
        |value: &String| value.split(|c: char| !c.is_lowercase()).any(|word| word.len() > 2);
    let line = Layout::Line.write(answer, grid.text.dialect.alphabet, Layout::EMPTY).concat();
    let spellings = filled.filter(|it| !has_words(it)).into_iter().chain([format!("\"{line}\"")]);
    let addition = |value: String| {
        let addition = document
            .with_record(own.start, |records, index| records.addition(index, own, &value))?;
        let title = addition
            .replaced
            .map(|it| format!("Replace {} with the puzzle's solution", quoted(&it)));
        let edit = |(range, new): (Range<Point>, String)| {
            let text = new.replace("\r\n", "\n").replace('\n', text.line_end(range.start.line));
            Edit { range, text }
        };
        Some((title.unwrap_or(ADD.to_owned()), addition.changes.into_iter().map(edit).collect()))
    };
    spellings.filter_map(addition).collect()
}

/// In a text, it goes where a pair nearby has its own.
fn like_nearest_pair(document: &Document, grid: &Grid, values: &[Value]) -> Option<Edit> {
    let model = nearest_solution(document, grid)?;
    let between = cells_of(model.pair.solves.as_ref()?).end..cells_of(&model).start;
    let link = String::from(document.text().slice(Some(between).filter(|it| it.start <= it.end)?)?);
    let [rest, model_rest] = [grid, &model].map(|it| count_words(it.text.last_row().ends()[1]));
    // Other fields in the link are the model's, and more of them here may be a failed solution.
    if count_words(&link) > 1 || link.contains(char::is_numeric) || rest != model_rest {
        return None;
    }
    let end = cells_of(grid).end;
    Some(Edit { range: end..end, text: link + &solved_cells(document, grid, values)? })
}

/// That of the nearest pair which is written like `grid`.
fn nearest_solution(document: &Document, grid: &Grid) -> Option<Grid> {
    let line = grid.text.first_row().line;
    let blocks = document.blocks_in(line.saturating_sub(MODEL_REACH)..line + MODEL_REACH);
    let is_model = |it: &&Grid| it.pair.solves.is_some() && it.text.form == grid.text.form;
    let models = blocks.filter_map(|located| located.block.grids().iter().find(is_model).cloned());
    models.min_by_key(|model| model.text.first_row().line.abs_diff(line))
}

fn count_words(text: &str) -> usize {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty()).count()
}

/// The puzzle's text from its first cell to its last, as it would be with these `values`.
fn solved_cells(document: &Document, puzzle: &Grid, values: &[Value]) -> Option<String> {
    let edits = Edit::of_values(document, puzzle, values);
    if puzzle.in_record.is_some() {
        return Edit::applied_to(document.text(), cells_of(puzzle), edits);
    }
    let trial = Trial::new(document, &edits);
    trial.after.text().slice(cells_of(&trial.board_with(values)?)).map(String::from)
}

pub(super) fn values_of(puzzle: &Puzzle) -> Vec<Value> {
    puzzle.cells().iter().map(|&digit| Value::of(digit)).collect()
}

fn cells_of(grid: &Grid) -> Range<Point> {
    grid.text.first_row().cells_span().start_point()..grid.text.last_row().cells_span().end_point()
}
