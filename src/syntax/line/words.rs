//! Tells the words of a line from its cells.

use std::iter::{once, repeat_n};
use std::ops::Range;

use super::lexed::Line;
use super::symbol::{Class, EMPTY_WORDS, commonest, suggests_cell};

/// They stand between code or a note and a row, as a word would.
const OPERATORS: [&str; 7] = ["=", "+=", "<-", "<--", "←", "->", "=>"];

/// Makes empty cells of `null` and its like, and digits of letters if those `are_cells`. Then lists the words.
pub(super) fn find_words(line: &mut Line, letters_are_cells: bool) {
    let atoms: Vec<Range<usize>> = line.atoms(line.code()).collect();
    let group_length = if letters_are_cells { usual_length(&line.text, &atoms) } else { 0 };
    for atom in atoms {
        let (text, classes) = (&line.text[atom.clone()], &mut line.classes[atom.clone()]);
        if EMPTY_WORDS.contains(&text) {
            classes.fill(Class::Empty);
        } else if letters_are_cells && !is_spelt_like_a_word(text.as_bytes(), group_length) {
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

/// The length of the atoms that have most of the characters.
fn usual_length(text: &str, atoms: &[Range<usize>]) -> usize {
    let lengths = atoms.iter().map(|atom| text[atom.clone()].chars().count());
    let lengths = lengths.flat_map(|length| repeat_n(length, length));
    commonest(lengths).map_or(0, |(length, _)| length)
}

/// On a line whose cells may be letters, and stand in groups of this length.
fn is_spelt_like_a_word(atom: &[u8], group_length: usize) -> bool {
    // "Row", but not "Xa" where X is the empty symbol.
    if matches!(atom, [b'A'..=b'W', b'a'..=b'w', ..]) {
        return true;
    }
    // "|AB D|": a blank cell parts a group.
    let is_part_of_group = atom.len() < group_length && atom[0].is_ascii_uppercase();
    let is_pencil_marks = atom.is_sorted();
    let is_cells = atom.len() == group_length || is_part_of_group || is_pencil_marks;
    !is_cells && atom.iter().all(u8::is_ascii_alphabetic)
}

/// Whether an atom is prose or code: mostly letters, a setting such as `ED=3.4`, or an operator.
pub(crate) fn is_word(line: &Line, atom: Range<usize>) -> bool {
    let (mut letters, mut cells) = (0, 0);
    for (_, character, class) in line.characters(atom.clone()) {
        if class.is_cell() || suggests_cell(character) {
            cells += 1;
        } else if class == Class::Other && character.is_alphabetic() {
            letters += 1;
        }
    }
    if letters > 1 && letters >= cells {
        return true;
    }
    let text = &line.text[atom.clone()];
    let is_setting =
        || text.split_once('=').is_some_and(|(key, _)| key.ends_with(char::is_alphabetic));
    line.has(atom, Class::Other) && (is_setting() || OPERATORS.contains(&text))
}

/// The words of a sentence differ in length, and the groups of letters on a board do not.
pub(super) fn is_prose(line: &Line) -> bool {
    let is_plain_word = |word: &str| {
        word.contains(char::is_lowercase) && !word.contains(|c: char| c.is_ascii_digit())
    };
    let words = line.words.iter().filter(|&word| is_plain_word(&line.text[word.clone()]));
    let count = words.clone().count();
    let alike = commonest(words.map(Range::len)).map_or(0, |(_, uses)| uses);
    count * 2 > line.atoms(line.code()).count() && alike * 2 <= count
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
