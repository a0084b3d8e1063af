//! A line with the class of each byte, and what sort of line it can be.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::iter::repeat_n;
use std::ops::Range;

use bytestring::ByteString;
use itertools::Itertools;

use super::comment::comment_start_beside;
use super::fence::Fence;
use super::symbol::{
    Class, EMPTY_WORDS, commonest, is_binary, is_drawn_joint, is_stroke, suggests_cell,
};
use crate::board::{CLASSIC_SIDE, MIN_SIDE};
use crate::syntax::{MAX_LINE_BYTES, MAX_ROW_BYTES};

/// With more cells than this, a line is no row even with some slips.
pub(crate) const LONGEST_ROW: usize = 30;
const MAX_TAG_BYTES: usize = 200;
/// Fewer strokes than this after a word are a part of a note.
const SHORTEST_BORDER: usize = 3;

/// Which characters are cells, beyond the digits and the usual empty symbols.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lens {
    /// Another way to write an empty cell, or `""`.
    pub(crate) symbol: Box<str>,
    pub(crate) letters: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    Blank,
    Comment,
    /// A title, other prose, or more cells than a row has.
    Text,
    Border,
    /// It may be a row. That depends on the dialect.
    Cells,
    /// Binary, or over the limit.
    #[default]
    Opaque,
}

#[derive(Default)]
pub(crate) struct Line {
    pub(crate) text: ByteString,
    /// One for each byte before the comment.
    pub(crate) classes: Vec<Class>,
    pub(crate) sort: Sort,
    /// The stretch between words that has the most cells.
    pub(crate) core: Range<usize>,
    /// What the core holds.
    pub(crate) tally: Tally,
    /// It has only dashes, stars or blanks, so the dialect decides whether it is a row or a border.
    pub(crate) is_bare: bool,
    /// Most of it is words with small letters that differ, in length too. Those of a board are alike.
    pub(crate) is_prose: bool,
    /// The atoms that are prose or code.
    words: Vec<Range<usize>>,
    width: OnceCell<usize>,
}

/// Characters, counted by what they speak for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) cells: usize,
    /// Those of the cells that are not empty.
    pub(crate) digits: usize,
    pub(crate) strange: usize,
    /// Bars, punctuation, tabs and the like, which blank cells can stand between.
    pub(crate) delimiters: usize,
}

impl Line {
    pub(crate) fn new(text: ByteString, lens: &Lens) -> Line {
        let mut line = Line { text, ..Line::default() };
        if line.text.len() > MAX_LINE_BYTES {
            return line;
        }
        // Most lines of a collection are only digits and dots, and so have no comment and no words.
        let count = |wanted: fn(&u8) -> bool| line.text.bytes().filter(wanted).count();
        let (digits, cells) = (count(|it| matches!(it, b'1'..=b'9')), line.text.len());
        if digits + count(|it| matches!(it, b'.' | b'0')) == cells {
            line.classes = classes_of(&line.text, &lens.symbol);
            (line.core, line.tally) = (line.code(), Tally { cells, digits, ..Tally::default() });
        } else if is_binary(&line.text) {
            return line;
        } else {
            let code = &line.text[..comment_start_beside(&line.text, &lens.symbol)];
            line.classes = classes_of(code, &lens.symbol);
            line.core = line.code();
            if line.classes.contains(&Class::Other) {
                line.read_words(lens.letters);
            }
            line.tally = line.count(line.core.clone());
        }
        line.is_bare = line.is_mostly_strokes();
        line.sort = line.find_sort();
        line.is_bare &= !matches!(line.sort, Sort::Blank | Sort::Comment);
        line
    }

    /// Whether each of its bytes is a cell.
    pub(crate) fn is_all_cells(&self) -> bool {
        self.tally.cells == self.text.len()
    }

    /// All before the comment.
    pub(crate) fn code(&self) -> Range<usize> {
        0..self.classes.len()
    }

    /// Whether words stand before its cells, as in `Seed: 123456789` or `board = [`.
    pub(crate) fn has_lead(&self) -> bool {
        self.core.start > 0
    }

    pub(crate) fn lead(&self) -> &str {
        &self.text[..self.core.start]
    }

    pub(crate) fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub(crate) fn has_letter(&self) -> bool {
        self.characters(self.code()).any(|(_, c, class)| class == Class::Other && c.is_alphabetic())
    }

    /// Whether it is blank or draws a line. Among dashes, a letter may be a digit.
    pub(crate) fn is_gap(&self) -> bool {
        matches!(self.sort, Sort::Blank | Sort::Border) && !self.has_letter()
    }

    pub(crate) fn has(&self, range: Range<usize>, class: Class) -> bool {
        self.classes[range].contains(&class)
    }

    /// The runs of characters between separators.
    pub(crate) fn atoms(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
        runs(range, |at| !self.classes[at].separates())
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        self.words.iter().cloned()
    }

    /// About how many cells it would have as a row, in any symbols: its fields, atoms or characters.
    pub(crate) fn width(&self) -> usize {
        if self.is_all_cells() {
            return self.tally.cells;
        }
        *self.width.get_or_init(|| {
            let (tally, atoms) = (self.count(self.code()), self.atoms(self.code()).count());
            match tally.delimiters + 1 {
                _ if self.sort == Sort::Text && self.tally.cells > LONGEST_ROW => tally.cells,
                fields if fields + 1 >= MIN_SIDE => fields,
                _ if atoms >= MIN_SIDE && !self.is_prose => atoms,
                _ => tally.cells + tally.strange,
            }
        })
    }

    /// `range` without the classes at its ends that are `trimmed`.
    pub(crate) fn trim(&self, range: Range<usize>, trimmed: fn(Class) -> bool) -> Range<usize> {
        let is_kept = |at: &usize| !trimmed(self.classes[*at]);
        let start = range.clone().find(is_kept).unwrap_or(range.end);
        start..(start..range.end).rfind(is_kept).map_or(start, |last| last + 1)
    }

    /// Each character with its first byte and its class.
    pub(crate) fn characters(
        &self,
        range: Range<usize>,
    ) -> impl Iterator<Item = (usize, char, Class)> + Clone {
        let start = range.start;
        self.text[range]
            .char_indices()
            .map(move |(at, c)| (start + at, c, self.classes[start + at]))
    }

    pub(crate) fn count(&self, range: Range<usize>) -> Tally {
        let mut tally = Tally::default();
        for (at, character, class) in self.characters(range) {
            tally.digits += usize::from(class == Class::Digit);
            match class {
                Class::Digit | Class::Empty => tally.cells += 1,
                Class::Other if suggests_cell(character) => tally.cells += 1,
                Class::Other => tally.strange += 1,
                Class::Space if character != '\t' => {}
                Class::Quote | Class::Open => {}
                Class::Markup if self.end_tag(at).is_none() => {}
                _ => tally.delimiters += 1,
            }
        }
        tally
    }

    /// The tag at byte `at`, if it ends an element: `</td>` or `<td/>`.
    pub(crate) fn end_tag(&self, at: usize) -> Option<&str> {
        let rest = self.text.as_bytes()[at..self.classes.len()].strip_prefix(b"<")?;
        let tag = &self.text
            [at..=at + 1 + rest.iter().take(MAX_TAG_BYTES).position(|&byte| byte == b'>')?];
        (tag.starts_with("</") || tag.ends_with("/>")).then_some(tag)
    }

    /// Whether an atom is prose or code.
    pub(crate) fn is_word(&self, atom: Range<usize>) -> bool {
        if !self.has(atom.clone(), Class::Other) {
            return false;
        }
        let text = &self.text[atom.clone()];
        let is_letter = |&(_, c, class): &(usize, char, Class)| {
            class == Class::Other && c.is_alphabetic() && !suggests_cell(c)
        };
        let letters = self.characters(atom.clone()).filter(is_letter).count();
        letters > 1 && letters >= self.count(atom.clone()).cells
            || text.split_once('=').is_some_and(|(key, _)| key.ends_with(char::is_alphabetic))
            || matches!(text, "=" | "+=" | "<-" | "<--" | "←" | "->" | "=>")
    }

    /// Makes cells of `null` and its like, and of letters unless they show a word. Then finds the words.
    fn read_words(&mut self, letters: bool) {
        let atoms = self.atoms(self.code()).collect_vec();
        // Cells come in groups of one length, and those have most of the characters.
        let lengths = atoms.iter().filter(|_| letters).flat_map(|it| repeat_n(it.len(), it.len()));
        let group = commonest(lengths).map_or(0, |(length, _)| length);
        for atom in atoms.iter().cloned() {
            let text = &self.text[atom.clone()];
            if EMPTY_WORDS.contains(&text) {
                self.classes[atom.clone()].fill(Class::Empty);
            } else if letters && !is_spelt_like_a_word(text.as_bytes(), group) {
                let classes = self.classes[atom.clone()].iter_mut().zip(text.bytes());
                let letters = classes
                    .filter(|(class, byte)| **class == Class::Other && byte.is_ascii_alphabetic());
                letters.for_each(|(class, _)| *class = Class::Digit);
            }
            self.words.extend(self.is_word(atom.clone()).then_some(atom));
        }
        let small =
            self.words().filter(|word| self.text[word.clone()].contains(char::is_lowercase));
        let (count, usual) = (small.clone().count(), commonest(small.map(|word| word.len())));
        self.is_prose = count * 2 > atoms.len() && usual.is_some_and(|(_, uses)| uses * 2 <= count);
        let weight = |tally: Tally| Reverse(tally.cells + tally.delimiters);
        self.core =
            self.stretches().min_by_key(|it| weight(self.count(it.clone()))).unwrap_or(0..0);
    }

    /// The stretches between words. A word in a field of its own takes its delimiter with it.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = Range<usize>> {
        let Range { start, end } = self.code();
        let bytes = self.text.as_bytes();
        let is_delimiter = |at: &usize| matches!(bytes[*at], b',' | b';' | b'\t' | b'&');
        let is_outside = |at: &usize| !matches!(bytes[*at], b' ' | b'"' | b'\'');
        let words = self.words().map(move |word| {
            let before = (start..word.start).rfind(is_outside);
            let opener = before.filter(|at| is_delimiter(at) || self.classes[*at] == Class::Open);
            let after = (word.end..end).find(is_outside).filter(is_delimiter);
            opener.unwrap_or(word.start)..after.map_or(word.end, |at| at + 1)
        });
        words.chain(std::iter::once(end..end)).scan(start, |start, word| {
            let from = std::mem::replace(start, word.end);
            Some(from..word.start.max(from))
        })
    }

    fn is_mostly_strokes(&self) -> bool {
        let core = &self.text[self.core.clone()];
        let strokes = || core.matches(|c| is_stroke(c) || is_drawn_joint(c)).count();
        let Tally { cells, digits, strange, delimiters } = self.tally;
        // A line that is mostly drawn is a border, whatever else stands on it.
        digits == 0 && !core.contains('0') && strokes() * 2 >= cells + strange
            || delimiters > cells && core.matches(is_drawn_joint).count() > cells
    }

    fn find_sort(&self) -> Sort {
        let Tally { cells, strange, delimiters, .. } = self.tally;
        let mut code = self.text[self.code()].chars();
        let is_too_long = |atom| self.is_all_cells() || self.count(atom).cells > LONGEST_ROW;
        // Bytes that were not text are bars only among cells.
        let is_lost = |(_, c, class)| c == char::REPLACEMENT_CHARACTER && class == Class::Bar;
        let is_data = || self.characters(self.core.clone()).any(is_lost);
        let is_mostly_cells = || {
            cells + delimiters > strange
                && !((strange > 0 || cells < delimiters) && is_data())
                && !(cells > LONGEST_ROW && self.atoms(self.core.clone()).any(is_too_long))
        };
        let is_banner = || {
            self.is_bare && self.count(self.core.end..self.classes.len()).cells >= SHORTEST_BORDER
        };
        // Tabs may be an empty row of fields.
        if delimiters + 1 < MIN_SIDE && code.all(|c| c == '>' || Class::of(c) == Class::Space) {
            if self.classes.len() < self.text.len() { Sort::Comment } else { Sort::Blank }
        } else if self.text.len() > MAX_ROW_BYTES
            || Fence::parse(&self.text).is_some()
            || is_date(self.text[self.code()].trim())
            || self.has_words() && (cells + delimiters < MIN_SIDE || is_banner())
        {
            Sort::Text
        } else if self.is_bare && !self.could_be_empty_row() {
            if self.has_lead() { Sort::Text } else { Sort::Border }
        } else if self.is_bare || is_mostly_cells() {
            Sort::Cells
        } else {
            Sort::Text
        }
    }

    /// An empty row has several cells, and no bars but upright ones.
    fn could_be_empty_row(&self) -> bool {
        let text = &self.text[self.core.clone()];
        let is_joint = |c| c == '+' || is_drawn_joint(c);
        let is_wide = self.tally.cells + self.tally.delimiters + 1 >= MIN_SIDE;
        (is_wide || text.contains(|c| Class::of(c) == Class::Bar))
            && !(text.contains(is_joint) || text.contains(":-") || text.contains("-:"))
    }
}

/// Letters alone are cells if they are pencil marks in order, or a group of the usual length, or capitals
/// that a blank cell parts from the rest of their group.
fn is_spelt_like_a_word(atom: &[u8], group: usize) -> bool {
    let is_capitalised = matches!(atom, [b'A'..=b'W', b'a'..=b'w', ..]);
    let is_group = atom.len() == group || atom.len() < group && atom[0].is_ascii_uppercase();
    is_capitalised || atom.iter().all(u8::is_ascii_alphabetic) && !is_group && !atom.is_sorted()
}

/// As in `2024-03-01` and `01.03.2024`. No row has the zero of the year beside its dots or dashes.
fn is_date(text: &str) -> bool {
    let fits = |(byte, model): (u8, u8)| byte == model || model == b'#' && byte.is_ascii_digit();
    let models = ["20##-##-##", "##.##.20##"];
    models.iter().any(|it| it.len() == text.len() && text.bytes().zip(it.bytes()).all(fits))
}

/// The longest runs of bytes within `range` that `belong`.
pub(crate) fn runs(
    mut range: Range<usize>,
    belongs: impl Fn(usize) -> bool + Clone,
) -> impl Iterator<Item = Range<usize>> + Clone {
    std::iter::from_fn(move || {
        let start = range.clone().find(|&at| belongs(at))?;
        range.start = (start..range.end).find(|&at| !belongs(at)).unwrap_or(range.end);
        Some(start..range.start)
    })
}

fn classes_of(code: &str, symbol: &str) -> Vec<Class> {
    let mut classes = Vec::with_capacity(code.len());
    if code.is_ascii() {
        classes.extend(code.bytes().map(|byte| Class::of(byte.into())));
    } else {
        classes.extend(code.chars().flat_map(|c| std::iter::repeat_n(Class::of(c), c.len_utf8())));
    }
    for at in memchr::memchr3_iter(b'<', b'\\', b'&', code.as_bytes()) {
        classes[at..at + markup_length(&code.as_bytes()[at..])].fill(Class::Markup);
    }
    let quotation = code.len() - code.trim_start_matches(['>', ' ']).len();
    (0..quotation)
        .filter(|&at| code.as_bytes()[at] == b'>')
        .for_each(|at| classes[at] = Class::Markup);
    if !symbol.is_empty() {
        code.match_indices(symbol)
            .for_each(|(at, _)| classes[at..at + symbol.len()].fill(Class::Empty));
    }
    classes
}

/// The length of the tag, command or entity that `bytes` starts with, or 0.
fn markup_length(bytes: &[u8]) -> usize {
    let name = bytes[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    match bytes {
        [b'\\', b'n', b'A'..=b'Z', ..] => 2,
        // What follows these in LaTeX is a name and the columns' layout.
        _ if bytes.starts_with(b"\\begin{") || bytes.starts_with(b"\\end{") => {
            let rest =
                bytes.iter().take(MAX_TAG_BYTES).take_while(|byte| !byte.is_ascii_whitespace());
            rest.positions(|&byte| byte == b'}').last().unwrap_or(name) + 1
        }
        [b'\\', ..] => 1 + name,
        [b'&', ..] if name > 1 && bytes.get(1 + name) == Some(&b';') => name + 2,
        [b'<', next, ..] if name > 0 || *next == b'/' => {
            let length = bytes.iter().take(MAX_TAG_BYTES).position(|&byte| byte == b'>');
            let tag = &bytes[..length.map_or(0, |last| last + 1)];
            // A tag may hold a row or a board in an attribute.
            let cells = tag.iter().filter(|byte| byte.is_ascii_digit() || **byte == b'.').count();
            if cells < CLASSIC_SIDE { tag.len() } else { 0 }
        }
        _ => 0,
    }
}
