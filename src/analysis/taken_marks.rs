//! The pencil marks that come back when a digit goes. Only the document's history knows them.
//!
//! A digit that fits a cell again is marked there if it was marked the last time that it fitted. Where
//! that is not known, it is marked if the cell's marks were complete without it. A cell that was filled,
//! or lost its last mark, gets back the marks that it had. One that the player wiped gets none.

use std::iter::once;

use itertools::Itertools;

use crate::board::{DigitSet, Place, Puzzle};
use crate::document::Document;
use crate::syntax::{Grid, Value};

/// The marks to add when the board is given these new values, each with its index among them.
pub(super) fn due(document: &Document, grid: &Grid, values: &[Value]) -> Vec<(usize, DigitSet)> {
    if !grid.is_well_formed() {
        return Vec::new();
    }
    let after = grid.puzzle_with(values);
    let changed = grid.puzzle.differences(&after);
    let gone = changed.iter().filter(|&place| grid.puzzle.get(place).is_some()).collect_vec();
    if gone.is_empty() {
        return Vec::new();
    }
    if grid.clues.is_none() && !grid.text.has_marks() {
        return last_few(document, grid, &gone, &after);
    }

    let mut searches = searches(grid, &gone, &after);
    let is_same_board = |earlier: &Grid| earlier.side() == grid.side();
    let mut states =
        once(grid.clone()).chain(document.earlier_grids(grid).take_while(is_same_board));
    let mut later = grid.puzzle.clone();
    while searches.iter().any(Search::is_open)
        && let Some(state) = states.next()
    {
        let same_digits_next = state.puzzle.cells() == later.cells();
        searches.iter_mut().for_each(|search| search.look_at(&state, same_digits_next));
        later = state.puzzle;
    }
    let found = searches.iter().map(|search| (search.place.index(grid.side()), search.result()));
    found.filter(|(_, digits)| !digits.is_empty()).collect()
}

/// Without known clues, the digit that leaves too few marks to be read takes them all. If that was the
/// last edit, they all come back.
fn last_few(
    document: &Document,
    grid: &Grid,
    gone: &[Place],
    after: &Puzzle,
) -> Vec<(usize, DigitSet)> {
    let Some(earlier) = document.earlier_grids(grid).next() else { return Vec::new() };
    if earlier.side() != grid.side()
        || earlier.puzzle.differences(&grid.puzzle).iter().ne(gone.iter().copied())
    {
        return Vec::new();
    }
    let marks = earlier.text.values().map(Value::marks).enumerate();
    marks.filter(|&(index, digits)| !digits.is_empty() && after.cells()[index].is_none()).collect()
}

/// One for each cell that the digits at `gone` could have taken marks from: their own, and their peers.
fn searches(grid: &Grid, gone: &[Place], after: &Puzzle) -> Vec<Search> {
    // An entry that clashes takes no marks, so it holds none back either.
    let clashing = after.repeated();
    let standing = after.filled().iter().filter(|&it| grid.is_clue(it) || !clashing.contains(it));
    let standing = after.only(standing.collect());

    let freed = |place: Place| -> DigitSet {
        if gone.contains(&place) {
            return DigitSet::up_to(grid.side());
        }
        let seen = gone.iter().filter(|it| after.rules().peers(place).contains(it));
        seen.filter_map(|&it| grid.puzzle.get(it)).collect()
    };
    let open = after.places().filter(|&place| after.get(place).is_none());
    let searches =
        open.map(|place| Search::new(grid, place, freed(place), standing.candidates(place)));
    searches.filter(Search::is_open).collect()
}

/// Follows one cell back through the history.
struct Search {
    place: Place,
    /// The cell's candidates once the digits have gone.
    fitting: DigitSet,
    /// Those that may have been taken, until a state is met in which they fitted.
    unknown: DigitSet,
    found: DigitSet,
    /// Whether the cell has had marks in any state so far, and whether those were ever all its candidates.
    had_marks: bool,
    was_complete: bool,
    /// Whether it was empty in the state that was looked at last.
    was_empty: bool,
}

impl Search {
    fn new(grid: &Grid, place: Place, freed: DigitSet, fitting: DigitSet) -> Search {
        Search {
            place,
            fitting,
            unknown: (freed & fitting) - value_at(grid, place).marks(),
            found: DigitSet::EMPTY,
            had_marks: false,
            was_complete: false,
            was_empty: false,
        }
    }

    fn is_open(&self) -> bool {
        !self.unknown.is_empty()
    }

    /// `same_digits_next` tells that the edit after this `state` changed only marks.
    fn look_at(&mut self, state: &Grid, same_digits_next: bool) {
        let value = value_at(state, self.place);
        let was_wiped = self.was_empty && same_digits_next && value != Value::Empty;
        self.was_empty = value == Value::Empty;
        if !self.is_open() || value.digit().is_some() {
            return;
        }
        // Marks that the player took out stay out.
        if was_wiped {
            self.unknown = DigitSet::EMPTY;
            return;
        }

        let (marks, candidates) = (value.marks(), state.puzzle.candidates(self.place));
        if !marks.is_empty() && !self.had_marks {
            self.keep_last_marks(marks, candidates);
        }
        // Those that fitted here are settled by this state.
        let settled = self.unknown & candidates;
        self.found |= if marks.is_empty() { self.if_complete(settled) } else { settled & marks };
        self.unknown -= settled;
        self.was_complete |= !marks.is_empty() && (candidates - marks).is_empty();
    }

    /// `247` under an entry comes back whole, but for a digit that a peer has taken since.
    fn keep_last_marks(&mut self, marks: DigitSet, candidates: DigitSet) {
        let taken_since = candidates - self.fitting;
        self.found |= marks - taken_since;
        self.unknown -= marks;
        self.had_marks = true;
    }

    fn if_complete(&self, digits: DigitSet) -> DigitSet {
        if self.was_complete { digits } else { DigitSet::EMPTY }
    }

    fn result(&self) -> DigitSet {
        self.found | self.if_complete(self.unknown)
    }
}

fn value_at(grid: &Grid, place: Place) -> Value {
    grid.text.token(place).map_or(Value::Empty, |(_, token)| token.value)
}
