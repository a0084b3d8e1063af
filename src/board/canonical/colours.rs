//! Colour refinement: each line, box and digit gets a number from the numbers of all that it touches, over and
//! over. No number depends on an order or a name, so a line keeps its colour in any disguise.

use super::{Cells, LINES};

/// The cells that hold a digit.
pub(super) struct Clues {
    all: [Clue; 81],
    count: usize,
}

/// Each is an index into [`Colours`].
#[derive(Clone, Copy)]
struct Clue {
    row: u8,
    column: u8,
    block: u8,
    digit: u8,
}

const FIRST_BOX: usize = LINES;
const FIRST_DIGIT: usize = FIRST_BOX + 9;
const PARTS: usize = FIRST_DIGIT + 9;

/// Each cell, with the index that stands before the first digit's.
const PLACES: [Clue; 81] = {
    let mut places = [Clue { row: 0, column: 0, block: 0, digit: FIRST_DIGIT as u8 - 1 }; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell as u8 / 9, cell as u8 % 9);
        places[cell].row = row;
        places[cell].column = 9 + column;
        places[cell].block = FIRST_BOX as u8 + row / 3 * 3 + column / 3;
        cell += 1;
    }
    places
};

impl Clues {
    pub(super) fn of(cells: &Cells) -> Clues {
        let mut clues = Clues { all: PLACES, count: 0 };
        // An empty cell is written too, and then overwritten, which saves a branch.
        for (&digit, place) in cells.iter().zip(PLACES) {
            clues.all[clues.count] = Clue { digit: place.digit + digit, ..place };
            clues.count += usize::from(digit != 0);
        }
        clues
    }
}

/// Those of the lines, the boxes and the digits. What holds no clue has the colour 0, and nothing else has.
#[derive(Clone, Copy)]
pub(super) struct Colours([u32; PARTS]);

impl Colours {
    /// At first they go by the number of clues.
    pub(super) fn new(cells: &Cells, clues: &Clues) -> Colours {
        let mut colours = Colours([0; PARTS]);
        colours.pass_on(clues);
        if clues.count == cells.len() {
            colours.add_cycles(cells);
        }
        colours.refine(clues);
        colours
    }

    pub(super) fn of_line(&self, line: usize) -> u32 {
        self.0[line]
    }

    /// Goes on for as long as that tells more lines apart.
    fn refine(&mut self, clues: &Clues) {
        // A difference reaches the digits in one round, and from them the other lines in the next.
        const MAX_IDLE_ROUNDS: usize = 2;
        let (mut fewest, mut idle_rounds) = (usize::MAX, 0);
        while fewest > 0 && idle_rounds < MAX_IDLE_ROUNDS {
            self.pass_on(clues);
            let ties = self.count_ties();
            idle_rounds = if ties < fewest { 0 } else { idle_rounds + 1 };
            fewest = fewest.min(ties);
        }
    }

    /// The least colour that lines with clues share.
    pub(super) fn first_tie(&self) -> Option<u32> {
        if self.count_ties() == 0 {
            return None;
        }
        self.0[..LINES].iter().copied().filter(|&colour| self.count_others(colour) > 0).min()
    }

    pub(super) fn lines_of(self, colour: u32) -> impl Iterator<Item = usize> {
        (0..LINES).filter(move |&line| self.0[line] == colour)
    }

    /// Gives one line a colour of its own, and the others what follows from that.
    pub(super) fn with_single_line(mut self, line: usize, clues: &Clues) -> Colours {
        self.0[line] = mixed(!self.0[line]) | 1;
        self.refine(clues);
        self
    }

    fn count_ties(&self) -> usize {
        self.0[..LINES].iter().map(|&colour| self.count_others(colour)).sum::<u32>() as usize
    }

    /// How many other lines have the colour of one with clues.
    fn count_others(&self, colour: u32) -> u32 {
        let lines: u32 = self.0[..LINES].iter().map(|&other| u32::from(other == colour)).sum();
        if colour == 0 { 0 } else { lines - 1 }
    }

    /// One round: each clue hands the colours that meet in it to its lines, its box and its digit.
    fn pass_on(&mut self, clues: &Clues) {
        let mut sums = [0_u64; PARTS];
        for clue in &clues.all[..clues.count] {
            let parts = [clue.row, clue.column, clue.block, clue.digit].map(usize::from);
            let [row, column, block, digit] = parts.map(|part| self.0[part]);
            // Rows and columns count alike, since they may have been transposed.
            let colour =
                mixed(row.wrapping_add(column) ^ block.rotate_left(7) ^ digit.rotate_left(19));
            for part in parts {
                sums[part] += u64::from(colour | 1);
            }
        }
        // A line also takes on something of its band or its stack.
        let (lines, _) = sums[..LINES].as_chunks::<3>();
        let shared: [u64; LINES / 3] = std::array::from_fn(|index| lines[index].iter().sum());
        for (part, (colour, sum)) in self.0.iter_mut().zip(sums).enumerate() {
            let around = shared.get(part / 3).map_or(0, |&it| (it as u32).rotate_left(13));
            *colour = if sum == 0 { 0 } else { mixed(*colour ^ sum as u32 ^ around) | 1 };
        }
    }

    /// On a full board all lines hold the same. They differ in how the other two of their band or stack
    /// permute the digits.
    fn add_cycles(&mut self, cells: &Cells) {
        let digits_of = |line: usize| -> [u8; 9] {
            std::array::from_fn(|at| {
                cells[if line < 9 { 9 * line + at } else { 9 * at + line - 9 }]
            })
        };
        let lines: [[u8; 9]; LINES] = std::array::from_fn(digits_of);
        for line in 0..LINES {
            let [one, other] = [1, 2].map(|step| lines[line / 3 * 3 + (line + step) % 3]);
            self.0[line] = mixed(self.0[line] ^ cycles(one, other)) | 1;
        }
    }
}

/// A number for the lengths of the cycles in which one full line's digits become the other's. It is 0 if a
/// digit repeats.
fn cycles(one: [u8; 9], other: [u8; 9]) -> u32 {
    const ALL_DIGITS: u32 = 0b11_1111_1110;
    let set_of = |line: [u8; 9]| line.iter().fold(0, |set, digit| set | 1 << digit);
    if set_of(one) != ALL_DIGITS || set_of(other) != ALL_DIGITS {
        return 0;
    }
    let mut next = [0; 16];
    for (from, to) in one.into_iter().zip(other) {
        next[usize::from(from)] = to;
    }
    // The digits that are back in their places after two, three and four steps tell the lengths apart.
    let (mut moved, mut number) = (other, 0);
    for _ in 2..=4 {
        moved = moved.map(|digit| next[usize::from(digit) % next.len()]);
        number =
            10 * number + one.iter().zip(moved).filter(|&(&from, to)| from == to).count() as u32;
    }
    number
}

/// Spreads a small difference over all the bits.
fn mixed(number: u32) -> u32 {
    let product = u64::from(number ^ 0x9E37_79B9) * 0x85EB_CA6B;
    (product ^ product >> 32) as u32
}
