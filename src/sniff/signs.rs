//! Words that give a board away where its cells are too far apart to make a run.

use std::sync::LazyLock;

use memchr::memmem::Finder;

/// A 4x4 has at least so many clues.
const MIN_DIGITS: usize = 4;

static NAMES: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| ["udoku", "UDOKU"].map(Finder::new));
static KEY: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("value"));
static TAG: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("</td>"));

/// Every declaration does, and every fence for a board.
pub(super) fn names_sudoku(text: &[u8]) -> bool {
    NAMES.iter().any(|name| name.find(text).is_some())
}

/// As in `{"value": 5}` and `<td>5</td>`.
pub(super) fn has_labelled_digits(text: &[u8]) -> bool {
    let after_keys =
        KEY.find_iter(text).filter_map(|at| digit_after_key(&text[at + KEY.needle().len()..]));
    let before_tags = TAG.find_iter(text).filter_map(|at| match text[..at] {
        [.., b'>', digit @ b'1'..=b'9'] => Some(digit),
        _ => None,
    });
    are_varied(after_keys) || are_varied(before_tags)
}

fn digit_after_key(rest: &[u8]) -> Option<u8> {
    let is_link = |byte: &&u8| matches!(byte, b'"' | b'\'' | b':' | b' ');
    let link = rest.iter().take_while(is_link).count();
    match rest[link..] {
        [digit @ b'1'..=b'9', next, ..] if !next.is_ascii_alphanumeric() && next != b'.' => {
            rest[..link].contains(&b':').then_some(digit)
        }
        _ => None,
    }
}

/// Whether there are enough, and most of a 4x4's are among them.
fn are_varied(digits: impl Iterator<Item = u8>) -> bool {
    let (count, used) =
        digits.fold((0, 0_u16), |(count, used), it| (count + 1, used | 1 << (it - b'0')));
    count >= MIN_DIGITS && used.count_ones() as usize >= MIN_DIGITS - 1
}
