//! The one test that every edit passes before it is offered: the cells are as its title says, every other
//! word survives, and no new problem appears.

use std::collections::HashMap;
use std::mem::discriminant;
use std::ops::Range;

use itertools::Itertools;

use super::action::{Action, ActionKind, Draft, Scope};
use crate::analysis::edit::Edit;
use crate::analysis::notation;
use crate::analysis::trial::Trial;
use crate::document::Document;
use crate::syntax::{Block, Grid, Lines, Value, problems_of};

/// The draft's action with its edits, if they pass. `grid` is the board that it is for.
pub(super) fn pass(document: &Document, grid: &Grid, mut draft: Draft) -> Option<Action> {
    if draft.action.edits.is_empty() {
        draft.values = notation::conformed(grid, draft.values);
        draft.action.edits = Edit::of_values(document, grid, &draft.values);
    }
    let only_points = draft.action.edits.is_empty() && draft.action.shows.is_some();
    (only_points || holds(document, grid, &draft)).then_some(draft.action)
}

fn holds(document: &Document, grid: &Grid, draft: &Draft) -> bool {
    let edits = &draft.action.edits;
    let (Some(first), Some(last)) = (edits.first(), edits.last()) else { return false };
    if !edits.is_sorted_by(|one, next| one.range.end <= next.range.start) {
        return false;
    }
    let trial = Trial::new(document, edits);
    if trial.after.has_syntax_error() {
        return false;
    }
    let (old, new) = (trial.old_blocks().collect_vec(), trial.new_blocks().collect_vec());
    if draft.scope == Scope::Terms {
        // These write only in a comment to us, or in cells.
        return trial.board_with(&draft.values).is_some()
            && count_other_problems(&new) <= count_other_problems(&old);
    }
    if draft.scope == Scope::Comment {
        return count_other_problems(&new) < count_other_problems(&old);
    }
    if draft.scope == Scope::Record {
        return keeps_other_records(grid, draft, &old, &new) && adds_no_problem(&old, &new);
    }
    // In a data file only cells are written, and a line may be too long to search for lost words.
    if document.is_data() {
        return keeps_promise(grid, draft, &old, &new) && adds_no_problem(&old, &new);
    }

    let old_lines = first.range.start.line..last.range.end.line + 1;
    let new_end = old_lines.end + trial.after.text().len_lines() - document.text().len_lines();
    let mut lost = words_beside_cells(document, old_lines.clone(), &old);
    for (word, count) in words_beside_cells(&trial.after, old_lines.start..new_end, &new) {
        lost.entry(word).and_modify(|left| *left = left.saturating_sub(count));
    }
    let regions = grid.rule_text.map.iter().map(|cell| cell.region).unique().join("");
    let is_layout =
        |word: &str| is_label(word, grid.side()) || word.chars().all(|c| regions.contains(c));
    // Marks part the labels of packed columns: `abc` becomes `a b c`.
    let has_marks = draft.values.iter().any(|value| matches!(value, Value::Marks(_)));
    let is_laid_out = draft.scope == Scope::Layout || has_marks != grid.text.has_marks();
    let may_go = |word: &str| is_laid_out && is_layout(word);
    keeps_promise(grid, draft, &old, &new)
        && lost.iter().all(|(word, &count)| count == 0 || may_go(word))
        && adds_no_problem(&old, &new)
}

fn grids(blocks: &[Block]) -> impl Iterator<Item = &Grid> {
    blocks.iter().flat_map(Block::grids)
}

/// The board has the promised cells, its rules and its clues, and all others are as they were.
fn keeps_promise(grid: &Grid, draft: &Draft, old: &[Block], new: &[Block]) -> bool {
    let is_own =
        |other: &Grid| other.text.first_row().cells_span() == grid.text.first_row().cells_span();
    let is_kept = |(before, after): (&Grid, &Grid)| {
        let values = if is_own(before) { &draft.values } else { &before.text.values().collect() };
        let keeps_rules = !before.is_well_formed()
            || after.is_well_formed() && before.puzzle.rules() == after.puzzle.rules();
        let keeps_pair = draft.action.kind != ActionKind::Rewrite
            || before.pair.solves.is_some() == after.pair.solves.is_some();
        let has_clues = before.notation.is_some() && before.is_well_formed();
        let keeps_clues = match draft.action.kind {
            ActionKind::Start if is_own(before) => after.clues.as_ref() == Some(&before.puzzle),
            _ => !has_clues || before.given() == after.given(),
        };
        after.text.values().eq(values.iter().copied())
            && keeps_clues
            && keeps_rules
            && keeps_pair
            && before.silenced == after.silenced
    };
    grids(old).any(is_own)
        && grids(old).count() == grids(new).count()
        && grids(old).zip(grids(new)).all(is_kept)
}

/// The record is as promised, and all other boards have their cells, their rules and their parts in pairs.
fn keeps_other_records(grid: &Grid, draft: &Draft, old: &[Block], new: &[Block]) -> bool {
    let (puzzle, solution) = grid.record();
    let place = |it: &Grid| it.text.first_row().cells_span();
    // A record that goes takes its further boards along, such as a prediction.
    let is_removed = |it: &Grid| {
        draft.action.edits.iter().any(|edit| edit.range.contains(&place(it).start_point()))
    };
    let goes_along = |it: &Grid| it.in_record.is_some() && !it.is_puzzle() && is_removed(it);
    let is_own = |it: &Grid| {
        [Some(puzzle), solution].into_iter().flatten().any(|own| place(own) == place(it))
            || goes_along(it)
    };
    let facts = |it: &Grid| {
        let is_puzzle = it.pair.solves.is_none();
        (
            it.text.values().collect_vec(),
            is_puzzle.then(|| (it.puzzle.rules().clone(), it.silenced)),
        )
    };
    // A puzzle that is stored by columns can be far from the edit.
    let is_puzzle_near = grids(old).any(|it| place(it) == place(puzzle));
    let own =
        is_puzzle_near.then(|| facts(puzzle)).into_iter().chain([(draft.values.clone(), None)]);
    let own = own.filter(|_| !draft.values.is_empty());
    let expected = grids(old).filter(|it| !is_own(it)).map(facts).chain(own);
    expected.counts() == grids(new).map(facts).counts()
}

fn words_beside_cells(
    document: &Document,
    lines: Range<usize>,
    blocks: &[Block],
) -> HashMap<String, usize> {
    let rows = grids(blocks).flat_map(|grid| &grid.text.rows).into_group_map_by(|row| row.line);
    let mut found = HashMap::new();
    for number in lines {
        let mut bytes = document.text().line(number).unwrap_or_default().into_owned().into_bytes();
        for token in rows.get(&number).into_iter().flatten().flat_map(|row| &row.tokens) {
            bytes.get_mut(token.written()).unwrap_or_default().fill(b' ');
        }
        let rest = String::from_utf8_lossy(&bytes);
        for word in rest.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            *found.entry(word.to_owned()).or_default() += 1;
        }
    }
    found
}

/// Whether a word could name a row or a column, or several of them: `A`, `12`, `r3`, `Row`, `abc`.
fn is_label(word: &str, side: usize) -> bool {
    let number = word.strip_prefix(['r', 'c', 'R', 'C']).unwrap_or(word);
    let counts_up = word.chars().tuple_windows().all(|(a, b)| u32::from(a) + 1 == u32::from(b));
    counts_up
        || word.eq_ignore_ascii_case("row")
        || number.parse().is_ok_and(|number: usize| number <= side)
}

fn adds_no_problem(old: &[Block], new: &[Block]) -> bool {
    let [before, after] = [old, new].map(|blocks| {
        let faults = grids(blocks).flat_map(problems_of).map(|problem| problem.fault);
        // A duplicate in a loose row is the same one once the row has its place.
        faults.counts_by(|fault| (!fault.is_duplicate()).then(|| discriminant(&fault)))
    });
    count_unread(new) <= count_unread(old)
        && after.iter().all(|(kind, count)| before.get(kind).is_some_and(|known| count <= known))
}

fn count_unread(blocks: &[Block]) -> usize {
    blocks.iter().filter_map(Block::unread).count()
}

/// Those that are not duplicates.
fn count_other_problems(blocks: &[Block]) -> usize {
    let problems = grids(blocks).flat_map(problems_of);
    problems.filter(|problem| !problem.fault.is_duplicate()).count() + count_unread(blocks)
}
