//! A hint that shows its reasoning before it places its digit.

use insta::assert_snapshot;

use super::games::game;
use super::*;
use crate::analysis::actions::{Hint, Occasion, hint};
use crate::syntax::Span;

fn hint_for(document: &Document) -> Hint {
    hint(document, at(0, 0), &|| false).unwrap()
}

/// The board with its cell as `?` and the evidence in brackets, then the reasoning.
fn picture(text: &str) -> String {
    let document = Document::new(text);
    let Hint { cell, evidence, reasoning, .. } = hint_for(&document);
    let grid = grids(&document).remove(0);
    let drawn = |span: Span, own: &str| match span {
        _ if span == cell => " ? ".to_owned(),
        _ if evidence.contains(&span) => format!("[{own}]"),
        _ => format!(" {own} "),
    };
    let row = |row: &crate::syntax::Row| {
        row.tokens.iter().map(|it| drawn(row.span(it), row.text_of(it))).join("")
    };
    format!("{}\n{reasoning}", grid.text.rows.iter().map(|it| format!("|{}|", row(it))).join("\n"))
}

#[test]
fn a_hint_marks_the_digits_that_leave_one_place() {
    assert_snapshot!(picture(&game("", "")), @"
    | 5  3  .  .  7  ?  .  .  . |
    | 6  .  .  1  9  5  .  .  . |
    | .  9 [8] .  .  .  .  6  . |
    | 8  .  .  .  6  .  .  .  3 |
    | 4  .  . [8] .  3  .  .  1 |
    | 7  .  .  .  2  .  .  .  6 |
    | .  6  .  .  .  .  2  8  . |
    | .  .  .  4  1  9  .  .  5 |
    | .  .  .  .  8  .  .  7  9 |
    Hint (hidden single): In box 2, only r1c6 can hold 8.
    Hint again places the digit.
    ");
}

#[test]
fn every_cell_that_an_argument_names_is_marked_and_its_step_places_the_answer() {
    let rng = &mut Rng::with_seed(11);
    let mut long_hints = 0;
    for _ in 0..12 {
        let (puzzle, solution) = random_puzzle(rng);
        let mut document = Document::new(&written(Layout::Spaced, &puzzle.into()));
        while let Ok(Hint { cell, evidence, reasoning, step }) =
            hint(&document, at(0, 0), &|| false)
        {
            let grid = grids(&document).remove(0);
            // What follows "So" are the cells that lose a candidate.
            let arguments =
                reasoning.lines().map(|line| line.split(" So ").next().unwrap()).join(" ");
            for place in grid.puzzle.places().filter(|it| arguments.contains(&it.to_string())) {
                let span = grid.text.span_of(place).unwrap();
                assert!(span == cell || evidence.contains(&span), "{place} in {reasoning}");
            }
            assert!(!evidence.is_empty() && !evidence.contains(&cell), "{reasoning}");
            long_hints += usize::from(reasoning.lines().count() > 2);

            let (step, place) = (step.unwrap(), grid.text.cell_at(cell.start_point()).unwrap());
            document = applied(&document, vec![step.edit]);
            let after = grids(&document).remove(0);
            assert_eq!(after.puzzle, grid.puzzle.with(place, Puzzle::from(solution).get(place)));
            assert_eq!(after.text.cell_at(step.cursor), Some(place));
        }
    }
    assert!(long_hints > 3);
}

#[test]
fn a_wrong_entry_comes_first_and_the_second_hint_clears_it() {
    let document = Document::new(&game("53.", "531"));
    let Hint { cell, reasoning, step, .. } = hint_for(&document);
    assert_eq!(cell, Span::new(1, 2..3));
    assert_eq!(reasoning, "Hint: your entry 1 at r1c3 is wrong.\nHint again clears it.");
    assert_eq!(applied(&document, vec![step.unwrap().edit]).text().to_string(), game("", ""));
}

#[test]
fn marks_that_have_lost_their_answer_are_named_and_mended() {
    let started = after(&written(Layout::Spaced, &classic()), "Start solving").unwrap();
    let text = started.replacen("5 3 .", "5 3 4", 1).replacen("6 . .", "6 .7 .7", 1);
    let document = Document::new(&text);
    let said = "Hint: the pencil marks of r2c3 have lost the right digit";
    let Hint { reasoning, step, .. } = hint_for(&document);
    assert!(reasoning.starts_with(said), "{reasoning}");
    assert!(titles(&document, at(1, 0)).contains(&said.to_owned()));

    let filled = Document::new(&after(&text, "Fill in pencil marks").unwrap());
    for mended in [filled, applied(&document, vec![step.unwrap().edit])] {
        let grid = grids(&mended).remove(0);
        assert_eq!(grid.text.texts()[10..12], [".7", "27"]);
        assert!(hint_for(&mended).reasoning.contains("places the digit"));
    }
}

fn menu_titles(
    text: &str,
    cursor: Point,
    occasion: Occasion,
    only: Option<&[ActionKind]>,
) -> Vec<String> {
    let found = super::super::menu(
        &Document::new(text),
        cursor..cursor,
        Require::Valid,
        occasion,
        only,
        &|| false,
    );
    found.into_iter().map(|action| action.title).collect()
}

#[test]
fn a_menu_that_nobody_opened_gives_nothing_away() {
    let unasked = |text: &str, cursor| menu_titles(text, cursor, Occasion::Automatic, None);
    assert_eq!(unasked(&game("53.", "531"), at(1, 2)), [""; 0]);
    // The 5 is underlined, but the 2 beside it is wrong unseen.
    let on_clash = unasked(&game("53..", "5352"), at(1, 2));
    assert!(on_clash.contains(&"Clear r1c3".to_owned()), "{on_clash:?}");
    assert!(on_clash.iter().all(|title| !title.contains("r1c4")), "{on_clash:?}");
    assert!(unasked(&CLASSIC.replacen('5', "8", 1), at(0, 0))[0].starts_with("Change r1c1 to 5"));
}

#[test]
fn a_game_has_rewrites_only_for_someone_who_asks_for_them() {
    let has_rewrites = |text: &str, only| {
        menu_titles(text, at(1, 0), Occasion::Invoked, only)
            .iter()
            .any(|it| it.starts_with("Rewrite"))
    };
    assert!(has_rewrites(CLASSIC, None));
    assert!(!has_rewrites(&game("", ""), None));
    assert!(has_rewrites(&game("", ""), Some(&[ActionKind::Rewrite])));

    let one_line = after(&written(Layout::Line, &classic()), "Start solving").unwrap();
    let mut titles = menu_titles(&one_line, at(1, 0), Occasion::Invoked, None);
    titles.retain(|title| title.starts_with("Rewrite"));
    assert_eq!(titles, ["Rewrite as a grid with borders"]);
}
