mod comments;
mod entries;
mod games;
mod hints;
mod lengths;
mod marks;
mod promises;
mod rewrites;
mod rules;

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::{Action, ActionKind, actions};
use crate::analysis::diagnostics::Require;
use crate::board::{Board, Digit, Place, Puzzle};
use crate::document::Document;
use crate::invariants::{applied, findings};
use crate::syntax::{Alphabet, Grid, Kind, Layout, Options, Point};
use crate::testing::*;

fn at(line: usize, byte: usize) -> Point {
    Point { line, byte }
}

fn grids(document: &Document) -> Vec<Grid> {
    document.blocks_in(0..usize::MAX).flat_map(|found| found.block.grids().to_vec()).collect()
}

fn menu(document: &Document, cursor: Point) -> Vec<Action> {
    actions(document, cursor..cursor, Require::Valid, |_| true, &|| false)
}

fn first_cell(document: &Document) -> Point {
    grids(document)[0].text.first_row().cells_span().start_point()
}

fn titles(document: &Document, cursor: Point) -> Vec<String> {
    menu(document, cursor).into_iter().map(|action| action.title).collect()
}

/// The text after the action with `title` in its title, asked for on the first cell.
fn after(text: &str, title: &str) -> Option<String> {
    let document = Document::new(text);
    let action =
        menu(&document, first_cell(&document)).into_iter().find(|it| it.title.contains(title));
    Some(applied(&document, action?.edits).text().to_string())
}

/// The title of the first fix for the first problem, and the text after it.
fn first_fix(document: &Document) -> (String, String) {
    let action = menu(document, findings(document)[0].span.start_point()).remove(0);
    (action.title, applied(document, action.edits).text().to_string())
}

fn classic() -> Puzzle {
    CLASSIC.parse::<Board>().unwrap().into()
}

/// One of a few puzzles that are made once, and its solution.
fn some_puzzle(rng: &mut Rng) -> (Board, Board) {
    static PUZZLES: LazyLock<[(Board, Board); 8]> = LazyLock::new(|| {
        std::array::from_fn(|seed| random_puzzle(&mut Rng::with_seed(seed as u64)))
    });
    PUZZLES[rng.usize(..PUZZLES.len())]
}

fn written(layout: Layout, puzzle: &Puzzle) -> String {
    with_rules(layout, puzzle, Alphabet::Numbers)
}

fn in_host(text: &str) -> Document {
    Document::with_options(text, Options { kind: Kind::Host, ..Options::default() })
}
