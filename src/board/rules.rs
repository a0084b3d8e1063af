//! Rules as data: a side, named houses, and further pairs of cells that must differ.

use std::fmt;
use std::sync::Arc;

use super::cell::House;
use super::geometry::{Boxes, Place};
use super::region::RegionName;

/// A rule that holds beside those of rows, columns and boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variant {
    Diagonal,
    Windoku,
    Disjoint,
    AntiKnight,
    AntiKing,
    Killer,
    Thermo,
    Arrow,
    Kropki,
    Sandwich,
}

impl Variant {
    pub(crate) const CHECKED: [Variant; 5] = [
        Variant::Diagonal,
        Variant::Windoku,
        Variant::Disjoint,
        Variant::AntiKnight,
        Variant::AntiKing,
    ];
    /// Their cages, lines, dots and sums are not in the text, so they can only be declared.
    pub(crate) const UNCHECKED: [Variant; 5] =
        [Variant::Killer, Variant::Thermo, Variant::Arrow, Variant::Kropki, Variant::Sandwich];

    pub(crate) fn all() -> impl Iterator<Item = Variant> {
        Variant::CHECKED.into_iter().chain(Variant::UNCHECKED)
    }

    /// The word that declares it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Variant::Diagonal => "diagonal",
            Variant::Windoku => "windoku",
            Variant::Disjoint => "disjoint",
            Variant::AntiKnight => "anti-knight",
            Variant::AntiKing => "anti-king",
            Variant::Killer => "killer",
            Variant::Thermo => "thermo",
            Variant::Arrow => "arrow",
            Variant::Kropki => "kropki",
            Variant::Sandwich => "sandwich",
        }
    }

    /// Its houses are placed by the boxes, in a jigsaw too.
    pub(crate) fn needs_boxes(self) -> bool {
        matches!(self, Variant::Windoku | Variant::Disjoint)
    }

    /// Whether two cells are a move apart. `Rules::work_out` looks no further than two rows down.
    pub(super) fn joins(self, one: Place, other: Place) -> bool {
        let steps = (one.row().abs_diff(other.row()), one.column().abs_diff(other.column()));
        match self {
            Variant::AntiKnight => matches!(steps, (1, 2) | (2, 1)),
            // A king's straight moves stay within a row or a column.
            Variant::AntiKing => steps == (1, 1),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variants(u16);

impl Variants {
    pub(crate) fn with(self, variant: Variant) -> Variants {
        Variants(self.0 | 1 << variant as u8)
    }

    pub(crate) fn contains(self, variant: Variant) -> bool {
        self.with(variant) == self
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Variant> {
        Variant::all().filter(move |&variant| self.contains(variant))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn and(self, other: Variants) -> Variants {
        Variants(self.0 | other.0)
    }

    /// Those that are declared and not checked.
    pub(crate) fn unchecked(self) -> Variants {
        let unchecked = Variant::UNCHECKED.into_iter().fold(Variants::default(), Variants::with);
        Variants(self.0 & unchecked.0)
    }
}

/// Numbers count from 0, and print counted from 1: `box 6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HouseName {
    Row(usize),
    Column(usize),
    Box(usize),
    Region(RegionName),
    /// 0 falls from r1c1, and 1 rises.
    Diagonal(usize),
    Window(usize),
    /// The cells at this place in their boxes.
    Disjoint(usize),
}

/// Why two cells must differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Constraint {
    House(HouseName),
    /// That of a chess piece.
    Move(Variant),
}

impl HouseName {
    /// Within a sentence, where the two diagonals have to be told apart.
    pub(crate) fn in_words(self) -> String {
        match self {
            HouseName::Diagonal(0) => "the falling diagonal".to_owned(),
            HouseName::Diagonal(_) => "the rising diagonal".to_owned(),
            _ => self.to_string(),
        }
    }
}

impl From<House> for HouseName {
    fn from(house: House) -> HouseName {
        match house {
            House::Row(index) => HouseName::Row(index.into()),
            House::Column(index) => HouseName::Column(index.into()),
            House::Box(index) => HouseName::Box(index.into()),
        }
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Constraint::House(house) => house.fmt(f),
            Constraint::Move(variant) => f.write_str(variant.name()),
        }
    }
}

impl fmt::Display for HouseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, index) = match *self {
            HouseName::Row(index) => ("row", index),
            HouseName::Column(index) => ("column", index),
            HouseName::Box(index) => ("box", index),
            HouseName::Region(name) => return write!(f, "region {name}"),
            HouseName::Window(index) => ("windoku window", index),
            HouseName::Disjoint(index) => ("disjoint group", index),
            HouseName::Diagonal(_) => return f.write_str(Variant::Diagonal.name()),
        };
        write!(f, "{kind} {}", index + 1)
    }
}

/// All that decides a board's rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plan {
    pub(crate) side: usize,
    /// `None` where they are not known. Beside `regions` they only place windows and disjoint groups.
    pub(crate) boxes: Option<Boxes>,
    /// A jigsaw's region for each cell. Each region has `side` cells.
    pub(crate) regions: Option<Arc<[RegionName]>>,
    pub(crate) variants: Variants,
}

impl Plan {
    /// Rows, columns and the usual boxes.
    pub(crate) fn usual(side: usize) -> Plan {
        Plan { side, boxes: Boxes::usual(side), regions: None, variants: Variants::default() }
    }

    /// Without that, nothing can be said of a board's solutions.
    pub(crate) fn is_fully_checked(&self) -> bool {
        self.variants.unchecked().is_empty()
    }

    /// A letter for the box of each cell, or without boxes for its row.
    pub(crate) fn boxes_as_regions(&self) -> Arc<[RegionName]> {
        let index = |place: Place| self.boxes.map_or(place.row(), |boxes| boxes.index_of(place));
        Place::all(self.side).map(index).map(RegionName::letter).collect()
    }

    /// The jigsaw that has those regions.
    pub(crate) fn as_jigsaw(&self) -> Plan {
        Plan { regions: Some(self.boxes_as_regions()), ..self.clone() }
    }

    /// The box or the region that `place` is in.
    pub(crate) fn region_of(&self, place: Place) -> Option<HouseName> {
        match &self.regions {
            Some(regions) => Some(HouseName::Region(regions[place.index(self.side)])),
            None => self.boxes.map(|boxes| HouseName::Box(boxes.index_of(place))),
        }
    }

    /// The houses of `place`: its row, its column, its box or region, and then those of variants.
    pub(crate) fn houses_of(&self, place: Place) -> impl Iterator<Item = HouseName> + use<> {
        let (row, column) = (place.row(), place.column());
        let is_diagonal = self.variants.contains(Variant::Diagonal);
        let boxes_for = |variant: Variant| self.boxes.filter(|_| self.variants.contains(variant));
        let houses = [
            Some(HouseName::Row(row)),
            Some(HouseName::Column(column)),
            self.region_of(place),
            (is_diagonal && row == column).then_some(HouseName::Diagonal(0)),
            (is_diagonal && row + column + 1 == self.side).then_some(HouseName::Diagonal(1)),
            boxes_for(Variant::Windoku).and_then(|boxes| self.window_of(place, boxes)),
            boxes_for(Variant::Disjoint).map(|boxes| {
                HouseName::Disjoint(row % boxes.rows * boxes.columns + column % boxes.columns)
            }),
        ];
        houses.into_iter().flatten()
    }

    /// Windows have the shape of boxes, with one line of cells around each.
    fn window_of(&self, place: Place, boxes: Boxes) -> Option<HouseName> {
        let count = |length: usize| (self.side - 1) / (length + 1);
        let along = |at: usize, length: usize| {
            Some(at / (length + 1))
                .filter(|&index| !at.is_multiple_of(length + 1) && index < count(length))
        };
        let (down, across) =
            (along(place.row(), boxes.rows)?, along(place.column(), boxes.columns)?);
        Some(HouseName::Window(down * count(boxes.columns) + across))
    }

    /// Every reason why two cells must differ.
    pub(crate) fn between(&self, one: Place, other: Place) -> impl Iterator<Item = Constraint> {
        let is_shared = move |house: &HouseName| self.houses_of(other).any(|own| own == *house);
        let moves = self.variants.iter().filter(move |variant| variant.joins(one, other));
        self.houses_of(one)
            .filter(is_shared)
            .map(Constraint::House)
            .chain(moves.map(Constraint::Move))
    }
}
