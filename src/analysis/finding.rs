//! Diagnostics: their codes, and what each says.

use itertools::Itertools;

use super::words::{all_of, count_of, quoted};
use crate::board::{Digit, Place};
use crate::document::MAX_DOCUMENT_BYTES;
use crate::syntax::{
    Fault, Form, Grid, MAX_LINE_BYTES, Problem, Span, Unread, is_binary, look_alike,
};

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
        }
    }

    pub(crate) fn severity(self) -> Severity {
        match self {
            Code::NoBoard
            | Code::UnreadBoard
            | Code::Undecided
            | Code::RepeatedPuzzle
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
    /// What to write beside its span, where the findings of a board are shown under one message.
    pub(crate) label: Option<String>,
    /// The other places that are part of it, each with a label.
    pub(crate) related: Vec<(Span, String)>,
}

impl Finding {
    pub(super) fn new(code: Code, span: Span, message: String) -> Finding {
        Finding { code, span, message, label: None, related: Vec::new() }
    }

    pub(crate) fn of_problem(grid: &Grid, Problem { span, fault }: Problem) -> Finding {
        let (code, message) = match fault {
            Fault::Duplicate(place) => return duplicate_finding(grid, place, span),
            Fault::WrongSolution(place) => (Code::WrongSolution, place.to_string()),
            Fault::Rule(fault) => (Code::InvalidRule, format!("{fault:?}")),
            Fault::DuplicateInRow { row, token, digit } => {
                return duplicate_in_row(grid, row, token, digit);
            }
            Fault::InvalidCell { row, token } => {
                (Code::InvalidCell, invalid_cell(grid, row, token))
            }
            Fault::RowLength { row } => {
                let row = &grid.rows[row];
                let found = count_of(row.tokens.len(), "cell");
                (Code::RowLength, format!("Row {} has {found}, expected 9", row.index + 1))
            }
            Fault::RowCount => (
                Code::RowCount,
                format!("The board has {}, expected 9", count_of(grid.rows.len(), "row")),
            ),
            Fault::BoardLength => {
                let found = count_of(grid.first_row().tokens.len(), "cell");
                (Code::BoardLength, format!("The one-line board has {found}, expected 81"))
            }
            Fault::UnsupportedSize { rows, columns } => (
                Code::UnsupportedSize,
                format!("This board is {rows}x{columns}; only 9x9 boards are checked"),
            ),
        };
        Finding::new(code, span, message)
    }

    /// For a text without a board, given its first line.
    pub(crate) fn no_board(first_line: &str) -> Finding {
        let message = if is_binary(first_line) {
            "No board found: this looks like binary data, or UTF-16 without a byte order mark"
        } else if matches!(first_line.trim_start_matches('\u{feff}').trim(), "[" | "{") {
            "No board found: expected each row on one line. If this is JSON with a line for each cell, \
             `jq -c .` joins them"
        } else {
            "No board found: expected nine rows of nine cells, or 81 cells on one line"
        };
        Finding::new(Code::NoBoard, Span::new(0, 0..first_line.len()), message.to_owned())
    }

    pub(crate) fn of_unread(unread: Unread) -> Finding {
        let message =
            format!("The line is longer than {} MiB and was not checked", MAX_LINE_BYTES >> 20);
        Finding::new(Code::TooLarge, unread.span, message)
    }

    /// `first` is the line of the first copy, counted from 1 in the file.
    pub(crate) fn repeated(grid: &Grid, first: usize) -> Finding {
        let message = format!("Repeated puzzle: it is the same as the one on line {first}");
        Finding::new(Code::RepeatedPuzzle, grid.first_row().cells_span(), message)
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

fn duplicate_finding(grid: &Grid, place: Place, span: Span) -> Finding {
    let copies = grid.puzzle.clashes(place).filter_map(|other| {
        let reasons = grid.puzzle.rules().between(place, other).format(", ");
        Some((grid.span_of(other)?, format!("{other} ({reasons})")))
    });
    let copies = copies.collect_vec();
    let label = format!("{place}, also at {}", all_of(copies.iter().map(|(_, other)| other)));
    let digit = grid.puzzle.get(place).unwrap_or(Digit::from_index(0));
    Finding { label: Some(label), ..of_copies(digit, span, copies) }
}

fn duplicate_in_row(grid: &Grid, row: usize, token: usize, digit: Digit) -> Finding {
    let row = &grid.rows[row];
    let number = row.index + 1;
    let copies = row.copies(token).map(|other| {
        (row.span(&row.tokens[other]), format!("r{number}c{} (row {number})", other + 1))
    });
    of_copies(digit, row.span(&row.tokens[token]), copies.collect())
}

fn of_copies(digit: Digit, span: Span, copies: Vec<(Span, String)>) -> Finding {
    let message =
        format!("Duplicate {digit}: also at {}", all_of(copies.iter().map(|(_, place)| place)));
    let related =
        copies.into_iter().map(|(span, place)| (span, format!("Another {digit} at {place}")));
    Finding { code: Code::DuplicateDigit, span, message, label: None, related: related.collect() }
}

fn invalid_cell(grid: &Grid, row: usize, token: usize) -> String {
    let row = &grid.rows[row];
    let text = row.text_of(&row.tokens[token]);
    let place = match grid.form {
        _ if grid.is_placed(row) => format!(" at {}", row.place(token, grid.side())),
        Form::Rows => format!(" in row {}", row.index + 1),
        _ => String::new(),
    };
    let meant =
        text.chars().exactly_one().ok().and_then(look_alike).filter(|_| grid.is_placed(row));
    let guess = match meant {
        Some(Some(digit)) => format!(". It looks like {digit}"),
        Some(None) => ". It looks like an empty cell".to_owned(),
        None => String::new(),
    };
    format!(
        "Invalid cell {}{place}: expected a digit from 1 to 9 or an empty cell{guess}",
        quoted(text)
    )
}
