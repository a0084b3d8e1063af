//! The fast path. In a collection nearly every board is written like the one before it, so that one
//! serves as a template: where the bytes between the cells match, the cells are gathered and checked
//! with vectors. Anything else is left to the full reader.

use std::collections::VecDeque;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::template::{Cells, MOST_BOARDS, Template};
use super::vector::is_valid_board;
use crate::board::Fingerprint;
use crate::syntax::{
    Block, Boundary, Class, Content, Form, Likeness, Lines, Nearness, Options, count_problems,
};

/// Where boards differ, making a model of each would cost more than reading them. So the pauses between tries
/// double, so many times.
const MAX_DOUBLINGS: u32 = 6;

/// A block of boards without problems, with the lines that lead up to it, read the short way. A silenced
/// board is never among them.
pub(crate) struct Skimmed<'a> {
    /// Before the lines that lead up to it.
    pub(crate) start: Boundary,
    /// Where the block itself starts: a scanner that starts here gives it in full.
    pub(crate) block_start: Boundary,
    pub(crate) end: Boundary,
    /// As [`Block::reach`].
    pub(crate) reach: usize,
    pub(crate) boards: usize,
    /// Whether they are a pair, and were held against each other.
    pub(crate) is_compared: bool,
    cells: &'a [Cells; MOST_BOARDS],
    /// The index of the pair's solution.
    solution: Option<usize>,
    /// How far below `start` each board's first row is.
    first_rows: [usize; MOST_BOARDS],
}

impl Skimmed<'_> {
    /// The line of the first row of the block's board at `index`.
    pub(crate) fn line_of(&self, index: usize) -> usize {
        self.start.line + self.first_rows[index]
    }

    /// Those of its boards that are not the solution of a pair, each with its index in the block.
    pub(crate) fn fingerprints(&self) -> impl Iterator<Item = (usize, Fingerprint)> {
        let of =
            |cells: &Cells| Fingerprint::of_classic(&cells.map(|byte| byte.saturating_sub(b'0')));
        let puzzles = (0..self.boards).filter(|&index| Some(index) != self.solution);
        puzzles.map(move |index| (index, of(&self.cells[index])))
    }
}

/// The blocks since the last one with boards, up to and with the next.
pub(super) struct Unit {
    start: Boundary,
    reach: usize,
    model: Option<Model>,
    is_complete: bool,
    /// How many models in a row have led to nothing.
    failures: u32,
    /// How many more boards are passed before one is tried as a model.
    pause: usize,
}

/// Where the cells of a unit's clean classic boards are.
struct Model {
    block: Range<Boundary>,
    /// The line and the byte of each cell.
    cells: Vec<(u32, u32)>,
    empty: u8,
    is_rows: bool,
    /// The index of the pair's solution.
    solution: Option<usize>,
}

impl Unit {
    pub(super) fn new(start: Boundary) -> Unit {
        Unit { start, reach: start.line, model: None, is_complete: false, failures: 0, pause: 0 }
    }

    pub(super) fn note(&mut self, block: &Block) {
        if self.is_complete {
            (self.start, self.reach) = (block.start, block.start.line);
        }
        self.reach = self.reach.max(block.reach);
        self.is_complete = !matches!(block.content, Content::Filler);
        self.model = None;
        if !self.is_complete {
            return;
        }
        if self.pause > 0 {
            self.pause -= 1;
        } else if [block.start, block.end].iter().all(|at| at.carry == self.start.carry) {
            self.model = Model::of(block);
            self.pause = (1 << self.failures.min(MAX_DOUBLINGS)) / 4;
            self.failures += 1;
        }
    }

    /// The boundary after the last unit that was passed over.
    pub(super) fn skim(
        &mut self,
        lines: &dyn Lines,
        options: Options,
        end: usize,
        visit: impl FnMut(&Skimmed<'_>) -> bool,
    ) -> Option<Boundary> {
        let model = self.model.take().filter(|model| model.block.end.line < end)?;
        let numbers = self.start.line..model.block.end.line;
        let template = Template::new(lines, numbers, &model.cells, model.empty)?;
        dispatch!(Level::new(), simd => self.follow(simd, lines, &model, &template, options, end, visit))
    }

    /// A unit is read as the model was only if what the reader would look at after it matches too, so
    /// each waits until enough of its successors have.
    #[inline(always)]
    #[expect(
        clippy::too_many_arguments,
        reason = "it has to be one function to be compiled for each kind of vector"
    )]
    fn follow<S: Simd>(
        &self,
        simd: S,
        lines: &dyn Lines,
        model: &Model,
        template: &Template,
        options: Options,
        end: usize,
        mut visit: impl FnMut(&Skimmed<'_>) -> bool,
    ) -> Option<Boundary> {
        let mut at = model.block.end;
        let (length, lead) = (at.line - self.start.line, model.block.start.line - self.start.line);
        // The search for a map can go on as far as the next board's first row.
        let lag = self.reach.saturating_sub(at.line).div_ceil(length).max(1);
        let boards = model.cells.len() / 81;
        let mut waiting: VecDeque<[Cells; MOST_BOARDS]> = VecDeque::with_capacity(lag + 1);
        let first_rows =
            [0, boards - 1].map(|index| model.cells[81 * index].0 as usize - self.start.line);
        let is_compared =
            model.solution.is_some() && options.pairing.is_some_and(|it| it.checks_solutions);
        let mut cells = [[0; 81]; MOST_BOARDS];
        while at.line + lead < end
            && template.gather(lines, at.line + waiting.len() * length, &mut cells)
        {
            let mut is_clean = model.accepts(&cells, waiting.back(), options);
            for board in &cells[..boards] {
                is_clean &= is_valid_board(simd, board);
            }
            if !is_clean {
                break;
            }
            waiting.push_back(cells);
            if waiting.len() <= lag {
                continue;
            }
            let start = at;
            at.line += length;
            let block_start = Boundary { line: start.line + lead, ..start };
            if !visit(&Skimmed {
                start,
                block_start,
                end: at,
                reach: at.line + lag * length,
                boards,
                is_compared,
                cells: &waiting[0],
                solution: model.solution,
                first_rows,
            }) {
                break;
            }
            waiting.pop_front();
        }
        (at != model.block.end).then_some(at)
    }
}

impl Model {
    fn of(block: &Block) -> Option<Model> {
        let grids = block.grids();
        if !(1..=MOST_BOARDS).contains(&grids.len()) {
            return None;
        }
        let mut cells = Vec::with_capacity(81 * grids.len());
        for grid in grids {
            let has_say =
                grid.rule_text.declared.is_some() || grid.notation.is_some() || grid.silenced;
            if has_say
                || !grid.puzzle.rules().is_classic()
                || !grid.is_well_formed()
                || count_problems(grid) > 0
                || grid.text.form == Form::Wrapped
            {
                return None;
            }
            for row in &grid.text.rows {
                for token in &row.tokens {
                    let &[b'!'..=b'@' | b'_' | b'x' | b'X'] = row.text_of(token).as_bytes() else {
                        return None;
                    };
                    cells.push((row.line as u32, token.bytes().start as u32));
                }
            }
        }
        let solution = grids.iter().position(|grid| grid.pair.solves.is_some());
        let puzzle = &grids[usize::from(solution == Some(0))];
        let empty = match puzzle.text.dialect.empty.as_bytes() {
            &[symbol] if Class::of(symbol.into()).is_cell() => symbol,
            _ if puzzle.puzzle.is_full() => b'.',
            _ => return None,
        };
        Some(Model {
            block: block.start..block.end,
            cells,
            empty,
            is_rows: grids.iter().any(|grid| grid.text.form == Form::Rows),
            solution,
        })
    }

    /// Whether these cells, if they are valid, would be read as the model's were and get no problem.
    /// `before` are those of the unit before, unless that is the model.
    #[inline(always)]
    fn accepts(
        &self,
        [first, second]: &[Cells; MOST_BOARDS],
        before: Option<&[Cells; MOST_BOARDS]>,
        options: Options,
    ) -> bool {
        let boards = &[first, second][..self.cells.len() / 81];
        // Without digits, strokes are a border. A row that counts up can be column labels.
        let is_ambiguous = |cells: &Cells| {
            let is_bare = |row: &[u8]| row.iter().all(|&cell| cell <= b'0');
            let is_stroke = !matches!(self.empty, b'.' | b'0');
            match self.is_rows {
                true => cells.chunks(9).any(|row| {
                    row[1..].windows(2).all(|pair| pair[1] == pair[0] + 1)
                        || is_stroke && is_bare(row)
                }),
                false => is_stroke && is_bare(&cells[..]),
            }
        };
        // Zeros beside dots may be digits, on a board without a 9.
        let has = |cells: &Cells, wanted: u8| {
            cells.iter().fold(false, |any, &cell| any | (cell == wanted))
        };
        for cells in boards {
            if is_ambiguous(cells) || has(cells, b'0') && has(cells, b'.') && !has(cells, b'9') {
                return false;
            }
        }
        let Some(pairing) = options.pairing else { return true };
        match self.solution {
            Some(index) => {
                let (puzzle, solution) = (boards[1 - index], boards[index]);
                let cells = puzzle.iter().zip(solution);
                let is_kept =
                    |(&clue, &cell): (&u8, &u8)| (cell > b'0') & ((clue <= b'0') | (clue == cell));
                cells.fold(true, |all, it| all & is_kept(it)) && puzzle != solution
            }
            None if boards.len() > 1 || pairing.needs_solutions && gaps(first) > 0 => false,
            None => {
                before.is_none_or(|[it, _]| likeness(it, first).solution(Nearness::Below).is_none())
            }
        }
    }
}

#[inline(always)]
fn gaps(cells: &Cells) -> usize {
    cells.iter().map(|&cell| u8::from(cell <= b'0')).sum::<u8>().into()
}

#[inline(always)]
fn likeness(first: &Cells, second: &Cells) -> Likeness {
    let is_shared = first.iter().zip(second).map(|(&a, &b)| u8::from((a > b'0') & (a == b)));
    Likeness { gaps: [gaps(first), gaps(second)], shared: is_shared.sum::<u8>().into(), cells: 81 }
}
