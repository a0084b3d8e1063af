//! What there is to say about the cell under the cursor.

use itertools::Itertools;

use super::hint::Hint;
use super::narrate::narrate;
use crate::analysis::actions::typo_verdict;
use crate::analysis::focus::Focus;
use crate::analysis::markup::Markup;
use crate::analysis::picture::picture;
use crate::analysis::view::status;
use crate::analysis::words::board_name;
use crate::analysis::words::{all_of, any_of, capitalised};
use crate::board::{Cell, CellSet, Duplicate};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Form, Grid, Point, Span, Value};

pub(crate) struct Hover {
    pub(crate) span: Span,
    pub(crate) text: String,
}

/// The most useful comes first, because editors cut a long hover off.
pub(crate) fn hover(
    document: &Document,
    cursor: Point,
    markup: Markup,
    is_cancelled: IsCancelled<'_>,
) -> Option<Hover> {
    let focus = Focus::at(document, cursor)?;
    let grid = focus.grid();
    let Some(cell) = grid.cell9(cursor) else { return unplaced_duplicate(grid, cursor, markup) };
    let duplicate = grid.board9().duplicate_at(cell);

    let mut paragraphs = match duplicate {
        Some(duplicate) => about_duplicate(grid, duplicate, markup),
        None => about_cell(grid, cell, markup),
    };
    if duplicate.is_none() {
        paragraphs.extend(Hint::of(grid, is_cancelled).map(|hint| about_hint(&hint, cell, markup)));
    }
    if duplicate.is_some() || grid.form == Form::OneLine {
        let others = duplicate.iter().flat_map(Duplicate::clashes).map(|(other, _)| other);
        let marked = CellSet::from_iter(others).with(cell);
        paragraphs.push(markup.preformatted(&picture(&grid.board9(), marked)));
    }
    if let Some(status) = status(grid, is_cancelled) {
        let name =
            board_name(focus.number(), document.title(grid).map(|title| markup.literal(&title)));
        let validity = if grid.board9().is_valid() { " No duplicates." } else { "" };
        paragraphs.push(format!("{name}: {status}.{validity}"));
    }
    Some(Hover { span: grid.span9(cell)?, text: paragraphs.join("\n\n") })
}

fn about_duplicate(grid: &Grid, duplicate: Duplicate, markup: Markup) -> Vec<String> {
    let (cell, digit) = (duplicate.cell(), duplicate.digit());
    let by_house = duplicate.clashes().chunk_by(|&(_, house)| house);
    let clashes = by_house.into_iter().map(|(house, others)| {
        format!("{} has another at {}.", capitalised(house), all_of(others.map(|(other, _)| other)))
    });
    let lead = markup.strong(&format!("The {digit} at {cell} repeats."));
    let rule = "A digit may stand only once in a row, column or box.";
    let fitting = match grid.puzzle.candidates(cell.into()) {
        digits if digits.is_empty() => format!("No other digit fits {cell}."),
        digits => format!("{} would fit here.", any_of(digits.iter())),
    };
    let verdict = typo_verdict(grid).map_or(String::new(), |verdict| format!(" {verdict}."));
    vec![format!("{lead} {rule} {}", clashes.format(" ")), fitting + &verdict]
}

/// A digit that repeats in a row of the wrong length, where only the row is known.
fn unplaced_duplicate(grid: &Grid, cursor: Point, markup: Markup) -> Option<Hover> {
    let row = grid.rows.iter().find(|row| row.line == cursor.line && grid.form == Form::Rows)?;
    let index = row.tokens.iter().position(|token| row.span(token).is_under(cursor))?;
    let digit = row.tokens[index].value.digit().filter(|_| row.copies(index).next().is_some())?;
    let number = row.index + 1;
    let text = format!(
        "{} A digit may stand only once in a row. Row {number} has another at {}. Its columns and boxes are \
         checked once it is one of nine rows of nine cells.",
        markup.strong(&format!("The {digit} at r{number}c{} repeats.", index + 1)),
        all_of(row.copies(index).map(|other| format!("r{number}c{}", other + 1))),
    );
    Some(Hover { span: row.span(&row.tokens[index]), text })
}

fn about_cell(grid: &Grid, cell: Cell, markup: Markup) -> Vec<String> {
    let houses = cell.houses().iter().join(", ");
    if let Some(digit) = grid.board9().get(cell) {
        return vec![format!("{}: {houses}.", markup.strong(&format!("{digit} at {cell}")))];
    }
    let candidates = match grid.puzzle.candidates(cell.into()) {
        digits if digits.is_empty() => "No digit fits here.".to_owned(),
        digits => format!("Candidates: {}.", digits.iter().format(", ")),
    };
    let state = match grid.token(cell.into()).map(|(_, token)| token.value) {
        Some(Value::Marks(_)) => "has pencil marks",
        Some(Value::Invalid) => "is unreadable",
        _ => "is empty",
    };
    vec![format!("{}: {houses}.", markup.strong(&format!("{cell} {state}"))), candidates]
}

fn about_hint(hint: &Hint, cell: Cell, markup: Markup) -> String {
    match hint {
        Hint::Refused(reason) => format!("No hint: {reason}."),
        Hint::Next { placed, steps } if placed.cell != cell => {
            format!("Hint: look at {}.", Hint::area(*placed, steps))
        }
        Hint::Next { steps, .. } => {
            let lead = markup.strong(&format!("Hint ({}):", Hint::technique(steps)));
            if let [step] = steps.as_slice() {
                return format!("{lead} {}", narrate(step));
            }
            let numbered = steps.iter().zip(1..).map(|(step, number)| {
                format!("{number}. {}: {}", capitalised(step.technique), narrate(step))
            });
            format!("{lead}\n\n{}", numbered.format("\n"))
        }
    }
}
