//! Other sizes, alphabets and rules.

use super::*;
use crate::analysis::generate::Order;
use crate::board::{Boxes, Plan, Rules};
use crate::invariants::check_action;
use crate::solve::general::samples::random_variant;
use crate::solve::{Solutions, count};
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
fn a_jigsaw_without_a_map_gets_one_that_makes_no_duplicate() {
    let bare = "# sudoku: jigsaw\n1 . . 4\n. . 2 .\n. . . 3\n. . . .";
    let (title, text) = first_fix(&Document::new(bare));
    assert_eq!(title, "Insert a region map to edit");
    assert_eq!(text, format!("{bare}\n\nA A B B\nA A B B\nC C D D\nC C D D"));
    let clashing = bare.replace(". . 2", ". 1 2").replace('\n', "\r\n") + "\r\n";
    assert!(
        first_fix(&Document::new(&clashing))
            .1
            .ends_with(".\r\n\r\nA A A A\r\nB B B B\r\nC C C C\r\nD D D D\r\n")
    );

    let line = CLASSIC.replace('\n', "");
    let framed = format!("# sudoku: jigsaw\n{}", written(Layout::Grid, &classic()));
    let documents = [
        Document::new(&format!("{line} # sudoku: jigsaw\n{line}\n")),
        Document::new(&format!("{framed}\n\n{CLASSIC}")),
        Document::new(&format!("# sudoku: jigsaw\n1234567\n{}", ".......\n".repeat(6))),
        in_host(
            &format!("```sudoku\n{framed}\n```\nMore\n")
                .replace('\n', "\n> ")
                .replacen("```", "> ```", 1),
        ),
    ];
    for document in documents {
        let mended = Document::with_options(&first_fix(&document).1, document.options());
        assert_eq!(
            (findings(&mended), grids(&mended).len()),
            (vec![], grids(&document).len()),
            "{}",
            mended.text()
        );
    }
}

#[test]
fn messages_and_hints_call_a_region_as_its_map_does() {
    let jigsaw = "# sudoku: jigsaw\n1...\n.1..\n....\n....\n\nxxxB\nCxBB\nCCDB\nCDDD\n";
    assert_eq!(findings(&Document::new(jigsaw))[0].message, "Duplicate 1: also at r2c2 (region x)");
    let grid = &grids(&Document::new(include_str!("../../../../examples/jigsaw.sudoku")))[0];
    let steps = crate::analysis::explain::walkthrough(grid, &|| false).ok().unwrap().steps;
    let named = steps.iter().flat_map(|step| step.text.split("region ").skip(1)).collect_vec();
    assert!(
        !named.is_empty() && named.iter().all(|it| it.starts_with(|c| ('A'..='I').contains(&c)))
    );
    let renamed = &grids(&Document::new(&jigsaw.replace('x', "Z")))[0];
    assert_eq!(renamed.puzzle.fingerprint(), grids(&Document::new(jigsaw))[0].puzzle.fingerprint());
}

#[test]
fn added_clues_keep_the_symmetry() {
    let added = |puzzle: &Puzzle| {
        let document = Document::new(&written(Layout::Line, puzzle));
        let all = at(0, 0)..at(0, 81);
        let offered =
            actions(&document, all, Require::Unique, |it| it == ActionKind::QuickFix, &|| false);
        assert!(offered.iter().all(|it| !it.is_preferred));
        let first = offered.into_iter().find(|it| it.title.starts_with("Add")).unwrap();
        let after = grids(&applied(&document, first.edits)).remove(0).puzzle;
        assert!(matches!(count(&after, &|| false), Solutions::One(_)));
        assert!(
            after.filled().iter().all(|at| after.get(at.opposite(9)).is_some()),
            "{}",
            first.title
        );
        after.differences(puzzle).len()
    };
    let open = "..1...2...3..4..5.6.......7...1.5....8..6..9....8.2...2.......3.9..5..8...4...6..";
    assert_eq!(added(&open.parse::<Board>().unwrap().into()), 2);

    let order = Order::of_any(9, "");
    for seed in 0..20 {
        let puzzle = order.puzzle(seed, &|| false).unwrap();
        let pairs = 1 + seed as usize % 4;
        let fewer = puzzle
            .filled()
            .iter()
            .take(pairs)
            .fold(puzzle.clone(), |it, at| it.with(at, None).with(at.opposite(9), None));
        let clues = added(&fewer);
        assert!(pairs > 1 || clues <= 2, "one pair would do");
    }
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
        prop_assert_eq!(findings(&document), [], "{}", document.text());
        // A jigsaw keeps its boxes only if a variant needs them, so the houses are compared.
        let rules = grids(&document)[0].puzzle.rules().clone();
        prop_assert!(puzzle.places().all(|place| rules.peers(place) == puzzle.rules().peers(place)));
        let offered = menu(&document, first_cell(&document));
        prop_assert!(offered.iter().any(|it| it.kind == ActionKind::Rewrite), "{}", document.text());
        for action in offered {
            let changed = check_action(&document, &action);
            prop_assert!(grids(&changed)[0].puzzle.rules() == &rules, "{}:\n{}\n{}", action.title, document.text(), changed.text());
        }

        let mistyped = Document::new(&write(&puzzle.with(Place::at(0, 0), puzzle.get(Place::at(0, 1)))));
        let title = format!("Change r1c1 to {}", alphabet.name(puzzle.get(Place::at(0, 0)).unwrap()));
        let fix = menu(&mistyped, first_cell(&mistyped)).into_iter().find(|it| it.title.starts_with(&title));
        prop_assert!(fix.is_some(), "{}", mistyped.text());
        prop_assert_eq!(check_action(&mistyped, &fix.unwrap()).text().to_string(), write(&puzzle));
    }
}
