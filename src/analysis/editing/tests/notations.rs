//! Games in other programs' notations, held against the rules by which those programs read them.

use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::analysis::actions::actions;
use crate::analysis::diagnostics::Require;
use crate::board::{Place, Puzzle};
use crate::syntax::tests::styles::pick;
use crate::testing::seeded;

fn clues() -> Puzzle {
    CLASSIC.parse::<crate::Board>().unwrap().into()
}

/// The classic with the entry 4 at r1c3, and candidates in all other cells that are no clues.
fn with_candidates(prefix: char) -> String {
    let cell = |clue: char| if clue == '.' { "123456789".to_owned() } else { clue.to_string() };
    let rows = CLASSIC.lines().map(|row| row.chars().map(cell).join(" ")).join("\n");
    rows.replacen("123456789", &format!("{prefix}4"), 1)
}

/// The clues of a text in which a cell is a clue, a prefix and an entry, or several candidates.
fn clues_among_candidates(text: &str, prefix: char) -> String {
    let is_digits = |cell: &str| !cell.is_empty() && cell.chars().all(|c| ('1'..='9').contains(&c));
    let has_candidates = text.split_whitespace().any(|cell| cell.len() > 1 && is_digits(cell));
    let clue = |cell: &str| match cell.strip_prefix(prefix) {
        // HoDoKu reads dots as long as no cell has candidates.
        None if cell == "." && prefix == '+' && !has_candidates => cell.to_owned(),
        Some(entry) if entry.len() == 1 && is_digits(entry) => ".".to_owned(),
        None if is_digits(cell) => if cell.len() == 1 { cell } else { "." }.to_owned(),
        _ => panic!("{cell:?} in\n{text}"),
    };
    text.lines().map(|row| row.split_whitespace().map(clue).join("") + "\n").collect()
}

/// Presses random keys on the last board and takes random actions, and checks the text after each.
fn play(text: &str, rng: &mut Rng, check: impl Fn(&str)) {
    let mut document = Document::new(text);
    for _ in 0..30 {
        let grid = document.block_of(0).unwrap().block.grids().last().unwrap().clone();
        let most = pick(rng, &[6, 81]);
        let cursor =
            grid.text.span_of(Place::from_index(rng.usize(..most), 9)).unwrap().start_point();
        if rng.u8(..5) == 0 {
            // Without an entry, Start solving and the rewrites are the ways out of the notation.
            let is_play = |kind| !matches!(kind, ActionKind::Start | ActionKind::Rewrite);
            let menu = actions(&document, cursor..cursor, Require::Valid, is_play, &|| false);
            let edits = rng.choice(menu).map(|action| action.edits).unwrap_or_default();
            document = applied(&document, edits);
        } else {
            let mut replay = Replay::new(&document);
            (replay.cursor, replay.is_pencil) = (cursor, rng.bool());
            replay.press(&key_of(rng.choice("123456789<>.".chars().collect_vec()).unwrap()));
            document = replay.document;
        }
        check(&document.text().to_string());
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_game_with_candidates_never_gets_a_dot_a_lone_mark_or_a_comment(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let prefix = pick(rng, &['u', 'u', '+']);
        play(&with_candidates(prefix), rng, |text| assert_eq!(clues_among_candidates(text, prefix), CLASSIC));
    }

    #[test]
    fn a_library_line_stays_one_line_of_cells_and_pluses(seed: u64) {
        let line = format!(":0100:3:{}:216 916:315::", classic(Layout::Line));
        play(&line, &mut Rng::with_seed(seed), |text| {
            let cells = text.strip_prefix(":0100:3:").unwrap().strip_suffix(":216 916:315::").unwrap();
            let mut parts = cells.split('+');
            let first = parts.next().unwrap().to_owned();
            assert_eq!(parts.fold(first, |all, part| all + "." + &part[1..]), classic(Layout::Line));
        });
    }
}

#[test]
fn a_cell_among_candidates_keeps_two() {
    let game = with_candidates('u').replacen("u4 123456789", "u4 26", 1);
    check(&game, "u$04 26 7 123456789", ">", "$0124 26 7 123456789");
    let (document, cursor) = with_cursor(&game.replacen("26", "$026", 1));
    let mut replay = Replay::new(&document);
    (replay.cursor, replay.is_pencil) = (cursor, true);
    replay.press(&key_of('2'));
    assert_eq!(replay.edit(), None);
    assert!(replay.objection.unwrap().contains("needs two marks"));
}

#[test]
fn the_last_candidates_come_back_to_a_board_that_was_full() {
    let cell = |(digit, clue): (char, char)| {
        if clue == '.' { format!("+{digit}") } else { digit.to_string() }
    };
    let cells = SOLVED.chars().zip(classic(Layout::Line).chars()).map(cell).collect_vec();
    let game = cells.chunks(9).map(|row| row.join(" ")).join("\n").replacen("+6", "26", 1);
    check(&game, "+4 $026", "6<", "+4 $026");
}

#[test]
fn a_puzzle_of_sadman_is_played_under_state_and_keeps_its_layout() {
    let (document, cursor) =
        (Document::new(&format!("[Puzzle]\n{CLASSIC}")), Point { line: 1, byte: 0 });
    let start = first_of(ActionKind::Start, &document, cursor, &|| false).unwrap();
    let cursor = start.shows.unwrap().start_point();
    let (game, _) = pressed(&applied(&document, start.edits), cursor, "46");
    let state = CLASSIC.replacen("53..", "5346", 1);
    assert_eq!(game.text().to_string(), format!("[Puzzle]\n{CLASSIC}[State]\n{state}"));
    assert_eq!(game.block_of(0).unwrap().block.grids()[1].clues, Some(clues()));
    assert!(first_of(ActionKind::Rewrite, &game, cursor, &|| false).is_err());
}
