//! Finds the runs of cells that could be a board.
//!
//! Vectors skip to some cells, and from there `rows` and `list` take the words one by one.

use std::ops::Range;

use fearless_simd::Level;

use super::list::Lists;
use super::rows::Rows;
use super::skip;
use super::words::{Word, Words};

/// The first cell that vectors see may be so far into its row.
const MAX_BYTES_BEFORE_CELL: usize = 48;
/// A row may have a margin, and a note after it.
const MAX_WORDS_BEFORE_ROW: usize = 1;
const MAX_WORDS_AFTER_ROW: usize = 10;
/// A longer run is handed on in parts.
const MAX_RUN_BYTES: usize = 8 << 10;

/// With more of either and no board, the text is a list of other numbers.
const MAX_OTHER_NUMBERS: usize = 8;
const MAX_CELLS_WITHOUT_BOARD: usize = 256;
/// Such a list is looked at again every so many bytes, in case boards follow it directly.
const MAX_SKIPPED_BYTES: usize = 32 << 10;

/// The bytes of each, in order.
pub(super) fn all_in(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    Runs { text, level: Level::new(), at: 0, budget: Budget::default() }
}

struct Runs<'a> {
    text: &'a [u8],
    level: Level,
    at: usize,
    budget: Budget,
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let start = self.start_of_row(self.next_cell()?);
            let mut words = Words { text: self.text, at: start };
            let met = follow(&mut words);
            self.at = words.at;
            match met {
                Met::Board { start } => return Some(start..self.at),
                Met::Prose => {}
                Met::Numbers => {
                    let ahead = self.ahead(self.at + MAX_SKIPPED_BYTES);
                    self.at = self.start_of_row(self.at + skip::past_numbers(self.level, ahead));
                }
            }
            self.budget.spend(start..words.at);
        }
    }
}

impl Runs<'_> {
    fn next_cell(&self) -> Option<usize> {
        /// A board that starts before the budget is back has shown clear cells within so many bytes.
        const OVERLAP: usize = 256;
        let mut from = self.at;
        let affordable = self.budget.is_back_at().min(self.text.len());
        if affordable > from {
            if let Some(cell) = skip::to_clear_cells(self.level, self.ahead(affordable + OVERLAP)) {
                return Some(from + cell);
            }
            from = affordable;
        }
        Some(from + skip::to_any_cells(self.level, &self.text[from..])?)
    }

    fn ahead(&self, end: usize) -> &[u8] {
        &self.text[self.at..end.min(self.text.len())]
    }

    /// Goes back from a cell to the start of its line, or to prose.
    fn start_of_row(&self, cell: usize) -> usize {
        let near = self.at.max(cell.saturating_sub(MAX_BYTES_BEFORE_CELL));
        let is_edge = |byte: &u8| matches!(byte, b'\n' | b'\r' | b'q'..=b't');
        let Some(edge) = self.text[near..cell].iter().rposition(is_edge).map(|it| near + it) else {
            return near;
        };
        edge + self.text[edge..cell].iter().take_while(|it| it.is_ascii_alphabetic()).count()
    }
}

/// To take words one by one is slow, and a log or a table has numbers on every line. So that gets a share of the
/// text. While the share is used up, only clear cells are followed.
#[derive(Default)]
struct Budget {
    /// How far into the text the shares have been used.
    spent_until: usize,
}

impl Budget {
    /// One byte in so many may be followed in vain.
    const SHARE: usize = 32;
    /// That of so many bytes may be used in advance.
    const ADVANCE: usize = 32 << 10;
    /// The budget is back within so many bytes.
    const MAX_WAIT: usize = 8 << 10;
    /// To start following takes as long as so many bytes do.
    const BYTES_OF_A_START: usize = 16;

    fn spend(&mut self, followed: Range<usize>) {
        let cost = (followed.len() + Budget::BYTES_OF_A_START) * Budget::SHARE;
        let most = followed.end + Budget::ADVANCE + Budget::MAX_WAIT;
        self.spent_until = most.min(self.spent_until.max(followed.start) + cost);
    }

    fn is_back_at(&self) -> usize {
        self.spent_until.saturating_sub(Budget::ADVANCE)
    }
}

/// Why words are no longer taken one by one.
enum Met {
    /// A run that is like one has ended.
    Board {
        start: usize,
    },
    Prose,
    Numbers,
}

fn follow(words: &mut Words<'_>) -> Met {
    let (mut rows, mut lists) = (Rows::new(words.at), Lists::new(words.at));
    let (mut board_start, mut prose, mut cells) = (None, 0, 0);
    while let Some(word) = words.next() {
        let has_ended_row = rows.add(word, words.at);
        lists.add(word, words.at);
        if has_ended_row {
            prose = 0;
            board_start = board_start.or(rows.board_start());
        }
        board_start = board_start.or(lists.board_start);
        match word {
            Word::Prose => prose += 1,
            Word::Cell(_) | Word::Pair(_) | Word::Packed(_) | Word::Number => cells += 1,
            Word::Delimiter | Word::Bar | Word::LineEnd | Word::Gap => {}
        }
        if prose > MAX_WORDS_BEFORE_ROW && !rows.has_begun() || prose > MAX_WORDS_AFTER_ROW {
            break;
        }
        if let Some(start) = board_start {
            let goes_on = || rows.board_start().is_some() || lists.is_in_board();
            if words.at - start > MAX_RUN_BYTES
                || matches!(word, Word::LineEnd | Word::Gap) && !goes_on()
            {
                break;
            }
        } else if lists.other_numbers > MAX_OTHER_NUMBERS && !rows.has_begun()
            || cells > MAX_CELLS_WITHOUT_BOARD
        {
            return Met::Numbers;
        }
    }
    rows.add(Word::LineEnd, words.at);
    lists.end_list();
    let start = board_start.or(rows.board_start()).or(lists.board_start);
    start.map_or(Met::Prose, |start| Met::Board { start })
}
