//! The table of `docs/keys.md` as a program, which random keys must follow on boards in every style.

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use crate::analysis::editing::{Replay, current_cell};
use crate::board::{Digit, Place, Plan, Puzzle, Rules};
use crate::document::{Document, Encoding};
use crate::invariants::key_of;
use crate::syntax::tests::styles::{ONE_LINE_STYLES, STYLES, Slip, one_line, pick};
use crate::syntax::{Alphabet, Layout, Lines, Point, Span};
use crate::testing::seeded;

/// What the keys should do, on cells alone.
struct Model {
    side: usize,
    cells: Vec<Option<Digit>>,
    outlined: usize,
    /// The cell of the key before, if that was a digit.
    typed: Option<usize>,
}

/// What the table says of a key.
enum Outcome {
    /// It leaves the model's cells and outline.
    OnCells,
    /// It changes no text, and the cursor is no longer among the cells of this board.
    Leaves,
    /// It puts an empty line before the line with this number.
    OpensLine(usize),
}

/// How the outlined cell stands in its line.
struct Surroundings {
    line: usize,
    is_one_line: bool,
    starts_line: bool,
    ends_line: bool,
    /// Whether it is the outermost cell before a label or a note, on the left and on the right.
    meets_words: [bool; 2],
}

impl Surroundings {
    fn of(document: &Document, side: usize, outlined: usize) -> Surroundings {
        let span = span_of(document, side, outlined);
        let text = document.text().line(span.line).unwrap();
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let has_words = |text: &str| text.contains(char::is_alphanumeric);
        let is_one_line = span_of(document, side, 0).line == span_of(document, side, side).line;
        let width = if is_one_line { side * side } else { side };
        Surroundings {
            line: span.line,
            is_one_line,
            starts_line: before.trim_start_matches(' ').is_empty(),
            ends_line: span.start == text.len(),
            meets_words: [
                outlined.is_multiple_of(width) && has_words(before),
                (outlined + 1).is_multiple_of(width) && has_words(after),
            ],
        }
    }
}

fn span_of(document: &Document, side: usize, cell: usize) -> Span {
    let mut blocks = document.blocks_in(0..usize::MAX);
    let found =
        blocks.find_map(|it| it.block.grids().first()?.text.span_of(Place::from_index(cell, side)));
    found.unwrap_or_else(|| panic!("not read:\n{}", document.text()))
}

/// Anywhere on one of the board's borders, a digit, Backspace and Delete change nothing.
fn check_frame(document: &Document, rng: &mut Rng) {
    let text = document.text();
    let is_border = |line: &usize| {
        text.line(*line).is_some_and(|it| {
            (it.contains("----") || it.contains("-+-") || it.contains(['═', '─']))
                && !it.contains(char::is_alphanumeric)
        })
    };
    let Some(line) = rng.choice((0..text.len_lines()).filter(is_border).collect_vec()) else {
        return;
    };
    let mut replay = Replay::new(document);
    replay.move_to(text.point(line, rng.usize(..30), Encoding::Utf32));
    "4<>".chars().for_each(|key| replay.press(&key_of(key)));
    assert_eq!(replay.edit(), None, "at {:?} in\n{text}", replay.cursor);
}

impl Model {
    /// A nearly full board, so that it shows its size and alphabet whatever the keys do.
    fn new(side: usize, rng: &mut Rng) -> Model {
        let digit = |index: usize| Digit::from_index((index + index / side * 3 + 1) % side);
        let cells = (0..side * side).map(|index| (index % 5 != 2).then(|| digit(index))).collect();
        Model { side, cells, outlined: rng.usize(..side * side), typed: None }
    }

    /// Presses a random key, and gives its characters.
    fn press(
        &mut self,
        around: &Surroundings,
        alphabet: Alphabet,
        rng: &mut Rng,
    ) -> (String, Outcome) {
        let (side, at, last) = (self.side, self.outlined, self.cells.len() - 1);
        let typed = self.typed.take();
        let key =
            pick(rng, &["digit", "digit", "digit", "<", "<", ">", "|", "\n", "←", "→", "↑", "↓"]);
        match (key, typed) {
            ("digit", _) => return (self.type_digit(alphabet, rng), Outcome::OnCells),
            ("<", Some(typed)) => (self.cells[typed], self.outlined) = (None, typed),
            ("<", None) if self.cells[at].is_none() => self.outlined = at.saturating_sub(1),
            ("<" | ">", _) => self.cells[at] = None,
            ("|", _) => self.typed = typed,
            ("\n", Some(typed)) if typed < last && at.is_multiple_of(side) => {}
            ("\n", None) if around.starts_line => {
                return (key.into(), Outcome::OpensLine(around.line));
            }
            ("\n", None) if around.ends_line => {
                return (key.into(), Outcome::OpensLine(around.line + 1));
            }
            ("\n", _) if at + side <= last => self.outlined = (at / side + 1) * side,
            // Where the line below the board opens depends on its frame, and has a test of its own.
            ("\n", _) => {
                self.typed = typed;
                return (String::new(), Outcome::OnCells);
            }
            ("←", _) if at > 0 && !around.meets_words[0] => self.outlined -= 1,
            ("→", _) if at < last && !around.meets_words[1] => self.outlined += 1,
            ("↑", _) if at >= side && !around.is_one_line => self.outlined -= side,
            ("↓", _) if at + side <= last && !around.is_one_line => self.outlined += side,
            _ => return (key.into(), Outcome::Leaves),
        }
        (key.into(), Outcome::OnCells)
    }

    fn type_digit(&mut self, alphabet: Alphabet, rng: &mut Rng) -> String {
        let digit = (rng.u8(..6) > 0).then(|| Digit::from_index(rng.usize(..self.side)));
        (self.cells[self.outlined], self.typed) = (digit, Some(self.outlined));
        self.outlined = (self.outlined + 1).min(self.cells.len() - 1);
        let name = digit.map_or(".".to_owned(), |digit| alphabet.name(digit));
        let may_go_on = alphabet.width(self.side) > 1 && name.len() == 1;
        name + if may_go_on || rng.bool() { "," } else { "" }
    }

    /// After each of some random keys, the text must be what `write` makes of the model, and the outline
    /// on the model's cell. A key that leaves the cells ends the run.
    fn check(mut self, alphabet: Alphabet, rng: &mut Rng, write: impl Fn(&Model) -> Vec<String>) {
        let line_end = pick(rng, &["\n", "\r\n"]);
        let lines = |model: &Model| {
            [vec!["# é".to_owned()], write(model), vec!["# end".to_owned()]].concat()
        };
        let first = Document::new(&lines(&self).join(line_end));
        check_frame(&first, rng);
        let start = span_of(&first, self.side, self.outlined).start_point();
        let (mut replay, mut keys) = (Replay::new(&first), String::new());
        replay.move_to(start);
        for _ in 0..16 {
            let around = Surroundings::of(&replay.document, self.side, self.outlined);
            let (key, outcome) = self.press(&around, alphabet, rng);
            key.chars().for_each(|key| replay.press(&key_of(key)));
            keys += &key;
            let (text, mut wanted) = (replay.text().to_string(), lines(&self));
            if let Outcome::OpensLine(line) = outcome {
                wanted.insert(line, String::new());
            }
            let story = format!("{keys:?} at {start:?} in\n{}\ngave\n{text}", first.text());
            assert!(text == wanted.join(line_end), "{story}\nnot\n{}", wanted.join(line_end));
            let outlined = current_cell(&replay.document, replay.cursor)
                .map(|cell| cell.place.index(self.side));
            match outcome {
                Outcome::OnCells if self.typed == Some(self.outlined) && outlined.is_none() => {
                    // The end of a small one-line board is text, since the line may be meant to grow.
                    let Point { line, .. } = replay.cursor;
                    return assert_eq!(
                        replay.cursor,
                        replay.text().point(line, usize::MAX, Encoding::Utf8)
                    );
                }
                Outcome::OnCells => assert_eq!(outlined, Some(self.outlined), "{story}"),
                Outcome::Leaves => return assert_eq!(outlined, None, "{story}"),
                Outcome::OpensLine(_) => return,
            }
        }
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
