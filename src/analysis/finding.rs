//! Diagnostics: their codes, and what each says.

use itertools::Itertools;

use super::remedy;
use super::words::{a_few_of, any_of, count_of, printable, quoted};
use crate::board::{Boxes, Digit, MAX_SIDE, MIN_SIDE, Place, Repeat};
use crate::document::MAX_DOCUMENT_BYTES;
use crate::syntax::{
    Fault, Form, Format, Grid, MAX_LINE_BYTES, Problem, Row, RuleFault, Span, Unread, Value, Why,
    is_binary, look_alike,
};

/// A parser's message may quote any amount of the text.
const MAX_DETAIL_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    DuplicateDigit,
    InvalidCell,
    RowLength,
    RowCount,
    BoardLength,
    UnsupportedSize,
    NoBoard,
    TooLarge,
    TooManyProblems,
    NoSolution,
    MultipleSolutions,
    UnreadBoard,
    InvalidRule,
    Undecided,
    WrongSolution,
    RepeatedPuzzle,
    ChangedClue,
    MissingSolution,
    EquivalentPuzzle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    Information,
}

impl Code {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Code::DuplicateDigit => "duplicate-digit",
            Code::InvalidCell => "invalid-cell",
            Code::RowLength => "row-length",
            Code::RowCount => "row-count",
            Code::BoardLength => "board-length",
            Code::UnsupportedSize => "unsupported-size",
            Code::NoBoard => "no-board",
            Code::TooLarge => "too-large",
            Code::TooManyProblems => "too-many-problems",
            Code::NoSolution => "no-solution",
            Code::MultipleSolutions => "multiple-solutions",
            Code::UnreadBoard => "unread-board",
            Code::InvalidRule => "invalid-rule",
            Code::Undecided => "undecided",
            Code::WrongSolution => "wrong-solution",
            Code::RepeatedPuzzle => "repeated-puzzle",
            Code::ChangedClue => "changed-clue",
            Code::MissingSolution => "missing-solution",
            Code::EquivalentPuzzle => "equivalent-puzzle",
        }
    }

    pub(crate) fn severity(self) -> Severity {
        match self {
            Code::NoBoard
            | Code::UnreadBoard
            | Code::Undecided
            | Code::RepeatedPuzzle
            | Code::EquivalentPuzzle
            | Code::MissingSolution
            | Code::TooLarge
            | Code::NoSolution
            | Code::MultipleSolutions => Severity::Warning,
            Code::TooManyProblems => Severity::Information,
            _ => Severity::Error,
        }
    }
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Information => "information",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub(crate) code: Code,
    pub(crate) span: Span,
    pub(crate) message: String,
    /// What to do about it, for a hover.
    pub(super) remedy: &'static str,
    /// What to write beside its span, where the findings of a board are shown under one message.
    pub(crate) label: Option<String>,
    /// The other places that are part of it, each with a label.
    pub(crate) related: Vec<(Span, String)>,
}

impl Finding {
    pub(super) fn new(code: Code, span: Span, message: String) -> Finding {
        Finding {
            code,
            span,
            message,
            remedy: remedy::for_code(code),
            label: None,
            related: Vec::new(),
        }
    }

    pub(crate) fn of_problem(grid: &Grid, Problem { span, fault }: Problem) -> Finding {
        let side = grid.side();
        let (code, message) = match fault {
            Fault::Duplicate(place) => return duplicate(grid, place, span),
            Fault::DuplicateInRow { row, token, digit } => {
                return duplicate_in_row(grid, row, token, digit);
            }
            Fault::WrongSolution(place) => return wrong_solution(grid, place, span),
            Fault::MissingSolution => {
                let message = match grid.in_record {
                    Some(_) => "Missing solution: this puzzle's record has none",
                    None => "Missing solution: none was found beside this puzzle or below it",
                };
                return Finding::new(Code::MissingSolution, span, message.to_owned());
            }
            Fault::FullPuzzle => return full_puzzle(grid, span),
            Fault::OtherSize(expected) => (
                Code::WrongSolution,
                format!(
                    "Wrong solution: it is {side}x{side}, but its puzzle is {expected}x{expected}"
                ),
            ),
            Fault::ChangedClue(place) => return changed_clue(grid, place, span),
            Fault::ClueCount(cells) => {
                let found = count_of(cells, "cell");
                (Code::InvalidRule, format!("The clues have {found}, expected {}", side * side))
            }
            Fault::InvalidClue(place) => (
                Code::InvalidRule,
                format!("The clue for {place} is neither a digit of this board nor an empty cell"),
            ),
            Fault::Unread(why) => return Finding::of_unread(&Unread::new(span, why)),
            Fault::Rule(fault) => (Code::InvalidRule, invalid_rule(grid, fault)),
            Fault::InvalidCell { row, token } => {
                (Code::InvalidCell, invalid_cell(grid, row, token))
            }
            Fault::RowLength { row } => {
                let row = &grid.text.rows[row];
                let found = count_of(row.tokens.len(), "cell");
                (Code::RowLength, format!("Row {} has {found}, expected {side}", row.index + 1))
            }
            Fault::RowCount => {
                let found = count_of(grid.text.rows.len(), "row");
                (Code::RowCount, format!("The board has {found}, expected {side}"))
            }
            Fault::BoardLength => {
                let board = match grid.text.form {
                    _ if grid.in_record.is_some() => "board",
                    Form::OneLine => "one-line board",
                    _ => "list",
                };
                let found = count_of(grid.text.length(), "cell");
                (
                    Code::BoardLength,
                    format!("The {board} has {found}, expected {}", grid.text.width()),
                )
            }
        };
        let is_lost = |row: &Row| row.text[row.body.clone()].contains(char::REPLACEMENT_CHARACTER);
        let has_lost_bytes = code != Code::InvalidRule && grid.text.rows.iter().any(is_lost);
        let remedy = remedy::for_fault(fault).unwrap_or(remedy::for_code(code));
        Finding { remedy, ..Finding::new(code, span, message) }.blaming_encoding_if(has_lost_bytes)
    }

    fn blaming_encoding_if(mut self, has_lost_bytes: bool) -> Finding {
        if has_lost_bytes {
            self.message += ". Some of its bytes are not UTF-8: name the file's encoding, as in --encoding windows-1252";
        }
        self
    }

    /// For a text without a board, given its first line.
    pub(crate) fn no_board(first_line: &str) -> Finding {
        let message = if is_binary(first_line) {
            "No board found: this looks like binary data, or UTF-16 without a byte order mark, which needs --encoding utf-16le"
        } else {
            "No board found: expected nine rows of nine cells, or 81 cells on one line"
        };
        let has_lost_bytes =
            first_line.contains(char::REPLACEMENT_CHARACTER) && !is_binary(first_line);
        Finding::new(Code::NoBoard, Span::new(0, 0..first_line.len()), message.to_owned())
            .blaming_encoding_if(has_lost_bytes)
    }

    pub(crate) fn of_unread(unread: &Unread) -> Finding {
        let Unread { span, why, is_declared, has_lost_bytes, .. } = *unread;
        let (code, mut message) = match why {
            Why::TooLong => (Code::TooLarge, format!("The line is longer than {} MiB and was not checked", MAX_LINE_BYTES >> 20)),
            Why::Layout => (
                Code::UnreadBoard,
                "This looks like a board, but it could not be read as a square of digits and empty cells, so it was not checked".to_owned(),
            ),
            Why::Unlike => (
                Code::UnreadBoard,
                "This has the form of a board, but looks more like a table or several boards, so it was not checked".to_owned(),
            ),
            Why::FromZero => (
                Code::UnreadBoard,
                "This board seems to count its digits from 0, so it was not checked: count from 1, or use one symbol for all empty cells".to_owned(),
            ),
            Why::Rounded => (
                Code::UnreadBoard,
                "This looks like a board that a spreadsheet has rounded to a number; import its column as text".to_owned(),
            ),
            Why::Size(side) => (
                Code::UnsupportedSize,
                format!("This board is {side}x{side}; only boards from {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE} are checked"),
            ),
            Why::StrayRules => (Code::InvalidRule, "No board follows these rules: declare them just above their board".to_owned()),
            Why::StrayClues => (Code::InvalidRule, "No board follows these clues: declare them just above their board".to_owned()),
            Why::NoPuzzle => (Code::UnreadBoard, "This record has no puzzle".to_owned()),
            Why::BrokenPuzzle => (Code::UnreadBoard, "This record's puzzle is not a whole board, so it was not checked".to_owned()),
            Why::Syntax(format) => (Code::UnreadBoard, syntax_error(format, unread.detail.as_deref())),
        };
        if is_declared {
            message += ". The rules that are declared for it hold for no other board";
        }
        let remedy = remedy::for_unread(why).unwrap_or(remedy::for_code(code));
        Finding { remedy, ..Finding::new(code, span, message) }.blaming_encoding_if(has_lost_bytes)
    }

    /// The first copy is on `line`, counted from 1, of this `file` or else of its own.
    pub(crate) fn repeated(
        grid: &Grid,
        repeat: Repeat,
        file: Option<&str>,
        line: usize,
    ) -> Finding {
        let place = file.map_or(format!("on line {line}"), |file| format!("at {file}:{line}"));
        let (code, message) = match repeat {
            Repeat::Same => (
                Code::RepeatedPuzzle,
                format!("Repeated puzzle: it is the same as the one {place}"),
            ),
            Repeat::Equivalent => (
                Code::EquivalentPuzzle,
                format!(
                    "Equivalent puzzle: it is the one {place}, up to renaming digits, reordering lines and transposing"
                ),
            ),
        };
        Finding::new(code, grid.text.first_row().cells_span(), message)
    }

    pub(super) fn document_too_large() -> Finding {
        let message = format!(
            "The document is larger than {} MiB and was not checked; `sudoku-lsp check` has no such limit",
            MAX_DOCUMENT_BYTES >> 20
        );
        Finding::new(Code::TooLarge, Span::new(0, 0..0), message)
    }

    pub(super) fn too_many(hidden: usize, span: Span) -> Finding {
        let message = format!(
            "{} not shown; the limit is the setting sudoku.maxProblems",
            count_of(hidden, "more problem")
        );
        Finding::new(Code::TooManyProblems, span, message)
    }
}

fn duplicate(grid: &Grid, place: Place, span: Span) -> Finding {
    let copies = grid.puzzle.clashes(place).filter_map(|other| {
        let constraints = grid.puzzle.rules().between(place, other).format(", ");
        Some((grid.text.span_of(other)?, format!("{other} ({constraints})")))
    });
    of_copies(
        &grid.text.dialect.symbol(grid.puzzle.get(place)),
        &place.to_string(),
        span,
        copies.collect(),
    )
}

fn duplicate_in_row(grid: &Grid, row: usize, token: usize, digit: Digit) -> Finding {
    let row = &grid.text.rows[row];
    let number = row.index + 1;
    let name = |offset: usize| format!("r{number}c{}", offset + 1);
    let copies = row
        .copies(token)
        .map(|other| (row.span(&row.tokens[other]), format!("{} (row {number})", name(other))));
    of_copies(
        &grid.text.dialect.alphabet.name(digit),
        &name(token),
        row.span(&row.tokens[token]),
        copies.collect(),
    )
}

fn of_copies(digit: &str, own: &str, span: Span, copies: Vec<(Span, String)>) -> Finding {
    let others = a_few_of(copies.iter().map(|(_, place)| place));
    // An editor lists these under the message, which has named the cells already.
    let related = copies.into_iter().map(|(span, _)| (span, format!("Another {digit}")));
    Finding {
        label: Some(format!("{own}, also at {others}")),
        related: related.collect(),
        ..Finding::new(Code::DuplicateDigit, span, format!("Duplicate {digit}: also at {others}"))
    }
}

fn contents(grid: &Grid, place: Place) -> String {
    match grid.text.token(place).map(|(_, token)| token.value) {
        Some(Value::Digit(digit)) => grid.text.dialect.alphabet.name(digit),
        Some(Value::Marks(_)) => "in pencil".to_owned(),
        _ => "empty".to_owned(),
    }
}

fn changed_clue(grid: &Grid, place: Place, span: Span) -> Finding {
    let (own, clue) = (contents(grid, place), grid.text.dialect.symbol(grid.given().get(place)));
    let label = format!("{place} is {own}, but its clue is {clue}");
    let message = format!("Changed clue: {label}");
    Finding { label: Some(label), ..Finding::new(Code::ChangedClue, span, message) }
}

/// `grid` is the board at fault, which can be the puzzle.
fn wrong_solution(grid: &Grid, place: Place, span: Span) -> Finding {
    let (other, heading, contrast, name) = match &grid.pair.solution {
        Some(solution) => (Some(solution), "Wrong clue", "the solution has", "The solution's"),
        None => (grid.pair.solves.as_ref(), "Wrong solution", "the puzzle's clue is", "The clue"),
    };
    let other = other.and_then(|other| {
        Some((
            other.text.span_of(place)?,
            other.text.dialect.alphabet.name(other.given().get(place)?),
        ))
    });
    let mut label = format!("{place} is {}", contents(grid, place));
    label.extend(other.iter().map(|(_, digit)| format!(", but {contrast} {digit}")));
    let message = format!("{heading}: {label}");
    let related = other.map(|(span, digit)| (span, format!("{name} {digit} at {place}")));
    Finding {
        label: Some(label),
        related: related.into_iter().collect(),
        ..Finding::new(Code::WrongSolution, span, message)
    }
}

fn full_puzzle(grid: &Grid, span: Span) -> Finding {
    let message = match grid.pair.solution.as_ref().is_some_and(|it| it.text.has_empty_cell()) {
        true => {
            "Wrong puzzle: it has no empty cell and its solution has some, so the two may be swapped"
        }
        false => "Wrong puzzle: it has no empty cell, so a solution may have taken its place",
    };
    let remedy = "Put the puzzle here, and its solution in the solution's field.";
    Finding { remedy, ..Finding::new(Code::WrongSolution, span, message.to_owned()) }
}

fn syntax_error(format: Format, detail: Option<&str>) -> String {
    let part = match format {
        Format::Json | Format::Yaml => "file",
        Format::JsonLines => "line",
        Format::Csv | Format::Tsv => "row",
    };
    let detail =
        printable(&detail.unwrap_or_default().chars().take(MAX_DETAIL_CHARS).collect::<String>());
    format!("This {part} is not valid {}, so it was not checked: {detail}", format.name())
}

fn invalid_rule(grid: &Grid, fault: RuleFault) -> String {
    let side = grid.side();
    match fault {
        RuleFault::Misspelt(_) => grid.rule_text.unknown_rule.iter().join(""),
        RuleFault::BoxesDoNotFit(boxes) if Boxes::usual(side).is_some() => {
            misfit_of_boxes(boxes, side)
        }
        RuleFault::BoxesDoNotFit(_) | RuleFault::NoBoxes => format!(
            "A board of side {side} has no boxes: it can only be a jigsaw, with `# sudoku: jigsaw` above it and a region map below"
        ),
        RuleFault::UndeclaredMap => {
            "This is a region map, but the board above does not declare `# sudoku: jigsaw`"
                .to_owned()
        }
        RuleFault::MissingMap => format!(
            "The jigsaw has no region map: expected {side} rows of {side} letters or numbers below the board"
        ),
        RuleFault::MapRowLength { cells, expected } => {
            format!(
                "This line of the region map has {}, expected {expected}",
                count_of(cells, "cell")
            )
        }
        RuleFault::MapRowCount(rows) => {
            format!("The region map has {}, expected {side}", count_of(rows, "row"))
        }
        RuleFault::RegionSize { name, cells } => {
            format!("Region {name} has {}, expected {side}", count_of(cells, "cell"))
        }
    }
}

pub(super) fn misfit_of_boxes(boxes: Boxes, side: usize) -> String {
    format!(
        "Boxes of {boxes} do not fit a {side}x{side} board: expected {}",
        any_of(Boxes::all(side))
    )
}

fn invalid_cell(grid: &Grid, row: usize, token: usize) -> String {
    let (row, side) = (&grid.text.rows[row], grid.side());
    let text = row.text_of(&row.tokens[token]);
    let place = match grid.text.form {
        _ if grid.text.is_placed(row) => format!(" at {}", row.place(token, side)),
        Form::Rows => format!(" in row {}", row.index + 1),
        _ => String::new(),
    };
    let is_a_cell = |meant: &Option<Digit>| {
        meant.is_none_or(|digit| grid.text.dialect.value_of(&digit.to_string()).digit().is_some())
    };
    let meant = text.chars().exactly_one().ok().and_then(look_alike).filter(is_a_cell);
    let guess = match meant.filter(|_| grid.text.is_placed(row)) {
        Some(Some(digit)) => format!(". It looks like {digit}"),
        Some(None) => ". It looks like an empty cell".to_owned(),
        None => String::new(),
    };
    let [first, last] =
        [0, side - 1].map(|index| grid.text.dialect.alphabet.name(Digit::from_index(index)));
    format!(
        "Invalid cell {}{place}: expected a digit from {first} to {last} or an empty cell{guess}",
        quoted(text)
    )
}
