//! Which digits of a board are the puzzle, where its text says so.

use crate::board::Puzzle;
use crate::syntax::directive::clues::ClueComment;
use crate::syntax::{Fault, Form, Grid, Notation, Problem, Value};

/// Takes the clues from its `comment`, or else from its prefixes. It must have its rules.
pub(in crate::syntax) fn read_clues(grid: &mut Grid, comment: Option<&ClueComment>) {
    if let Some(comment) = comment {
        grid.notation = Some(Notation::Comment(comment.whole));
        match clues_in(grid, comment) {
            // With a row too many or too few, the others may not be where their clues are.
            Ok(_) if grid.text.form == Form::Rows && grid.text.rows.len() != grid.side() => {}
            Ok(clues) => grid.clues = Some(clues),
            // The side of a board that lacks cells is no more certain than the comment.
            Err(_) if grid.text.length() != grid.side().pow(2) => {}
            Err(problem) => grid.beside.push(problem),
        }
    } else if grid.text.dialect.entry_prefix.is_some() {
        let clues = grid.text.cells().filter(|(.., token)| !token.has_prefix);
        let clues = grid.puzzle.only(clues.map(|(place, ..)| place).collect());
        // Nothing could unlock clues that clash, to mend them.
        if clues.is_valid() {
            (grid.clues, grid.notation) = (Some(clues), Some(Notation::Prefix));
        }
    }
}

/// Makes a SadMan saved game of this board and its `state`.
pub(in crate::syntax) fn give_clues_to(puzzle: &mut Grid, state: &mut Grid) {
    state.take_rules_of(puzzle);
    state.clues = Some(puzzle.puzzle.under(state.puzzle.rules().clone()));
    puzzle.clues = Some(puzzle.puzzle.clone());
    (puzzle.notation, state.notation) = (Some(Notation::Puzzle), Some(Notation::State));
}

fn clues_in(grid: &Grid, ClueComment { span, cells, .. }: &ClueComment) -> Result<Puzzle, Problem> {
    let cells = grid.text.dialect.split_clues(cells);
    if cells.len() != grid.side().pow(2) {
        return Err(Problem { span: *span, fault: Fault::ClueCount(cells.len()) });
    }
    let mut clues = Puzzle::empty(grid.puzzle.rules().clone());
    for (place, cell) in grid.puzzle.places().zip(cells) {
        match grid.text.dialect.value_of(cell) {
            Value::Invalid => {
                return Err(Problem { span: *span, fault: Fault::InvalidClue(place) });
            }
            value => clues.set(place, value.digit()),
        }
    }
    Ok(clues)
}
