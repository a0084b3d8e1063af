use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::invariants::{Change, Step, check_edits, findings};
use crate::syntax::Lines;
use crate::syntax::tests::styles::{HEADINGS, any_style, pick, symbols};
use crate::testing::*;

pub(crate) fn random_collection(rng: &mut Rng) -> String {
    let mut lines = Vec::new();
    for _ in 0..rng.usize(1..5) {
        let board = random_clues(rng, 30);
        if rng.u8(..5) > 0 {
            lines.extend(pick(rng, HEADINGS).iter().map(ToString::to_string));
        }
        lines.extend(any_style(rng, |empty| symbols(&board, empty)));
    }
    lines.join(pick(rng, &["\n", "\r\n", "\r"]))
}

pub(crate) fn random_change(rng: &mut Rng) -> Change {
    let texts = [
        "",
        "",
        "5",
        "1",
        ".",
        "l",
        " ",
        ",",
        "|",
        "\n",
        "\r",
        "\r\n",
        "😀",
        "#",
        "\n# sudoku: ignore\n",
        "---------\n",
        CLASSIC,
    ];
    let from = (rng.usize(..40), pick(rng, &[0, 0, 1, 2, 4, 8, 11, 20, 999]));
    let to = pick(rng, &[from, from, (from.0, from.1 + 1), (from.0 + 1, 0), (from.0 + 5, 3)]);
    (from, to, pick(rng, &texts).to_owned())
}

fn random_step(rng: &mut Rng) -> Step {
    let change = random_change(rng);
    if rng.u8(..3) > 0 {
        return Step::Change(change);
    }
    let key = |_| pick(rng, &['1', '7', '.', ' ', '<', '>', '\n', '←', '→', '↑', '↓']);
    Step::Keys(change.0, (0..6).map(key).collect())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn edits_leave_what_a_fresh_reading_gives(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        check_edits(&random_collection(rng), &(0..15).map(|_| random_step(rng)).collect_vec());
    }

    #[test]
    fn lines_read_in_turn_are_right_across_chunks(text in "[5é\r\n]{0,4000}") {
        let document = Document::new(&text);
        let reader = document.text().reader();
        let read = (0..).map_while(|number| reader.line(number)).collect_vec();
        let text = text.replace("\r\n", "\n");
        prop_assert_eq!(read, text.split(['\r', '\n']).collect_vec());
    }

    #[test]
    fn a_full_change_gives_the_new_text(old in "[5é😁😀\u{feff}\r\n]{0,8}", new in "[5é😁😀\u{feff}\r\n]{0,8}") {
        let mut document = Document::new(&old);
        document.set_text(&new);
        prop_assert_eq!(document.text().to_string(), new);
        prop_assert_eq!(document.totals().lines, document.text().len_lines());
    }
}

fn at(line: usize, byte: usize) -> Point {
    Point { line, byte }
}

#[test]
fn an_edit_reads_only_the_boards_around_it() {
    let line = CLASSIC.replace('\n', "") + "\n";
    for (board, most) in [(line, 2), (format!("{CLASSIC}\n"), 2)] {
        let mut document = Document::new(&board.repeat(3000));
        for (point, text) in [(at(0, 0), "\n"), (at(1503, 2), "5"), (at(2990, 0), "title\n")] {
            document.count_warnings(&|| false, |_| 0);
            document.edit(point, point, text);
            assert!((1..=most).contains(&document.totals().unchecked));
        }
    }
}

#[test]
fn edits_across_chunks_of_the_index_keep_it_whole() {
    let rng = &mut Rng::with_seed(1);
    let lines =
        |count: usize| (CLASSIC.replace('\n', "") + "\n").repeat(count) + &"1".repeat(81) + "\n";
    let mut document = Document::new(&lines(3000));
    for _ in 0..20 {
        let [from, to] = [(); 2].map(|()| at(rng.usize(..document.text().len_lines()), 0));
        document.edit(from, to, &lines(rng.usize(..2500)));
        document.read_on(&|| false);
        let fresh = Document::new(&document.text().to_string());
        assert_eq!(document.totals().boards, fresh.totals().boards);
        assert_eq!(findings(&document), findings(&fresh));
    }
}

#[test]
fn only_the_protocol_s_line_ends_end_lines() {
    let document = Document::new("a\u{c}b\u{85}c\u{2028}d\u{2029}e\u{b}f\rg\r\nh\n");
    assert_eq!(document.text().len_lines(), 4);
    assert_eq!(document.text().line(1).unwrap(), "g");
}

#[test]
fn positions_are_clamped() {
    let document = Document::new("é😀5\r\nx");
    let byte = |column, encoding| document.text().point(0, column, encoding).byte;
    assert_eq!(
        [
            byte(1, Encoding::Utf8),
            byte(2, Encoding::Utf16),
            byte(2, Encoding::Utf32),
            byte(99, Encoding::Utf16)
        ],
        [0, 2, 6, 7]
    );
    assert_eq!(document.text().point(7, 0, Encoding::Utf8), at(1, 1));
}

#[test]
fn a_byte_order_mark_is_in_no_line_but_counts_in_the_client_s_columns() {
    for (encoding, width) in [(Encoding::Utf8, 3), (Encoding::Utf16, 1), (Encoding::Utf32, 1)] {
        let mut document = Document::new("\u{feff}ab\nc");
        let text = document.text();
        assert_eq!(text.line(0).unwrap(), "ab");
        assert_eq!(text.point(0, width + 1, encoding), at(0, 1));
        assert_eq!([at(0, 1), at(1, 1)].map(|it| text.column(it, encoding)), [width + 1, 1]);
        let mut change = |from, to, new| {
            document.change([(0, from), (0, to)], encoding, new);
            (document.text().to_string(), document.text().line(0).unwrap().into_owned())
        };
        assert_eq!(change(width, width + 1, "x"), ("\u{feff}xb\nc".into(), "xb".into()));
        assert_eq!(change(0, 0, "y"), ("y\u{feff}xb\nc".into(), "y\u{feff}xb".into()));
        assert_eq!(change(0, 1, ""), ("\u{feff}xb\nc".into(), "xb".into()));
        assert_eq!(change(0, width, ""), ("xb\nc".into(), "xb".into()));
    }
}

#[test]
fn an_edit_that_shifts_every_board_below_reads_only_the_first_of_them_at_once() {
    let mut document = Document::new(&CLASSIC.repeat(3000));
    document.edit(at(0, 0), at(0, 0), "53..7....\n");
    assert!(document.reread().len() < 3000);
    // Edits above and below the frontier, before the rest is read.
    for line in [500, 20_000] {
        document.edit(at(line, 0), at(line, 1), "x");
        assert!(document.reread().len() < 3000);
    }
    document.read_on(&|| false);
    let fresh = Document::new(&document.text().to_string());
    let counts = |it: &Document| (it.totals().lines, it.totals().boards, it.totals().problems);
    assert_eq!(counts(&document), counts(&fresh));
}
