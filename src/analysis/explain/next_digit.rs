//! A hint: the way to the next digit.

use super::start::{NoHint, Start};
use super::wording::{Deduction, Wording};
use crate::board::{Digit, HouseName, Place};
use crate::cancel::IsCancelled;
use crate::logic::{classic, general};
use crate::syntax::Grid;

pub(crate) struct NextDigit {
    pub(crate) place: Place,
    pub(crate) digit: Digit,
    /// The hardest among the steps.
    pub(crate) technique: &'static str,
    /// The eliminations that the placement needs, and then the placement.
    pub(crate) steps: Vec<Deduction>,
    /// The house to look at, which gives away neither the cell nor the digit.
    pub(super) area: HouseName,
}

impl NextDigit {
    pub(crate) fn eliminated(&self) -> impl Iterator<Item = (Place, Digit)> {
        self.steps.iter().flat_map(|step| step.eliminated.iter().copied())
    }

    /// `house` is the one in which the digit has no other place, if that is the argument.
    fn new(
        grid: &Grid,
        steps: Vec<Deduction>,
        technique: &'static str,
        house: Option<HouseName>,
    ) -> Option<NextDigit> {
        let (place, digit) = steps.last()?.placed?;
        let area = house.or(grid.puzzle.rules().region_of(place));
        let area = area.unwrap_or(HouseName::Row(place.row()));
        Some(NextDigit { place, digit, technique, steps, area })
    }
}

/// `None` for a board that is malformed or full.
pub(crate) fn next_digit(
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<Result<NextDigit, NoHint>> {
    if !grid.is_well_formed() || grid.puzzle.is_full() {
        return None;
    }
    if !grid.changed_clues().is_empty() {
        return Some(Err(NoHint::ChangedClue));
    }
    Some(Start::of(grid, is_cancelled).and_then(|start| {
        let found = match start {
            Start::Classic(reasoner) => classic_hint(grid, *reasoner),
            Start::General(state) => general_hint(grid, state, is_cancelled),
        };
        found.ok_or(NoHint::TechniquesRunOut)
    }))
}

fn classic_hint(grid: &Grid, reasoner: classic::Reasoner<'_>) -> Option<NextDigit> {
    use classic::{Proof, Unit};
    let steps = reasoner.hint()?;
    let house = match steps.last()?.proof {
        Proof::LastCell(house) | Proof::Single(Unit::House(house, _)) => Some(house.into()),
        _ => None,
    };
    let hardest = steps.iter().max_by_key(|step| step.rating)?;
    let told = steps.iter().map(|step| Wording::of(grid).classic_deduction(step));
    NextDigit::new(grid, told.collect(), hardest.technique, house)
}

fn general_hint(
    grid: &Grid,
    state: general::State,
    is_cancelled: IsCancelled<'_>,
) -> Option<NextDigit> {
    let steps = general::hint(state, is_cancelled)?;
    let house = match steps.last()?.proof {
        general::Proof::LastCell(house) | general::Proof::OnlyPlace(house) => Some(house),
        _ => None,
    };
    let hardest = steps.iter().max_by_key(|step| step.rank)?;
    let told = steps.iter().map(|step| Wording::of(grid).general_deduction(step));
    NextDigit::new(grid, told.collect(), hardest.technique, house)
}
