//! The pencil marks that an entry takes, and gives back.

use super::*;
use crate::analysis::actions::actions;
use crate::analysis::diagnostics::Require;
use crate::board::Place;

/// A game of the classic that keeps its history, as an open document does.
struct Game(Document);

impl Game {
    /// With `247` pencilled into r2c2 and r2c3.
    fn new() -> Game {
        Game(started(Layout::Grid).0).pencil((2, 2), "247→247")
    }

    fn press(self, (row, column): (usize, usize), keys: &str, is_pencil: bool) -> Game {
        let mut replay = Replay::new(&self.0);
        let cell = first_grid(&self.0).text.span_of(Place::at(row - 1, column - 1)).unwrap();
        replay.move_to(cell.start_point());
        replay.is_pencil = is_pencil;
        keys.chars().for_each(|key| replay.press(&key_of(key)));
        Game(replay.document)
    }

    fn keys(self, cell: (usize, usize), keys: &str) -> Game {
        self.press(cell, keys, false)
    }

    fn pencil(self, cell: (usize, usize), keys: &str) -> Game {
        self.press(cell, keys, true)
    }

    /// Takes an action of the menu at r1c3.
    fn act(self, title: &str) -> Game {
        let cursor = first_grid(&self.0).text.span_of(Place::at(0, 2)).unwrap().start_point();
        let menu = actions(&self.0, cursor..cursor, Require::Valid, |_| true, &|| false);
        let action = menu.into_iter().find(|it| it.title == title).expect(title);
        Game(applied(&self.0, action.edits))
    }

    fn reopened(self) -> Game {
        Game(Document::new(&self.0.text().to_string()))
    }

    /// The first box, row by row.
    fn first_box(&self) -> String {
        let cells = first_grid(&self.0).text.texts();
        cells.chunks(9).take(3).map(|row| row[..3].join(" ")).join(" / ")
    }
}

const MARKED: &str = "5 3 . / 6 247 247 / . 9 8";

#[test]
fn however_an_entry_goes_the_marks_that_it_took_come_back() {
    assert_eq!(Game::new().keys((1, 3), "2").first_box(), "5 3 2 / 6 47 47 / . 9 8");
    for keys in ["2<", "2←>", "2←<", "2←.", "2←4←>"] {
        assert_eq!(Game::new().keys((1, 3), keys).first_box(), MARKED, "{keys}");
    }
    for keys in ["2←>4", "2←4"] {
        assert_eq!(Game::new().keys((1, 3), keys).first_box(), "5 3 4 / 6 27 27 / . 9 8");
    }
    assert_eq!(Game::new().keys((1, 3), "2").act("Clear r1c3 (wrong entry)").first_box(), MARKED);
    assert_eq!(Game::new().act("Reveal r1c3").keys((1, 3), ">").first_box(), MARKED);
}

#[test]
fn they_come_back_many_keys_later_and_only_to_the_cells_that_had_them() {
    let game = Game::new().pencil((3, 1), "1").keys((1, 3), "2");
    let game = game.pencil((9, 1), &"123".repeat(101)).keys((5, 5), "5").pencil((2, 3), "4");
    assert_eq!(game.keys((1, 3), ">").first_box(), "5 3 . / 6 247 27 / .1 9 8");
}

#[test]
fn a_mark_that_two_entries_rule_out_comes_back_with_the_second() {
    let game = Game::new().keys((1, 3), "2").keys((2, 8), "2").keys((1, 3), ">");
    assert_eq!(game.first_box(), "5 3 . / 6 47 47 / . 9 8");
    assert_eq!(game.keys((2, 8), ">").first_box(), MARKED);
}

#[test]
fn a_cell_gets_its_own_marks_back_also_after_it_has_lost_them_all() {
    let game = Game::new().keys((2, 2), "7").keys((1, 3), "4").keys((3, 1), "2");
    assert_eq!(game.first_box(), "5 3 4 / 6 7 . / 2 9 8");
    let game = game.keys((1, 3), ">").keys((2, 2), ">");
    assert_eq!(game.first_box(), "5 3 . / 6 47 47 / 2 9 8");
    assert_eq!(game.keys((3, 1), ">").first_box(), MARKED);
}

#[test]
fn a_cell_comes_back_as_it_was_even_with_a_mark_that_could_not_be_right() {
    let game = Game::new().pencil((2, 2), "1").keys((2, 2), "7<");
    assert_eq!(game.first_box(), "5 3 . / 6 1247 247 / . 9 8");
}

#[test]
fn marks_that_the_player_took_out_stay_out() {
    let game = Game::new().pencil((2, 2), "2").keys((1, 3), "2").keys((2, 3), ">");
    assert_eq!(game.keys((1, 3), ">").first_box(), "5 3 . / 6 47 . / . 9 8");
    let game = Game::new().keys((1, 3), "2").act("Remove pencil marks");
    assert_eq!(game.keys((1, 3), ">").first_box(), "5 3 . / 6 . . / . 9 8");
}

#[test]
fn a_digit_that_clashes_takes_none() {
    assert_eq!(Game::new().keys((1, 3), "7").first_box(), "5 3 7 / 6 247 247 / . 9 8");
    // Nor does it hold back what another took.
    let game = Game::new().keys((1, 3), "4").keys((3, 1), "4").keys((1, 3), ">");
    assert_eq!(game.first_box(), "5 3 . / 6 247 247 / 4 9 8");
}

#[test]
fn complete_marks_stay_complete_without_the_history() {
    assert_eq!(Game::new().keys((1, 3), "2").reopened().keys((1, 3), ">").first_box(), MARKED);
    let game = Game(started(Layout::Grid).0).keys((1, 3), "2").act("Fill in pencil marks");
    assert_eq!(game.keys((1, 3), ">").first_box(), "5 3 . / 6 247 247 / 12 9 8");
}

#[test]
fn without_known_clues_the_last_few_marks_come_back_together() {
    let marked = classic(Layout::Spaced).replacen(". . 7 . . . .", "4 6 7 28 189 129 28", 1);
    let game = Game(Document::new(&marked)).keys((1, 6), "8");
    assert!(!first_grid(&game.0).text.has_marks());
    assert_eq!(
        first_grid(&game.keys((1, 6), ">").0).text.texts()[5..9],
        ["28", "189", "129", "28"]
    );
}
