//! The names of rows and columns.

use std::ops::Range;

use itertools::Itertools;

use super::lexed::Line;
use crate::board::MIN_SIDE;

const MAX_JUMPS: usize = 2;

/// A label's place in its sequence: `3`, `C`, `r3`, `3.`, `**12**`.
pub(crate) fn rank(label: &str) -> Option<u32> {
    let name = label.trim_matches(|c: char| !c.is_alphanumeric());
    match name.chars().exactly_one() {
        Ok(only) => only.to_digit(36),
        Err(_) => name.trim_start_matches(char::is_alphabetic).parse::<u8>().ok().map(u32::from),
    }
}

/// Whether these ranks, one for each row, count up or down by one.
pub(crate) fn count_rows(ranks: &[Option<u32>]) -> bool {
    let counts_by = |step: i64| {
        let (mut regular, mut jumps) = (0, 0);
        for (index, (&from, &to)) in ranks.iter().tuple_windows().enumerate() {
            let error =
                from.zip(to).map(|(from, to)| (i64::from(to) - i64::from(from) - step).abs());
            match error {
                Some(0) => regular += 1,
                // A row is lost or doubled, or has lost its label.
                Some(1) | None => jumps += 1,
                // The first line or the last is a header, or the next board starts again.
                _ if index == 0 || index + 2 == ranks.len() || to == ranks[0] => jumps += 1,
                _ => return false,
            }
        }
        regular > 1 && jumps <= MAX_JUMPS && regular > 2 * jumps
    };
    counts_by(1) || counts_by(-1)
}

/// The word that a label may have before its number: `Row 3:`.
pub(crate) fn is_row_word(word: &str) -> bool {
    word.eq_ignore_ascii_case("row")
}

/// Whether what stands beside the rows counts them, and says nothing else.
pub(crate) fn are_labels(texts: &[String]) -> bool {
    let is_word = |it: &&str| it.contains(char::is_alphanumeric) && !is_row_word(it);
    let rank_of = |text: &String| rank(text.split(' ').filter(is_word).exactly_one().ok()?);
    count_rows(&texts.iter().map(rank_of).collect_vec())
}

/// Whether the line counts through numbers or letters, as column labels do.
pub(crate) fn counts_up(line: &Line) -> bool {
    counts_up_within(line, line.code())
}

/// The same, though a note may follow: `1 2 3 4 <- columns`.
pub(crate) fn starts_with_labels(line: &Line) -> bool {
    let has_note = line.has_words() && !line.has_lead();
    counts_up(line) || has_note && counts_up_within(line, line.body.clone())
}

fn counts_up_within(line: &Line, range: Range<usize>) -> bool {
    let visible = line.characters(range.clone()).filter(|(.., class)| !class.separates());
    count_columns(visible.map(|(_, character, _)| character.to_digit(36)))
        || count_columns(line.atoms(range).map(|atom| rank(&line.text[atom])))
}

fn count_columns(mut ranks: impl Iterator<Item = Option<u32>>) -> bool {
    // Labels start at 0, 1 or A.
    let Some(Some(first @ (0 | 1 | 0xA))) = ranks.next() else { return false };
    let last = ranks.try_fold(first, |last, rank| rank.filter(|&rank| rank == last + 1));
    last.is_some_and(|last| (last - first) as usize + 1 >= MIN_SIDE)
}

/// Whether the line names the columns of a table in words. Labels such as `C` and `col3` are those of a board.
pub(crate) fn is_table_header(line: &Line) -> bool {
    if !line.has_words() || line.code_tally.delimiters + 1 < MIN_SIDE {
        return false;
    }
    let is_label = |text: &str| rank(text).is_some() && text.starts_with(['c', 'C']);
    let is_name =
        |text: &&str| text.len() > 1 && text.contains(char::is_alphabetic) && !is_label(text);
    line.atoms(line.code()).map(|atom| &line.text[atom]).filter(is_name).count() + 1 >= MIN_SIDE
}
