use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::analysis::finding::{Code, Finding};
use crate::document::Document;
use crate::syntax::{Kind, Lines, Point};
use crate::testing::*;

const BOTH: Enabled =
    Enabled { wrong_solution: true, repeats: ALL_REPEATS, missing_solution: false };

/// A document as the server keeps it, with all of its background work done.
struct Kept {
    document: Document,
    shortfalls: Shortfalls,
    require: Require,
}

impl Kept {
    fn new(text: &str, require: Require) -> Kept {
        let options = Checks { require, enable: BOTH, ..Checks::default() }.options(Kind::Puzzle);
        Kept {
            document: Document::unread(text, options, ALL_REPEATS),
            shortfalls: Shortfalls::new(),
            require,
        }
    }

    fn findings(&mut self) -> Vec<Finding> {
        let (document, never, limit) = (&mut self.document, &|| false, 50_000);
        document.read_on(never);
        if self.require != Require::Valid {
            self.shortfalls =
                refresh_warnings(document, self.require, limit, &self.shortfalls, never, never);
        }
        let found = diagnostics(document, limit, &self.shortfalls);
        if document.totals().boards > 0 {
            assert_eq!(found.len(), document.count_findings());
        }
        found
    }

    fn assert_is_as_fresh(&mut self) {
        let text = self.document.text().to_string();
        assert_eq!(self.findings(), Kept::new(&text, self.require).findings(), "{text}");
    }

    /// Copies, moves or deletes some lines, or types over a character.
    fn edit(&mut self, rng: &mut Rng, most_lines: usize) {
        let start = |line: usize| Point { line, byte: 0 };
        let any_line = |rng: &mut Rng, it: &Document| rng.usize(..it.text().len_lines());
        let (text, from) = (self.document.text(), any_line(rng, &self.document));
        let to = (from + rng.usize(1..=most_lines)).min(text.len_lines() - 1);
        let lines: String =
            (from..to).map(|line| format!("{}\n", text.line(line).unwrap())).collect();
        let how = rng.u8(..5);
        if how == 0 {
            let byte = rng.usize(..=text.line(from).unwrap().len());
            let end = Point { line: from, byte: text.line(from).unwrap().len().min(byte + 1) };
            return self.document.edit(Point { byte, ..end }, end, ["5", "."][rng.usize(..2)]);
        }
        if how <= 2 {
            self.document.edit(start(from), start(to), "");
        }
        if how >= 2 {
            let place = start(any_line(rng, &self.document));
            self.document.edit(place, place, &lines);
        }
    }
}

fn one_line(rows: &str) -> String {
    rows.split_whitespace().collect()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn repeats_wrong_solutions_and_verdicts_after_edits_are_those_of_a_fresh_open(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, solution) = random_puzzle(rng);
        let [puzzle, solution, other, open] = [puzzle, solution, random_solution(rng), random_clues(rng, 24)]
            .map(|board| board.to_string());
        let pieces = [
            format!("{puzzle}\n"),
            format!("{open}\n"),
            format!("{}\n", puzzle.chars().rev().collect::<String>()),
            format!("{puzzle},{solution}\n"),
            format!("{puzzle},{other}\n"),
            format!("{puzzle} # sudoku: ignore\n"),
            format!("{}\n", one_line(CLASSIC)),
            format!("\n{CLASSIC}\n"),
        ];
        let text: String = (0..10).map(|_| pieces[rng.usize(..pieces.len())].as_str()).collect();
        let mut kept = Kept::new(&text, Require::Unique);
        kept.findings();
        for _ in 0..10 {
            kept.edit(rng, 3);
            kept.assert_is_as_fresh();
        }
    }
}

#[test]
fn repeats_are_followed_across_a_long_collection() {
    let rng = &mut Rng::with_seed(1);
    let solution = random_solution(rng).to_string();
    let mut clue = |digit: char| if rng.bool() { digit } else { '.' };
    let puzzles = (0..4500).map(|_| solution.chars().map(&mut clue).collect::<String>() + "\n");
    let mut kept = Kept::new(&puzzles.collect::<String>(), Require::Valid);
    assert_eq!(kept.findings(), []);
    for most_lines in [3, 200, 20, 3] {
        (0..20).for_each(|_| kept.edit(rng, most_lines));
        kept.assert_is_as_fresh();
    }
    assert!(kept.findings().iter().any(|finding| finding.code == Code::RepeatedPuzzle));
}

#[test]
fn a_repeat_in_any_layout_names_the_first_copy_unless_it_is_silenced_or_malformed() {
    let line = one_line(CLASSIC);
    let zeros = line.replace('.', "0");
    let broken = line.replacen('.', "?!", 1);
    let text = format!(
        "Monday\n{CLASSIC}\n{line}\n{line} # sudoku: ignore\n{broken}\n{broken}\n{zeros}\n"
    );
    let found = Kept::new(&text, Require::Valid).findings();
    let repeats = found.iter().filter(|finding| finding.code == Code::RepeatedPuzzle).collect_vec();
    assert_eq!(repeats.iter().map(|finding| finding.span.line).collect_vec(), [11, 15]);
    assert!(repeats.iter().all(|it| it.message.ends_with("line 2") && it.related[0].0.line == 1));
}

#[test]
fn a_disguise_is_equivalent_and_a_copy_of_the_disguise_is_repeated() {
    let line = one_line(CLASSIC);
    let turned: String = line.chars().rev().collect();
    let found = Kept::new(&format!("{line}\n{turned}\n{turned}\n"), Require::Valid).findings();
    let found = found.iter().map(|it| (it.code, it.span.line, it.related[0].0.line)).collect_vec();
    assert_eq!(found, [(Code::EquivalentPuzzle, 1, 0), (Code::RepeatedPuzzle, 2, 1)]);
}

#[test]
fn a_game_is_judged_by_its_clues() {
    let game = "# sudoku: clues 12..............\n1234\n3412\n2143\n432.\n";
    let found = Kept::new(game, Require::Unique).findings();
    assert!(!found.is_empty() && found.iter().all(|it| it.code == Code::MultipleSolutions));
    let wrong_entry = "# sudoku: clues 1..4..1..1..4.21\n13.4\n..1.\n.1..\n4.21\n";
    assert_eq!(Kept::new(wrong_entry, Require::Unique).findings(), []);
}
