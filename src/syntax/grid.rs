//! A board as it is written.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use bytestring::ByteString;

use super::line::token::count_invalid;
use super::{
    Class, Declaration, Dialect, Notation, Point, Problem, Span, Token, UnknownRule, Value,
};
use crate::board::{Fingerprint, Place, PlaceSet, Plan, Puzzle, RegionName, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) form: Form,
    /// One for each line that has cells. In a data file, rows of uneven lengths can share a line.
    pub(crate) rows: Vec<Row>,
    /// The digits whose place is certain, under the rules that are certain.
    pub(crate) puzzle: Puzzle,
    /// The cells of `puzzle` that clash.
    pub(super) repeated: PlaceSet,
    pub(crate) dialect: Dialect,
    /// The puzzle that is being solved on it, if its `notation` is sound.
    pub(crate) clues: Option<Puzzle>,
    pub(crate) notation: Option<Notation>,
    /// The comment that declares its rules.
    pub(crate) declared: Option<Declared>,
    /// The word of that comment that is no rule.
    pub(crate) unknown_rule: Option<UnknownRule>,
    /// The lines of its region map, from the first row to the last.
    pub(crate) map_lines: Option<RangeInclusive<usize>>,
    /// The cells of that map if it is declared, also while it is unsound.
    pub(crate) map: Arc<[MapCell]>,
    /// Whether it is written so usually that it could be nothing but a board.
    pub(super) is_plain: bool,
    /// In a pair, the solution has its puzzle here, and so has any other full board of a record.
    pub(crate) solves: Option<Arc<Grid>>,
    /// And the puzzle has its solution here.
    pub(crate) solution: Option<Arc<Grid>>,
    /// Whether it is in a pair whose boards were held against each other.
    pub(crate) is_compared: bool,
    /// The cells in which those disagree, if this board is the one at fault.
    pub(crate) disputed: PlaceSet,
    /// It is a puzzle that has to have a solution beside it, and has none.
    pub(crate) lacks_solution: bool,
    /// `None` unless it is in a data file.
    pub(crate) in_record: Option<InRecord>,
    /// A comment asks for no diagnostics here.
    pub(crate) silenced: bool,
    /// Whether its declaration and its map are sound.
    pub(super) has_rules: bool,
    /// The problems of its comments, its map and its line's other fields.
    pub(crate) beside: Vec<Problem>,
}

/// What a board of a data file is to its record.
#[derive(Clone, Debug)]
pub(crate) struct InRecord {
    pub(crate) title: Option<Arc<str>>,
    /// The string or the list that holds it, with its quotes or brackets.
    pub(crate) value: Range<Point>,
    /// It is neither a puzzle nor a solution: a second copy of the puzzle, or a half-solved one.
    pub(crate) is_extra: bool,
    /// It is checked as the puzzle, and has no empty cell.
    pub(crate) is_full_puzzle: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Declared {
    /// The words after `sudoku:`.
    pub(crate) span: Span,
    pub(crate) rules: Declaration,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MapCell {
    pub(crate) place: Place,
    pub(crate) span: Span,
    pub(crate) region: RegionName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A line for each row.
    Rows,
    OneLine,
    /// A list whose lines break elsewhere than its rows end.
    Wrapped,
}

/// The cells that one line has of a board.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) line: usize,
    /// The whole line. It shares the text of a data file, which can be one line of any length.
    pub(crate) text: ByteString,
    /// The cells with their frame, but without margins, code, notes or other fields.
    pub(crate) body: Range<usize>,
    /// Which of the board's rows it is, from 0, if the board has a line for each.
    pub(crate) index: usize,
    pub(super) cells_before: usize,
    pub(crate) tokens: Vec<Token>,
}

impl Row {
    pub(crate) fn span(&self, token: &Token) -> Span {
        Span::new(self.line, token.bytes())
    }

    /// From the first cell to the last.
    pub(crate) fn cells_span(&self) -> Span {
        match (self.tokens.first(), self.tokens.last()) {
            (Some(first), Some(last)) => {
                Span::new(self.line, first.bytes().start..last.bytes().end)
            }
            _ => Span::new(self.line, self.body.clone()),
        }
    }

    /// Whether each byte of its body is a cell.
    pub(super) fn is_packed(&self) -> bool {
        self.body.len() == self.tokens.len()
    }

    pub(crate) fn text_of(&self, token: &Token) -> &str {
        &self.text[token.bytes()]
    }

    /// The text between each cell and the next.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = &str> {
        self.tokens.windows(2).map(|pair| &self.text[pair[0].bytes().end..pair[1].bytes().start])
    }

    /// The text before its first cell, and after its last.
    pub(crate) fn ends(&self) -> [&str; 2] {
        [&self.text[..self.cells_span().start], &self.text[self.cells_span().end..]]
    }

    /// Its cells and their frame, up to where a note could begin.
    pub(crate) fn framed_cells(&self) -> Range<usize> {
        let (cells, end) = (self.cells_span(), self.text[..self.body.end].trim_end().len());
        self.body.start.min(cells.start)..end.max(cells.end)
    }

    pub(super) fn is_in_brackets(&self) -> bool {
        let [lead, _] = self.ends();
        Class::Open.count(lead) > Class::Close.count(lead)
    }

    pub(crate) fn is_spaced(&self) -> bool {
        self.gaps().any(|gap| gap.contains(' '))
    }

    /// The cell of the token at `offset`, in a row that [`Grid::is_placed`].
    pub(crate) fn place(&self, offset: usize, side: usize) -> Place {
        Place::from_index(self.cells_before + offset, side)
    }

    pub(crate) fn count_invalid(&self) -> usize {
        count_invalid(&self.tokens)
    }

    /// The other tokens of the row that hold the same as the one at `offset`.
    pub(crate) fn copies(&self, offset: usize) -> impl Iterator<Item = usize> {
        let value = self.tokens[offset].value;
        (0..self.tokens.len())
            .filter(move |&other| other != offset && self.tokens[other].value == value)
    }
}

impl Grid {
    pub(super) fn new(form: Form, rows: Vec<Row>, dialect: Dialect, plan: Plan) -> Grid {
        let mut grid = Grid {
            form,
            rows,
            puzzle: Puzzle::empty(Rules::new(plan)),
            repeated: PlaceSet::default(),
            dialect,
            clues: None,
            notation: None,
            declared: None,
            unknown_rule: None,
            map_lines: None,
            map: Arc::default(),
            is_plain: false,
            solves: None,
            solution: None,
            is_compared: false,
            disputed: PlaceSet::default(),
            lacks_solution: false,
            in_record: None,
            silenced: false,
            has_rules: true,
            beside: Vec::new(),
        };
        for index in 0..grid.rows.len() {
            let row = &grid.rows[index];
            if grid.is_placed(row) {
                grid.puzzle
                    .fill(row.cells_before, row.tokens.iter().map(|token| token.value.digit()));
            }
        }
        grid.repeated = grid.puzzle.repeated();
        grid
    }

    /// Puts it under the rules of the puzzle that it belongs to, unless it declares its own.
    pub(crate) fn take_rules_of(&mut self, puzzle: &Grid) {
        if self.declared.is_none() && self.has_rules && self.puzzle.rules() != puzzle.puzzle.rules()
        {
            self.puzzle = self.puzzle.under(puzzle.puzzle.rules().clone());
            self.repeated = self.puzzle.repeated();
        }
    }

    pub(crate) fn side(&self) -> usize {
        self.dialect.side
    }

    /// A jigsaw's region for each cell, as far as its map goes: one that is being edited is seldom sound.
    pub(crate) fn regions(&self) -> Option<Vec<Option<RegionName>>> {
        if self.map.is_empty() {
            // The solution of a pair can have the map of its puzzle.
            return Some(self.puzzle.rules().regions.as_ref()?.iter().copied().map(Some).collect());
        }
        let mut regions = vec![None; self.side().pow(2)];
        self.map.iter().for_each(|cell| regions[cell.place.index(self.side())] = Some(cell.region));
        Some(regions)
    }

    /// How many cells a row should have, or else the whole run of cells.
    pub(crate) fn width(&self) -> usize {
        if self.form == Form::Rows { self.side() } else { self.side() * self.side() }
    }

    /// How many cells are written.
    pub(crate) fn length(&self) -> usize {
        match self.form {
            Form::Rows => self.rows.iter().map(|row| row.tokens.len()).sum(),
            _ => self.last_row().cells_before + self.last_row().tokens.len(),
        }
    }

    /// Whether the row's cells have known places on the board.
    pub(crate) fn is_placed(&self, row: &Row) -> bool {
        match self.form {
            Form::Rows => row.tokens.len() == self.side() && row.index < self.side(),
            _ => self.length() == self.width(),
        }
    }

    /// Whether all its cells are readable and its rules are known, so that [`Grid::puzzle`] is all of it.
    pub(crate) fn is_well_formed(&self) -> bool {
        self.has_rules
            && self.length() == self.side() * self.side()
            && self.rows.iter().all(|row| self.is_placed(row) && row.count_invalid() == 0)
    }

    /// What it is compared by in a collection, unless it is malformed or no puzzle.
    pub(crate) fn fingerprint(&self) -> Option<Fingerprint> {
        (self.is_puzzle() && self.is_well_formed()).then(|| self.puzzle.fingerprint())
    }

    /// The cells whose places are known, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Place, &Row, &Token)> {
        self.rows.iter().filter(|row| self.is_placed(row)).flat_map(move |row| {
            let tokens = row.tokens.iter().enumerate();
            tokens.map(move |(offset, token)| (row.place(offset, self.side()), row, token))
        })
    }

    /// Where `cell` is written, unless its row is missing or of the wrong length.
    pub(crate) fn token(&self, cell: Place) -> Option<(&Row, &Token)> {
        let index = cell.index(self.side());
        let row = self
            .rows
            .iter()
            .rfind(|row| row.cells_before <= index)
            .filter(|row| self.is_placed(row))?;
        Some((row, row.tokens.get(index - row.cells_before)?))
    }

    pub(crate) fn span_of(&self, cell: Place) -> Option<Span> {
        self.token(cell).map(|(row, token)| row.span(token))
    }

    /// The cell under the cursor.
    pub(crate) fn cell_at(&self, point: Point) -> Option<Place> {
        self.cells().find(|(_, row, token)| row.span(token).is_under(point)).map(|(cell, ..)| cell)
    }

    pub(crate) fn row_on(&self, line: usize) -> Option<&Row> {
        self.rows.iter().find(|row| row.line == line)
    }

    pub(crate) fn first_row(&self) -> &Row {
        &self.rows[0]
    }

    pub(crate) fn last_row(&self) -> &Row {
        &self.rows[self.rows.len() - 1]
    }

    pub(crate) fn lines(&self) -> RangeInclusive<usize> {
        self.first_row().line..=self.last_row().line
    }

    pub(crate) fn has_marks(&self) -> bool {
        self.values().any(|value| matches!(value, Value::Marks(_)))
    }

    /// Those of all the cells that are written, in reading order.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        self.rows.iter().flat_map(|row| &row.tokens).map(|token| token.value)
    }

    /// The digits of a well-formed board once it has these new [`Grid::values`].
    pub(crate) fn puzzle_with(&self, values: &[Value]) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        puzzle.fill(0, values.iter().map(|value| value.digit()));
        puzzle
    }

    /// The text of each of [`Grid::values`]. A cell that was trimmed off its row is a space.
    pub(crate) fn texts(&self) -> Vec<String> {
        let text = |row: &Row, token: &Token| match &row.text[token.written()] {
            "" => " ".repeat(token.untrimmed().len()),
            own => own.to_owned(),
        };
        self.rows.iter().flat_map(|row| row.tokens.iter().map(move |it| text(row, it))).collect()
    }

    /// The texts for new [`Grid::values`]. A cell whose value stays keeps its author's spelling.
    pub(crate) fn spell(&self, values: &[Value]) -> Vec<String> {
        let cells = self.rows.iter().flat_map(|row| (0..row.tokens.len()).map(move |at| (row, at)));
        let text = |((own, (row, at)), &new): ((String, (&Row, usize)), &Value)| match new {
            _ if new == row.tokens[at].value => own,
            _ if self.is_placed(row) => self.spelling(row.place(at, self.side()), new),
            _ => self.dialect.symbol(new.digit()),
        };
        self.texts().into_iter().zip(cells).zip(values).map(text).collect()
    }

    /// The text for `value` at `place`. A digit is an entry, unless it takes the place of a clue.
    pub(crate) fn spelling(&self, place: Place, value: Value) -> String {
        let is_bare = |(_, token): (_, &Token)| token.value.digit().is_some() && !token.has_prefix;
        let is_entry = || !self.is_clue(place) && !self.token(place).is_some_and(is_bare);
        match (value, self.dialect.entry_prefix) {
            (Value::Marks(digits), _) => {
                self.dialect.marks(digits).unwrap_or_else(|| self.dialect.symbol(None))
            }
            (Value::Digit(digit), Some(prefix)) if is_entry() => {
                format!("{prefix}{}", self.dialect.symbol(Some(digit)))
            }
            _ => self.dialect.symbol(value.digit()),
        }
    }

    /// Where the cells of `row` begin among [`Grid::values`].
    pub(crate) fn first_index(&self, row: &Row) -> usize {
        let above = self.rows.iter().take_while(|it| it.cells_span() < row.cells_span());
        above.map(|it| it.tokens.len()).sum()
    }

    /// Where `place` is among [`Grid::values`], unless its row is missing or of the wrong length.
    pub(crate) fn index_of(&self, place: Place) -> Option<usize> {
        let (row, _) = self.token(place)?;
        Some(self.first_index(row) + place.index(self.side()) - row.cells_before)
    }

    /// Whether its rows stand within brackets or quotes, as in JSON or a program. CSV quotes each cell.
    pub(crate) fn is_enclosed(&self) -> bool {
        let (row, quotes) = (self.first_row(), ['"', '\'']);
        row.is_in_brackets()
            || row.ends()[0].ends_with(quotes) && !row.gaps().all(|it| it.contains(quotes))
    }

    /// Whether commas, semicolons or tabs part all its cells, or single spaces as in SudoCue's games.
    pub(super) fn needs_no_columns(&self) -> bool {
        let is_single_spaced = |row: &Row| {
            row.tokens
                .windows(2)
                .all(|it| row.text[it[0].bytes().end..it[1].written().start] == *" ")
        };
        self.first_row().gaps().all(|gap| gap.contains([',', ';', '\t']))
            || self.dialect.entry_prefix.is_some() && self.rows.iter().all(is_single_spaced)
    }
}

/// How it was read, for the log.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Dialect { side, alphabet, cut, empty, margins, .. } = &self.dialect;
        write!(f, "a {side}x{side} board ({:?}), cut into {cut:?}, with {alphabet:?}", self.form)?;
        write!(f, ", {empty:?} for empty, margins {margins:?} and rules {:?}", self.puzzle.rules())
    }
}
