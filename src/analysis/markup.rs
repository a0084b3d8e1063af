//! Text for a client that reads Markdown, or for one that does not.

use super::words::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Markup {
    Markdown,
    #[default]
    Plain,
}

impl Markup {
    pub(super) fn strong(self, text: &str) -> String {
        match self {
            Markup::Markdown => format!("**{text}**"),
            Markup::Plain => text.to_owned(),
        }
    }

    /// A user's own words. Nothing in a code span is markup, and only a backtick can end one.
    pub(super) fn literal(self, text: &str) -> String {
        match self {
            Markup::Markdown => format!("`{}`", printable(text).replace('`', "'")),
            Markup::Plain => printable(text),
        }
    }

    /// A sentence that quotes some of a user's text, with nothing in it left to be taken for markup.
    pub(super) fn escaped(self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        for character in text.chars() {
            if self == Markup::Markdown && r"\`*_[]<>&~|$@".contains(character) {
                escaped.push('\\');
            }
            escaped.push(character);
        }
        escaped
    }

    pub(super) fn list(self, heading: &str, items: &str) -> String {
        match self {
            Markup::Markdown => format!("{heading}\n\n{items}"),
            Markup::Plain => format!("{heading}\n{items}"),
        }
    }

    pub(super) fn preformatted(self, text: &str) -> String {
        match self {
            Markup::Markdown => format!("```text\n{text}\n```"),
            Markup::Plain => text.to_owned(),
        }
    }
}
