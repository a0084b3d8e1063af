//! What a key or the head of a column says of its value.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

/// Each also counts in the plural. `board` and `grid` say less than the others, as in `target.grid`.
const WORDS: [(&str, Role); 18] = [
    ("puzzle", Role::Puzzle),
    ("quiz", Role::Puzzle),
    ("question", Role::Puzzle),
    ("input", Role::Puzzle),
    ("clue", Role::Puzzle),
    ("given", Role::Puzzle),
    ("board", Role::Board),
    ("grid", Role::Board),
    ("solution", Role::Solution),
    ("answer", Role::Solution),
    ("output", Role::Solution),
    ("target", Role::Solution),
    ("label", Role::Solution),
    ("id", Role::Id),
    ("title", Role::Title),
    ("name", Role::Name),
    // These two are what pandas calls the names of the rows, and of the columns.
    ("index", Role::Index),
    ("column", Role::Columns),
];
/// A longer key is a sentence, and names nothing.
const MAX_NAME_BYTES: usize = 64;

/// Those that give a title come first, the best of them first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Id,
    Title,
    Name,
    Index,
    Solution,
    Puzzle,
    Board,
    Columns,
    #[default]
    None,
}

impl Role {
    pub(super) fn is_title(self) -> bool {
        self <= Role::Index
    }

    pub(super) fn is_puzzle(self) -> bool {
        matches!(self, Role::Puzzle | Role::Board)
    }

    /// Whether it is that of a puzzle or a solution.
    pub(super) fn is_board(self) -> bool {
        self.is_puzzle() || self == Role::Solution
    }
}

/// Tells names apart without keeping their text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct NameId(u32);

impl NameId {
    pub(super) fn of(name: impl Hash) -> NameId {
        let mut hasher = FxHasher::default();
        name.hash(&mut hasher);
        NameId(hasher.finish() as u32)
    }
}

/// Where in a name the word stands that gives its role. The further left, the less it says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Position {
    /// `grid`
    Alone,
    /// `start_grid`
    Last,
    /// `grid_regions`
    #[default]
    Earlier,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Name {
    pub(super) id: NameId,
    pub(super) role: Role,
    position: Position,
    pub(super) is_plural: bool,
    /// Its value is no field of a record, but one of a series: `puzzle_12`, or an item of `puzzles`.
    pub(super) is_one_of_many: bool,
}

impl Name {
    /// That of a field whose column is not known.
    pub(super) const UNKNOWN: Name = Name {
        id: NameId(u32::MAX),
        role: Role::None,
        position: Position::Earlier,
        is_plural: false,
        is_one_of_many: false,
    };

    /// That of the value at the top of a file.
    pub(super) fn is_root(self) -> bool {
        self.id == NameId::default()
    }

    /// That of a field which is known only by its place in a row.
    pub(super) fn of_place(index: usize) -> Name {
        Name { id: NameId::of(("place", index)), ..Name::default() }
    }

    pub(super) fn new(text: &str) -> Name {
        let stem = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_one_of_many = stem.len() < text.len();
        let unknown = Name { id: NameId::of(text), is_one_of_many, ..Name::default() };
        if text.len() > MAX_NAME_BYTES {
            return unknown;
        }
        let meanings = || words(text).map(meaning);
        let is_one_word = words(text).count() == 1;
        // `puzzle_id` is an id, and `puzzle_solution` a solution.
        let title = meanings()
            .last()
            .filter(|(role, _)| role.is_title() && (is_one_word || *role != Role::Index));
        let board = meanings().filter(|(role, _)| role.is_board()).min();
        let columns = meanings().find(|&meaning| is_one_word && meaning == (Role::Columns, true));
        let Some(meaning @ (role, is_plural)) = title.or(board).or(columns) else { return unknown };
        let position = match meanings().last() {
            _ if is_one_word => Position::Alone,
            Some(last) if last == meaning => Position::Last,
            _ => Position::Earlier,
        };
        Name { id: NameId::of(stem), role, position, is_plural, is_one_of_many }
    }

    /// It is `id` or `solution`, and not `source_id` or `num_solutions`.
    #[inline]
    pub(super) fn is_one_word(self) -> bool {
        self.position == Position::Alone
    }

    /// It is that of a board, as `start_grid` is, and not of something about one, as `grid_regions` is.
    pub(super) fn promises_board(self) -> bool {
        self.role.is_board() && self.position != Position::Earlier
    }

    /// The same name, for an item of its list.
    pub(super) fn of_item(self) -> Name {
        Name { is_one_of_many: true, ..self }
    }

    /// The lowest is the best title.
    pub(super) fn rank(self) -> (Role, bool) {
        (self.role, !self.is_one_word())
    }
}

/// The words of `start_grid`, `startGrid` and `Start grid 2`.
fn words(name: &str) -> impl Iterator<Item = &[u8]> {
    let is_one_word = |before: &u8, byte: &u8| {
        let starts_word = before.is_ascii_lowercase() && byte.is_ascii_uppercase();
        is_letter(*before) == is_letter(*byte) && !starts_word
    };
    name.as_bytes().chunk_by(is_one_word).filter(|word| is_letter(word[0]))
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// A word's role, and whether it is in the plural.
fn meaning(word: &[u8]) -> (Role, bool) {
    for (known, role) in WORDS {
        let Some((stem, ending)) = word.split_at_checked(known.len()) else { continue };
        let is_plural = ending.eq_ignore_ascii_case(if known == "quiz" { b"zes" } else { b"s" });
        if stem.eq_ignore_ascii_case(known.as_bytes()) && (is_plural || ending.is_empty()) {
            return (role, is_plural);
        }
    }
    (Role::None, false)
}

/// Records have the same few keys again and again. This has the first ones, in the order in which they came.
#[derive(Default)]
pub(super) struct NameCache {
    names: Vec<(Box<str>, Name)>,
    /// The likeliest to come next.
    next: usize,
}

impl NameCache {
    const CAPACITY: usize = 32;

    #[inline]
    pub(super) fn get(&mut self, text: &str) -> Name {
        let mut places = (self.next..self.names.len()).chain(0..self.next);
        if let Some(place) = places.find(|&it| *self.names[it].0 == *text) {
            self.next = place + 1;
            return self.names[place].1;
        }
        let name = Name::new(text);
        // The keys of a column are all different.
        if self.names.len() < NameCache::CAPACITY && !name.is_one_of_many {
            self.names.push((text.into(), name));
        }
        name
    }
}
