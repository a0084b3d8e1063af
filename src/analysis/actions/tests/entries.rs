//! Slips and wrong entries, with and without the history.

use super::*;
use crate::analysis::edit::Edit;

const MOVED: &str =
    "53..7....6..195....98....6.8..6....34..8.3..17...2...6.6....28....419..5....8..79";

/// Types over a cell of the last board in one of the ways that editors report it.
fn enter(document: &mut Document, place: Place, digit: Option<Digit>, way: usize) {
    let grid = grids(document).pop().unwrap();
    let Edit { range, text } =
        Edit::new(grid.text.span_of(place).unwrap(), grid.text.dialect.symbol(digit));
    match way {
        0 => document.edit(range.start, range.end, &text),
        1 => {
            document.edit(range.start, range.end, "");
            document.edit(range.start, range.start, &text);
        }
        2 => {
            document.edit(range.end, range.end, &text);
            document.edit(range.start, range.end, "");
        }
        3 => {
            let mut line = grid.text.token(place).unwrap().0.text.to_string();
            let end = at(range.end.line, line.len());
            line.replace_range(range.start.byte..range.end.byte, &text);
            document.edit(at(range.start.line, 0), end, &line);
        }
        _ => {
            let new = applied(document, vec![Edit { range, text }]).text().to_string();
            document.set_text(&new);
        }
    }
}

fn digit(number: usize) -> Option<Digit> {
    Some(Digit::from_index(number - 1))
}

fn verdict_of(document: &Document) -> Option<String> {
    let grid = grids(document).pop().unwrap();
    crate::analysis::explain::diagnosis(Some(document), &grid, &|| false)
}

#[test]
fn each_kind_of_slip_has_its_title_and_its_verdict() {
    let cases = [
        ("8...6...3", "8..6....3", "Move 6 from r4c4 to r4c5", "the 6 at r4c4 belongs at r4c5"),
        ("6..195...", "6..159...", "Swap r2c5 and r2c6", "r2c5 and r2c6 are swapped"),
        (
            "...419..5",
            "..419...5",
            "Shift r8c3 to r8c5 one cell to the right",
            "r8c3 to r8c5 belong",
        ),
    ];
    for (right, wrong, title, claim) in cases {
        let document = Document::new(&CLASSIC.replace(right, wrong));
        let (first, mended) = first_fix_or_entry(&document);
        assert_eq!((first.as_str(), mended.as_str()), (title, CLASSIC));
        assert!(verdict_of(&document).unwrap().contains(claim));
    }
    assert_eq!(verdict_of(&Document::new(CLASSIC)), None);
}

fn first_fix_or_entry(document: &Document) -> (String, String) {
    let cursor = findings(document).first().map_or(at(0, 0), |found| found.span.start_point());
    let action = menu(document, cursor).remove(0);
    (action.title, applied(document, action.edits).text().to_string())
}

#[test]
fn without_history_the_model_finds_the_wrong_entry() {
    let document = Document::new(&CLASSIC.replacen("53.", "531", 1));
    assert!(findings(&document).is_empty());
    assert_eq!(titles(&document, at(6, 4))[0], "Clear r1c3 (leaves one solution)");
    assert_eq!(
        verdict_of(&document).unwrap(),
        "If this is the only mistake, the 1 at r1c3 is wrong"
    );
}

#[test]
fn several_wrong_entries_are_cleared_together_and_undo_forgets_one() {
    let mut document = Document::new(CLASSIC);
    enter(&mut document, Place::at(0, 2), digit(1), 0);
    enter(&mut document, Place::at(8, 0), digit(2), 0);
    assert_eq!(titles(&document, at(4, 4))[0], "Clear r1c3 and r9c1 (wrong entries)");
    enter(&mut document, Place::at(0, 2), None, 0);
    assert_eq!(titles(&document, at(4, 4))[0], "Clear r9c1 (wrong entry)");
    assert_eq!(verdict_of(&document).unwrap(), "Going by your edits, the 2 at r9c1 is wrong");
}

#[test]
fn one_board_with_two_histories_gets_two_answers() {
    let mut edited = Document::new(CLASSIC);
    enter(&mut edited, Place::at(0, 2), digit(1), 0);
    let opened = Document::new(&edited.text().to_string());
    for _ in 0..2 {
        assert!(verdict_of(&edited).unwrap().starts_with("Going by"));
        assert!(verdict_of(&opened).unwrap().starts_with("If this"));
    }
}

#[test]
fn the_history_follows_a_board_that_is_cut_and_pasted() {
    let mut document = Document::new(&format!("{CLASSIC}\nTitle\n"));
    enter(&mut document, Place::at(0, 2), digit(1), 0);
    document.edit(at(0, 0), at(9, 0), "");
    document.edit(at(2, 0), at(2, 0), &CLASSIC.replacen("53.", "531", 1));
    assert_eq!(titles(&document, at(5, 0))[0], "Clear r1c3 (wrong entry)");
}

#[test]
fn another_puzzle_in_the_same_place_has_no_history() {
    let (other, _) = random_puzzle(&mut Rng::with_seed(1));
    let mut document = Document::new(&written(Layout::Line, &other.into()));
    document.set_text(MOVED);
    assert_eq!(verdict_of(&document), verdict_of(&Document::new(MOVED)));
}

#[test]
fn old_edits_are_forgotten_and_not_misread() {
    let mut document = Document::new(&format!("x\n{CLASSIC}"));
    enter(&mut document, Place::at(0, 2), digit(1), 0);
    let mut verdicts = Vec::new();
    for _ in 0..2 {
        (0..2100).for_each(|_| document.edit(at(0, 0), at(0, 1), "y"));
        verdicts.push(verdict_of(&document).unwrap());
    }
    assert!(verdicts[0].starts_with("Going by") && verdicts[1].starts_with("If this"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_first_action_clears_a_wrong_entry_however_many_right_ones_follow(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, solution) = some_puzzle(rng);
        let (puzzle, solution) = (Puzzle::from(puzzle), Puzzle::from(solution));
        let layout = Layout::ALL[rng.usize(..Layout::ALL.len())];
        let neighbour = if layout == Layout::Line { format!("{MOVED} ") } else { format!("{CLASSIC}\n") };
        let mut document = Document::new(&format!("\n{neighbour}{}", written(layout, &puzzle)));
        let mut open = puzzle.places().filter(|&place| puzzle.get(place).is_none()).collect_vec();
        rng.shuffle(&mut open);
        open.truncate(rng.usize(1..=open.len()));
        let wrong = open[rng.usize(..open.len())];
        for place in open {
            let right = solution.get(place).unwrap().index();
            let index = if place == wrong { (right + rng.usize(1..9)) % 9 } else { right };
            enter(&mut document, place, Some(Digit::from_index(index)), rng.usize(..5));
            if rng.u8(..8) == 0 {
                document.edit(at(0, 0), at(0, 0), "# note\n");
            }
        }
        let cursor = grids(&document)[1].text.span_of(random_cell(rng).into()).unwrap().start_point();
        prop_assert_eq!(&titles(&document, cursor)[0], &format!("Clear {wrong} (wrong entry)"));
    }
}
