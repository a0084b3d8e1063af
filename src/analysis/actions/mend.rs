//! The fixes that the model of slips and the solver find for a whole board.

use super::action::Draft;
use super::{agreement, game};
use crate::analysis::diagnostics::Shortfall;
use crate::analysis::explain::{UNIQUE, Wording};
use crate::analysis::solved;
use crate::board::{Place, PlaceSet, Puzzle};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::repair::pinned;
use crate::solve::slips::{Ranking, unpaired};
use crate::solve::{Budget, Solutions, count_within};
use crate::syntax::{Grid, trusted_solution};

/// How many of the model's repairs are offered.
const MAX_REPAIRS: usize = 5;

pub(super) fn repairs(grid: &Grid, ranking: &Ranking) -> Vec<Draft> {
    let repeated = grid.puzzle.repeated();
    let drafts = ranking.repairs.iter().take(MAX_REPAIRS).enumerate().map(|(rank, repair)| {
        let title = Wording::of(grid).title(repair, rank == 0 && ranking.is_exact());
        let mut draft = Draft::fix_to(grid, title, &repair.puzzle);
        let is_underlined = |place: Place| repeated.contains(place);
        let changed = grid.puzzle.differences(&repair.puzzle);
        draft.action.is_spoiler = grid.clues.is_some() && !changed.iter().all(is_underlined);
        draft.preferred_if(rank == 0 && ranking.is_sure)
    });
    drafts.collect()
}

/// For a board without a solution, wherever the cursor is. Duplicates have their own fixes, unless the
/// clues or the history know better.
pub(super) fn wrong_entries(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Draft> {
    if grid.clues.is_some() {
        let cleared = || repairs(grid, &solved::slips(None, grid, is_cancelled));
        return game::restore(document, grid, is_cancelled)
            .map_or_else(cleared, |restoration| vec![restoration]);
    }
    if trusted_solution(grid).is_some() {
        return agreement::agreement(document, grid, is_cancelled);
    }
    if solved::solutions(&grid.puzzle, is_cancelled) != Solutions::None {
        return Vec::new();
    }
    if !grid.puzzle.is_valid() && document.earlier(grid).next().is_none() {
        return Vec::new();
    }
    let ranking = solved::slips(Some(document), grid, is_cancelled);
    if !grid.puzzle.is_valid() && !ranking.is_exact() {
        return Vec::new();
    }
    let entries = ranking.wrong_entries().into_iter().take(MAX_REPAIRS);
    let cleared: Vec<Draft> =
        entries.map(|(place, is_sure)| clear(grid, place, UNIQUE).preferred_if(is_sure)).collect();
    let is_alone = cleared.is_empty();
    let others = repairs(grid, &ranking).into_iter().map(|draft| {
        let is_preferred = draft.action.is_preferred && is_alone;
        draft.preferred_if(is_preferred)
    });
    cleared.into_iter().chain(others).collect()
}

/// The fixes for a warning on the cell `at`.
pub(super) fn warning_fixes(
    grid: &Grid,
    shortfall: &Shortfall,
    ranking: &Ranking,
    at: Place,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Draft> {
    let mut drafts = repairs(grid, ranking);
    match shortfall {
        Shortfall::NoSolution { clues, .. } => {
            drafts.extend(clearings(grid, *clues, at, is_cancelled));
        }
        Shortfall::SeveralSolutions(solution, _) if grid.clues.is_none() => {
            let is_symmetric = |puzzle: &Puzzle| unpaired(puzzle) == 0;
            // It comes before the first repair that would break the board's symmetry.
            let rank =
                ranking.repairs.iter().take(drafts.len()).take_while(|repair| {
                    is_symmetric(&repair.puzzle) || !is_symmetric(&grid.puzzle)
                });
            if let Some(pinned) = pinned(&grid.puzzle, solution, is_cancelled) {
                let draft = Draft::fix_to(grid, Wording::of(grid).addition(&pinned), &pinned);
                drafts.insert(rank.count(), draft);
            }
        }
        Shortfall::SeveralSolutions(..) | Shortfall::Undecided => {}
    }
    drafts
}

/// Clears each of the contradicting clues without which there is a solution.
fn clearings(grid: &Grid, clues: PlaceSet, at: Place, is_cancelled: IsCancelled<'_>) -> Vec<Draft> {
    let mut budget = Budget::FULL.share(4);
    let mut found = Vec::new();
    for place in clues.iter().filter(|&it| !grid.is_locked(it)).take_while(|_| !is_cancelled()) {
        match count_within(&grid.puzzle.with(place, None), &mut budget, is_cancelled) {
            Solutions::One(_) => found.push((place, true)),
            Solutions::Several(..) => found.push((place, false)),
            Solutions::None | Solutions::Unknown => {}
        }
    }
    found.sort_by_key(|&(place, is_unique)| (!is_unique, place != at));
    let note = |is_unique: bool| if is_unique { UNIQUE } else { " (leaves several solutions)" };
    let first = found.into_iter().take(grid.side());
    first.map(|(place, is_unique)| clear(grid, place, note(is_unique))).collect()
}

fn clear(grid: &Grid, place: Place, note: &str) -> Draft {
    Draft::fix(grid, Wording::of(grid).change(place, None) + note, &[(place, None)])
}
