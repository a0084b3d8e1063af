//! Other sizes, alphabets and rules.

use super::*;
use crate::board::{Boxes, Plan, Rules};
use crate::invariants::check_action;
use crate::solve::general::samples::random_variant;
use crate::syntax::tests::styles::pick;

/// A full board by a pattern, with every fifth cell left out.
fn patterned(boxes: Boxes) -> Puzzle {
    let side = boxes.rows * boxes.columns;
    let mut puzzle = Puzzle::empty(Rules::new(Plan { boxes: Some(boxes), ..Plan::usual(side) }));
    for place in puzzle.places().filter(|place| place.index(side) % 5 != 1) {
        let shift = place.row() % boxes.rows * boxes.columns + place.row() / boxes.rows;
        puzzle.set(place, Some(Digit::from_index((shift + place.column()) % side)));
    }
    puzzle
}

#[test]
fn a_misspelt_rule_is_corrected() {
    let (title, text) = first_fix(&Document::new(&format!("# sudoku: diagonl\n{CLASSIC}")));
    assert_eq!(
        (title.as_str(), text),
        ("Change to 'diagonal'", format!("# sudoku: diagonal\n{CLASSIC}"))
    );
}

#[test]
fn a_region_map_gets_its_declaration() {
    let jigsaw = "1...\n.1..\n....\n....\n\nAAAB\nACBB\nCCBD\nCDDD\n";
    assert_eq!(first_fix(&Document::new(jigsaw)).1, format!("# sudoku: jigsaw\n{jigsaw}"));
    let declared = Document::new(&format!("# sudoku: anti-knight\n{jigsaw}"));
    assert_eq!(first_fix(&declared).1, format!("# sudoku: anti-knight, jigsaw\n{jigsaw}"));
}

#[test]
fn boxes_that_fit_are_declared_and_a_rewrite_keeps_those_of_the_frame() {
    let tall = patterned(Boxes { rows: 3, columns: 2 });
    let [rows, framed] =
        [Layout::Rows, Layout::Grid].map(|it| it.write(&tall, Alphabet::Numbers, '.').join("\n"));
    let declared = format!("# sudoku: boxes 3x2\n{rows}");
    assert_eq!(
        first_fix(&Document::new(&rows)),
        ("Declare boxes 3x2".to_owned(), declared.clone())
    );
    assert_eq!(after(&framed, "packed").unwrap(), declared);
    assert_eq!(after(&framed, "JSON"), None);
}

#[test]
fn a_wrong_solution_is_replaced() {
    let line = CLASSIC.replace('\n', "");
    let solved = after(&line, "Fill in the solution").unwrap();
    let options = comparing();
    let relabelled = solved.replace('1', "x").replace('2', "1").replace('x', "2");
    let document = Document::with_options(&format!("{line},{relabelled}"), options);
    assert_eq!(first_fix(&document).1, format!("{line},{solved}"));
}

#[test]
fn numbers_of_two_digits_keep_their_columns() {
    let puzzle = patterned(Boxes { rows: 4, columns: 4 });
    for layout in [Layout::Spaced, Layout::Grid, Layout::Markdown, Layout::Csv, Layout::Json] {
        let text = written(layout, &puzzle);
        let solved = after(&text, "Fill in the solution").unwrap();
        assert_eq!(solved, written(layout, &grids(&Document::new(&solved))[0].puzzle));

        let mistyped = puzzle.with(Place::at(0, 1), Some(Digit::from_index(12)));
        let document = Document::new(&written(layout, &mistyped));
        let fixes = menu(&document, findings(&document)[0].span.start_point());
        let clear = fixes.into_iter().find(|fix| fix.title.starts_with("Clear r1c2")).unwrap();
        assert_eq!(applied(&document, clear.edits).text().to_string(), text);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_size_alphabet_and_rules_get_the_usual_actions(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = pick(rng, &[4, 6, 7, 8, 9]);
        let (puzzle, solution) = random_variant(rng, side);
        // With every digit on the board, no other alphabet fits it.
        let row = puzzle.places().take(side);
        let puzzle = solution.only(row.fold(puzzle.filled(), |all, place| all.with(place)));
        let alphabet = pick(rng, &[Alphabet::Numbers, Alphabet::Characters { first: 'A', is_lower: false }]);
        let layout = pick(rng, &[Layout::Rows, Layout::Spaced, Layout::Grid, Layout::Line, Layout::Markdown]);
        let write = |puzzle: &Puzzle| with_rules(layout, puzzle, alphabet);

        let document = Document::new(&write(&puzzle));
// Regions that are scattered all over do not pass for a map.
prop_assume!(puzzle.rules().regions.is_none() || findings(&document).is_empty());
        let offered = menu(&document, first_cell(&document));
        prop_assert!(offered.iter().any(|it| it.kind == ActionKind::Rewrite), "{}", document.text());
        for action in offered {
            let changed = check_action(&document, &action);
            prop_assert!(grids(&changed)[0].puzzle.rules() == puzzle.rules());
        }

        let mistyped = Document::new(&write(&puzzle.with(Place::at(0, 0), puzzle.get(Place::at(0, 1)))));
        let title = format!("Change r1c1 to {}", alphabet.name(puzzle.get(Place::at(0, 0)).unwrap()));
        let fix = menu(&mistyped, first_cell(&mistyped)).into_iter().find(|it| it.title.starts_with(&title));
        prop_assert!(fix.is_some(), "{}", mistyped.text());
        prop_assert_eq!(check_action(&mistyped, &fix.unwrap()).text().to_string(), write(&puzzle));
    }
}
