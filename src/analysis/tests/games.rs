//! Random keys and actions on boards with known clues, against a model of the game.

use super::*;
use crate::board::{Boxes, Digit, DigitSet, Place, Plan, Puzzle, Rules, Variant, Variants};
use crate::invariants::{findings, key_of};
use crate::solve::{Solutions, count};
use crate::syntax::tests::styles::{Habit, ONE_LINE_STYLES, STYLES, Slip, one_line, pick};
use crate::syntax::{Grid, Layout, Value};

struct Game {
    document: Document,
    clues: Puzzle,
    solution: Puzzle,
    cells: Vec<Value>,
    /// Whether the layout has room for pencil marks.
    takes_marks: bool,
    story: String,
}

/// The board that is played on is the last.
fn grid(document: &Document) -> Grid {
    let last = document.blocks_in(0..usize::MAX).filter_map(|it| it.block.grids().last().cloned());
    last.last().unwrap_or_else(|| panic!("no board in\n{}", document.text()))
}

fn menu(document: &Document, place: Place) -> Vec<Action> {
    let cursor = grid(document).text.span_of(place).unwrap().start_point();
    actions(document, cursor..cursor, Require::Valid, |kind| kind != ActionKind::Rewrite, NEVER)
}

fn after(document: &Document, title: &str) -> Option<Document> {
    let action = menu(document, Place::at(0, 0)).into_iter().find(|it| it.title == title)?;
    Some(applied(document, action.edits))
}

/// A puzzle with one solution that shows its highest digit, and that solution.
fn puzzle_under(plan: Plan, rng: &mut Rng) -> (Puzzle, Puzzle) {
    let side = plan.side;
    let seed =
        Puzzle::empty(Rules::new(plan)).with(Place::at(0, 0), Some(Digit::from_index(side - 1)));
    let Solutions::Several(solution, _) = count(&seed, NEVER) else { panic!("{seed:?} is closed") };
    let mut clues = solution.clone();
    for _ in 0..(side * side).min(60) {
        let fewer = clues.with(Place::from_index(rng.usize(1..side * side), side), None);
        if matches!(count(&fewer, NEVER), Solutions::One(_)) {
            clues = fewer;
        }
    }
    (clues, solution)
}

fn texts(puzzle: &Puzzle, empty: &str) -> Vec<String> {
    puzzle.cells().iter().map(|it| it.map_or(empty.to_owned(), |it| it.to_string())).collect()
}

impl Game {
    fn new(text: &str, (clues, solution): (Puzzle, Puzzle), takes_marks: bool) -> Game {
        let document = Document::new(text);
        let cells = grid(&document).text.values().collect();
        Game { document, clues, solution, cells, takes_marks, story: text.to_owned() }
    }

    fn started(text: &str, puzzle: (Puzzle, Puzzle), takes_marks: bool) -> Game {
        let started = after(&Document::new(text), "Start solving");
        let started = started.unwrap_or_else(|| panic!("cannot start\n{text}"));
        assert_eq!(after(&started, "Unlock the clues").unwrap().text().to_string(), text);
        Game::new(&started.text().to_string(), puzzle, takes_marks)
    }

    fn cell(&mut self, place: Place) -> &mut Value {
        &mut self.cells[place.index(self.clues.side())]
    }

    /// Whether it is a game of SudoCue in which nothing shows an empty symbol, as `.` and `.5` do.
    fn lists_candidates(&self) -> bool {
        let has_empty_symbol = |cell: &Value| *cell == Value::Empty || cell.marks().len() == 1;
        grid(&self.document).text.dialect.entry_prefix.is_some()
            && !self.cells.iter().any(has_empty_symbol)
    }

    fn place(&mut self, place: Place, digit: Option<Digit>) {
        let old = std::mem::replace(self.cell(place), Value::of(digit));
        let peers = self.clues.rules().peers(place).to_vec();
        let clashes = peers.iter().any(|&peer| self.cell(peer).digit() == digit);
        for peer in peers {
            if let (Value::Marks(marks), Some(digit)) = (*self.cell(peer), digit)
                && !clashes
            {
                *self.cell(peer) = of_marks(marks.without(digit));
            }
        }
        // A game of SudoCue that has no empty cell keeps candidates in every unsolved one.
        let text = grid(&self.document).text;
        let lists_candidates =
            text.dialect.entry_prefix.is_some() && !text.values().contains(&Value::Empty);
        if old.digit().is_some() || lists_candidates {
            self.accept_returned_marks();
        }
    }

    /// Which marks come back when a digit goes has tests of its own. Here none may be lost.
    fn accept_returned_marks(&mut self) {
        for (cell, actual) in self.cells.iter_mut().zip(grid(&self.document).text.values()) {
            if cell.digit().is_none() {
                *cell = of_marks(cell.marks() | actual.marks());
            }
        }
    }

    fn press(&mut self, rng: &mut Rng, place: Place) {
        let digit = Digit::from_index(rng.usize(..self.clues.side()));
        let (key, is_pencil) = pick(
            rng,
            &[
                ("digit", false),
                ("digit", true),
                ("digit", true),
                (">", false),
                ("<", false),
                (".", false),
                ("z", false),
            ],
        );
        self.press_key(place, key, digit, is_pencil);
    }

    fn press_key(&mut self, place: Place, key: &str, digit: Digit, is_pencil: bool) {
        let (board, side) = (grid(&self.document), self.clues.side());
        let keys =
            if key == "digit" { board.text.dialect.alphabet.name(digit) } else { key.to_owned() };
        let mut replay = Replay::new(&self.document);
        replay.move_to(board.text.span_of(place).unwrap().start_point());
        replay.is_pencil = is_pencil;
        keys.chars().for_each(|key| replay.press(&key_of(key)));
        let (cursor, edit) = (replay.cursor, replay.edit());
        self.document = applied(&self.document, edit.into_iter().collect());
        self.story +=
            &format!("\n{keys} at {place}, pencil {is_pencil}:\n{}", self.document.text());

        // A game starts on its first empty cell, so the clue in its corner counts as just passed.
        let is_first_open =
            self.clues.places().find(|&it| self.clues.get(it).is_none()) == Some(place);
        let is_untouched = board.puzzle == self.clues;
        let retypes_clue = key == "digit" && !is_pencil && self.clues.cells()[0] == Some(digit);
        if is_first_open && is_untouched && retypes_clue && keys.len() == 1 {
            return;
        }
        match (key, *self.cell(place)) {
            _ if self.clues.get(place).is_some() || key == "z" => {}
            ("digit", _) if !is_pencil => self.place(place, Some(digit)),
            // Among candidates a single digit would be a clue, so a cell keeps its last two.
            ("digit", Value::Marks(marks))
                if marks.contains(digit) && marks.len() == 2 && self.lists_candidates() => {}
            ("digit", Value::Marks(marks)) if marks.contains(digit) => {
                *self.cell(place) = of_marks(marks.without(digit));
            }
            ("digit", Value::Marks(marks)) => *self.cell(place) = of_marks(marks.with(digit)),
            ("digit", Value::Empty) if self.takes_marks => {
                *self.cell(place) = of_marks(digit.into())
            }
            ("digit", _) => {}
            _ => self.place(place, None),
        }
        let mut later =
            self.clues.places().filter(|&it| it > place && self.clues.get(it).is_none());
        let expected = if is_pencil { Some(place) } else { later.next() };
        if key == "digit" && board.text.dialect.alphabet.width(side) == 1 && expected.is_some() {
            let outlined = current_cell(&self.document, cursor).map(|cell| cell.place);
            assert_eq!(outlined, expected, "{}", self.story);
        }
    }

    fn act(&mut self, rng: &mut Rng, place: Place) {
        let is_wrong = |at: &Place| {
            let digit = self.cells[at.index(self.clues.side())].digit();
            digit.is_some() && digit != self.solution.get(*at)
        };
        let (wrong, offered) =
            (self.clues.places().filter(is_wrong).collect_vec(), menu(&self.document, place));
        let action = match wrong.first() {
            Some(first) => {
                let hint = offered.iter().find(|it| it.kind == ActionKind::Hint).unwrap();
                assert!(hint.edits.is_empty() && hint.title.contains(&format!("{first} is wrong")));
                assert_eq!(hint.shows, grid(&self.document).text.span_of(*first));
                assert!(offered[0].is_preferred, "{}", self.story);
                &offered[0]
            }
            None => {
                let plays = offered
                    .iter()
                    .filter(|it| !matches!(it.kind, ActionKind::Unlock | ActionKind::StartOver))
                    .filter(|it| !it.edits.is_empty());
                let Some(action) = rng.choice(plays.collect_vec()) else { return };
                action
            }
        };
        self.document = applied(&self.document, action.edits.clone());
        self.story += &format!("\n{}:\n{}", action.title, self.document.text());

        let (title, board) = (action.title.as_str(), grid(&self.document));
        let digits = |cells: &[Value]| cells.iter().map(|cell| cell.digit()).collect_vec();
        if !wrong.is_empty() {
            wrong.into_iter().for_each(|place| self.place(place, None));
        } else if title == "Fill in the solution" {
            self.cells = self.solution.cells().iter().map(|&digit| Value::of(digit)).collect();
        } else if title == "Fill in pencil marks" {
            for place in self.clues.places() {
                let has_answer = self.solution.get(place).is_some_and(|it| {
                    self.cells[place.index(self.clues.side())].marks().contains(it)
                });
                if self.cell(place).digit().is_none() && !has_answer {
                    *self.cell(place) = of_marks(board.puzzle.candidates(place));
                }
            }
        } else {
            // Which marks the others take out is tested with them.
            let named =
                self.clues.places().find(|it| title.split(' ').any(|word| word == it.to_string()));
            named.into_iter().for_each(|place| self.place(place, self.solution.get(place)));
            assert_eq!(digits(&self.cells), board.puzzle.cells(), "{}", self.story);
            self.cells = board.text.values().collect();
        }
    }

    /// The text must read back as the model's game.
    fn reopen(&mut self) {
        let fresh = Document::new(&self.document.text().to_string());
        let board = grid(&fresh);
        assert!(board.text.values().eq(self.cells.iter().copied()), "{}", self.story);
        assert_eq!(board.clues.as_ref(), Some(&self.clues), "{}", self.story);
        let is_duplicate = |finding: &Finding| finding.code == Code::DuplicateDigit;
        assert!(findings(&fresh).iter().all(is_duplicate), "{}", self.story);
        assert!(is_aligned(&fresh), "{}", self.story);
        // Only the history knows the empty symbol, once no cell shows it.
        if self.cells.contains(&Value::Empty) {
            self.document = fresh;
        }
    }

    /// Plays, and gives the text after `Start over`. The cell `kept` is left alone.
    fn play(mut self, rng: &mut Rng, kept: Option<Place>) -> (String, String) {
        let side = self.clues.side();
        for _ in 0..rng.usize(1..20) {
            // A few cells get many keys.
            let most = pick(rng, &[side, side * side]);
            let place = Place::from_index(rng.usize(..most), side);
            match rng.u8(..8) {
                0 => self.act(rng, place),
                _ if Some(place) == kept => {}
                _ => self.press(rng, place),
            }
            self.reopen();
        }
        let over = after(&self.document, "Start over").unwrap_or(self.document);
        (over.text().to_string(), self.story)
    }

    fn check(self, rng: &mut Rng) {
        let start = self.document.text().to_string();
        let (over, story) = self.play(rng, None);
        let dialect = grid(&Document::new(&start)).text.dialect;
        let [over, start] = [over, start].map(|text| {
            if dialect.counts_columns() {
                // Beside marks, a blank needs bars of its own.
                text.replace('.', " ")
            } else if dialect.empty.chars().count() > 1 {
                // Once no `-1` is left, the rows look aligned, and they stay so.
                text.split(' ').filter(|part| !part.is_empty()).join(" ")
            } else {
                text
            }
        });
        assert!(over == start, "{story}\nStart over:\n{over}");
    }
}

fn of_marks(digits: DigitSet) -> Value {
    if digits.is_empty() { Value::Empty } else { Value::Marks(digits) }
}

/// Whether the rows and the borders that have bars have them in the same places.
fn is_aligned(document: &Document) -> bool {
    let (board, text) = (grid(document), document.text());
    let lines = syntax::extent(text, &board).filter_map(|number| text.line(number));
    let bars =
        |line: &str| line.chars().positions(|c| "|+!║╫╬╦╩╔╟╠╚╗╢╣╝".contains(c)).collect_vec();
    !board.text.has_marks() || lines.map(|it| bars(&it)).filter(|it| !it.is_empty()).all_equal()
}

/// Random games are too short to fill a row with lone marks, or to use up the empty symbol.
#[test]
fn a_game_is_read_back_with_a_lone_mark_in_every_cell_and_down_to_its_last_empty_one() {
    let puzzle = puzzle_under(Plan::usual(9), &mut Rng::with_seed(1));
    let open = puzzle.0.places().filter(|&place| puzzle.0.get(place).is_none()).collect_vec();
    let styles = [
        ("@ @ @ @ @ @ @ @ @", "0"),
        ("@ @ @ @ @ @ @ @ @", "□"),
        ("@@@@@@@@@", "o"),
        ("@@@@@@@@@ easy", "_"),
        ("@ @ @ @ @ @ @ @ @  <- start here", "."),
        ("@@@,@@@,@@@", "."),
        ("@@@\t@@@\t@@@", "0"),
    ];
    for (row, empty) in styles {
        let text = Habit::of_row(row).write(&texts(&puzzle.0, empty), Slip::None).join("\n");
        for passes in [&[true, false][..], &[false]] {
            let mut game = Game::started(&text, puzzle.clone(), true);
            for (&is_pencil, &place) in passes.iter().cartesian_product(&open) {
                game.press_key(place, "digit", puzzle.1.get(place).unwrap(), is_pencil);
                game.reopen();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_game_keeps_its_clues_and_starts_over_in_every_style(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = puzzle_under(Plan::usual(9), rng);
        let (style, line) = (pick(rng, STYLES), (rng.u8(..6) == 0).then(|| pick(rng, ONE_LINE_STYLES)));
        let cells = texts(&puzzle.0, if line.is_some() { "." } else { pick(rng, style.empties) });
        let lines = line.map_or_else(|| style.write(&cells, Slip::None), |it| vec![one_line(it, &cells)]);
        let text = lines.join(pick(rng, &["\n", "\r\n"]));
        if text.contains(['[', '{']) {
            prop_assert!(after(&Document::new(&text), "Start solving").is_none());
        } else {
            Game::started(&text, puzzle, line.is_none()).check(rng);
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_game_keeps_its_clues_and_starts_over_in_every_size_and_under_any_rules(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let with = |variant| Variants::default().with(variant);
        let map = [0, 0, 1, 1, 0, 2, 2, 1, 0, 2, 2, 1, 3, 3, 3, 3];
        let plans = [
            Plan::usual(4),
            Plan::usual(6),
            Plan::usual(12),
            Plan::usual(16),
            Plan { boxes: Some(Boxes { rows: 4, columns: 2 }), ..Plan::usual(8) },
            Plan { variants: with(Variant::Diagonal), ..Plan::usual(9) },
            Plan { regions: Some(map.map(crate::board::RegionName::letter).into()), ..Plan::usual(4) },
        ];
        let puzzle = puzzle_under(rng.choice(plans).unwrap(), rng);
        let (side, layout) = (puzzle.0.side(), pick(rng, &[Layout::Rows, Layout::Spaced, Layout::Grid, Layout::Line, Layout::Markdown]));
        let letters = Alphabet::Characters { first: 'A', is_lower: false };
        let alphabet = if side > 9 { pick(rng, &[Alphabet::Numbers, Alphabet::COMPACT, letters]) } else { Alphabet::Numbers };
        let text = with_rules(layout, &puzzle.0, alphabet);
        Game::started(&text, puzzle, layout != Layout::Line && alphabet.width(side) == 1).check(rng);
    }

    #[test]
    fn the_games_of_other_programs_are_written_back_in_their_own_way(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = puzzle_under(Plan::usual(9), rng);
        let entry = puzzle.0.places().filter(|&place| puzzle.0.get(place).is_none()).last().unwrap();
        let rows = |cells: &[String], gap| cells.chunks(9).map(|row| row.join(gap)).join("\n");
        let bare = texts(&puzzle.0, ".");
        let (prefix, takes_marks, lead, tail) = pick(rng, &[
            ("u", true, "", ""),
            ("+", false, "", ""),
            ("+", false, ":0100:3:", ":216 916:315::"),
            ("", false, "[Puzzle]\n", "\n[State]\n"),
        ]);
        let write = |cells: &[String]| match prefix {
            "u" => rows(cells, " "),
            "+" => [lead, &cells.concat(), tail].concat(),
            _ => [lead, &rows(&bare, ""), tail, &rows(cells, "")].concat(),
        };
        let mut cells = bare.clone();
        cells[entry.index(9)] = format!("{prefix}{}", puzzle.1.get(entry).unwrap());
        let (over, story) = Game::new(&write(&cells), puzzle, takes_marks).play(rng, Some(entry));
        // A game of SudoCue that has been full gets candidates, and no dots again.
        let unmarked = |cell| if prefix == "u" && str::len(cell) > 1 { "." } else { cell };
        let over = over.split('\n').map(|row| row.split(' ').map(unmarked).join(" ")).join("\n");
        prop_assert!(over == write(&bare), "{}\nStart over:\n{}", story, over);
    }
}
