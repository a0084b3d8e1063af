//! Small pieces of English.

use std::fmt::Display;

use itertools::Itertools;

use crate::board::{Variant, Variants};

/// `a`, `a and b`, `a, b and c`.
pub(super) fn all_of(items: impl IntoIterator<Item: Display>) -> String {
    series(items, "and")
}

/// How many items [`a_few_of`] names before it counts the rest.
pub(crate) const MAX_NAMED_ITEMS: usize = 3;

/// As [`all_of`], but a long list ends in a count: `a, b, c and 17 more`.
pub(super) fn a_few_of(items: impl IntoIterator<Item: Display>) -> String {
    at_most(MAX_NAMED_ITEMS, items)
}

/// The same, with so many items named.
pub(super) fn at_most(limit: usize, items: impl IntoIterator<Item: Display>) -> String {
    let mut items = items.into_iter();
    let mut named = items.by_ref().take(limit).map(|item| item.to_string()).collect_vec();
    let others = items.count();
    if others > 0 {
        named.push(format!("{others} more"));
    }
    all_of(named)
}

/// `a`, `a or b`, `a, b or c`.
pub(super) fn any_of(items: impl IntoIterator<Item: Display>) -> String {
    series(items, "or")
}

fn series(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items = items.into_iter().collect_vec();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.to_string(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.iter().format(", ")),
    }
}

/// `1 board`, `2 boards`.
pub(crate) fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn capitalised(text: impl Display) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A user's text with the characters that could steer a terminal or break a line written as escapes.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A cell's text in quotes, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(12).collect();
    format!("'{}{}'", printable(&start), if start.len() < text.len() { "…" } else { "" })
}

/// `Board 3`, or with a title `Board 3 (Sunday)`.
pub(crate) fn board_name(number: usize, title: Option<impl Display>) -> String {
    match title {
        Some(title) => format!("Board {number} ({title})"),
        None => format!("Board {number}"),
    }
}

/// `killer is not checked`, if some of these rules are not.
pub(crate) fn unchecked_rules(variants: Variants) -> Option<String> {
    let names = variants.unchecked().iter().map(Variant::name).collect_vec();
    let verb = if names.len() == 1 { "is" } else { "are" };
    (!names.is_empty()).then(|| format!("{} {verb} not checked", all_of(&names)))
}
