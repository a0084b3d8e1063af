use itertools::Itertools;

use super::*;
use crate::document::Document;
use crate::syntax::{Kind, Options, Point};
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

fn labels(text: &str, line: usize) -> Vec<String> {
    shown(text, line).links.unwrap().into_iter().map(|link| link.label).collect()
}

#[test]
fn links_are_offered_for_the_sites_that_hold_the_board() {
    assert_eq!(labels(CLASSIC, 0).len(), 3);
    assert_eq!(labels(JIGSAW, 1), ["A link to play on SudokuPad"]);
    let killer = format!("# sudoku: killer\n{CLASSIC}");
    assert!(shown(&killer, 1).links.unwrap_err().ends_with("killer is not checked"));
    assert_eq!(shown(&CLASSIC[1..], 1).links.unwrap_err(), "Mend the board's problems first");
}

#[test]
fn a_game_has_links_to_its_clues_and_to_its_position_and_each_warns_of_its_own_duplicates() {
    let position = CLASSIC.replacen('.', "5", 1);
    let game = format!("# sudoku: clues {}\n{position}", CLASSIC.replace('\n', ""));
    let links = shown(&game, 1).links.unwrap();
    let cells = |rows: &str| rows.replace('\n', "").replace('.', "0");
    assert!(links[1].url.ends_with(&cells(CLASSIC)) && links[3].url.ends_with(&cells(&position)));
    assert_eq!(links[3].label, "A link to SudokuWiki's solver, with the position reached");
    assert_eq!(
        links.iter().map(|it| it.warning.is_some()).collect_vec(),
        [false, false, false, true, true]
    );
}

#[test]
fn a_solution_gives_the_link_to_its_puzzle() {
    let (puzzle, solution) = ("1.3..4.2..4343.1", "1234341221434321");
    let alone = shown(puzzle, 0).links.unwrap().remove(0).url;
    for (name, text, line) in [
        ("a.sudoku", format!("{puzzle}\n\n{solution}\n"), 2),
        ("a.sudoku", format!("{solution}\n\n{puzzle},{solution}"), 2),
        ("a.csv", format!("puzzle,solution\n{puzzle},{solution}"), 1),
        ("a.json", format!("{{\"solution\":\n\"{solution}\",\n\"puzzle\": \"{puzzle}\"}}"), 1),
    ] {
        let options = Options { kind: Kind::of_path(name.as_ref()), ..Options::default() };
        let cursor = Point { line, byte: text.lines().nth(line).unwrap().len() - 3 };
        let link = preview(&Document::with_options(&text, options), cursor)
            .unwrap()
            .links
            .unwrap()
            .remove(0);
        assert!(link.url == alone && link.label.ends_with("the puzzle of this solution"), "{text}");
    }
}

#[test]
fn a_solution_whose_record_has_no_puzzle_is_not_handed_out() {
    let text = "puzzle,solution\n1.3..4.2..4343.1,1234341221434321\n,4321214334121234\n";
    let options = Options { kind: Kind::of_path("a.csv".as_ref()), ..Options::default() };
    let document = Document::with_options(text, options);
    assert!(preview(&document, Point { line: 2, byte: 5 }).unwrap().links.is_err());
    let (html, warnings) = booklet(&document, &page::Options::default(), &|| false).unwrap();
    assert_eq!((html.matches("<figure>").count(), warnings.len()), (1, 1));
}

#[test]
fn a_documents_page_has_its_puzzles_as_they_were_set_and_names_what_it_leaves_out() {
    let game =
        format!("# sudoku: clues {}\n{}", CLASSIC.replace('\n', ""), CLASSIC.replacen('.', "4", 1));
    let text = format!("1.3..4.2..4343.1\n1234341221434321\n\n{game}\n# Torn\n{}", &CLASSIC[1..]);
    let options = page::Options { with_answers: true, ..page::Options::default() };
    let (html, warnings) = booklet(&Document::new(&text), &options, &|| false).unwrap();
    let digits = html.split("</figure>").map(|figure| figure.matches("<text").count());
    assert_eq!(digits.collect_vec(), [9, 30, 16, 81, 0]);
    assert_eq!(warnings, ["Board 4 (Torn): this board is left out until its problems are mended"]);
    assert!(booklet(&Document::new("A title"), &options, &|| false).is_err());
}
