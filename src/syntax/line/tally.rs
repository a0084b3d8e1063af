//! How many characters of each sort a stretch of a line has.

use super::symbol::Class;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) cells: usize,
    /// Those of the cells that are not empty.
    pub(crate) digits: usize,
    /// Those that are neither cells nor separators.
    pub(crate) others: usize,
    /// Bars, punctuation, tabs and the like, which blank cells can stand between.
    pub(crate) delimiters: usize,
}

/// What a character of each class adds to the cells, the digits, the others and the delimiters. With a table, a
/// character takes one addition of vectors, and no branch that would be mispredicted on every other cell.
static COUNTS: [[u32; 4]; 16] = {
    let mut counts = [[0; 4]; 16];
    counts[Class::Digit as usize] = [1, 1, 0, 0];
    counts[Class::Empty as usize] = [1, 0, 0, 0];
    counts[Class::Other as usize] = [0, 0, 1, 0];
    counts[Class::Bar as usize] = [0, 0, 0, 1];
    counts[Class::Punctuation as usize] = [0, 0, 0, 1];
    counts[Class::Close as usize] = [0, 0, 0, 1];
    counts
};

impl Tally {
    #[inline]
    pub(super) fn of(classes: impl Iterator<Item = Class>) -> Tally {
        let add = |sums: [u32; 4], class: Class| {
            std::array::from_fn(|index| sums[index] + COUNTS[class as usize][index])
        };
        let [cells, digits, others, delimiters] = classes.fold([0; 4], add).map(|it| it as usize);
        Tally { cells, digits, others, delimiters }
    }
}
