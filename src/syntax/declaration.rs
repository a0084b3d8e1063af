//! The words that declare a board's rules: `diagonal, boxes 3x2`.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::board::{Boxes, MAX_SIDE, Plan, Variant, Variants};

/// What a comment starts with if it speaks to the reader.
pub(super) const KEYWORD: &str = "sudoku";
/// Other names, each with the word that it stands for.
const ALIASES: [(&str, &str); 3] =
    [("x", "diagonal"), ("hyper", "windoku"), ("irregular", "jigsaw")];
/// They are passed over, as in `killer and thermo` and `sudoku x`.
const FILLERS: [&str; 4] = ["and", "+", "&", "sudoku"];
const EVERYDAY_WORDS: [&str; 6] = ["hyper", "irregular", "killer", "thermo", "arrow", "ignore"];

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
    /// One word for each rule. `boxes` takes a shape after it.
    pub(crate) fn words() -> impl Iterator<Item = &'static str> {
        let [checked, unchecked] =
            [Variant::CHECKED, Variant::UNCHECKED].map(|it| it.map(Variant::name));
        ["boxes"].into_iter().chain(checked).chain(["jigsaw"]).chain(unchecked)
    }

    /// Those and their other names.
    pub(super) fn all_words() -> impl Iterator<Item = &'static str> {
        Declaration::words().chain(ALIASES.map(|(alias, _)| alias))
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
    pub(crate) fn and(self, other: Declaration) -> Declaration {
        Declaration {
            boxes: other.boxes.or(self.boxes),
            jigsaw: self.jigsaw || other.jigsaw,
            variants: self.variants.and(other.variants),
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Declaration::default()
    }

    /// The whole comment: `# sudoku: diagonal`.
    pub(crate) fn comment(self) -> String {
        directive_comment(self)
    }
}

/// The comment that says these `words` to the reader: `# sudoku: diagonal`.
pub(super) fn directive_comment(words: impl fmt::Display) -> String {
    format!("# {KEYWORD}: {words}")
}

/// Words are parted by commas or spaces, in either case. No words declare nothing.
impl FromStr for Declaration {
    type Err = UnknownRule;

    fn from_str(text: &str) -> Result<Declaration, UnknownRule> {
        let text = text.to_lowercase();
        let mut words = text
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|w| !w.is_empty() && !FILLERS.contains(w));
        let mut declaration = Declaration::default();
        while let Some(word) = words.next() {
            let word = ALIASES.iter().find(|(alias, _)| *alias == word).map_or(word, |it| it.1);
            if let Some(variant) = Variant::all().find(|known| known.name() == word) {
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

/// The rule that `word` is nearly spelt like, as `diagonl` and `x-sudoku` are.
pub(super) fn nearest_word(word: &str) -> Option<&'static str> {
    let word = word.trim_start_matches("sudoku-").trim_end_matches("sudoku").trim_end_matches('-');
    let near =
        Declaration::all_words().filter_map(|known| Some((count_typos(known, word)?, known)));
    near.min().map(|(_, known)| known)
}

/// How many typos make `word` of `known`, unless they are too many to be typos.
pub(super) fn count_typos(known: &str, word: &str) -> Option<usize> {
    const LETTERS_PER_TYPO: usize = 3;
    const MIN_PREFIX: usize = 6;
    if word.len() > 2 * known.len() {
        return None;
    }
    // `thermometer`.
    if known.len() >= MIN_PREFIX && word.starts_with(known) && word.chars().all(char::is_alphabetic)
    {
        return Some(word.len() - known.len());
    }
    let typos = strsim::osa_distance(known, word);
    // Everyday words have neighbours: `regular`, `theme`, `filler` and `narrow` are no typos.
    let is_near = if EVERYDAY_WORDS.contains(&known) {
        typos <= 1 && word.starts_with(&known[..1])
    } else {
        typos * LETTERS_PER_TYPO <= known.len()
    };
    is_near.then_some(typos)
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
