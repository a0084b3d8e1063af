//! A fixture is a picture of the document, with `$0` at the cursor.

mod findings;
mod fixes;
mod games;
mod keys;
mod reading;
mod records;

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::{actions::*, diagnostics::*, editing::*, explain::*, finding::*, markup::*, view::*};
use crate::document::Document;
use crate::document::Encoding;
use crate::document::tests::{random_change, random_collection};
use crate::invariants::{applied, check_text};
use crate::syntax::Lines;
use crate::syntax::{self, Alphabet, Point};
use crate::testing::*;

const NEVER: &(dyn Fn() -> bool + Sync) = &|| false;

fn with_cursor(fixture: &str) -> (Document, Point) {
    let (before, after) = fixture.split_once("$0").unwrap();
    let point = Point {
        line: before.matches('\n').count(),
        byte: before.rsplit('\n').next().unwrap().len(),
    };
    (Document::new(&[before, after].concat()), point)
}

/// The classic board with its first row exchanged.
fn starting_with(row: &str) -> String {
    CLASSIC.replacen("53..7....", row, 1)
}

/// The classic board in `layout`, with the first `from` exchanged for `to`.
fn in_layout(layout: syntax::Layout, from: &str, to: &str) -> String {
    let text = layout
        .write(&CLASSIC.parse::<crate::Board>().unwrap().into(), Alphabet::Numbers, '.')
        .join("\n");
    assert!(text.contains(from));
    text.replacen(from, to, 1)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_feature_keeps_its_promises_on_damaged_collections(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut document = Document::new(&random_collection(rng));
        for _ in 0..rng.usize(..8) {
            let (from, to, text) = random_change(rng);
            let [from, to] = [from, to].map(|(line, column)| document.text().point(line, column, Encoding::Utf32));
            document.edit(from, to, &text);
        }
        let troubled = crate::invariants::findings(&document).into_iter().map(|finding| (finding.span.line, finding.span.start));
        let cursors = troubled.take(4).chain((0..3).map(|_| (rng.usize(..40), rng.usize(..20)))).collect_vec();
        check_text(&document.text().to_string(), &cursors);
    }
}
