//! A fixture is a picture of the document, with `$0` at the cursor. Among keys, `<` is Backspace and
//! `>` is Delete.

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::{Key, Replay, Stroke, current_cell};
use crate::board::{Digit, Place, Plan, Puzzle, Rules};
use crate::document::Document;
use crate::invariants::applied;
use crate::syntax::tests::styles::{ONE_LINE_STYLES, STYLES, Slip, one_line, pick};
use crate::syntax::{Alphabet, Layout, Point};
use crate::testing::{CLASSIC, seeded};

/// Presses the keys in one request, and gives the document after its edit.
fn pressed(document: &Document, cursor: Point, keys: &str) -> (Document, Point) {
    let mut replay = Replay::new(document);
    replay.move_to(cursor);
    for key in keys.chars() {
        replay.play(&Stroke::Key(match key {
            '<' => Key::Backspace,
            '>' => Key::Delete,
            '\n' => Key::Enter(String::new()),
            _ => Key::Character(key),
        }));
    }
    (applied(document, replay.edit().into_iter().collect()), replay.cursor)
}

fn with_cursor(fixture: &str) -> (Document, Point) {
    let (before, after) = fixture.split_once("$0").unwrap();
    let byte = before.rsplit('\n').next().unwrap().len();
    (Document::new(&[before, after].concat()), Point { line: before.matches('\n').count(), byte })
}

/// The keys must turn the part `before` of `board` into `after`, and change nothing else.
#[track_caller]
fn check(board: &str, before: &str, keys: &str, after: &str) {
    let part = before.replace("$0", "");
    assert!(board.contains(&part));
    let (document, cursor) = with_cursor(&board.replacen(&part, before, 1));
    let (expected, expected_cursor) = with_cursor(&board.replacen(&part, after, 1));
    let (document, cursor) = pressed(&document, cursor, keys);
    assert_eq!(document.text().to_string(), expected.text().to_string());
    assert_eq!(cursor, expected_cursor);
}

fn classic(layout: Layout) -> String {
    let puzzle = CLASSIC.parse::<crate::Board>().unwrap().into();
    layout.write(&puzzle, Alphabet::Numbers, '.').join("\n")
}

#[test]
fn the_cursor_means_the_cell_that_it_touches_or_else_the_next() {
    let document = Document::new(&classic(Layout::Grid).replacen(". |\n", ". | note\n", 1));
    let column = |byte| match current_cell(&document, Point { line: 1, byte }) {
        Some((cell, _)) if cell.row() == 0 => (cell.column() + 1).to_string(),
        Some(_) => "v".to_owned(),
        None => " ".to_owned(),
    };
    //                                        | 5 3 . | . 7 . | . . . | note
    assert_eq!((0..30).map(column).join(""), "111122334444556677778899vv    ");
}

#[test]
fn keys_act_on_the_cell_from_either_side() {
    let grid = &classic(Layout::Grid);
    check(grid, "5 3 $0. | .", "4", "5 3 4 | $0.");
    check(grid, "5 3$0 . | .", "4", "5 4 $0. | .");
    check(grid, "5 $03 .", "<", "$0. 3 .");
    check(grid, "5 3$0 .", "<", "5 $0. .");
    check(grid, "5 3$0 .", ">", "5 $0. .");
    check(grid, "| $05 3 . | .", "0 _ x |", "| . . . | $0.");
    check(grid, "| $05 3", "<<", "| $05 3");
}

#[test]
fn rows_follow_each_other_with_or_without_enter() {
    let grid = &classic(Layout::Grid);
    for keys in ["21", "2\n1", "2 |\n| 1"] {
        check(grid, "$0. |\n| 6 .", keys, "2 |\n| 1 $0.");
    }
    check(grid, ". |$0\n| 6 .", "1", ". |\n| 1 $0.");
    check(grid, ". |$0\n| 6 .", "\n", ". |\n| $06 .");
    check(grid, ". . 3 |\n| $04", "<", ". . $0. |\n| 4");
    check(grid, "--$0-+\n| 8", "\n", "---+\n| $08");
    let end = "9 |\n+-------+-------+-------+";
    check(grid, &format!("$0{end}"), "9\n# 1", &format!("{end}\n# 1$0"));
    check(&classic(Layout::Line), "53$0..7....6", "\n1", "53..7....1$0");
}

#[test]
fn what_is_no_cell_of_a_whole_row_stays_plain_text() {
    let board = &format!("Grid 7\n\n{CLASSIC}");
    check(board, "Grid 7$0", "12<", "Grid 71$0");
    check(board, "7....$0\n", " # 12<", "7.... # 1$0\n");
    check(board, "53$0..7", "q1<<1", "531$0.7");
    check(board, "\n\n$053", "<", "\n$053");
    check(&board.replacen("53.", "53", 1), "53$0.7", "<", "5$0.7");
}

#[test]
fn a_board_can_be_typed_out_from_nothing() {
    for layout in Layout::ALL {
        let text = classic(layout) + "\n";
        check("", "$0", &text, &format!("{text}$0"));
    }
}

#[test]
fn pencil_marks_keep_their_columns() {
    let cell = |c: char| format!("{:4}", if c == '.' { "124".to_owned() } else { c.to_string() });
    let marks = CLASSIC.lines().map(|row| row.chars().map(cell).join("")).join("\n");
    check(&marks, "3   1$024 124 7", "4", "3   4   $0124 7");
    check(&marks, "3   124 $0124 7", "<", "3   $0.   124 7");
}

/// What the keys should do, on cells alone.
struct Model {
    side: usize,
    cells: Vec<Option<Digit>>,
    at: usize,
    has_run_on: bool,
}

impl Model {
    /// A nearly full board, so that it shows its size and alphabet whatever the keys do.
    fn new(side: usize, rng: &mut Rng) -> Model {
        let digit = |index: usize| Digit::from_index((index + index / side * 3 + 1) % side);
        let cells = (0..side * side).map(|index| (index % 5 != 2).then(|| digit(index))).collect();
        Model { side, cells, at: rng.usize(..side * side), has_run_on: false }
    }

    /// Presses a random key, and gives its characters.
    fn press(&mut self, alphabet: Alphabet, rng: &mut Rng) -> String {
        let is_past_end = self.at == self.cells.len();
        let has_run_on = std::mem::take(&mut self.has_run_on);
        match rng.u8(..8) {
            0 if has_run_on => "\n".to_owned(),
            0 if self.at / self.side + 1 < self.side => {
                self.at = (self.at / self.side + 1) * self.side;
                "\n".to_owned()
            }
            1 | 2 if self.at > 0 => {
                self.at -= 1;
                self.cells[self.at] = None;
                "<".to_owned()
            }
            3 if !is_past_end => {
                self.cells[self.at] = None;
                ">".to_owned()
            }
            4.. if !is_past_end => {
                let digit = (rng.u8(..6) > 0).then(|| Digit::from_index(rng.usize(..self.side)));
                self.cells[self.at] = digit;
                self.at += 1;
                self.has_run_on = self.at.is_multiple_of(self.side) && self.at < self.cells.len();
                let name = digit.map_or(".".to_owned(), |digit| alphabet.name(digit));
                let may_go_on = alphabet.width(self.side) > 1 && name.len() == 1;
                name + if may_go_on || rng.bool() { "," } else { "" }
            }
            _ => {
                self.has_run_on = has_run_on;
                pick(rng, &["|", ","]).to_owned()
            }
        }
    }

    /// Random keys must leave the text that `write` makes of the model.
    fn check(mut self, alphabet: Alphabet, rng: &mut Rng, write: impl Fn(&Model) -> Vec<String>) {
        let line_end = pick(rng, &["\n", "\r\n"]);
        let text =
            |model: &Model| ["# é".to_owned()].into_iter().chain(write(model)).join(line_end);
        let document = Document::new(&text(&self));
        let block = document.blocks_in(0..usize::MAX).next().unwrap().block;
        let start = block.grids()[0].span_of(Place::from_index(self.at, self.side));
        let start = start.unwrap_or_else(|| panic!("not read:\n{}", document.text()));
        let keys: String = (0..rng.usize(1..24)).map(|_| self.press(alphabet, rng)).collect();
        let (after, _) = pressed(&document, start.start_point(), &keys);
        let (before, after, wanted) = (document.text(), after.text().to_string(), text(&self));
        assert!(
            after == wanted,
            "{keys:?} at {start:?} in\n{before}\ngave\n{after}\nnot\n{wanted}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn random_keys_do_what_the_model_does_in_every_style(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (style, line) = (pick(rng, STYLES), (rng.u8(..4) == 0).then(|| pick(rng, ONE_LINE_STYLES)));
        let empty = if line.is_some() { pick(rng, &[".", "0"]) } else { pick(rng, style.empties) };
        Model::new(9, rng).check(Alphabet::Numbers, rng, |model| {
            let cells = model.cells.iter().map(|cell| cell.map_or(empty.to_owned(), |digit| digit.to_string()));
            let cells = cells.collect_vec();
            line.map_or_else(|| style.write(&cells, Slip::None), |line| vec![one_line(line, &cells)])
        });
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_keys_do_what_the_model_does_in_every_size_and_alphabet(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (side, layout) = (pick(rng, &[4, 6, 8, 9, 12, 16, 25]), pick(rng, &Layout::ALL));
        let letters = Alphabet::Characters { first: 'A', is_lower: rng.bool() };
        let hex = Alphabet::Characters { first: '0', is_lower: false };
        let alphabet = match side {
            16 if layout != Layout::Json => pick(rng, &[Alphabet::Numbers, Alphabet::TwoDigits, Alphabet::COMPACT, letters, hex]),
            _ => Alphabet::Numbers,
        };
        Model::new(side, rng).check(alphabet, rng, |model| {
            let mut puzzle = Puzzle::empty(Rules::new(Plan::usual(side)));
            puzzle.places().zip(&model.cells).for_each(|(place, &digit)| puzzle.set(place, digit));
            layout.write(&puzzle, alphabet, '.')
        });
    }
}
