//! What a board's text means: its digits under their rules, its clues, and its place in a pair.

pub(super) mod check;
pub(super) mod clues;
pub(super) mod pair;
pub(super) mod relocate;

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use crate::board::{
    Digit, Identity, Place, PlaceSet, Plan, Puzzle, RegionName, RepeatKinds, Rules,
};
use crate::syntax::{
    BoardText, Declaration, Fault, MapCell, Point, Problem, Row, Span, Token, UnknownRule, Value,
};

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) text: BoardText,
    /// The digits whose place is certain, under the rules that are certain.
    pub(crate) puzzle: Puzzle,
    /// The cells of `puzzle` that clash.
    pub(in crate::syntax) repeated: PlaceSet,
    pub(crate) rule_text: RuleText,
    /// The puzzle that is being solved on it, if its `notation` is sound.
    pub(crate) clues: Option<Puzzle>,
    pub(crate) notation: Option<Notation>,
    pub(crate) pair: Pair,
    /// `None` unless it is in a data file.
    pub(crate) in_record: Option<InRecord>,
    /// A comment asks for no diagnostics here.
    pub(crate) silenced: bool,
    /// The problems of its comments, its map and its line's other fields.
    pub(crate) beside: Vec<Problem>,
}

/// Where the text gives a board its rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleText {
    /// The comment that declares them.
    pub(crate) declared: Option<Declared>,
    /// The word of that comment that is no rule.
    pub(crate) unknown_rule: Option<UnknownRule>,
    /// The lines of its region map, from the first row to the last.
    pub(crate) map_lines: Option<RangeInclusive<usize>>,
    /// The cells of that map if it is declared, also while it is unsound.
    pub(crate) map: Arc<[MapCell]>,
    /// The comment or the map has a problem, so the rules are not known.
    pub(in crate::syntax) is_faulty: bool,
}

/// A board's part in a puzzle with its solution.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pair {
    /// The solution has its puzzle here, and so has any other full board of a record.
    pub(crate) solves: Option<Arc<Grid>>,
    /// And the puzzle has its solution here.
    pub(crate) solution: Option<Arc<Grid>>,
    /// Whether the two were held against each other.
    pub(crate) is_compared: bool,
    /// The cells in which they disagree, if this board is the one at fault.
    pub(in crate::syntax) disputed: PlaceSet,
    /// It is a puzzle that has to have a solution beside it, and has none.
    pub(crate) lacks_solution: bool,
}

/// How a board says which digits are its clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// `# sudoku: clues CELLS`, with the span of the whole comment.
    Comment(Span),
    /// Its entries have a prefix: SudoCue's `u5` or HoDoKu's `+5`.
    Prefix,
    /// It is the `[Puzzle]` of a SadMan saved game, so that any digit in it is a clue.
    Puzzle,
    /// It is the `[State]` of one.
    State,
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

impl Grid {
    /// A board under `plan`, of which no comment has said anything yet.
    pub(in crate::syntax) fn new(text: BoardText, plan: Plan) -> Grid {
        let mut puzzle = Puzzle::empty(Rules::new(plan));
        for row in text.rows.iter().filter(|row| text.is_placed(row)) {
            puzzle.fill(row.cells_before, row.tokens.iter().map(|token| token.value.digit()));
        }
        Grid {
            text,
            repeated: puzzle.repeated(),
            puzzle,
            rule_text: RuleText::default(),
            clues: None,
            notation: None,
            pair: Pair::default(),
            in_record: None,
            silenced: false,
            beside: Vec::new(),
        }
    }

    pub(crate) fn side(&self) -> usize {
        self.text.side()
    }

    /// Puts it under the rules of the puzzle that it belongs to, unless it declares its own.
    pub(crate) fn take_rules_of(&mut self, puzzle: &Grid) {
        if self.rule_text.declared.is_none()
            && !self.rule_text.is_faulty
            && self.puzzle.rules() != puzzle.puzzle.rules()
        {
            self.puzzle = self.puzzle.under(puzzle.puzzle.rules().clone());
            self.repeated = self.puzzle.repeated();
        }
    }

    /// A jigsaw's region for each cell, as far as its map goes: one that is being edited is seldom sound.
    pub(crate) fn regions(&self) -> Option<Vec<Option<RegionName>>> {
        if self.rule_text.map.is_empty() {
            // The solution of a pair can have the map of its puzzle.
            return Some(self.puzzle.rules().regions.as_ref()?.iter().copied().map(Some).collect());
        }
        let mut regions = vec![None; self.side().pow(2)];
        self.rule_text
            .map
            .iter()
            .for_each(|cell| regions[cell.place.index(self.side())] = Some(cell.region));
        Some(regions)
    }

    /// Whether all its cells are readable and its rules are known, so that [`Grid::puzzle`] is all of it.
    pub(crate) fn is_well_formed(&self) -> bool {
        !self.rule_text.is_faulty && self.text.is_whole()
    }

    /// Whether it says all that there is to a puzzle. A killer has cages too, and the state of a saved game has its
    /// puzzle above it.
    pub(crate) fn states_whole_puzzle(&self) -> bool {
        self.is_well_formed() && self.puzzle.rules().is_fully_checked() && !self.is_saved_state()
    }

    fn is_saved_state(&self) -> bool {
        self.notation == Some(Notation::State)
    }

    /// What it is compared by in a collection: a game by its clues.
    pub(crate) fn identity(&self, kinds: RepeatKinds) -> Identity {
        if self.states_whole_puzzle() && self.is_puzzle() {
            self.given().identity(kinds)
        } else {
            Identity::default()
        }
    }

    /// Whether it is a puzzle's own board.
    fn is_set_here(&self) -> bool {
        self.is_puzzle() && !self.is_saved_state()
    }

    /// The digits of a well-formed board once it has these new [`BoardText::values`].
    pub(crate) fn puzzle_with(&self, values: &[Value]) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        puzzle.fill(0, values.iter().map(|value| value.digit()));
        puzzle
    }

    /// The texts for new [`BoardText::values`]. A cell whose value stays keeps its author's spelling.
    pub(crate) fn spell(&self, values: &[Value]) -> Vec<String> {
        let cells =
            self.text.rows.iter().flat_map(|row| (0..row.tokens.len()).map(move |at| (row, at)));
        let text = |((own, (row, at)), &new): ((String, (&Row, usize)), &Value)| match new {
            _ if new == row.tokens[at].value => own,
            _ if self.text.is_placed(row) => self.spelling(row.place(at, self.side()), new),
            _ => self.text.dialect.symbol(new.digit()),
        };
        self.text.texts().into_iter().zip(cells).zip(values).map(text).collect()
    }

    /// The text for `value` at `place`. A digit is an entry, unless it takes the place of a clue.
    pub(crate) fn spelling(&self, place: Place, value: Value) -> String {
        let is_bare = |(_, token): (_, &Token)| token.value.digit().is_some() && !token.has_prefix;
        let is_entry = || !self.is_clue(place) && !self.text.token(place).is_some_and(is_bare);
        match (value, self.text.dialect.entry_prefix) {
            (Value::Marks(digits), _) => {
                self.text.dialect.marks(digits).unwrap_or_else(|| self.text.dialect.symbol(None))
            }
            (Value::Digit(digit), Some(prefix)) if is_entry() => {
                format!("{prefix}{}", self.text.dialect.symbol(Some(digit)))
            }
            _ => self.text.dialect.symbol(value.digit()),
        }
    }

    /// The puzzle that it is: its clues, or else all its digits.
    pub(crate) fn given(&self) -> &Puzzle {
        self.clues.as_ref().unwrap_or(&self.puzzle)
    }

    /// The board as it was set: a game without its entries and marks. A solution has none, nor has the
    /// state of a saved game, whose puzzle is another board.
    pub(crate) fn as_set(&self) -> Option<Cow<'_, Grid>> {
        if !self.is_set_here() {
            return None;
        }
        let Some(clues) = &self.clues else { return Some(Cow::Borrowed(self)) };
        let mut set = Grid { puzzle: clues.clone(), repeated: clues.repeated(), ..self.clone() };
        set.notation = None;
        let tokens = set.text.rows.iter_mut().flat_map(|row| &mut row.tokens);
        tokens
            .filter(|it| matches!(it.value, Value::Marks(_)))
            .for_each(|it| it.value = Value::Empty);
        Some(Cow::Owned(set))
    }

    /// The clues that a copy of it has to declare: those of a comment, or any that its digits are not.
    pub(crate) fn clues_to_carry(&self) -> Option<&Puzzle> {
        let has_comment = self.clue_comment_span().is_some();
        self.clues.as_ref().filter(|&clues| has_comment || *clues != self.puzzle)
    }

    pub(crate) fn is_clue(&self, place: Place) -> bool {
        self.clues.as_ref().is_some_and(|clues| clues.get(place).is_some())
    }

    /// Whether the cell can hold nothing but what it does in [`Grid::given`]. That goes for all cells
    /// while the comment and the board do not fit each other, since any may be a clue.
    pub(crate) fn is_locked(&self, place: Place) -> bool {
        match (self.notation, &self.clues) {
            (Some(Notation::Puzzle), _) | (Some(_), None) => true,
            _ => self.is_clue(place),
        }
    }

    pub(crate) fn allows(&self, place: Place, digit: Option<Digit>) -> bool {
        !self.is_locked(place) || self.given().get(place) == digit
    }

    /// The cells that differ from their clues. An invalid one has its own message.
    pub(crate) fn changed_clues(&self) -> PlaceSet {
        let Some(clues) = &self.clues else { return PlaceSet::default() };
        // Numbers are compared without a branch, which would be mispredicted on every other cell.
        let number = |cell: &Option<Digit>| cell.map_or(0, Digit::get);
        let cells = clues.cells().iter().map(number).zip(self.puzzle.cells().iter().map(number));
        if cells.fold(true, |all, (clue, digit)| all & ((clue == 0) | (clue == digit))) {
            return PlaceSet::default();
        }
        let changed = self.text.cells().filter(|&(place, _, token)| {
            token.value != Value::Invalid
                && clues.get(place).is_some_and(|clue| token.value != Value::Digit(clue))
        });
        changed.map(|(place, ..)| place).collect()
    }

    /// Where the comment with its clues stands, if it has one.
    pub(crate) fn clue_comment_span(&self) -> Option<Span> {
        match self.notation {
            Some(Notation::Comment(span)) => Some(span),
            _ => None,
        }
    }

    /// Whether it stands for itself, and does not just go with the puzzle of its record.
    pub(crate) fn is_puzzle(&self) -> bool {
        self.pair.solves.is_none() && !self.in_record.as_ref().is_some_and(|it| it.is_extra)
    }

    /// Whether it is the solution of a record whose puzzle is missing or could not be read.
    pub(crate) fn has_lost_its_puzzle(&self) -> bool {
        let is_unread = |problem: &Problem| matches!(problem.fault, Fault::Unread(_));
        self.in_record.is_some() && !self.text.has_empty_cell() && self.beside.iter().any(is_unread)
    }

    /// Whether it is the puzzle of a pair that counts in a summary.
    pub(crate) fn has_solution(&self) -> bool {
        !self.silenced
            && self.pair.solution.as_ref().is_some_and(|it| !it.text.is_blank() && !it.silenced)
    }

    /// The puzzle of its record, which may be itself, and that puzzle's solution.
    pub(crate) fn record(&self) -> (&Grid, Option<&Grid>) {
        match &self.pair.solves {
            Some(puzzle) => (puzzle, Some(self)),
            None => (self, self.pair.solution.as_deref()),
        }
    }

    /// The other board of its pair.
    pub(crate) fn partner(&self) -> Option<&Grid> {
        self.pair.solves.as_deref().or(self.pair.solution.as_deref())
    }

    /// Whether it is a puzzle for which its record has no digit of a solution. A field beside it that
    /// could not be read may be the solution, and has its own message.
    pub(crate) fn has_no_solution(&self) -> bool {
        self.is_set_here()
            && self.pair.solution.as_deref().is_none_or(|it| it.text.is_blank())
            && self.is_well_formed()
            && self.beside.is_empty()
            && !self.given().is_full()
    }
}
