//! The fixes for a puzzle and a solution that disagree. Each mends the other.

use itertools::Itertools;

use super::action::{ActionKind, Draft, Scope};
use super::solution::{self, REPLACE, answer};
use crate::analysis::edit::Edit;
use crate::analysis::explain::Wording;
use crate::analysis::solved;
use crate::analysis::words::all_of;
use crate::board::{Place, Puzzle};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::slips::{Basis, Slip};
use crate::syntax::{Grid, trusted_solution};

/// How many of the slips that would explain a wrong clue are offered.
const MAX_SLIPS: usize = 3;
/// Two values are swapped only if less than this stands between them.
const MAX_SWAP_BYTES: usize = 64 << 10;

/// For a board that disagrees with its partner or repeats a digit. The half that is not at fault stays.
pub(super) fn agreement(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Draft> {
    let (puzzle, Some(solution)) = grid.record() else { return Vec::new() };
    if !solution.is_well_formed() || !puzzle.is_well_formed() || puzzle.side() != solution.side() {
        return Vec::new();
    }
    if grid.pair.solves.is_none() {
        return mended_clues(document, puzzle, solution, is_cancelled);
    }
    let replace = |it: &Puzzle| Draft::fix_to(grid, REPLACE.to_owned(), it).preferred_if(true);
    answer(grid, is_cancelled).iter().map(replace).collect()
}

/// The slips that would make the puzzle agree come first.
fn mended_clues(
    document: &Document,
    puzzle: &Grid,
    solution: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Draft> {
    let Some(witness) = trusted_solution(puzzle) else { return Vec::new() };
    let ranking = solved::slips(Some(document), puzzle, is_cancelled);
    let repairs =
        ranking.repairs.iter().take(if ranking.basis == Basis::Solution { MAX_SLIPS } else { 0 });
    let mut drafts = Vec::new();
    for (rank, repair) in repairs.clone().enumerate() {
        let title = match repair.slip {
            Slip::Change(..) => title_of_copying(puzzle, &repair.puzzle),
            _ => Wording::of(puzzle).title(repair, false),
        };
        drafts.push(
            Draft::fix_to(puzzle, title, &repair.puzzle).preferred_if(rank == 0 && ranking.is_sure),
        );
    }

    let wrong = puzzle
        .puzzle
        .filled()
        .iter()
        .filter(|&it| puzzle.puzzle.get(it) != witness.get(it))
        .collect_vec();
    if let Some(moved) =
        moved_within_row(&puzzle.puzzle, witness, &wrong).filter(|_| wrong.len() > 1)
    {
        let title =
            format!("Move the digits of row {} to where the solution has them", wrong[0].row() + 1);
        drafts.push(Draft::fix_to(puzzle, title, &moved));
    }
    let copied =
        wrong.iter().fold(puzzle.puzzle.clone(), |it, &place| it.with(place, witness.get(place)));
    let is_sure = drafts.is_empty() && solved::is_unique(&copied, is_cancelled);
    drafts.push(
        Draft::fix_to(puzzle, title_of_copying(puzzle, &copied), &copied).preferred_if(is_sure),
    );

    // A clue may have been changed on purpose, but none is moved so.
    let is_moved = repairs.take(1).any(|it| !matches!(it.slip, Slip::Change(..) | Slip::Clear(_)));
    if let Some(answer) = answer(puzzle, is_cancelled).filter(|_| !is_moved) {
        let values = solution::values_of(&answer);
        let edits = Edit::of_values(document, solution, &values);
        drafts.push(Draft::of_record(
            puzzle,
            "Keep the clues, and replace the solution",
            edits,
            values,
        ));
    }
    drafts
}

fn title_of_copying(grid: &Grid, mended: &Puzzle) -> String {
    let change =
        |place: Place| Some(format!("{place} to {}", Wording::of(grid).name(mended.get(place)?)));
    format!(
        "Change {}, as in the solution",
        all_of(grid.puzzle.differences(mended).iter().filter_map(change))
    )
}

/// The puzzle with its `wrong` clues where the solution has those digits, if they are all in one row.
fn moved_within_row(puzzle: &Puzzle, solution: &Puzzle, wrong: &[Place]) -> Option<Puzzle> {
    let row = wrong.iter().map(|place| place.row()).all_equal_value().ok()?;
    let mut moved = wrong.iter().fold(puzzle.clone(), |it, &place| it.with(place, None));
    for place in (0..puzzle.side()).map(|column| Place::at(row, column)) {
        if wrong.iter().any(|&old| puzzle.get(old) == solution.get(place)) {
            moved.set(place, solution.get(place));
        }
    }
    Some(moved)
}

/// For a record whose puzzle is full, while its solution has empty cells.
pub(super) fn swap(document: &Document, grid: &Grid) -> Option<Draft> {
    let solution = grid.pair.solution.as_deref().filter(|it| it.text.has_empty_cell())?;
    let mut values = [grid, solution].map(|it| it.in_record.as_ref().map(|own| own.value.clone()));
    values.sort_by_key(|value| value.as_ref().map(|it| it.start));
    let [Some(first), Some(second)] = values else { return None };
    let text = document.text();
    text.slice(first.start..second.end).filter(|all| all.len_bytes() <= MAX_SWAP_BYTES)?;
    let [first_text, second_text] =
        [&first, &second].map(|it| text.slice(it.clone()).map(String::from));
    let edits =
        vec![Edit { range: first, text: second_text? }, Edit { range: second, text: first_text? }];
    let draft = Draft::new(
        grid,
        ActionKind::QuickFix,
        "Swap the puzzle and the solution".to_owned(),
        edits,
    );
    Some(Draft { scope: Scope::Terms, ..draft }.preferred_if(true))
}
