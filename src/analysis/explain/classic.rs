//! Puts the techniques of classic boards into sentences that a person can check against the board.

use itertools::Itertools;

use super::wording::{Deduction, Wording};
use crate::analysis::words::{all_of, any_of};
use crate::board::{Cell, CellSet, DigitSet, Place};
use crate::logic::classic::{Candidate, Escape, Link, Proof, Step, Unit};
use crate::logic::general;

impl Wording<'_> {
    pub(super) fn classic_deduction(self, step: &Step) -> Deduction {
        let plain = |Candidate { cell, digit }| (Place::from(cell), digit);
        let placed = step.place.map(plain);
        let argument = self.classic_argument(&step.proof, placed);
        self.deduction(step.technique, argument, placed, step.eliminate.iter().map(plain).collect())
    }

    fn classic_argument(self, proof: &Proof, placed: Option<general::Candidate>) -> String {
        let shared = |proof: general::Proof| self.argument(&proof, placed);
        let places = |cells: CellSet| cells.iter().map(Place::from).collect();
        match *proof {
            Proof::LastCell(house) => shared(general::Proof::LastCell(house.into())),
            Proof::Single(Unit::House(house, _)) => shared(general::Proof::OnlyPlace(house.into())),
            Proof::Single(Unit::Cell(_)) => shared(general::Proof::OnlyDigit),
            Proof::Locked { digit, cells, base, cover } => {
                let (base, cover) = (base.into(), cover.into());
                shared(general::Proof::Locked { digit, places: places(cells), base, cover })
            }
            Proof::NakedSubset { house, cells, digits } => {
                let (house, places) = (house.into(), places(cells));
                shared(general::Proof::NakedSubset { house, places, digits })
            }
            Proof::HiddenSubset { house, cells, digits } => {
                let (house, places) = (house.into(), places(cells));
                shared(general::Proof::HiddenSubset { house, places, digits })
            }
            Proof::Fish { digit, ref bases, ref covers } => format!(
                "In {}, the {digit} can only stand in {}, which uses up the {digit} of each of those.",
                all_of(bases),
                any_of(covers),
                digit = self.name(digit),
            ),
            Proof::XyzWing { digit, cells } => {
                let option = |(cell, digits): (Cell, DigitSet)| {
                    format!("{cell} is {}", any_of(self.names(digits)))
                };
                format!(
                    "{}. {} sees the other two, so whatever it is, one of the three is {}.",
                    cells.map(option).join("; "),
                    cells[0].0,
                    self.name(digit)
                )
            }
            Proof::Rectangle { corners, pair, bare, ref escape } => {
                self.rectangle(corners, pair, bare, escape)
            }
            Proof::Grave(Candidate { cell, digit }) => format!(
                "Without the {digit} in {cell}, every empty cell would have two candidates and every missing digit two \
                 places in each row, column and box. Such a board never has exactly one solution, and this one has, \
                 which makes {cell} the {digit}.",
                digit = self.name(digit),
            ),
            Proof::Chain(ref links) => self.chain(links),
            Proof::Contradiction { assumed, ref forced, emptied } => {
                self.contradiction(assumed, forced, emptied)
            }
        }
    }

    fn rectangle(self, corners: CellSet, pair: DigitSet, bare: CellSet, escape: &Escape) -> String {
        let roof = all_of((corners - bare).iter());
        let way_out = match *escape {
            Escape::LastCorner => String::new(),
            Escape::ExtraDigit(digit) => format!(
                " The only other candidate of {roof} is {}, so one of them holds it.",
                self.name(digit)
            ),
            Escape::Subset { house, cells, digits } => format!(
                " That leaves {} for one of {roof}. {} can hold only those too, which uses them up in {house}.",
                any_of(self.names(digits)),
                all_of(cells.iter())
            ),
            Escape::Confined { digit, ref houses, cells, fatal } => format!(
                " In {}, the {} can only stand in those corners, so {} in {} would force all four.",
                all_of(houses),
                self.name(digit),
                self.name(fatal),
                any_of(cells.iter())
            ),
        };
        format!(
            "The corners {} cannot all be {pair}: the two digits could then be swapped, and the puzzle has only one \
             solution. {} can hold only {pair}.{way_out}",
            all_of(corners.iter()),
            all_of(bare.iter()),
            pair = any_of(self.names(pair)),
        )
    }

    fn chain(self, links: &[Link]) -> String {
        let mut text = String::new();
        for (index, link) in links.iter().enumerate() {
            let (cell, digit) = (link.off.cell, self.name(link.off.digit));
            let (on, why) = (self.claim(link.on), self.reason(link.unit, "only other"));
            text += &match index {
                0 => format!("If {cell} is not {digit}, then {on} ({why})."),
                _ => format!(" Then {cell} is not {digit}, so {on} ({why})."),
            };
        }
        let ends = [links.first().map(|link| link.off), links.last().map(|link| link.on)];
        format!("{text} Either {}.", any_of(ends.into_iter().flatten().map(|end| self.claim(end))))
    }

    fn contradiction(
        self,
        assumed: Candidate,
        forced: &[(Candidate, Unit)],
        emptied: Unit,
    ) -> String {
        let forced = forced.iter().map(|&(candidate, unit)| {
            format!(" Then {} ({}).", self.claim(candidate), self.reason(unit, "last"))
        });
        let dead_end = match emptied {
            Unit::Cell(cell) => format!("{cell} has no digit left"),
            Unit::House(house, digit) => {
                format!("{house} has no place left for {}", self.name(digit))
            }
        };
        format!("Suppose {}.{} But then {dead_end}.", self.claim(assumed), forced.format(""))
    }

    fn claim(self, Candidate { cell, digit }: Candidate) -> String {
        format!("{cell} is {}", self.name(digit))
    }

    /// Why a unit's candidate is forced; `which` is "last" or "only other".
    fn reason(self, unit: Unit, which: &str) -> String {
        match unit {
            Unit::Cell(_) => format!("its {which} candidate"),
            Unit::House(house, digit) => {
                format!("the {which} place for {} in {house}", self.name(digit))
            }
        }
    }
}
