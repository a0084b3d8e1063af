//! The one board that stands for all that a classic board can be disguised as: with its digits renamed, its
//! bands, its stacks or their lines reordered, or transposed.
//!
//! Of the 3,359,232 orders of the lines, [`Colours`] pick one by what the lines hold. Where they leave lines
//! tied, each of those is singled out in turn, and the least of the boards that result is taken. The answer
//! is always the board itself in another order, so two boards share it only if one maps to the other.

mod colours;

use std::cell::RefCell;
use std::cmp::Reverse;

use arrayvec::ArrayVec;
use colours::{Clues, Colours};
use rustc_hash::FxHashMap;

/// Each digit's number in reading order, and 0 for an empty cell.
pub(crate) type Cells = [u8; 81];

/// The rows are the lines 0 to 8, and the columns 9 to 17.
const LINES: usize = 18;

/// A thread remembers the forms of so many boards with ties.
const MAX_KNOWN: usize = 4096;

thread_local! {
    /// Boards that a search has reached, each with its form. Many generators shuffle one very symmetric
    /// solution, whose search is long, and of whose copies the first board that is reached is soon among these.
    static KNOWN: RefCell<FxHashMap<Cells, Cells>> = RefCell::default();
}

/// Its digits have names up to 81, so it is only for comparing.
pub(crate) fn canonical(cells: &Cells) -> Cells {
    let clues = Clues::of(cells);
    let colours = Colours::new(cells, &clues);
    if colours.first_tie().is_none() {
        return rearranged(cells, order_by(&colours));
    }

    let first = rearranged(cells, order_by(&without_ties(colours, &clues)));
    KNOWN.with_borrow_mut(|known| {
        if known.len() >= MAX_KNOWN {
            known.clear();
        }
        *known.entry(first).or_insert_with(|| {
            let mut search = Search { cells, clues: &clues, path: Path::new(), least: None };
            search.visit(colours);
            search.least.expect("every search reaches an order").0.cells
        })
    })
}

/// Breaks each tie in the first way that there is.
fn without_ties(mut colours: Colours, clues: &Clues) -> Colours {
    while let Some(line) = colours.first_tie().and_then(|tied| colours.lines_of(tied).next()) {
        colours = colours.with_single_line(line, clues);
    }
    colours
}

/// The lines that have been singled out.
type Path = ArrayVec<usize, LINES>;

struct Search<'a> {
    cells: &'a Cells,
    clues: &'a Clues,
    path: Path,
    least: Option<(Outcome, Path)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Outcome {
    cells: Cells,
    /// Where the lines of its path have gone.
    positions: Path,
}

impl Search<'_> {
    /// Tries every way to break the ties. Gives the length of the path at which the search has to go on.
    fn visit(&mut self, colours: Colours) -> usize {
        let Some(tied) = colours.first_tie() else { return self.reach(order_by(&colours)) };
        let depth = self.path.len();
        for line in colours.lines_of(tied) {
            self.path.push(line);
            let resume = self.visit(colours.with_single_line(line, self.clues));
            self.path.pop();
            if resume < depth {
                return resume;
            }
        }
        depth
    }

    /// Keeps the least board. To come to it again shows a symmetry, which maps all that is left of this
    /// branch onto one that has been searched.
    fn reach(&mut self, order: [usize; LINES]) -> usize {
        let position = |line: &usize| order.iter().position(|other| other == line);
        let positions = self.path.iter().filter_map(position).collect();
        let outcome = Outcome { cells: rearranged(self.cells, order), positions };
        match &self.least {
            Some((least, path)) if *least == outcome => {
                return path.iter().zip(&self.path).take_while(|(one, other)| one == other).count();
            }
            Some((least, _)) if *least < outcome => {}
            _ => self.least = Some((outcome, self.path.clone())),
        }
        self.path.len()
    }
}

/// The new rows and then the new columns, the highest colour first at each level. Only empty lines can be tied,
/// and their order makes no difference.
fn order_by(colours: &Colours) -> [usize; LINES] {
    let key = |line: usize| Reverse(colours.of_line(line));
    let three_lines = |first: usize| sorted([first, first + 1, first + 2], key);
    let nine_lines =
        |first: usize| sorted([first, first + 3, first + 6].map(three_lines), |it| key(it[0]));
    let [rows, columns] = [0, 9].map(nine_lines);
    let axes =
        if key(rows[0][0]) <= key(columns[0][0]) { [rows, columns] } else { [columns, rows] };
    std::array::from_fn(|index| axes[index / 9][index / 3 % 3][index % 3])
}

/// It has no branch, each of which would be mispredicted half of the time.
fn sorted<T: Copy, K: Ord>(items: [T; 3], key: impl Fn(T) -> K) -> [T; 3] {
    let [a, b, c] = items.map(key);
    let ranks = [
        usize::from(b < a) + usize::from(c < a),
        usize::from(a <= b) + usize::from(c < b),
        usize::from(a <= c) + usize::from(b <= c),
    ];
    let mut sorted = items;
    for (item, rank) in items.into_iter().zip(ranks) {
        sorted[rank] = item;
    }
    sorted
}

/// The board with its lines in this order, and its digits named by where they then first appear.
fn rearranged(cells: &Cells, order: [usize; LINES]) -> Cells {
    let offsets = order.map(|line| if line < 9 { 9 * line } else { line - 9 });
    let mut moved = [0; 81];
    for (row, row_offset) in moved.chunks_exact_mut(9).zip(&offsets[..9]) {
        for (cell, column_offset) in row.iter_mut().zip(&offsets[9..]) {
            *cell = cells[row_offset + column_offset];
        }
    }
    // A digit's new name is the number of the first cell that holds it.
    let mut names = [0; 256];
    for (index, &digit) in moved.iter().enumerate().rev() {
        names[usize::from(digit)] = index as u8 + 1;
    }
    names[0] = 0;
    moved.map(|digit| names[usize::from(digit)])
}

#[cfg(test)]
mod tests;
