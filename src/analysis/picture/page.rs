//! A page of puzzles to print. It is one file, without scripts or links, and is made a sheet at a time.

use std::fmt::Write;

use itertools::Itertools;

use super::entry::{Entry, Picture};
use super::svg::escaped;

/// The numbers of puzzles that a sheet can be asked to hold.
pub(crate) const PER_PAGE: [usize; 4] = [1, 2, 4, 6];

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) title: Option<String>,
    /// One of [`PER_PAGE`]. Without it, the boards' sizes decide.
    pub(crate) per_page: Option<usize>,
    pub(crate) with_answers: bool,
}

/// A part of the page. The whole is all the `puzzles` of its parts, and then all their `answers`.
#[derive(Default)]
pub(crate) struct Part {
    pub(crate) puzzles: String,
    pub(crate) answers: String,
}

pub(crate) struct Page {
    /// Until it has been handed out.
    head: Option<String>,
    puzzles: Sheets,
    answers: Sheets,
}

impl Page {
    pub(crate) fn new(options: &Options) -> Page {
        let title = options.title.as_deref().filter(|it| !it.trim().is_empty()).map(escaped);
        let heading =
            title.as_ref().map(|it| format!("<h1 dir=\"auto\">{it}</h1>")).unwrap_or_default();
        let head = format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{}</title>
<style>
{}</style>
</head>
<body>
"#,
            title.as_deref().unwrap_or("Sudoku"),
            include_str!("page.css")
        );
        Page {
            head: Some(head),
            answers: Sheets::new(format!("{heading}<h2>Solutions</h2>"), None, answers_on_a_sheet),
            puzzles: Sheets::new(heading, options.per_page, puzzles_on_a_sheet),
        }
    }

    /// Gives the sheets that this board has closed.
    pub(crate) fn add(&mut self, entry: Entry) -> Part {
        Part {
            puzzles: self.head.take().unwrap_or_default() + &self.puzzles.add(entry.puzzle),
            answers: entry.answer.map(|it| self.answers.add(it)).unwrap_or_default(),
        }
    }

    /// Gives the last sheets.
    pub(crate) fn finish(mut self) -> Part {
        self.puzzles.fill_if_alone();
        Part {
            puzzles: self.puzzles.finish(),
            answers: self.answers.finish() + "</body>\n</html>\n",
        }
    }
}

/// A cell has to have room for a pen.
fn puzzles_on_a_sheet(side: usize) -> usize {
    match side {
        ..=9 => 6,
        10..=12 => 4,
        13..=16 => 2,
        _ => 1,
    }
}

/// An answer only has to be read.
fn answers_on_a_sheet(side: usize) -> usize {
    match side {
        ..=9 => 12,
        10..=16 => 6,
        17..=20 => 4,
        _ => 2,
    }
}

/// Deals boards out on sheets.
struct Sheets {
    heading: String,
    per_page: Option<usize>,
    /// Or else, how many boards of a side fit.
    room: fn(usize) -> usize,
    /// Those of the sheet that is still open, and how many came before them.
    waiting: Vec<Picture>,
    dealt: usize,
}

impl Sheets {
    fn new(heading: String, per_page: Option<usize>, room: fn(usize) -> usize) -> Sheets {
        Sheets { heading, per_page, room, waiting: Vec::new(), dealt: 0 }
    }

    /// Gives the open sheet, if it has no room for this board.
    fn add(&mut self, board: Picture) -> String {
        let is_full = self.waiting.len() >= self.places(self.waiting.iter().chain([&board]));
        let closed = if is_full { self.close(self.places(&self.waiting)) } else { String::new() };
        self.waiting.push(board);
        closed
    }

    fn finish(mut self) -> String {
        if self.waiting.is_empty() { String::new() } else { self.close(self.places(&self.waiting)) }
    }

    /// With no other sheet to match, a few boards grow to fill this one.
    fn fill_if_alone(&mut self) {
        if self.dealt == 0 && self.per_page.is_none() {
            self.per_page = PER_PAGE.into_iter().find(|&it| it >= self.waiting.len());
        }
    }

    /// How many a sheet holds that has these `boards` on it.
    fn places<'a>(&self, boards: impl IntoIterator<Item = &'a Picture>) -> usize {
        let largest = boards.into_iter().map(|it| it.side).max().unwrap_or_default();
        self.per_page.unwrap_or((self.room)(largest))
    }

    fn close(&mut self, places: usize) -> String {
        let mut sheet = String::from("<section>\n");
        _ = writeln!(
            sheet,
            "<header>{}</header>\n<div class=\"boards of-{places}\">",
            self.heading
        );
        let rules = self.waiting.iter().flat_map(|board| &board.rules).unique();
        let footer = rules
            .map(|(variant, sentence)| format!("<b>{}:</b> {sentence}", variant.name()))
            .join(" ");
        for board in self.waiting.drain(..) {
            self.dealt += 1;
            sheet += &board.html(self.dealt);
        }
        format!("{sheet}</div>\n<footer>{footer}</footer>\n</section>\n")
    }
}
