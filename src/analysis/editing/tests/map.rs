//! Keys in a jigsaw's region map.

use super::*;
use crate::analysis::generate::Order;
use crate::board::Puzzle;

fn after_typing(fixture: &str, keys: &str) -> String {
    let (document, cursor) = with_cursor(fixture);
    pressed(&document, cursor, keys).0.text().to_string()
}

#[test]
fn keys_keep_the_shape_of_a_region_map() {
    let text = |map: &str| {
        format!(
            "# sudoku: jigsaw\n1 . 3 .\n. . 2 .\n. . . 3\n. . . .\n\n{}",
            map.replace('/', "\n")
        )
    };
    let boxes = "AABB/AABB/CCDD/CCDD";
    for (before, keys, after) in [
        ("A A $0B B/A A B B/CCDD/CCDD", "axB", "A A A X/B A B B/CCDD/CCDD"),
        ("A A B$0 B/AABB/CCDD/CCDD", "x<a", "A A A B/AABB/CCDD/CCDD"),
        ("A A |$0 B B/AABB/CCDD/CCDD", "a", "A A | A B/AABB/CCDD/CCDD"),
        ("$0A A B B/A A B B/CCDD/CCDD", "a a a b\na b", "A A A B/A B B B/CCDD/CCDD"),
        ("$0AABB/AABB/CCDD/CCDD", "cad<b", "CABB/AABB/CCDD/CCDD"),
        ("AABB/A$0ABB/CCDD/CCDD", "<<>a", "AABA/AABB/CCDD/CCDD"),
        ("AABB/A$0ABB/CCDD/CCDD", "\nd\nd\n#", "AABB/AABB/DCDD/DCDD/#"),
        ("AABB/A$0ABB/CCDD/CCDD", ".=ä", boxes),
        ("$0aabb/aabb/ccdd/ccdd", "bC", "bCbb/aabb/ccdd/ccdd"),
        ("$0AABB/AABB/CCDD/CCDD", "aaacdaccddbcdbbb", "AAAC/DACC/DDBC/DBBB"),
        ("$0AABBAABBCCDDCCDD", "aaab\ncabb\nc\nd", "AAABCABBCCDDDCDD"),
        ("$0A A B B/A A B B/C C D D/C C D D", "→→→↓↓←↑a", "A A B B/A A A B/C C D D/C C D D"),
        ("  AABB/$0  AABB/  CCDD/  CCDD", "c", "  AABB/  CABB/  CCDD/  CCDD"),
        ("AABB/CA$0ABB/CCDD/CCDD", ">", "AABB/CABB/CCDD/CCDD"),
        ("AABB$0/AABB/CCDD/CCDD", ">", boxes),
        ("AABB/AABB/CCDD/CCDD$0", " #", &format!("{boxes} #")),
        ("$0AABB/AABB/CCDD/CCDD", "\n", &format!("/{boxes}")),
        ("A A $0 B/AABB/CCDD/CCDD", "B", "A A B B/AABB/CCDD/CCDD"),
    ] {
        assert_eq!(after_typing(&text(before), keys), text(after), "{keys:?} on {before}");
    }
}

#[test]
fn a_framed_map_keeps_its_frame_and_outlines_its_cell() {
    let text = |rows: [&str; 4], below: &str| {
        let ([a, b, c, d], rule) = (rows, "+-----+-----+");
        format!(
            "# sudoku: jigsaw\n1 . 3 .\n. . 2 .\n. . . 3\n. . . .\n\n{rule}\n{a}\n{b}\n{rule}\n{c}\n{d}\n{rule}{below}"
        )
    };
    let (ab, cd) = ("| A A | B B |", "| C C | D D |");
    let boxes = text([ab, ab, cd, cd], "");
    let start = text(["$0| A A | B B |", ab, cd, cd], "");
    let rows = ["| A A | A B |", "| C A | B B |", "| C C | D B |", "| C D | D D |"];
    assert_eq!(after_typing(&start, &(rows.join("\n") + "\n#")), text(rows, "\n#"));
    assert_eq!(after_typing(&start, "><"), boxes);
    assert_eq!(after_typing(&start, "↓↓a"), text([ab, ab, "| A C | D D |", cd], ""));
    let end = text([ab, "| A A | B B |$0", cd, cd], "");
    assert_eq!(after_typing(&end, "d"), text([ab, "| A A | B D |", cd, cd], ""));
    for (border, _) in boxes.match_indices("\n+") {
        let on_border = [&boxes[..border + 3], "$0", &boxes[border + 3..]].concat();
        assert_eq!(after_typing(&on_border, "a.<>"), boxes);
    }
    let on_top = boxes.replacen("+-", "+-$0", 1);
    assert_eq!(after_typing(&on_top, "\nc"), text(["| C A | B B |", ab, cd, cd], ""));

    let (document, cursor) = with_cursor(&end);
    let cell = current_cell(&document, cursor).unwrap();
    assert_eq!((cell.place.to_string().as_str(), cell.span.bytes()), ("r2c4", 10..11));
}

#[test]
fn a_whole_map_can_be_typed_over_the_boxes() {
    for (side, seeds) in [(4, 0..200), (6, 0..10)] {
        let order = Order::of_any(side, "jigsaw");
        for seed in seeds {
            let puzzle = order.puzzle(seed, &|| false).unwrap();
            let write = |puzzle: &Puzzle| {
                crate::syntax::Transcript::of_puzzle(puzzle, Alphabet::Numbers)
                    .lines(Layout::Spaced)
            };
            let (mut start, wanted) = (write(&order.blank()), write(&puzzle));
            let first = start.len() - side;
            let keys = wanted[first..].join("\n");
            let board = start[..first].join("\n");
            start[first].insert_str(0, "$0");
            assert_eq!(after_typing(&start.join("\n"), &keys), format!("{board}\n{keys}"));
        }
    }
}
