//! A board's alphabet and its empty symbol, and with them the value of each cell.

use std::iter::repeat_n;

use itertools::Itertools;

use super::entries::take_entry_prefix;
use crate::board::{CLASSIC_SIDE, DigitSet, MAX_SIDE};
use crate::syntax::written::dialect::{is_usual_empty, looks_like_lone_mark};
use crate::syntax::{
    Alphabet, BoardText, Class, Cut, Delimiter, Dialect, MANY_MARKS, Row, Token, Value, commonest,
    look_alike,
};

/// An alphabet, and the board's own empty symbol or `""`.
type Symbols = (Alphabet, Box<str>);

/// The board with the values that its cells have in each alphabet that it could be written in, the likeliest
/// first.
pub(super) fn in_each_alphabet(
    mut text: BoardText,
    has_clues: bool,
) -> impl Iterator<Item = BoardText> {
    text.dialect.entry_prefix = take_entry_prefix(text.form, &mut text.rows, text.dialect.side);
    let has_clues = has_clues || text.dialect.entry_prefix.is_some();
    let all_symbols = if has_its_values(&text, has_clues) {
        vec![None]
    } else {
        possible_symbols(&text, has_clues).into_iter().map(Some).collect()
    };
    repeat_n(text, all_symbols.len()).zip(all_symbols).map(move |(mut text, symbols)| {
        if let Some(symbols) = symbols {
            settle(&mut text, symbols, has_clues);
        }
        text.dialect.empty = empty_symbol(&text.dialect, &text.rows).into();
        text
    })
}

/// Small digits, pencil marks of those and the listed empty symbols mean the same on every board up to 9x9.
fn has_its_values(text: &BoardText, has_clues: bool) -> bool {
    if text.side() > CLASSIC_SIDE {
        return false;
    }
    // Sums and sets have no branch that would be mispredicted on every other cell.
    let (mut are_known, mut used, mut marked) = (true, DigitSet::EMPTY, 0);
    for row in &text.rows {
        for token in &row.tokens {
            let (cell, marks) = (&row.text.as_bytes()[token.bytes()], token.value.marks());
            let class = cell.first().map_or(Class::Space, |&byte| Class::of_ascii(byte));
            let is_listed = (cell.len() <= 1) & (class.is_cell() | (class == Class::Space));
            are_known &= is_listed | !marks.is_empty();
            used |= marks | DigitSet::of(token.value.digit());
            marked += usize::from(!marks.is_empty());
        }
    }
    let are_marks_meant = marked == 0 || has_clues || marked >= MANY_MARKS;
    are_known && are_marks_meant && (used - DigitSet::up_to(text.side())).is_empty()
}

fn possible_symbols(text: &BoardText, has_clues: bool) -> Vec<Symbols> {
    let alphabets = possible_alphabets(text);
    let with_own_symbol = alphabets.iter().filter_map(|&alphabet| {
        Some((alphabet, own_empty_symbol(&text.rows, alphabet, text.side(), has_clues)?.into()))
    });
    let listed = alphabets.iter().map(|&alphabet| (alphabet, "".into()));
    let has_other_symbols =
        texts(&text.rows).any(|cell| !cell.bytes().all(|it| it.is_ascii_digit() || it == b'.'));
    if has_other_symbols { listed.chain(with_own_symbol).collect() } else { listed.collect() }
}

fn possible_alphabets(text: &BoardText) -> Vec<Alphabet> {
    let (mut lower, mut upper, mut padded, mut unpadded, mut zeros) = (0, 0, 0, 0, 0);
    for cell in texts(&text.rows) {
        match cell.as_bytes() {
            [b'a'..=b'w', ..] => lower += 1,
            [b'A'..=b'W', ..] => upper += 1,
            [b'0', b'0'..=b'9'] => padded += 1,
            [b'1'..=b'9'] => unpadded += 1,
            [b'0'] => zeros += 1,
            _ => {}
        }
    }
    let from = |first: char| Alphabet::Characters { first, is_lower: lower > upper };
    let (is_large, has_letters) = (text.side() > CLASSIC_SIDE, lower + upper > 0);
    // Numbers above 9 cannot stand side by side.
    let is_packed = || text.rows.iter().any(|row| row.gaps().any(str::is_empty));
    // The A of a 10x10 is no empty symbol, unless a 10 stands beside it.
    let has_numbers = || texts(&text.rows).any(|cell| matches!(cell.as_bytes(), [b'0'..=b'9', _]));
    let needs_letters = is_large && (is_packed() || has_letters && !has_numbers());

    let mut alphabets = Vec::new();
    if !needs_letters {
        alphabets.push(if padded > unpadded { Alphabet::TwoDigits } else { Alphabet::Numbers });
    }
    if is_large && has_letters && zeros > 0 {
        alphabets.push(from('0'));
    }
    if is_large && has_letters || needs_letters {
        alphabets.push(from('1'));
    }
    if lower + upper > unpadded {
        alphabets.push(from('A'));
    }
    alphabets
}

/// With known clues, one cell of pencil marks is enough.
fn settle(text: &mut BoardText, symbols: Symbols, has_clues: bool) {
    let BoardText { rows, dialect, .. } = text;
    (dialect.alphabet, dialect.empty) = symbols;
    let mut marked = 0;
    give_values(rows, |cell| match dialect.value_of(cell) {
        Value::Invalid => {
            let several = marks(cell, dialect.alphabet, dialect.side);
            marked += usize::from(several.is_some());
            several.or_else(|| lone_mark(cell, dialect)).map_or(Value::Invalid, Value::Marks)
        }
        value => value,
    });
    if !has_clues && marked < MANY_MARKS {
        let tokens = rows.iter_mut().flat_map(|row| &mut row.tokens);
        tokens
            .filter(|it| matches!(it.value, Value::Marks(_)))
            .for_each(|it| it.value = Value::Invalid);
    }
}

/// Each cell that is not blank gets what `new` makes of its text.
fn give_values(rows: &mut [Row], mut new: impl FnMut(&str) -> Value) {
    for Row { text, tokens, .. } in rows {
        for token in tokens.iter_mut().filter(|token| !token.is_blank(text)) {
            token.value = new(&text[token.bytes()]);
        }
    }
}

fn texts(rows: &[Row]) -> impl Iterator<Item = &str> {
    rows.iter().flat_map(|row| row.tokens.iter().map(|token| row.text_of(token)))
}

/// Any one symbol that fills the cells without a digit is the empty symbol. One that looks like a digit
/// has to come more often than that digit could. One that only starts every row may be a margin.
/// A game keeps its symbol down to the last empty cell.
fn own_empty_symbol(
    rows: &[Row],
    alphabet: Alphabet,
    side: usize,
    has_clues: bool,
) -> Option<&str> {
    let is_symbol = |text: &&str| {
        alphabet.digit(text, side).is_none()
            && marks(text, alphabet, side).is_none()
            && !(has_clues && looks_like_lone_mark(text))
    };
    let symbols = || texts(rows).filter(is_symbol);
    let (symbol, uses) = commonest(symbols())?;
    let is_like_digit = symbol.chars().exactly_one().ok().and_then(look_alike).flatten().is_some();
    let is_inside = |row: &Row| row.tokens.iter().skip(1).any(|it| row.text_of(it) == symbol);
    let is_next_letter = alphabet.digit(symbol, MAX_SIDE.min(side + 1)).is_some();
    let is_own = !is_next_letter
        && !symbol.trim().is_empty()
        && !is_usual_empty(symbol, side)
        && !symbol.contains(|c: char| c.is_ascii_digit());
    let is_common = uses > if is_like_digit { side } else { 1 };
    let may_be_margin = uses >= rows.len() && !rows.iter().any(is_inside);
    let is_sure = is_common && !may_be_margin || has_clues && symbols().all_equal();
    (is_own && is_sure).then_some(symbol)
}

fn marks(text: &str, alphabet: Alphabet, side: usize) -> Option<DigitSet> {
    let is_number = side > CLASSIC_SIDE && !matches!(alphabet, Alphabet::Characters { .. });
    if text.len() < 2 || is_number || alphabet == Alphabet::TwoDigits {
        return None;
    }
    let digits = (0..text.len()).map(|at| alphabet.digit(text.get(at..=at)?, side));
    digits.collect::<Option<DigitSet>>().filter(|digits| digits.len() == text.len())
}

/// An empty symbol and one digit: `.5`.
fn lone_mark(text: &str, dialect: &Dialect) -> Option<DigitSet> {
    let name = text.strip_prefix(|c| Class::of(c) == Class::Empty)?;
    let digits = dialect.alphabet.digit(name, dialect.side)?.into();
    dialect.marks(digits).map(|_| digits)
}

/// How the board writes an empty cell, or how its layout usually does if it has none.
fn empty_symbol<'a>(dialect: &Dialect, rows: &'a [Row]) -> &'a str {
    let shows_symbol =
        |token: &&Token| matches!(token.value, Value::Empty) | (token.value.marks().len() == 1);
    let cells = rows.iter().flat_map(|row| {
        row.tokens.iter().filter(shows_symbol).map(|token| (token.value, row.text_of(token)))
    });
    let empties = cells.filter_map(|(value, text)| match value {
        Value::Empty => Some(text),
        // Before a lone mark, a dot may stand in for a blank.
        _ => Some(&text[..text.len() - 1]).filter(|&symbol| symbol != "."),
    });
    let row = &rows[0];
    let has = |class: Class| row.text[row.body.clone()].contains(|c| Class::of(c) == class);
    // The first rows show it as well as all do.
    match (dialect.cut, commonest(empties.take(dialect.side))) {
        (Cut::Columns(_), None | Some(("", _))) => " ",
        (_, Some((symbol, _))) => symbol,
        _ if has(Class::Open) && !has(Class::Quote) && dialect.value_of("0") == Value::Empty => "0",
        (Cut::Fields(Delimiter::Bar), _) => " ",
        (Cut::Fields(_), _) if !has(Class::Open) => "",
        _ => ".",
    }
}
