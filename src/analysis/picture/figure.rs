//! All that a picture shows of a board.

use crate::analysis::stated::{MISFIT, Stated};
use crate::board::{DigitSet, Place, PlaceSet, Puzzle, RegionName};
use crate::syntax::{Alphabet, Grid, Value};

pub(crate) struct Figure {
    pub(super) title: Option<String>,
    pub(super) puzzle: Puzzle,
    /// The clues among its digits.
    pub(super) given: Puzzle,
    pub(super) marks: Vec<(Place, DigitSet)>,
    /// As [`Grid::regions`].
    pub(super) regions: Option<Vec<Option<RegionName>>>,
    pub(super) alphabet: Alphabet,
    pub(super) stated: Stated,
    /// Only an editor shows these two.
    pub(super) duplicates: PlaceSet,
    pub(super) cursor: Option<Place>,
}

impl Figure {
    pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Figure {
        Figure {
            title: None,
            puzzle: puzzle.clone(),
            given: puzzle.clone(),
            marks: Vec::new(),
            regions: None,
            alphabet: Alphabet::Numbers,
            stated: Stated::Nothing,
            duplicates: PlaceSet::default(),
            cursor: None,
        }
    }

    pub(crate) fn of_grid(grid: &Grid, title: Option<String>) -> Figure {
        let marks = grid.text.cells().filter_map(|(place, _, token)| match token.value {
            Value::Marks(digits) => Some((place, digits)),
            _ => None,
        });
        Figure {
            title,
            stated: Stated::of(grid),
            given: grid.given().clone(),
            marks: marks.collect(),
            regions: grid.regions(),
            alphabet: grid.text.dialect.alphabet,
            ..Figure::of_puzzle(&grid.puzzle)
        }
    }

    /// Without a game's entries and marks.
    pub(super) fn as_set(&self) -> Figure {
        Figure {
            title: self.title.clone(),
            alphabet: self.alphabet,
            stated: self.stated.clone(),
            ..Figure::of_puzzle(&self.given)
        }
    }

    /// Text can be checked again, but a picture or a link cannot.
    pub(crate) fn warning_of_duplicates(&self) -> Option<&'static str> {
        (!self.puzzle.is_valid()).then_some("this board has duplicates")
    }

    /// What to know before it is handed to a player.
    pub(crate) fn warning_as_a_puzzle(&self) -> Option<&'static str> {
        if let Some(warning) = self.warning_of_duplicates() {
            Some(warning)
        } else if self.given.is_full() {
            Some("this board is full, so it is no puzzle")
        } else {
            (self.stated == Stated::Misfit).then_some(MISFIT)
        }
    }

    /// Whether a thick line runs between two neighbours.
    pub(super) fn parts(&self, one: Place, other: Place) -> bool {
        let plan = self.puzzle.rules();
        match &self.regions {
            Some(regions) => regions[one.index(plan.side)] != regions[other.index(plan.side)],
            None => plan.region_of(one) != plan.region_of(other),
        }
    }
}
