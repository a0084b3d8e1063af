use fastrand::Rng;
use insta::assert_snapshot;
use itertools::Itertools;
use proptest::prelude::*;

use super::memo::Memo;
use super::*;
use crate::document::tests::{random_change, random_collection};
use crate::document::{Document, Encoding};
use crate::syntax::{Alphabet, Layout};
use crate::testing::*;

const NEVER: &(dyn Fn() -> bool + Sync) = &|| false;

#[test]
fn statuses_are_for_the_range_asked_for() {
    let line = CLASSIC.replace('\n', "");
    let text = [
        &line,
        SOLVED,
        &".".repeat(81),
        &line.replacen("53.", "531", 1),
        &line.replacen('5', "8", 1),
        &line[1..],
    ]
    .join("\n");
    let shown = |lines| {
        statuses(&Document::new(&text), lines, &Memo::default(), NEVER)
            .into_iter()
            .map(|(at, status)| format!("{}:{} {status}", at.line, at.byte))
            .join("\n")
    };
    assert_snapshot!(shown(0..9), @"
    0:81 ← 30 digits, one solution, easy
    1:81 ← 81 digits, solved
    2:81 ← 0 digits, several solutions
    3:81 ← 31 digits, no solution
    4:81 ← 30 digits, duplicates, no solution
    ");
    assert_eq!(shown(1..2), "1:81 ← 81 digits, solved");
}

#[test]
fn the_outline_names_boards_by_title_or_number() {
    let line = CLASSIC.replace('\n', "");
    let text = format!(
        "== Monday ==\n\n{}\n\n{CLASSIC}{line} # the third\n",
        Layout::Grid
            .write(&CLASSIC.parse::<crate::Board>().unwrap().into(), Alphabet::Numbers, '.')
            .join("\n")
    );
    let sections = sections(&Document::new(&text), &Memo::default(), NEVER)
        .into_iter()
        .map(|s| (s.name, s.range.start.line, s.range.end.line));
    assert_eq!(
        sections.collect_vec(),
        [("Monday".into(), 2, 14), ("Board 2".into(), 16, 24), ("the third".into(), 25, 25)]
    );
}

/// The first lines, with a letter for each colour.
fn painted(text: &str) -> Vec<String> {
    let document = Document::new(text);
    let mut lines =
        document.text().to_string().lines().map(|line| vec![b' '; line.len()]).collect_vec();
    for (span, paint) in highlights(&document, 0..6, NEVER) {
        lines[span.line][span.bytes()].fill(match paint {
            Paint::Shade(shade) => b'a' + shade,
            Paint::Clue(shade) => b'A' + shade,
            Paint::Entry => b'e',
            Paint::Marks => b'?',
            Paint::Background => b'~',
        });
    }
    lines.iter().map(|line| String::from_utf8_lossy(line).trim_end().to_owned()).collect()
}

#[test]
fn alternate_boxes_differ_in_colour() {
    assert_eq!(
        painted(&format!("Title # note\n---------\n{CLASSIC}"))[..7],
        ["      ~~~~~~", "~~~~~~~~~", "aa~~b~~~~", "a~~bbb~~~", "~aa~~~~a~", "b~~~a~~~b", ""]
    );
}

#[test]
fn a_game_shows_its_clues_entries_and_marks_and_how_far_it_is() {
    let game = "# sudoku: clues 12....2.2..3.3..\n1 2 3 .4\n. . 2 .\n2 . . 3\n. 3 . .\n";
    assert_eq!(painted(game)[1], "A A e ??");

    let clues = format!("# sudoku: clues {}\n", CLASSIC.replace('\n', ""));
    let shown = |board: &str| {
        let document = Document::new(&format!("{clues}{board}"));
        statuses(&document, 0..9, &Memo::default(), NEVER).remove(0).1
    };
    // A wrong entry is not given away.
    for row in ["534", "531"] {
        assert_eq!(
            shown(&CLASSIC.replacen("53.", row, 1)),
            "← 1 of 51 filled (30 clues, one solution, easy)"
        );
    }
    assert_eq!(shown(SOLVED), "← solved (30 clues, one solution, easy)");
}

#[test]
fn boxes_and_regions_that_touch_differ_in_colour_at_any_size() {
    let six = "123456\n456123\n231564\n564231\n312645\n645312";
    let map = "AAABB\nAACBB\nDDCCB\nDDCCE\nDEEEE";
    let jigsaw = format!("# sudoku: jigsaw\n1....\n.....\n..2..\n.....\n....3\n\n{map}");
    for text in [six, &jigsaw] {
        let document = Document::new(text);
        let located = document.blocks_in(0..99).next().unwrap();
        let (grid, spans) = (&located.block.grids()[0], highlights(&document, 0..99, NEVER));
        assert!(grid.is_well_formed());
        let paint = |place| spans.iter().find(|it| Some(it.0) == grid.span_of(place)).unwrap().1;
        let region = |place| grid.puzzle.rules().region_of(place);
        for (one, other) in grid.puzzle.places().tuple_combinations() {
            if one.row().abs_diff(other.row()) + one.column().abs_diff(other.column()) == 1 {
                assert_eq!(
                    paint(one) == paint(other),
                    region(one) == region(other),
                    "{one} {other}"
                );
            }
        }
    }
}

#[test]
fn only_a_classic_board_has_a_difficulty() {
    let document = Document::new("1.34\n3412\n2143\n4321");
    let shown = statuses(&document, 0..4, &Memo::default(), NEVER);
    assert_eq!(shown[0].1, "← 15 digits, one solution");
}

#[test]
fn an_outline_that_is_cut_short_says_so() {
    let last_of = |boards: usize| {
        let document = Document::new(&(CLASSIC.replace('\n', "") + "\n").repeat(boards));
        let last = sections(&document, &Memo::default(), NEVER).pop().unwrap();
        format!("{}: {}", last.range.start.line, last.name)
    };
    assert_snapshot!(last_of(5000), @"4999: Board 5000");
    assert_snapshot!(last_of(5002), @"5000: … and 2 more boards, not listed");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn what_is_remembered_across_edits_is_what_a_fresh_open_shows(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut document = Document::new(&(0..3).map(|_| random_collection(rng)).join("\n"));
        let memos = Default::default();
        let shown = |document: &Document, memos: &(Memo<Section>, Memo<Status>)| {
            (sections(document, &memos.0, NEVER), statuses(document, 0..usize::MAX, &memos.1, NEVER))
        };
        for _ in 0..8 {
            let (from, to, text) = random_change(rng);
            document.change([from, to], Encoding::Utf16, &text);
            let fresh = Document::new(&document.text().to_string());
            prop_assert_eq!(shown(&document, &memos), shown(&fresh, &Default::default()));
        }
    }
}
