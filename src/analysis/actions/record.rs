//! The fixes for a record, in which the puzzle and the solution each mend the other.

use std::ops::Range;

use itertools::Itertools;

use super::action::{ActionKind, Draft, Scope};
use crate::analysis::edit::Edit;
use crate::analysis::explain::Wording;
use crate::analysis::solved;
use crate::analysis::trial::Trial;
use crate::analysis::words::{all_of, quoted};
use crate::board::Puzzle;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::Solutions;
use crate::syntax::{self, Form, Grid, Lines, Point, Room, Value};

const REPLACE: &str = "Replace with the puzzle's solution";
/// How many lines away a record can be the model for one that lacks its solution.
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

/// For a board that disagrees with its partner or repeats a digit. The half that is not at fault stays.
pub(super) fn agreement(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Draft> {
    let (puzzle, Some(solution)) = grid.record() else { return Vec::new() };
    let is_witness = !puzzle.disputed.is_empty();
    if grid.solves.is_none() && !is_witness || !solution.is_well_formed() {
        return Vec::new();
    }
    let answer = answer(grid, is_cancelled);
    if !is_witness {
        let replace = |it: &Puzzle| Draft::fix_to(grid, REPLACE.to_owned(), it).preferred_if(true);
        return answer.iter().map(replace).collect();
    }

    let clues =
        puzzle.disputed.iter().map(|place| (place, solution.puzzle.get(place))).collect_vec();
    let name = |digit: Option<_>| digit.map(|it| Wording::of(grid).name(it)).unwrap_or_default();
    let changes = all_of(clues.iter().map(|&(place, digit)| format!("{place} to {}", name(digit))));
    let mended =
        clues.iter().fold(grid.puzzle.clone(), |it, &(place, digit)| it.with(place, digit));
    let is_sure =
        answer.is_none() || matches!(solved::solutions(&mended, is_cancelled), Solutions::One(_));
    let mend = Draft::fix(grid, format!("Change {changes}, as in the solution"), &clues);
    let replace = answer.as_ref().map(values_of).map(|values| {
        let edits = Edit::of_values(document, solution, &values);
        of_record(grid, "Keep the clues, and replace the solution", edits, values)
    });
    [mend.preferred_if(is_sure)].into_iter().chain(replace).collect()
}

/// For a solution that has lost or gained lines: it is written anew, as its puzzle is.
pub(super) fn rewritten(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<Draft> {
    let (text, values) = solved_text(document, grid.solves.as_deref()?, is_cancelled)?;
    let edit = Edit { range: cells_of(grid), text };
    Some(of_record(grid, REPLACE, vec![edit], values).preferred_if(true))
}

/// For a puzzle without a solution. That goes where its record has room for it, or else where a record
/// nearby has its own.
pub(super) fn completed(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<Draft> {
    let (cells, values) = solved_text(document, grid, is_cancelled)?;
    let (text, own, model) = (document.text(), cells_of(grid), nearest_solution(document, grid));
    let slice = |range: Range<Point>| {
        text.slice(Some(range).filter(|it| it.start <= it.end)?).map(String::from)
    };
    // YAML needs quotes around a solution where it may need none around its puzzle.
    let quote = quote_of(model.as_ref().unwrap_or(grid));
    let mut title = "Add the puzzle's solution".to_owned();
    let edit = match (&grid.solution, Room::of(text, grid, model.as_ref())) {
        (Some(blank), _) => Edit { range: cells_of(blank), text: cells },
        (_, Some(Room::Taken)) => return None,
        (_, Some(Room::Field { span, stray, puzzle })) => {
            let [opening, closing] = [puzzle.start..own.start, own.end..puzzle.end].map(slice);
            let value = opening? + &cells + &closing?;
            let value =
                format!("{quote}{}{quote}", value.trim_matches(|c| quote_of(grid).contains(c)));
            let is_at_colon =
                text.line(span.line)?[..span.start].ends_with(':') && span.bytes().is_empty();
            let gap = if is_at_colon && !value.starts_with(char::is_whitespace) { " " } else { "" };
            title = stray
                .map_or(title, |it| format!("Replace {} with the puzzle's solution", quoted(&it)));
            Edit::new(span, gap.to_owned() + &value)
        }
        (_, None) => {
            let solution = model.as_ref()?;
            let end_of = |it: &Grid| Point {
                byte: cells_of(it).end.byte + quote_of(it).len(),
                ..cells_of(it).end
            };
            let link = slice(end_of(solution.solves.as_ref()?)..cells_of(solution).start)?;
            let [rest, model_rest] =
                [grid, solution].map(|it| count_words(it.last_row().ends()[1]));
            // Other fields in the link are the model's, and more of them here may be a failed solution.
            if count_words(&link) > 1 || link.contains(char::is_numeric) || rest != model_rest {
                return None;
            }
            Edit { range: end_of(grid)..end_of(grid), text: link + &cells + quote }
        }
    };
    Some(of_record(grid, &title, vec![edit], values).preferred_if(true))
}

/// That of the nearest pair which is written like `grid`.
fn nearest_solution(document: &Document, grid: &Grid) -> Option<Grid> {
    let line = grid.first_row().line;
    let blocks = document.blocks_in(line.saturating_sub(MODEL_REACH)..line + MODEL_REACH);
    let is_model = |it: &&Grid| it.solves.is_some() && it.form == grid.form;
    let models = blocks.filter_map(|located| located.block.grids().iter().find(is_model).cloned());
    models.min_by_key(|model| model.first_row().line.abs_diff(line))
}

/// The quote on either side of a board that is one string, or else nothing.
fn quote_of(grid: &Grid) -> &'static str {
    let (row, is_string) = (grid.first_row(), grid.form == Form::OneLine);
    let [lead, tail] = row.ends();
    let surrounds = |quote: &&str| {
        is_string
            && lead.ends_with(quote)
            && tail.starts_with(quote)
            && !row.text[row.cells_span().bytes()].contains(quote)
    };
    ["\"", "'"].into_iter().find(surrounds).unwrap_or_default()
}

fn count_words(text: &str) -> usize {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty()).count()
}

/// For a repeated puzzle. The guard passes the first that takes no other board along. In code, a
/// line that goes can break the others.
pub(super) fn removals(document: &Document, grid: &Grid) -> Vec<Draft> {
    if !document.is_free_standing(grid) {
        return Vec::new();
    }
    let mut boards = [grid, grid.solution.as_deref().unwrap_or(grid)];
    boards.sort_by_key(|board| cells_of(board).start);
    let below = syntax::own_lines(document.text(), boards[1]).end;
    let next = document.blocks_in(below..below + 1).flat_map(|it| it.block.grids().to_vec());
    let next = next.map(|it| syntax::own_lines(document.text(), &it).start).find(|&it| it >= below);
    let between = document.floor(grid)..next.unwrap_or(usize::MAX);
    let removal = |range: Range<Point>| {
        let edits = vec![Edit { range, text: String::new() }];
        of_record(grid, "Remove the repeated puzzle", edits, Vec::new()).preferred_if(true)
    };
    syntax::record_bounds(document.text(), boards, between).into_iter().map(removal).collect()
}

/// `solution` has the values of the record's solution afterwards, or none if the record goes.
fn of_record(grid: &Grid, title: &str, edits: Vec<Edit>, solution: Vec<Value>) -> Draft {
    let draft = Draft::new(grid, ActionKind::QuickFix, title.to_owned(), edits);
    Draft { values: solution, scope: Scope::Record, ..draft }
}

/// The puzzle's text from its first cell to its last, as it would be if it were solved, and those cells.
fn solved_text(
    document: &Document,
    puzzle: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<(String, Vec<Value>)> {
    let values = values_of(&answer(puzzle, is_cancelled)?);
    let trial = Trial::new(document, &Edit::of_values(document, puzzle, &values));
    let text = trial.after.text().slice(cells_of(&trial.board_with(&values)?))?;
    Some((text.into(), values))
}

fn values_of(puzzle: &Puzzle) -> Vec<Value> {
    puzzle.cells().iter().map(|&digit| Value::of(digit)).collect()
}

fn cells_of(grid: &Grid) -> Range<Point> {
    grid.first_row().cells_span().start_point()..grid.last_row().cells_span().end_point()
}
