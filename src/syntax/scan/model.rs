//! A block that the reader has found clean, and which other cells it would read just as it read those.

use std::ops::Range;

use super::block::Block;
use super::boundary::{Boundary, Flag};
use super::template::{Cells, MOST_BOARDS};
use crate::syntax::{Class, Form, Likeness, Nearness, Options, count_problems};

/// Where the cells of a block's clean classic boards are.
pub(super) struct Model {
    pub(super) block: Range<Boundary>,
    /// The line and the byte of each cell.
    pub(super) cells: Vec<(u32, u32)>,
    pub(super) empty: u8,
    is_rows: bool,
    /// The index of the pair's solution.
    pub(super) solution: Option<usize>,
    pub(super) may_have_drifted: bool,
}

impl Model {
    pub(super) fn of(block: &Block) -> Option<Model> {
        let grids = block.grids();
        // The puzzle of a saved game may have its state below it.
        if !(1..=MOST_BOARDS).contains(&grids.len()) || block.start.carry.has(Flag::Puzzle) {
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
                || grid.text.dialect.counts_columns()
            {
                return None;
            }
            for row in &grid.text.rows {
                for token in &row.tokens {
                    let &[b' '..=b'@' | b'_' | b'x' | b'X'] = row.text_of(token).as_bytes() else {
                        return None;
                    };
                    cells.push((row.line as u32, token.bytes().start as u32));
                }
            }
        }
        let solution = grids.iter().position(|grid| grid.pair.solves.is_some());
        let puzzle = &grids[usize::from(solution == Some(0))];
        let empty = match puzzle.text.dialect.empty.as_bytes() {
            &[symbol] if Class::of(symbol.into()).is_cell() || symbol == b' ' => symbol,
            _ if puzzle.puzzle.is_full() => b'.',
            _ => return None,
        };
        Some(Model {
            block: block.start..block.end,
            cells,
            empty,
            is_rows: grids.iter().any(|grid| grid.text.form == Form::Rows),
            solution,
            may_have_drifted: block.may_have_drifted(),
        })
    }

    /// Whether these cells, if they are valid, would be read as the model's were and get no problem.
    /// `before` are those of the unit before, unless that is the model.
    #[inline(always)]
    pub(super) fn accepts(
        &self,
        [first, second]: &[Cells; MOST_BOARDS],
        before: Option<&[Cells; MOST_BOARDS]>,
        options: Options,
    ) -> bool {
        let boards = &[first, second][..self.cells.len() / 81];
        // Zeros beside dots may be digits, on a board without a 9.
        let has = |cells: &Cells, wanted: u8| {
            cells.iter().fold(false, |any, &cell| any | (cell == wanted))
        };
        for cells in boards {
            if self.is_ambiguous(cells) || has(cells, b'0') && has(cells, b'.') && !has(cells, b'9')
            {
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

    /// Whether some of these cells could be something else.
    #[inline(always)]
    fn is_ambiguous(&self, cells: &Cells) -> bool {
        let is_bare = |row: &[u8]| row.iter().all(|&cell| cell <= b'0');
        let could_be_border = match self.empty {
            b'.' | b'0' => false,
            _ if !self.is_rows => is_bare(cells),
            // Blank fields above or below a board may be a header or a gap.
            b' ' => is_bare(&cells[..9]) || is_bare(&cells[72..]),
            _ => cells.chunks(9).any(is_bare),
        };
        let could_be_labels = |row: &[u8]| row[1..].windows(2).all(|pair| pair[1] == pair[0] + 1);
        could_be_border || self.is_rows && cells.chunks(9).any(could_be_labels)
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
