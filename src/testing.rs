//! What the unit tests share: seeded randomness, and puzzles of our own.

use fastrand::Rng;
use proptest::test_runner::{Config, RngSeed};

use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Puzzle, RepeatKinds};
use crate::solve::{Solutions, solve};
use crate::syntax::{Alphabet, Layout, Options, Pairing};

pub(crate) const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

pub(crate) const CLASSIC: &str = "\
53..7....
6..195...
.98....6.
8...6...3
4..8.3..1
7...2...6
.6....28.
...419..5
....8..79
";

pub(crate) const SAME_PUZZLES: RepeatKinds = RepeatKinds { same: true, equivalent: false };
pub(crate) const ALL_REPEATS: RepeatKinds = RepeatKinds { same: true, equivalent: true };

impl Board {
    pub(crate) fn filled(&self) -> CellSet {
        self.digits().map(|(cell, _)| cell).collect()
    }

    /// The board with every cell outside `cells` emptied.
    pub(crate) fn only(&self, cells: CellSet) -> Board {
        cells.iter().fold(Board::EMPTY, |board, cell| board.with(cell, self.get(cell)))
    }

    /// The digits that could stand in `cell` without repeating, whatever it holds now.
    pub(crate) fn candidates(&self, cell: Cell) -> DigitSet {
        DigitSet::ALL - cell.peers().iter().filter_map(|peer| self.get(peer)).collect()
    }
}

/// The text of a board with its declaration and its map.
pub(crate) fn with_rules(layout: Layout, puzzle: &Puzzle, alphabet: Alphabet) -> String {
    crate::syntax::Transcript::of_puzzle(puzzle, alphabet).lines(layout).join("\n")
}

/// The options under which solutions are held against their puzzles.
pub(crate) fn comparing() -> Options {
    let pairing = Pairing { checks_solutions: true, needs_solutions: false };
    Options { pairing: Some(pairing), ..Options::default() }
}

/// The variables `PROPERTY_SEED` and `PROPERTY_ROUNDS` ask for other cases, and for so many times as many.
pub(crate) fn seeded(cases: u32) -> Config {
    let number = |name: &str| Some(std::env::var(name).ok()?.parse::<u32>().expect(name));
    Config {
        cases: cases * number("PROPERTY_ROUNDS").unwrap_or(1),
        rng_seed: RngSeed::Fixed(number("PROPERTY_SEED").unwrap_or(2026).into()),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

pub(crate) fn random_cell(rng: &mut Rng) -> Cell {
    Cell::from_index(rng.usize(..81))
}

pub(crate) fn shuffled_cells(rng: &mut Rng) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Cell::all().collect();
    rng.shuffle(&mut cells);
    cells
}

/// A valid board with up to `clues` digits. It need not have a solution.
pub(crate) fn random_clues(rng: &mut Rng, clues: usize) -> Board {
    let mut board = Board::EMPTY;
    for cell in shuffled_cells(rng).into_iter().take(clues) {
        let digits: Vec<Digit> = board.candidates(cell).iter().collect();
        board.set(cell, rng.choice(digits));
    }
    board
}

pub(crate) fn random_solution(rng: &mut Rng) -> Board {
    loop {
        if let Solutions::Several(solution, _) = solve(&random_clues(rng, 18)) {
            return solution;
        }
    }
}

/// A puzzle with one solution and no needless clue, and that solution.
pub(crate) fn random_puzzle(rng: &mut Rng) -> (Board, Board) {
    let solution = random_solution(rng);
    let puzzle = shuffled_cells(rng).into_iter().fold(solution, |puzzle, cell| {
        let fewer = puzzle.with(cell, None);
        if matches!(solve(&fewer), Solutions::One(_)) { fewer } else { puzzle }
    });
    (puzzle, solution)
}

/// The board with one of its digits changed so that it repeats, and that cell.
pub(crate) fn with_typo(rng: &mut Rng, board: &Board) -> (Board, Cell) {
    loop {
        let cell = random_cell(rng);
        let mistyped = board.with(cell, Some(Digit::from_index(rng.usize(..9))));
        if board.get(cell).is_some() && !mistyped.is_valid() {
            return (mistyped, cell);
        }
    }
}
