//! Settles a board's alphabet and its empty symbol, and with them the value of each cell.

use itertools::Itertools;

use crate::board::DigitSet;
use crate::syntax::alphabet::Alphabet;
use crate::syntax::dialect::{Dialect, is_usual_empty};
use crate::syntax::grid::Row;
use crate::syntax::line::cut::{Cut, Delimiter};
use crate::syntax::line::symbol::{Class, commonest, look_alike};
use crate::syntax::line::token::{Token, Value};

/// With fewer cells of several digits than this, each is a slip and not a pencil mark.
const MANY_MARKS: usize = 4;

pub(super) fn settle(dialect: &mut Dialect, rows: &mut [Row]) {
    let side = dialect.side;
    // Small digits and the commonest empty cells mean the same on every board.
    let is_settled = |row: &Row| {
        let is_known = |token: &Token| match token.value {
            Value::Digit(digit) => digit.index() < side,
            Value::Empty => matches!(row.text.as_bytes()[token.bytes()], [] | [b'.' | b'0' | b' ']),
            _ => false,
        };
        row.tokens.iter().all(is_known)
    };
    if side > 9 || !rows.iter().all(is_settled) {
        (dialect.alphabet, dialect.empty) = choose_symbols(dialect, rows);
        revalue(dialect, rows);
    }
    dialect.empty = empty_symbol(dialect, rows).into();
}

/// The text of each cell that is not blank.
fn written(rows: &[Row]) -> impl Iterator<Item = &str> + Clone {
    rows.iter().flat_map(|row| {
        row.tokens.iter().filter(|token| !token.is_blank(&row.text)).map(|token| row.text_of(token))
    })
}

/// The alphabet that leaves the fewest cells invalid, with the board's own empty symbol if it has one.
fn choose_symbols(dialect: &Dialect, rows: &[Row]) -> (Alphabet, Box<str>) {
    let side = dialect.side;
    let texts = written(rows).collect_vec();
    let count = |wanted: &dyn Fn(&[u8]) -> bool| {
        texts.iter().filter(|text| wanted(text.as_bytes())).count()
    };
    let blanks = rows.iter().map(|row| row.tokens.len()).sum::<usize>() - texts.len();
    let zeros = count(&|text| text == b"0");
    let is_usual = |text: &&&str| is_usual_empty(text, side);
    let other_empties = blanks + texts.iter().filter(is_usual).count() - zeros;

    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x');
    let letters = count(&|text| text.first().is_some_and(is_letter));
    let is_lower =
        count(&|text| text.iter().any(|byte| is_letter(byte) && byte.is_ascii_lowercase())) * 2
            > letters;
    let from = |first: char| Alphabet::Characters { first, is_lower };
    let is_padded = count(&|text| matches!(text, [b'0', b'0'..=b'9']))
        > count(&|text| matches!(text, [b'1'..=b'9']));
    let is_packed = rows.iter().any(|row| row.gaps().any(str::is_empty));
    // Zero is a digit only beside another empty symbol or in a full grid, and only with letters.
    let has_zero_digit = letters > 0 && zeros > 0 && (other_empties > 0 || zeros <= side + 1);
    let choices = [
        (side <= 9 || !is_packed).then_some(if is_padded {
            Alphabet::TwoDigits
        } else {
            Alphabet::Numbers
        }),
        (side > 9 && has_zero_digit).then(|| from('0')),
        (side > 9).then(|| from('1')),
        (letters > 0).then(|| from('A')),
    ];

    let readings = choices.into_iter().flatten().map(|alphabet| {
        let is_unknown = |text: &&str| {
            alphabet.digit(text, side).is_none()
                && !is_usual_empty(text, side)
                && marks(text, alphabet, side).is_none()
        };
        let unknown = texts.iter().copied().filter(is_unknown).collect_vec();
        let has_zero = alphabet.digit("0", side).is_some();
        let empties = other_empties + if has_zero { 0 } else { zeros };
        let (own, uses) = own_empty_symbol(&unknown, empties, side).unwrap_or(("", 0));
        let stray_zeros = if !has_zero && letters > 0 && other_empties > zeros { zeros } else { 0 };
        (unknown.len() - uses + stray_zeros, alphabet, own)
    });
    let (_, alphabet, own) = readings.min_by_key(|&(misfits, ..)| misfits).unwrap_or_default();
    (alphabet, own.into())
}

/// Any one symbol that fills the cells without a digit is the empty symbol. One that looks like a digit
/// has to come more often than that digit could.
fn own_empty_symbol<'a>(
    unknown: &[&'a str],
    usual_empties: usize,
    side: usize,
) -> Option<(&'a str, usize)> {
    let symbols = unknown
        .iter()
        .copied()
        .filter(|text| !text.contains(|c| Class::of(c) == Class::Digit || c == '|' || c == ','));
    let (symbol, uses) = commonest(symbols)?;
    let is_like_digit = symbol.chars().exactly_one().ok().and_then(look_alike).flatten().is_some();
    let least = if is_like_digit { side } else { 1 };
    (uses > least.max(usual_empties) && uses * 2 > unknown.len()).then_some((symbol, uses))
}

fn marks(text: &str, alphabet: Alphabet, side: usize) -> Option<DigitSet> {
    let is_number = side > 9 && !matches!(alphabet, Alphabet::Characters { .. });
    if text.len() < 2 || is_number || alphabet == Alphabet::TwoDigits {
        return None;
    }
    let digits = (0..text.len()).map(|at| alphabet.digit(text.get(at..=at)?, side));
    digits.collect::<Option<DigitSet>>().filter(|digits| digits.len() == text.len())
}

fn revalue(dialect: &Dialect, rows: &mut [Row]) {
    let marks = |text: &str| marks(text, dialect.alphabet, dialect.side);
    let has_marks = written(rows).filter_map(marks).nth(MANY_MARKS - 1).is_some();
    for Row { text, tokens, .. } in rows {
        for token in tokens.iter_mut().filter(|token| !token.is_blank(text)) {
            let cell = &text[token.bytes()];
            token.value = match dialect.value_of(cell) {
                Value::Invalid if has_marks => marks(cell).map_or(Value::Invalid, Value::Marks),
                value => value,
            };
        }
    }
}

/// How the board writes an empty cell, or how its layout usually does if it has none.
fn empty_symbol<'a>(dialect: &Dialect, rows: &'a [Row]) -> &'a str {
    // The first rows show it as well as all do.
    let used = rows.iter().flat_map(|row| {
        row.tokens
            .iter()
            .filter(|token| token.value == Value::Empty)
            .map(|token| row.text_of(token))
    });
    let row = &rows[0];
    let has = |class: Class| row.text[row.body.clone()].contains(|c| Class::of(c) == class);
    match (dialect.cut, commonest(used.take(dialect.side))) {
        (Cut::Columns(_), None | Some(("", _))) => " ",
        (_, Some((symbol, _))) => symbol,
        _ if has(Class::Open) && !has(Class::Quote) && dialect.value_of("0") == Value::Empty => "0",
        (Cut::Fields, _) if dialect.delimiter == Delimiter::Bar => " ",
        (Cut::Fields, _) if !has(Class::Open) => "",
        _ => ".",
    }
}
