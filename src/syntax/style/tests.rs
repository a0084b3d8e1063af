use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use crate::analysis::editing::format;
use crate::board::{Boxes, Digit, Plan, Puzzle, Rules};
use crate::document::Document;
use crate::invariants::{applied, check_reading};
use crate::syntax::tests::styles::{any_style, pick, symbols};
use crate::syntax::{Alphabet, Grid, Layout, Style, Value};
use crate::testing::*;

fn grids(document: &Document) -> Vec<Grid> {
    document.blocks_in(0..usize::MAX).flat_map(|found| found.block.grids().to_vec()).collect()
}

fn formatted(text: &str) -> String {
    let document = Document::new(text);
    applied(&document, format(&document, 0..usize::MAX, &|| false)).text().to_string()
}

/// A valid board with its highest digit, and about a third of its cells empty.
fn patterned(rng: &mut Rng, side: usize) -> Puzzle {
    let (mut puzzle, boxes) =
        (Puzzle::empty(Rules::new(Plan::usual(side))), Boxes::usual(side).unwrap());
    for place in puzzle.places() {
        let shift = place.row() % boxes.rows * boxes.columns + place.row() / boxes.rows;
        let index = (shift + place.column() + 2) % side;
        let is_clue = index + 1 == side || rng.u8(..3) > 0;
        puzzle.set(place, is_clue.then(|| Digit::from_index(index)));
    }
    puzzle
}

/// The rows of a board as `row` makes them of their number and their cells, with `""` for an empty one.
fn typed(puzzle: &Puzzle, row: impl Fn(usize, Vec<String>) -> String) -> String {
    let cell = |digit: &Option<Digit>| digit.map_or(String::new(), |digit| digit.to_string());
    let rows = puzzle.cells().chunks(puzzle.side()).zip(1..);
    rows.map(|(cells, number)| row(number, cells.iter().map(cell).collect())).join("\n")
}

/// Ways in which a tidy person writes a board of any size.
fn by_hand(puzzle: &Puzzle) -> Vec<String> {
    let width = Alphabet::Numbers.width(puzzle.side());
    let columns = puzzle.rules().boxes.unwrap().columns;
    let padded = |cells: &[String], empty: &str, is_left: bool| {
        let pad = |cell: &String| match (if cell.is_empty() { empty } else { cell }, is_left) {
            (cell, true) => format!("{cell:<width$}"),
            (cell, false) => format!("{cell:>width$}"),
        };
        cells.iter().map(pad).collect_vec()
    };
    let boxed =
        |cells: Vec<String>, gap: &str| cells.chunks(columns).map(|it| it.join(" ")).join(gap);
    let loose = |cells: Vec<String>| {
        cells.into_iter().map(|it| if it.is_empty() { "0".into() } else { it })
    };
    vec![
        typed(puzzle, |_, cells| format!(r"{} \\", padded(&cells, "", false).join(" & "))),
        typed(puzzle, |_, cells| format!(r"    {} \\", padded(&cells, "", true).join(" & "))),
        typed(puzzle, |_, cells| format!(r"{} \\", cells.join(" & ")).split_whitespace().join(" ")),
        typed(puzzle, |row, cells| {
            format!("{row:<2} | {} |", boxed(padded(&cells, ".", false), " | "))
        }),
        typed(puzzle, |row, cells| {
            format!("{row:>2} | {} |", boxed(padded(&cells, ".", true), " | "))
        }),
        typed(puzzle, |row, cells| {
            format!("{row} | {} |", boxed(padded(&cells, ".", false), " | "))
        }),
        typed(puzzle, |row, cells| format!("{row:<3} {}", padded(&cells, ".", false).join(" "))),
        typed(puzzle, |_, cells| boxed(padded(&cells, ".", true), "   ").trim_end().to_owned()),
        typed(puzzle, |_, cells| loose(cells).join(" ")),
        typed(puzzle, |_, cells| format!("  {}", cells.join(", "))),
        typed(puzzle, |_, cells| format!("| {} |", cells.join(" | "))),
    ]
}

#[test]
fn a_tidy_person_s_board_is_a_fixed_point() {
    for (side, seed) in [9, 12, 16, 25].into_iter().cartesian_product(0..4) {
        let puzzle = patterned(&mut Rng::with_seed(seed), side);
        for text in by_hand(&puzzle) {
            assert!(
                matches!(&grids(&Document::new(&text))[..], [it] if it.puzzle == puzzle),
                "{text}"
            );
            assert_eq!(formatted(&text), text);
        }
    }
}

#[test]
fn a_cell_that_is_filled_stands_where_its_author_would_have_put_it() {
    for side in [9, 16] {
        let puzzle = patterned(&mut Rng::with_seed(1), side);
        let empty = puzzle.places().filter(|&it| it.column() % 4 == 0 && puzzle.get(it).is_none());
        let digit = |row: usize| Some(Digit::from_index(row % 2 * (side - 1)));
        let filled =
            empty.fold(puzzle.clone(), |board, place| board.with(place, digit(place.row())));
        let values = filled.cells().iter().map(|&digit| Value::of(digit)).collect_vec();
        for (text, expected) in by_hand(&puzzle).iter().zip(by_hand(&filled)) {
            let (document, trimmed) =
                (Document::new(text), |line: &str| line.trim_end().to_owned());
            let grid = &grids(&document)[0];
            let lines = Style::of(document.text(), grid).write(grid, &values);
            assert_eq!(
                lines.iter().map(|it| trimmed(it)).join("\n"),
                expected.lines().map(trimmed).join("\n")
            );
        }
    }
}

#[test]
fn a_drifted_row_beside_wide_labels_goes_back_into_its_columns() {
    let tidy = by_hand(&patterned(&mut Rng::with_seed(1), 16)).remove(3);
    let row = tidy.lines().nth(11).unwrap();
    assert_eq!(formatted(&tidy.replace(row, &row.split_whitespace().join(" "))), tidy);
}

#[test]
fn a_stray_space_goes_and_never_spreads_to_the_blanks_of_its_column() {
    for seed in 0..6 {
        let puzzle = Puzzle::from(random_clues(&mut Rng::with_seed(seed), 22));
        let stock = [Layout::Csv, Layout::Markdown]
            .map(|layout| layout.write(&puzzle, Alphabet::Numbers, '.').join("\n"));
        for tidy in stock.into_iter().chain([by_hand(&puzzle).remove(0)]) {
            let digits = tidy.match_indices(|c: char| c.is_ascii_digit());
            for (at, _) in digits.filter(|&(at, _)| tidy[at + 1..].starts_with([',', ' '])) {
                let drifted = format!("{} {}", &tidy[..=at], &tidy[at + 1..]);
                assert_eq!(formatted(&drifted), tidy, "{drifted}");
            }
        }
    }
}

/// The first board of `text`, with `new` in its empty cells.
fn filled(text: &str, new: Value) -> Vec<String> {
    let document = Document::new(text);
    let grid = &grids(&document)[0];
    let values = grid.text.values().map(|old| if old == Value::Empty { new } else { old });
    Style::of(document.text(), grid).write(grid, &values.collect_vec())
}

#[test]
fn blanks_are_filled_in_their_columns_where_few_cells_show_them() {
    let three = Value::of(Some(Digit::from_index(2)));
    let framed = "| 4 1 | 3   |\n|   2 | 4   |\n| 1   | 2 4 |\n|   4 |     |";
    assert_eq!(filled(framed, three)[3], "| 3 4 | 3 3 |");
    let latex = "  & 1 & 3 & 2\n  & 2 &   & 1\n  & 3 & 2 & 4\n  & 4 & 1 & 3";
    assert_eq!(filled(latex, three)[1], "3 & 2 & 3 & 1");
}

#[test]
fn a_cell_past_the_end_of_a_trimmed_row_is_written_in_its_column() {
    let row = |row: &str| [&row[..3], &row[3..6], &row[6..]].join("|").replace('.', " ");
    let document =
        Document::new(&CLASSIC.lines().map(|it| row(it).trim_end().to_owned()).join("\n"));
    let grid = &grids(&document)[0];
    let mut cells = grid.text.texts();
    cells[8] = "2".into();
    assert_eq!(Style::of(document.text(), grid).render(&cells)[0], "53 | 7 |  2");
}

#[test]
fn a_frame_follows_pencil_marks_if_it_lines_up_and_otherwise_stays() {
    let marks = Value::Marks([0, 1, 2].into_iter().map(Digit::from_index).collect());
    let puzzle = grids(&Document::new(CLASSIC)).remove(0).puzzle;
    let framed = Layout::Grid.write(&puzzle, Alphabet::Numbers, '.').join("\n");
    let (bare, tagged) = (filled(&framed, marks), filled(&format!("[code]{framed}[/code]"), marks));
    assert_eq!(tagged.join("\n"), format!("[code]{}[/code]", bare.join("\n")));

    let head = [format!("|   | c{} |", (1..=9).join(" | c")), format!("|{}", ":-:|".repeat(10))];
    let rows = typed(&puzzle, |row, cells| {
        format!("| r{row} | {} |", cells.iter().map(|cell| format!("{cell:1}")).join(" | "))
    });
    assert_eq!(filled(&format!("{}\n{rows}", head.join("\n")), marks)[..2], head);
}

#[test]
fn labels_make_a_board_another_layout() {
    let puzzle = grids(&Document::new(CLASSIC)).remove(0).puzzle;
    let spaced = Layout::Spaced.write(&puzzle, Alphabet::Numbers, '.');
    let labelled = spaced.iter().zip(1..).map(|(row, number)| format!("r{number}: {row}"));
    let document = Document::new(&labelled.collect_vec().join("\n"));
    let grid = &grids(&document)[0];
    let style = Style::of(document.text(), grid);
    assert_eq!(style.rewrite(grid, Layout::Spaced, &[], [false; 2]), Some(spaced));
}

#[test]
fn only_a_plain_reading_is_formatted() {
    let drifted = |text: &str| text.replacen(" 1 9", "  1 9", 1);
    let spaced = CLASSIC.lines().map(|row| row.chars().join(" ")).join("\n");
    assert_eq!(formatted(&drifted(&spaced)), spaced);
    let unusual = drifted(&spaced.replace('.', "o"));
    assert!(grids(&Document::new(&unusual))[0].is_well_formed());
    assert_eq!(formatted(&unusual), unusual);
}

#[test]
fn words_between_cells_are_never_copied_or_dropped() {
    let row = |row: &str| row.chars().map(|cell| format!("<td>{cell}</td>")).join("");
    let table = CLASSIC.lines().map(row).join("\n").replacen("<td>3", "<td class=new>3", 1);
    let declared =
        format!("# sudoku: boxes 3x3\n{}", table.replacen(&row("8...6...3"), "8...6...3", 1));
    assert_eq!(formatted(&declared), declared);
}

#[test]
fn the_walls_of_regions_stay_where_they_are() {
    let walled = "1|. . 4\n. 4|. .\n. .|2 .\n. . .|.";
    assert_eq!(formatted(walled), walled);
}

/// Adds, takes out or replaces a few characters.
fn damaged(rng: &mut Rng, text: &str) -> String {
    let mut characters = text.chars().collect_vec();
    for _ in 0..rng.usize(1..6) {
        let at = rng.usize(..characters.len());
        match (rng.u8(..3), pick(rng, &[' ', ' ', ' ', '|', ',', 'q', '7', '-', 'é', '\t', '\n']))
        {
            (0, _) => _ = characters.remove(at),
            (1, new) => characters[at] = new,
            (_, new) => characters.insert(at, new),
        }
    }
    characters.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_size_and_layout_renders_as_it_was_read_and_is_formatted_once(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = pick(rng, &(4..=25).filter(|&side| Boxes::usual(side).is_some()).collect_vec());
        let (puzzle, classic) = (patterned(rng, side), random_clues(rng, 35));
        let alphabet = pick(rng, &[Alphabet::Numbers, Alphabet::Numbers, Alphabet::TwoDigits, Alphabet::COMPACT]);
        let tidy = match rng.u8(..3) {
            0 => pick(rng, &Layout::ALL).write(&puzzle, alphabet, '.').join("\n"),
            1 => by_hand(&puzzle).swap_remove(rng.usize(..11)),
            _ => any_style(rng, |empty| symbols(&classic, empty)).join("\n"),
        };
        prop_assert_eq!(formatted(&tidy), tidy.as_str());
        for text in [damaged(rng, &tidy), tidy] {
            check_reading(&text, false);
            let once = formatted(&text);
            let ink = |text: &str| text.replace([' ', '\t', '|', '│', '║', '!', ':', ',', ';', '&'], "");
            prop_assert_eq!(ink(&once), ink(&text));
            prop_assert_eq!(formatted(&once), once);
        }
    }
}
