//! What to do about each finding. Its message gives the cause, so these do not.

use super::finding::Code;
use crate::syntax::{Fault, RuleFault, Why};

pub(super) fn for_code(code: Code) -> &'static str {
    match code {
        Code::DuplicateDigit => "Change or clear one of the copies.",
        Code::InvalidCell => "Type over it, or take it out. The quick fixes offer what fits.",
        Code::RowLength => {
            "Add what is missing, or take out what is extra. The quick fixes name the likeliest place. \
             Until then, the row is checked only against itself."
        }
        Code::RowCount => {
            "Add what is missing, or take out what is extra. If a line of text was taken for a row, \
             start it with #."
        }
        Code::BoardLength => {
            "Add what is missing, or take out what is extra. No digit is checked until then, since \
             its place is not known."
        }
        Code::UnsupportedSize => {
            "If this is no sudoku, put the comment `# sudoku: ignore` above it."
        }
        Code::NoBoard => "Paste a puzzle, or ask for completion on a blank line to get a new one.",
        Code::TooLarge => "Split it into smaller parts.",
        Code::TooManyProblems => "Mend those that are shown, or raise the limit.",
        Code::NoSolution => "One of the marked digits has to change. The quick fixes try each.",
        Code::MultipleSolutions => {
            "Add a clue in one of the marked cells, or look for one that was left out."
        }
        Code::UnreadBoard => {
            "Write one board at a time, with a line for each row and a dot for each empty cell. \
             If this is no sudoku, put the comment `# sudoku: ignore` above it."
        }
        Code::InvalidRule => "Move the comment to its board, or delete it.",
        Code::Undecided => "More clues make the search shorter.",
        Code::WrongSolution => "Make the two boards agree, by hand or with the quick fix.",
        Code::RepeatedPuzzle => "Remove one of the two, or change it.",
        Code::EquivalentPuzzle => "The same steps solve both, so remove one of the two.",
        Code::ChangedClue => {
            "The quick fix puts it back. If the change is meant, unlock the clues."
        }
        Code::MissingSolution => "Add it there. If the puzzle has just one, the quick fix does so.",
    }
}

/// For the faults that share the code `invalid-rule`, and little else.
pub(super) fn for_fault(fault: Fault) -> Option<&'static str> {
    Some(match fault {
        Fault::ClueCount(_) | Fault::InvalidClue(_) => {
            "All cells are locked until this comment fits the board. The quick fixes mend it or remove it."
        }
        Fault::Rule(RuleFault::Misspelt(_)) => {
            "Correct the word: completion lists the rules. Until then, only rows and columns are checked."
        }
        Fault::Rule(RuleFault::BoxesDoNotFit(_) | RuleFault::NoBoxes) => {
            "A box's rows times its columns has to be the board's side. Declare such a shape, or a jigsaw."
        }
        Fault::Rule(RuleFault::UndeclaredMap) => "The quick fix adds that comment.",
        Fault::Rule(RuleFault::MissingMap) => "The quick fix inserts one to edit.",
        Fault::Rule(
            RuleFault::MapRowLength { .. }
            | RuleFault::MapRowCount(_)
            | RuleFault::RegionSize { .. },
        ) => "Give the map the board's shape, and each region as many cells as a row has.",
        _ => return None,
    })
}

/// For what was not read of a data file, where a comment is seldom the answer.
pub(super) fn for_unread(why: Why) -> Option<&'static str> {
    match why {
        Why::Syntax(_) => Some("Mend the text here, and the boards will be checked again."),
        Why::NoPuzzle | Why::BrokenPuzzle => {
            Some("Put the whole puzzle back, or remove the record.")
        }
        _ => None,
    }
}
