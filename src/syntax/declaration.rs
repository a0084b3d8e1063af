//! The words that declare a board's rules: `diagonal, boxes 3x2`.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::board::{Boxes, MAX_SIDE, Plan, Variant, Variants};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Declaration {
    pub(crate) boxes: Option<Boxes>,
    pub(crate) jigsaw: bool,
    pub(crate) variants: Variants,
}

/// What stands where a rule should.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnknownRule {
    pub(crate) word: String,
    /// The rule that it is nearly spelt like.
    pub(crate) meant: Option<&'static str>,
}

impl Declaration {
    /// Every word. `boxes` takes a shape after it.
    pub(crate) fn words() -> impl Iterator<Item = &'static str> {
        ["boxes"].into_iter().chain(Variant::ALL.map(Variant::name)).chain(["jigsaw"])
    }

    /// What has to be declared for a board to get these rules where nothing else shows them.
    pub(crate) fn of(plan: &Plan) -> Declaration {
        Declaration {
            boxes: plan.boxes.filter(|&boxes| Some(boxes) != Boxes::usual(plan.side)),
            jigsaw: plan.regions.is_some(),
            variants: plan.variants,
        }
    }

    /// Both declarations at once. The other's boxes win.
    pub(super) fn and(self, other: Declaration) -> Declaration {
        let variants = other.variants.iter().fold(self.variants, Variants::with);
        Declaration {
            boxes: other.boxes.or(self.boxes),
            jigsaw: self.jigsaw || other.jigsaw,
            variants,
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Declaration::default()
    }

    /// The whole comment: `# sudoku: diagonal`.
    pub(crate) fn comment(self) -> String {
        format!("# sudoku: {self}")
    }
}

/// Words are parted by commas or spaces, in either case. No words declare nothing.
impl FromStr for Declaration {
    type Err = UnknownRule;

    fn from_str(text: &str) -> Result<Declaration, UnknownRule> {
        let text = text.to_lowercase();
        let mut words =
            text.split(|c: char| c == ',' || c.is_whitespace()).filter(|w| !w.is_empty());
        let mut declaration = Declaration::default();
        while let Some(word) = words.next() {
            if let Some(variant) = Variant::ALL.into_iter().find(|known| known.name() == word) {
                declaration.variants = declaration.variants.with(variant);
            } else if word == "jigsaw" {
                declaration.jigsaw = true;
            } else if word == "boxes" {
                let shape = words.next().unwrap_or_default();
                let word = format!("boxes {shape}").trim_end().to_owned();
                declaration.boxes =
                    Some(read_shape(shape).ok_or(UnknownRule { word, meant: Some("boxes RxC") })?);
            } else {
                return Err(UnknownRule { word: word.to_owned(), meant: nearest_word(word) });
            }
        }
        Ok(declaration)
    }
}

fn read_shape(text: &str) -> Option<Boxes> {
    let length = |number: &str| number.parse().ok().filter(|n| (1..=MAX_SIDE).contains(n));
    let (rows, columns) = text.split_once(['x', '×'])?;
    Some(Boxes { rows: length(rows)?, columns: length(columns)? })
}

pub(super) fn nearest_word(word: &str) -> Option<&'static str> {
    const LETTERS_FOR_A_SLIP: usize = 3;
    let near = Declaration::words().filter(|known| known.len().abs_diff(word.len()) <= known.len());
    let distances = near.map(|known| (strsim::osa_distance(known, word), known));
    let (slips, known) = distances.min()?;
    (slips * LETTERS_FOR_A_SLIP <= known.len()).then_some(known)
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boxes = self.boxes.map(|boxes| format!("boxes {boxes}"));
        let others = self.variants.iter().map(Variant::name).chain(self.jigsaw.then_some("jigsaw"));
        boxes.into_iter().chain(others.map(str::to_owned)).format(", ").fmt(f)
    }
}

impl fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word: String = self.word.chars().take(24).collect();
        write!(f, "Unknown rule '{}'", word.escape_debug())?;
        match self.meant {
            Some(meant) => write!(f, ": did you mean '{meant}'?"),
            None => write!(f, ": expected one of {}", Declaration::words().format(", ")),
        }
    }
}

impl std::error::Error for UnknownRule {}
