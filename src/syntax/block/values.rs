//! A board's alphabet and its empty symbol, and with them the value of each cell.

use itertools::Itertools;

use crate::board::{CLASSIC_SIDE, DigitSet, MAX_SIDE};
use crate::syntax::written::dialect::{is_usual_empty, looks_like_lone_mark};
use crate::syntax::{
    Alphabet, Class, Cut, Delimiter, Dialect, MANY_MARKS, Row, Token, Value, commonest, look_alike,
};

/// An alphabet, and the board's own empty symbol or `""`. `None` where the tokens have their values.
type Symbols = Option<(Alphabet, Box<str>)>;

/// The symbols that the cells could be written in, the likeliest first.
pub(super) fn proposals(dialect: &Dialect, rows: &[Row], has_clues: bool) -> Vec<Symbols> {
    let side = dialect.side;
    // Small digits and the commonest empty cells mean the same on every board.
    let is_known = |row: &Row, token: &Token| match row.text.as_bytes()[token.bytes()] {
        [] | [b' '] => true,
        [byte] => (byte == b'.') | (b'0'..=b'0' + side as u8).contains(&byte),
        _ => false,
    };
    if side <= CLASSIC_SIDE && rows.iter().all(|row| row.tokens.iter().all(|it| is_known(row, it)))
    {
        return vec![None];
    }
    let count =
        |wanted: fn(&[u8]) -> bool| texts(rows).filter(|it| wanted(it.1.as_bytes())).count();
    let lower = count(|text| matches!(text, [b'a'..=b'w', ..]));
    let upper = count(|text| matches!(text, [b'A'..=b'W', ..]));
    let from = |first: char| Alphabet::Characters { first, is_lower: lower > upper };
    let is_padded = count(|text| matches!(text, [b'0', b'0'..=b'9']))
        > count(|text| matches!(text, [b'1'..=b'9']));
    let (is_large, has_letters) = (side > CLASSIC_SIDE, dialect.lens.letters && lower + upper > 0);
    let is_packed = is_large && rows.iter().any(|row| row.gaps().any(str::is_empty));
    let choices = [
        (!is_packed, if is_padded { Alphabet::TwoDigits } else { Alphabet::Numbers }),
        (is_large && has_letters && count(|text| text == b"0") > 0, from('0')),
        (is_large && has_letters || is_packed && lower + upper == 0, from('1')),
        (has_letters, from('A')),
    ];
    let alphabets = choices.into_iter().filter_map(|(fits, alphabet)| fits.then_some(alphabet));
    let with_own =
        |alphabet| Some((alphabet, own_empty_symbol(rows, alphabet, side, has_clues)?.into()));
    let usual = alphabets.clone().map(|alphabet| (alphabet, "".into()));
    usual.chain(alphabets.filter_map(with_own)).map(Some).collect()
}

/// With known clues, one cell of pencil marks is enough.
pub(super) fn settle(dialect: &mut Dialect, rows: &mut [Row], symbols: Symbols, has_clues: bool) {
    let is_settled = symbols.is_none();
    if let Some(symbols) = symbols {
        (dialect.alphabet, dialect.empty) = symbols;
        give_values(rows, |_, text| dialect.value_of(text));
    }
    let (alphabet, side) = (dialect.alphabet, dialect.side);
    let has_many = || texts(rows).filter_map(|it| marks(it.1, alphabet, side)).nth(MANY_MARKS - 1);
    if !is_settled && (has_clues || has_many().is_some()) {
        give_values(rows, |value, text| match value {
            Value::Invalid => {
                marks(text, alphabet, side).or(lone_mark(text, dialect)).map_or(value, Value::Marks)
            }
            _ => value,
        });
    }
    dialect.empty = empty_symbol(dialect, rows).into();
}

/// Each cell that is not blank gets what `new` makes of its value and its text.
fn give_values(rows: &mut [Row], new: impl Fn(Value, &str) -> Value) {
    for Row { text, tokens, .. } in rows {
        for token in tokens.iter_mut().filter(|token| !token.is_blank(text)) {
            token.value = new(token.value, &text[token.bytes()]);
        }
    }
}

fn texts(rows: &[Row]) -> impl Iterator<Item = (&Token, &str)> {
    rows.iter().flat_map(|row| row.tokens.iter().map(|token| (token, row.text_of(token))))
}

/// Any one symbol that fills the cells without a digit is the empty symbol. One that looks like a digit
/// has to come more often than that digit could. The first cells have no say, as they may be a margin.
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
    let symbols = || texts(rows).map(|(_, text)| text).filter(is_symbol);
    let (symbol, uses) = commonest(symbols())?;
    let is_like_digit = symbol.chars().exactly_one().ok().and_then(look_alike).flatten().is_some();
    let is_inside = |row: &Row| row.tokens.iter().skip(1).any(|it| row.text_of(it) == symbol);
    let is_next_letter = alphabet.digit(symbol, MAX_SIDE.min(side + 1)).is_some();
    let is_own = !is_next_letter
        && !symbol.trim().is_empty()
        && !is_usual_empty(symbol, side)
        && !symbol.contains(|c: char| c.is_ascii_digit());
    let is_common = uses > if is_like_digit { side } else { 1 };
    let is_sure = is_common && rows.iter().any(is_inside) || has_clues && symbols().all_equal();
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
    let empties =
        texts(rows).filter(|(token, _)| token.value == Value::Empty).map(|(_, text)| text);
    let lone_marks = texts(rows).filter_map(|(token, text)| match token.value {
        Value::Marks(digits) if digits.len() == 1 => Some(&text[..text.len() - 1]),
        _ => None,
    });
    // A dot may stand in for a blank.
    let empties = empties.chain(lone_marks.filter(|&symbol| symbol != "."));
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
