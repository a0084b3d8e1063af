//! In a fixture, `$P` and `$Q` are puzzles, `$S` and `$T` their solutions, and `$D` is `$P` with a duplicate.

mod faults;
mod fixes;
mod reading;
mod writers;

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use crate::analysis::actions::{Action, ActionKind, actions};
use crate::analysis::diagnostics::{Checks, Enabled, Require};
use crate::analysis::finding::Finding;
use crate::document::Document;
use crate::invariants::{applied, findings};
use crate::syntax::tests::styles::pick;
use crate::syntax::{Grid, Kind, Lines, Point, problems_of};
use crate::testing::*;

const NEVER: &(dyn Fn() -> bool + Sync) = &|| false;
const ALL: Enabled =
    Enabled { wrong_solution: true, repeats: crate::testing::SAME_PUZZLES, missing_solution: true };

/// Puzzles with their solutions, in 81 characters each.
static PAIRS: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
    let pair =
        |seed| <[_; 2]>::from(random_puzzle(&mut Rng::with_seed(seed))).map(|it| it.to_string());
    (0..40).map(pair).collect()
});

fn written(fixture: &str) -> String {
    let puzzle = CLASSIC.replace('\n', "");
    let text = fixture.replace("$Q", &PAIRS[0][0]).replace("$T", &PAIRS[0][1]);
    text.replace("$D", &puzzle.replacen("53.", "535", 1))
        .replace("$P", &puzzle)
        .replace("$S", SOLVED)
}

fn open_with(enable: Enabled, extension: &str, text: &str) -> Document {
    let options = Checks { enable, ..Checks::default() }.options(Kind::of_language(extension));
    let mut document = Document::unread(text, options, enable.repeats);
    document.read_on(NEVER);
    document
}

fn open(extension: &str, text: &str) -> Document {
    open_with(ALL, extension, text)
}

fn grids(document: &Document) -> Vec<Grid> {
    document.blocks_in(0..usize::MAX).flat_map(|it| it.block.grids().to_vec()).collect()
}

/// That of the record which the finding is in.
fn title_of(document: &Document, finding: &Finding) -> Option<String> {
    let has_it = |grid: &&Grid| problems_of(grid).iter().any(|it| it.span == finding.span);
    if let Some(grid) = grids(document).iter().find(has_it) {
        return document.title(grid);
    }
    let block = document.block_at(finding.span.start_point())?.block;
    block.unread()?.title.as_deref().map(String::from)
}

fn actions_at(document: &Document, cursor: Point) -> Vec<Action> {
    actions(document, cursor..cursor, Require::Valid, |_| true, NEVER)
}

/// The title of the first fix for the first finding, and the text after it.
fn first_fix(document: &Document) -> Option<(String, String)> {
    let all = actions_at(document, findings(document).first()?.span.start_point());
    let fix = all.into_iter().find(|action| action.kind == ActionKind::QuickFix)?;
    Some((fix.title, applied(document, fix.edits).text().to_string()))
}
