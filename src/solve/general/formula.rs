//! A puzzle as logic: a variable for each candidate, which is true if its digit stands in its cell.

use std::ops::Not;

use super::singles::Reduced;
use crate::board::{Digit, DigitSet, Place};

/// The claim that a variable is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    /// The largest board has 25³ variables, which leaves a bit for the sign.
    pub(super) fn new(variable: usize, value: bool) -> Literal {
        Literal((variable as u16) << 1 | u16::from(value))
    }

    pub(super) fn variable(self) -> usize {
        self.index() >> 1
    }

    pub(super) fn value(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

pub(super) struct Formula {
    /// What each variable stands for.
    pub(super) candidates: Vec<(Place, Digit)>,
    /// For each variable in turn, what follows when it is true: that each of its rivals is false.
    consequences: Vec<Literal>,
    /// Where each variable's consequences start, and where the last one's end.
    starts: Vec<usize>,
    /// The variable of each cell and digit.
    variables: Vec<Option<Literal>>,
}

impl Formula {
    pub(super) fn of(reduced: &Reduced) -> Formula {
        let (side, rules) = (reduced.puzzle.side(), reduced.puzzle.rules());
        let in_cell = |place| reduced.open_digits(place).iter().map(move |digit| (place, digit));
        let candidates: Vec<(Place, Digit)> = Place::all(side).flat_map(in_cell).collect();
        let slot = |place: Place, digit: Digit| digit.index() * side * side + place.index(side);
        let mut variables = vec![None; side * side * side];
        for (variable, &(place, digit)) in candidates.iter().enumerate() {
            variables[slot(place, digit)] = Some(Literal::new(variable, true));
        }
        let (mut consequences, mut starts) = (Vec::new(), vec![0]);
        for &(place, digit) in &candidates {
            let others = reduced.open_digits(place).without(digit).iter();
            let rivals = others.map(|other| slot(place, other));
            let rivals = rivals.chain(rules.peers(place).iter().map(|&peer| slot(peer, digit)));
            consequences.extend(rivals.filter_map(|slot| variables[slot]).map(Literal::not));
            starts.push(consequences.len());
        }
        Formula { candidates, consequences, starts, variables }
    }

    pub(super) fn consequences(&self, variable: usize) -> &[Literal] {
        &self.consequences[self.starts[variable]..self.starts[variable + 1]]
    }

    /// The steps that it took to set up.
    pub(super) fn size(&self) -> usize {
        self.consequences.len() + self.variables.len()
    }

    /// Gives `require` each set of variables of which one must be true: the digits of an empty cell, and
    /// a digit's places in a house that lacks it.
    pub(super) fn for_each_unit(&self, reduced: &Reduced, mut require: impl FnMut(&[Literal])) {
        let side = reduced.puzzle.side();
        let mut unit = Vec::new();
        let mut offer = |places: &[Place], digits: DigitSet| {
            unit.clear();
            for digit in digits.iter() {
                let plane = &self.variables[digit.index() * side * side..];
                unit.extend(places.iter().filter_map(|place| plane[place.index(side)]));
            }
            if !unit.is_empty() {
                require(&unit);
            }
        };
        Place::all(side).for_each(|place| offer(&[place], reduced.open_digits(place)));
        for house in reduced.puzzle.rules().houses() {
            DigitSet::up_to(side).iter().for_each(|digit| offer(&house.places, digit.into()));
        }
    }
}
