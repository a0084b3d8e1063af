//! A reading with its verdict, and which of several is the best.

use itertools::Itertools;

use super::context::Context;
use super::convincing::is_convincing;
use super::reading::{Reading, Shape};
use super::values;
use super::verdict::{Verdict, is_plain, verdict};
use crate::board::CLASSIC_SIDE;
use crate::syntax::BoardText;

/// A board with more is no better than text that gets a warning.
const MAX_SOUND_SLIPS: usize = 2;
/// With more zeros, a large board sooner counts from 0 and has one slip elsewhere, such as a stray G.
const MAX_STRAY_ZEROS: usize = 2;
/// Labels beside a short row are as likely as a column that counts by chance, so the repeats decide.
const DAMAGE_OF_SHORT_ROW: usize = 2;

pub(super) struct Judged {
    /// Boxed, because readings are moved often while they are compared.
    pub(super) reading: Box<Reading>,
    pub(super) verdict: Verdict,
}

/// Less is better, and a later field only breaks a tie.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// It is no board, or one with many slips.
    is_unsound: bool,
    /// It would not even get a warning.
    is_left_alone: bool,
    /// It is larger than 9x9, and nothing shows that.
    hides_side: bool,
    damage: usize,
    is_unchecked: bool,
    /// Many repeat, or some may have been taken for empty cells, which always leaves fewer repeats.
    has_doubtful_digits: bool,
    repeats: usize,
    is_unusual: bool,
}

impl Judged {
    /// The best reading of some cells, in any alphabet.
    pub(super) fn of(text: BoardText, shape: Shape, context: Context) -> Option<Judged> {
        let readings = values::in_each_alphabet(text, context.has_clues).map(|text| {
            let mut reading = Box::new(Reading::new(text, shape, context));
            reading.text.is_plain = is_plain(&reading, context);
            let verdict = verdict(&reading, context);
            reading.text.is_convincing =
                verdict == Verdict::Board && is_convincing(&reading, context);
            let Reading { text, is_usual, slips, repeats, .. } = &*reading;
            tracing::trace!(
                line = text.first_row().line + 1,
                is_usual,
                slips,
                repeats,
                ?verdict,
                "tried {text}"
            );
            Judged { reading, verdict }
        });
        let is_valid = |it: &Judged| it.is_board() && it.reading.is_valid();
        readings.take_while_inclusive(|it| !is_valid(it)).min_by_key(Judged::rank)
    }

    pub(super) fn is_board(&self) -> bool {
        self.verdict == Verdict::Board
    }

    /// Whether it is so good that no other reading has to be tried.
    pub(super) fn is_sure(&self) -> bool {
        let reading = &self.reading;
        self.is_board() && reading.is_whole() && reading.has_few_repeats() && !reading.hides_side()
    }

    pub(super) fn rank(&self) -> Rank {
        let reading = &self.reading;
        // With the word in `add("5 3 .")` as a cell, nine rows would be a 10x10 with nine invalid ones.
        // Only a 9x9 is known by its first rows alone.
        let slips =
            if reading.side() == CLASSIC_SIDE { reading.cells.invalid } else { reading.slips };
        let lost_zeros = reading.count_doubtful_zeros();
        let for_labels = if reading.may_have_labels_as_cells() { DAMAGE_OF_SHORT_ROW } else { 0 };
        Rank {
            is_unsound: !self.is_board() || slips > MAX_SOUND_SLIPS,
            is_left_alone: self.verdict == Verdict::NoBoard,
            hides_side: reading.hides_side(),
            damage: reading.damage() + usize::from(lost_zeros > MAX_STRAY_ZEROS) + for_labels,
            is_unchecked: !self.is_board(),
            has_doubtful_digits: lost_zeros > 0 || !reading.has_few_repeats(),
            repeats: reading.repeats,
            is_unusual: !reading.is_usual,
        }
    }
}

/// The first that is sure, or else the first of the best.
pub(super) fn best(readings: impl Iterator<Item = Judged>) -> Option<Judged> {
    readings.take_while_inclusive(|it| !it.is_sure()).min_by_key(Judged::rank)
}
