//! Tells the words of a line from its cells.

use std::iter::{once, repeat_n};
use std::ops::Range;

use itertools::Itertools;

use super::labels::is_row_word;
use super::lexed::Line;
use super::symbol::{Class, EMPTY_WORDS, commonest, suggests_cell};

/// They stand between code or a note and a row, as a word would.
const OPERATORS: [&str; 7] = ["=", "+=", "<-", "<--", "←", "->", "=>"];
/// Longer words count as equally long.
const MAX_WORD_BYTES: usize = 31;

/// Makes empty cells of `null` and its like, and digits of letters if those `are_cells`. Then lists the words.
pub(super) fn find_words(line: &mut Line, letters_are_cells: bool) {
    let mut row = letters_are_cells.then(|| LetterRow::of(line));
    let mut rest = line.code();
    loop {
        let Some(atom) = line.atoms(rest.clone()).next() else { break };
        rest.start = atom.end;
        let (text, classes) = (&line.text[atom.clone()], &mut line.classes[atom.clone()]);
        if EMPTY_WORDS.contains(&text) {
            classes.fill(Class::Empty);
        } else if let Some(row) = &mut row
            && row.cells.contains(&atom.start)
            && !row.has_as_word(text, atom.start)
        {
            row.capitals += text.bytes().filter(u8::is_ascii_uppercase).count();
            for (class, byte) in classes.iter_mut().zip(text.bytes()) {
                if *class == Class::Other && byte.is_ascii_alphabetic() {
                    *class = Class::Digit;
                }
            }
        }
        if is_word(line, atom.clone()) {
            line.words.push(atom);
        }
    }
}

/// A line whose cells may be letters, as far as it has been read.
struct LetterRow {
    /// What is left of it between its lead and its note.
    cells: Range<usize>,
    /// From its first bar to its last.
    frame: Range<usize>,
    /// How many cells stand side by side.
    group_length: usize,
    /// How many of its cells are capitals.
    capitals: usize,
}

impl LetterRow {
    fn of(line: &Line) -> LetterRow {
        let end = note_arrow(line).unwrap_or(line.code().end);
        let cells = end_of_lead(&line.text[..end]).unwrap_or(0)..end;
        let lengths = line.atoms(cells.clone()).map(|atom| line.text[atom].chars().count());
        let group_length = commonest_length(lengths).unwrap_or(0);
        let frame = line.trim(cells.clone(), |class| class != Class::Bar);
        LetterRow { cells, frame, group_length, capitals: 0 }
    }

    /// The atom starts at byte `start`.
    fn has_as_word(&self, atom: &str, start: usize) -> bool {
        if is_row_word(atom) {
            return true;
        }
        let atom = atom.as_bytes();
        let is_group = atom.len() == self.group_length;
        // "Easy", but not "Xa" where X is the empty symbol, or "Aoo5" where o is.
        let has_one_small_letter = || atom.iter().filter(|it| it.is_ascii_lowercase()).all_equal();
        if matches!(atom, [b'A'..=b'W', b'a'..=b'w', ..]) && !(is_group && has_one_small_letter()) {
            return true;
        }
        if !atom.iter().all(u8::is_ascii_alphabetic) {
            return false;
        }
        if is_group {
            // "B..A easy" is too short for a board that has an S and a Y.
            let max_side = self.cells.len();
            return has_letters_beyond(atom, max_side);
        }
        // "A B C D first". One capital may be a label.
        if self.capitals > 1 && atom.iter().all(u8::is_ascii_lowercase) && !has_one_small_letter() {
            return true;
        }
        // "|AB D|": a blank cell parts a group.
        let is_part_of_group = self.frame.contains(&start)
            || atom.len() < self.group_length && atom[0].is_ascii_uppercase();
        let is_pencil_marks = atom.is_sorted();
        !is_part_of_group && !is_pencil_marks
    }
}

/// Where the `<-` of a note starts. In R, `board <- c(...)` has its cells after the arrow.
fn note_arrow(line: &Line) -> Option<usize> {
    let end = line.code().end;
    let is_code = |at: usize| line.has(at..end, Class::Open) || line.has(at..end, Class::Quote);
    line.text[line.code()].find(" <-").filter(|&at| !is_code(at))
}

/// The byte after `Try this one:`. In `abc:def` and `Abc:def:ghi`, colons part boxes.
fn end_of_lead(text: &str) -> Option<usize> {
    let (lead, rest) = text.split_once(':')?;
    let is_lead = is_phrase(lead) && !rest.contains(':');
    is_lead.then_some(lead.len() + 1)
}

/// `Here is what I got`, but not `F..AIE... my note` or `A B C D note`.
fn is_phrase(text: &str) -> bool {
    let words = text.split_whitespace();
    let is_like_cells = |word: &str| word.chars().skip(1).any(|it| it.is_uppercase() || it == '.');
    let with_small_letters = words.clone().filter(|word| word.contains(char::is_lowercase));
    text.starts_with(char::is_uppercase)
        && !words.clone().any(is_like_cells)
        && with_small_letters.count() * 2 > words.count()
}

/// Whether it has two different letters that are too high for a board of this side. One may be the empty symbol.
pub(crate) fn has_letters_beyond(word: &[u8], side: usize) -> bool {
    let letters = word.iter().map(u8::to_ascii_lowercase);
    !letters.filter(|&letter| usize::from(letter) >= usize::from(b'a') + side).all_equal()
}

/// Of the lengths of some atoms, the one that most of their characters are in.
pub(crate) fn commonest_length(lengths: impl Iterator<Item = usize>) -> Option<usize> {
    commonest(lengths.flat_map(|length| repeat_n(length, length))).map(|(length, _)| length)
}

/// Whether an atom is prose or code: mostly letters, a setting such as `ED=3.4`, or an operator.
pub(crate) fn is_word(line: &Line, atom: Range<usize>) -> bool {
    let text = &line.text[atom.clone()];
    if text.len() <= 1 {
        return is_operator(text) && line.has(atom, Class::Other);
    }
    // Most words are nothing but letters.
    let mut bytes = text.bytes().zip(&line.classes[atom.clone()]);
    if line.byte_kinds.is_simple()
        && bytes.all(|(byte, &class)| byte.is_ascii_alphabetic() & (class == Class::Other))
    {
        return true;
    }
    let (mut letters, mut cells) = (0, 0);
    for (_, character, class) in line.characters(atom.clone()) {
        let is_cell = class.is_cell() | suggests_cell(character);
        cells += usize::from(is_cell);
        letters += usize::from(!is_cell & (class == Class::Other) & character.is_alphabetic());
    }
    if letters > 1 && letters >= cells {
        return true;
    }
    let is_setting =
        || text.split_once('=').is_some_and(|(key, _)| key.ends_with(char::is_alphabetic));
    line.has(atom, Class::Other) && (is_setting() || is_operator(text))
}

pub(crate) fn is_operator(word: &str) -> bool {
    OPERATORS.contains(&word)
}

/// The words of a sentence differ in length, and the groups of letters on a board do not.
pub(super) fn is_prose(line: &Line) -> bool {
    let is_plain_word = |word: &&str| {
        let has_digit = word.bytes().fold(false, |found, byte| found | byte.is_ascii_digit());
        // "Row 2: cb.d" is no sentence.
        !has_digit && word.contains(char::is_lowercase) && !is_row_word(word)
    };
    let words = line.words.iter().map(|word| &line.text[word.clone()]).filter(is_plain_word);
    let mut uses_of_length = [0; MAX_WORD_BYTES + 1];
    for word in words {
        uses_of_length[word.len().min(MAX_WORD_BYTES)] += 1;
    }
    let count: u32 = uses_of_length.iter().sum();
    let are_varied = count > 0 && uses_of_length.iter().all(|uses| uses * 2 <= count);
    are_varied && count as usize * 2 > line.count_atoms(line.code())
}

/// The stretches between words. A word in a field of its own takes its delimiters with it.
pub(crate) fn stretches(line: &Line) -> impl Iterator<Item = Range<usize>> {
    let (bytes, end) = (line.text.as_bytes(), line.code().end);
    let is_delimiter = |at: &usize| matches!(bytes[*at], b',' | b';' | b'\t' | b'&');
    let is_outside = |at: &usize| !matches!(bytes[*at], b' ' | b'"' | b'\'');
    let words = line.words.iter().map(move |word| {
        let before = (0..word.start).rfind(is_outside);
        let opener = before.filter(|at| is_delimiter(at) || line.classes[*at] == Class::Open);
        let closer = (word.end..end).find(is_outside).filter(is_delimiter);
        opener.unwrap_or(word.start)..closer.map_or(word.end, |at| at + 1)
    });
    words.chain(once(end..end)).scan(0, |start, word| {
        let from = std::mem::replace(start, word.end);
        Some(from..word.start.max(from))
    })
}
