use itertools::Itertools;

use super::*;
use crate::document::Document;
use crate::syntax::Point;
use crate::testing::CLASSIC;

const JIGSAW: &str =
    "# sudoku: jigsaw\n1 . . .\n. . 2 .\n. . . 3\n. . . .\n\nAAAB\nCABB\nCCDB\nCDDD\n";

fn shown(text: &str, line: usize) -> Preview {
    preview(&Document::new(text), Point { line, byte: 0 }).unwrap()
}

/// The path of the shape of this class.
fn path(svg: &str, class: &str) -> Option<String> {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let shape = picture.descendants().find(|it| it.attribute("class") == Some(class))?;
    Some(shape.attribute("d")?.to_owned())
}

/// The digits of the group of this class, each with its cell.
fn digits(svg: &str, class: &str) -> String {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let group = picture.descendants().find(|it| it.attribute("class") == Some(class)).unwrap();
    let placed = group.children().map(|digit| {
        let [row, column] =
            ["y", "x"].map(|it| digit.attribute(it).unwrap().parse::<usize>().unwrap() / 48 + 1);
        format!("{}@r{row}c{column}", digit.text().unwrap())
    });
    placed.collect_vec().join(" ")
}

#[test]
fn clues_entries_marks_duplicates_and_the_cursor_are_told_apart() {
    let svg =
        shown("# sudoku: clues 1.....2......3..\n1 1 34 .\n. . 2 .\n.4 . . .\n. 3 . .\n", 3).svg;
    assert_eq!(digits(&svg, "clues"), "1@r1c1 2@r2c3 3@r4c2");
    assert_eq!(digits(&svg, "entries"), "1@r1c2");
    assert_eq!(digits(&svg, "marks"), "3@r1c3 4@r1c3 4@r3c1");
    assert_eq!(path(&svg, "duplicates").unwrap(), "M0 0h48v48h-48zM48 0h48v48h-48z");
    assert_eq!(path(&svg, "cursor").unwrap(), "M0 96h48v48h-48z");
}

#[test]
fn thick_lines_follow_the_boxes_or_the_map_even_while_that_is_unsound() {
    let borders = |text: &str| path(&shown(text, 1).svg, "borders").unwrap();
    let strokes = |text: &str| ['h', 'v'].map(|stroke| borders(text).matches(stroke).count());
    assert_eq!(strokes(include_str!("../../../examples/6x6.sudoku")), [12, 6]);
    assert_eq!(strokes(JIGSAW), [6, 6]);
    assert!(borders(JIGSAW).contains("M144 0v48"));
    assert!(borders(&JIGSAW.replace("AAAB", "AABB")).contains("M96 0v48"));
}

#[test]
fn each_rule_is_drawn_or_named() {
    let svg = shown(&format!("# sudoku: diagonal, windoku, anti-king\n{CLASSIC}"), 1).svg;
    assert_eq!(path(&svg, "diagonals").unwrap(), "M0 0L432 432M0 432L432 0");
    assert_eq!(path(&svg, "windows").unwrap().matches('M').count(), 36);
    assert!(svg.contains(">anti-king</text>"));
    let classic = shown(CLASSIC, 0).svg;
    assert_eq!([path(&classic, "diagonals"), path(&classic, "windows")], [None, None]);
}

#[test]
fn a_title_stays_text() {
    let svg = shown(&format!("# a </text><script>&amp;]]> \u{1b}\u{ffff} z\n{CLASSIC}"), 0).svg;
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let title = picture.descendants().find(|it| it.has_tag_name("text")).unwrap();
    assert_eq!(title.text(), Some("a </text><script>&amp;]]> \\u{1b}\u{fffd} z"));
}

#[test]
fn the_preview_is_of_the_board_that_the_cursor_is_nearest_to() {
    let text = format!("# Monday\n{CLASSIC}\n# Tuesday\n{JIGSAW}\n\n");
    let names = [0, 9, 11, 20, 23].map(|line| shown(&text, line).name);
    let (first, second) = ("Board 1 (Monday)", "Board 2 (Tuesday)");
    assert_eq!(names, [first, first, second, second, second]);
    assert!(preview(&Document::new("A title"), Point { line: 0, byte: 0 }).is_none());
}

#[test]
fn a_link_holds_the_clues_of_a_sound_classic_board() {
    let cells = CLASSIC.replace('\n', "");
    let game = format!("# sudoku: clues {cells}\n{}", CLASSIC.replacen('.', "4", 1));
    let links = shown(&game, 1).links.unwrap();
    assert!(
        links.len() == 2 && links.iter().all(|(_, url)| url.ends_with(&cells.replace('.', "0")))
    );
    assert!(shown(JIGSAW, 1).links.unwrap_err().ends_with("has other rules (jigsaw)"));
    assert_eq!(shown(&CLASSIC[1..], 1).links.unwrap_err(), "Mend the board's problems first");
}
