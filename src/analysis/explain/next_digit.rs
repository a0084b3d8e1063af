//! A hint: the way to the next digit.

use itertools::Itertools;

use super::evidence;
use super::start::{NoHint, Start};
use super::wording::{Deduction, Wording};
use crate::analysis::marks;
use crate::analysis::markup::Markup;
use crate::analysis::words::capitalised;
use crate::board::{Digit, HouseName, Place, PlaceSet};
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
    /// The other cells that the steps use.
    pub(crate) evidence: PlaceSet,
    /// The house to look at, which gives away neither the cell nor the digit.
    pub(super) area: HouseName,
}

impl NextDigit {
    pub(crate) fn eliminated(&self) -> impl Iterator<Item = (Place, Digit)> {
        self.steps.iter().flat_map(|step| step.eliminated.iter().copied())
    }

    /// One sentence for a single step, or else a numbered line for each.
    pub(crate) fn reasoning(&self, markup: Markup) -> String {
        let lead = markup.strong(&format!("Hint ({}):", self.technique));
        if let [step] = self.steps.as_slice() {
            return format!("{lead} {}", step.text);
        }
        let numbered = self.steps.iter().zip(1..).map(|(step, number)| {
            format!("{number}. {}: {}", capitalised(step.technique), step.text)
        });
        markup.list(&lead, &numbered.format("\n").to_string())
    }

    /// `house` is the one in which the digit has no other place, if that is the argument.
    fn new(
        grid: &Grid,
        steps: Vec<Deduction>,
        technique: &'static str,
        house: Option<HouseName>,
        used: PlaceSet,
    ) -> Option<NextDigit> {
        let (place, digit) = steps.last()?.placed?;
        let area = house.or(grid.puzzle.rules().region_of(place));
        let area = area.unwrap_or(HouseName::Row(place.row()));
        Some(NextDigit { place, digit, technique, steps, evidence: used.without(place), area })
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
    let lost = marks::lacking_answer(grid, is_cancelled);
    if !lost.is_empty() {
        return Some(Err(NoHint::LostMarks(lost.iter().collect())));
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
    let used = steps.iter().flat_map(|step| {
        let placed = step.place.map(|placed| (placed.cell.into(), placed.digit));
        evidence::of_classic(&grid.puzzle, &step.proof, placed)
    });
    NextDigit::new(grid, told.collect(), hardest.technique, house, used.collect())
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
    let used =
        steps.iter().flat_map(|step| evidence::of_general(&grid.puzzle, &step.proof, step.placed));
    NextDigit::new(grid, told.collect(), hardest.technique, house, used.collect())
}
