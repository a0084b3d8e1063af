//! Takes the words from some cell on one by one, until it is plain whether they are like a board.

use super::list::Lists;
use super::rows::Rows;
use super::words::{Word, Words};

/// A row may have a margin, and a note after it.
const MAX_WORDS_BEFORE_ROW: usize = 1;
const MAX_WORDS_AFTER_ROW: usize = 10;
/// A 25x25 with its borders has fewer rows and bytes. A longer run is handed on in parts.
const MAX_RUN_ROWS: usize = 50;
const MAX_RUN_BYTES: usize = 8 << 10;
/// With more of either and no board, the text is a list of other numbers.
const MAX_OTHER_NUMBERS: usize = 8;
const MAX_CELLS_WITHOUT_BOARD: usize = 256;
/// Lines with a word and some numbers may go on for ever. A board with notes is shorter than this.
const MAX_BYTES_WITHOUT_BOARD: usize = 1 << 10;

/// Why words are no longer taken one by one.
pub(super) enum Outcome {
    /// A run that is like a board has ended.
    Board {
        start: usize,
    },
    Prose,
    Numbers,
}

pub(super) fn follow(words: &mut Words<'_>) -> Outcome {
    let mut run = Run::new(words.at);
    while let Some(word) = words.next() {
        run.add(word, words.at);
        if run.is_other_numbers() {
            return Outcome::Numbers;
        }
        if run.ends_with(word, words.at) {
            break;
        }
    }
    run.add(Word::BlankLine, words.at);
    run.board_start.map_or(Outcome::Prose, |start| Outcome::Board { start })
}

struct Run<'a> {
    start: usize,
    rows: Rows<'a>,
    lists: Lists<'a>,
    /// Where the first rows or the first list started that were like a board.
    board_start: Option<usize>,
    rows_since_board: usize,
    prose_since_row: usize,
    cells_since_prose: usize,
}

impl<'a> Run<'a> {
    fn new(start: usize) -> Run<'a> {
        Run {
            start,
            rows: Rows::new(start),
            lists: Lists::new(start),
            board_start: None,
            rows_since_board: 0,
            prose_since_row: 0,
            cells_since_prose: 0,
        }
    }

    /// `end` is where the word ends.
    #[inline]
    fn add(&mut self, word: Word<'a>, end: usize) {
        let has_ended_row = self.rows.add(word, end);
        if has_ended_row {
            self.prose_since_row = 0;
            self.rows_since_board += usize::from(self.board_start.is_some());
            self.board_start = self.board_start.or(self.rows.board_start());
        }
        self.lists.add(word, end);
        self.board_start = self.board_start.or(self.lists.board_start);
        match word {
            Word::Prose => {
                self.prose_since_row += 1;
                self.cells_since_prose = 0;
            }
            Word::Bar | Word::Delimiter | Word::LineEnd | Word::BlankLine => {}
            _ => self.cells_since_prose += 1,
        }
    }

    fn is_other_numbers(&self) -> bool {
        let has_others = self.lists.other_numbers > MAX_OTHER_NUMBERS && !self.rows.has_begun();
        self.board_start.is_none()
            && (has_others || self.cells_since_prose > MAX_CELLS_WITHOUT_BOARD)
    }

    fn ends_with(&self, word: Word<'_>, end: usize) -> bool {
        match (word, self.board_start) {
            (_, Some(start)) if end - start > MAX_RUN_BYTES => true,
            _ if self.rows_since_board > MAX_RUN_ROWS => true,
            (Word::Prose, None) if end - self.start > MAX_BYTES_WITHOUT_BOARD => true,
            (Word::Prose, _) if self.rows.has_begun() => self.prose_since_row > MAX_WORDS_AFTER_ROW,
            (Word::Prose, _) => self.prose_since_row > MAX_WORDS_BEFORE_ROW,
            (Word::LineEnd | Word::BlankLine, Some(_)) => {
                !self.rows.has_begun() && !self.lists.is_in_board()
            }
            _ => false,
        }
    }
}
