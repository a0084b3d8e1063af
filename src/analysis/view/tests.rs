use fastrand::Rng;
use insta::assert_snapshot;
use itertools::Itertools;
use proptest::prelude::*;

use super::memo::Memo;
use super::*;
use crate::document::tests::{random_change, random_collection};
use crate::document::{Document, Encoding};
use crate::solve::general::samples::{random_rules, scattered};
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
fn the_status_of_a_game_names_its_duplicates() {
    let game = format!(
        "# sudoku: clues {}\n{}",
        CLASSIC.replace('\n', ""),
        SOLVED.replacen("534", "535", 1)
    );
    let shown = statuses(&Document::new(&game), 0..2, &Memo::default(), NEVER).remove(0).1;
    assert_eq!(
        shown,
        "← 51 of 51 filled, duplicates at r1c1, r1c3 and r9c3 (30 clues, one solution, easy)"
    );
}

#[test]
fn a_packed_map_is_painted_as_cells() {
    let text = "# sudoku: jigsaw\n1...\n.2..\n..3.\n...4\n\nAAAB\nCABB\nCCDB\nCDDD\n";
    let painted = highlights(&Document::new(text), 6..7, true, NEVER);
    assert_eq!(painted.into_iter().map(|(_, paint)| paint).collect_vec(), [Paint::Shade(0); 4]);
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
    for (span, paint) in highlights(&document, 0..6, false, NEVER) {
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
        let (grid, spans) = (&located.block.grids()[0], highlights(&document, 0..99, false, NEVER));
        assert!(grid.is_well_formed());
        let paint =
            |place| spans.iter().find(|it| Some(it.0) == grid.text.span_of(place)).unwrap().1;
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

/// The text's lines, with a letter for each tint in the order in which they come.
fn tinted(text: &str) -> Vec<String> {
    let mut lines = text.lines().map(|line| vec![b' '; line.len()]).collect_vec();
    let all = tints(&Document::new(text), 0..99).into_values().sorted();
    for (spans, letter) in all.zip(b'a'..) {
        spans.iter().for_each(|span| lines[span.line][span.bytes()].fill(letter));
    }
    lines.iter().map(|line| String::from_utf8_lossy(line).trim_end().to_owned()).collect()
}

#[test]
fn diagonals_and_windows_are_tinted_and_more_so_where_they_cross() {
    assert!(tinted(CLASSIC).concat().is_empty());
    assert_eq!(
        tinted(&format!("# sudoku: diagonal, windoku\n{CLASSIC}"))[1..6],
        ["a       a", " baa aab", " aba aba", " aab baa", "    b"]
    );
    let spaced =
        CLASSIC.replace('\n', "/").chars().join(" ").replace(" / ", "\n").replace(" /", "");
    assert_eq!(tinted(&format!("# sudoku: diagonal, windoku\n{spaced}"))[3], "  aabaa   aabaa");
    assert_eq!(
        tinted("# sudoku: diagonal\n1,2,3,4\n3,,,2\n2,1,4,3\n4,3,2,1")[1..3],
        ["a     a", "  aa"]
    );
}

#[test]
fn a_jigsaw_and_its_map_have_the_same_tints_also_while_the_map_is_edited() {
    let jigsaw = "# sudoku: jigsaw\n1 . . .\n. . 2 .\n. . . 3\n. . . .\n\nAAAB\nCABB\nCCDB\nCDDD\n";
    let lines = tinted(jigsaw);
    assert_eq!(lines[1..5], ["aaaaa b", "b a bbb", "bbb a b", "b aaaaa"]);
    assert_eq!(lines[6..], ["aaab", "babb", "bbab", "baaa"]);
    assert_eq!(tinted(&jigsaw.replace("AAAB", "AABB"))[1], "aaa bbb");
    assert_eq!(tinted(&jigsaw.replace("CABB", "CAB"))[2], "b a b");
    assert!(tinted(&jigsaw.replace("sudoku: jigsaw", "undeclared")).concat().is_empty());
}

#[test]
fn where_tints_show_the_regions_a_jigsaws_entries_look_like_any_others() {
    let game = "# sudoku: jigsaw\n# sudoku: clues 1.....2....3....\n12..\n..2.\n...3\n....\n\nAAAB\nCABB\nCCDB\nCDDD";
    let paints = |has_tints| {
        highlights(&Document::new(game), 2..3, has_tints, NEVER)
            .into_iter()
            .map(|it| it.1)
            .collect_vec()
    };
    assert_eq!(paints(true), [Paint::Clue(0), Paint::Entry, Paint::Background]);
    assert!(paints(false)[1..].iter().all(|paint| matches!(paint, Paint::Shade(_))));
}

#[test]
fn a_board_of_any_size_has_a_difficulty() {
    let document = Document::new("1.34\n3412\n2143\n4321");
    let shown = statuses(&document, 0..4, &Memo::default(), NEVER);
    assert_eq!(shown[0].1, "← 15 digits, one solution, easy");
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
    fn regions_that_touch_differ_even_if_they_are_in_pieces(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let rules = random_rules(rng, 11);
        let document = Document::new(&with_rules(Layout::Spaced, &scattered(rng, rules, 30), Alphabet::Numbers));
        let grid = document.block_of(0).unwrap().block.grids()[0].clone();
        prop_assert!(grid.is_well_formed(), "{}", document.text());
        let (shades, regions) = (shades::region_shades(&grid).unwrap(), grid.regions().unwrap());
        for place in grid.puzzle.places() {
            for [one, other] in place.neighbours(11).map(|next| [place.index(11), next.index(11)]) {
                prop_assert_eq!(shades[one] == shades[other], regions[one] == regions[other]);
            }
        }
    }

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
            prop_assert_eq!(shown(&document, &memos), shown(&fresh, &Default::default()), "{:?} at {:?} to {:?} gave\n{}", text, from, to, document.text());
        }
    }
}

#[test]
fn the_status_says_why_it_says_nothing_of_solutions() {
    let status_of = |text: &str| {
        let located = Document::new(text).block_of(0).unwrap();
        super::status(&located.block.grids()[0], &|| false).unwrap()
    };
    assert_eq!(status_of("1..4..1..1..4.21 # sudoku: killer"), "7 digits, killer is not checked");
    assert_eq!(
        status_of("1234341221434321 # sudoku: thermo, arrow"),
        "16 digits, thermo and arrow are not checked"
    );
    assert_eq!(
        status_of("11.4..1..1..4.21 # sudoku: killer"),
        "8 digits, duplicates, killer is not checked"
    );
}
