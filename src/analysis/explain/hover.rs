//! What there is to say about the cell or the finding under the cursor.
//!
//! An editor has little room for it, so each thing is said once, and the most useful first.

use itertools::Itertools;

use super::next_digit::{NextDigit, next_digit};
use super::slips::{diagnosis, wrong_entry};
use super::start::NoHint;
use super::wording::Wording;
use crate::analysis::cursor::cell_meant;
use crate::analysis::diagnostics::{Require, findings_on};
use crate::analysis::finding::{Code, Finding};
use crate::analysis::focus::Focus;
use crate::analysis::markup::Markup;
use crate::analysis::solved;
use crate::analysis::view::status;
use crate::analysis::words::{a_few_of, any_of, board_name, capitalised, count_of};
use crate::board::{Constraint, HouseName, Place, PlaceSet};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::slips::Basis;
use crate::syntax::{Form, Grid, Point, Span, Value, drawing, excerpt};

pub(crate) struct Hover {
    pub(crate) span: Span,
    pub(crate) text: String,
}

/// How a client shows a hover.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HoverStyle {
    pub(crate) markup: Markup,
    /// It stands under the diagnostic, which has given the cause already. The two share a small box
    /// with the link to the fixes, so there is no room for a whole board.
    pub(crate) follows_diagnostic: bool,
    /// It ends with the board's status, because none is shown beside the board.
    pub(crate) has_status: bool,
}

pub(crate) fn hover(
    document: &Document,
    cursor: Point,
    require: Require,
    style: HoverStyle,
    is_cancelled: IsCancelled<'_>,
) -> Option<Hover> {
    let focus = Focus::at(document, cursor);
    let cell = focus.as_ref().and_then(|it| about_cell(document, it, cursor, style, is_cancelled));

    let board = focus.as_ref().map(|focus| (focus.number() - 1, focus.grid()));
    let mut findings = findings_on(document, cursor, board, require, is_cancelled);
    // A duplicate is explained with its cell.
    findings.retain(|finding| finding.code != Code::DuplicateDigit);
    // Off the cells, it is enough to be on a finding's line.
    let at = cell.as_ref().map_or(cursor, |cell| cell.span.start_point());
    if cell.is_some() || findings.iter().any(|finding| finding.span.is_under(at)) {
        findings.retain(|finding| finding.span.is_under(at));
    }
    let findings = findings.into_iter().unique_by(|finding| finding.code.name());

    let parts = findings.map(|finding| about_finding(&finding, cursor, style)).chain(cell);
    parts.reduce(|all, next| Hover { span: next.span, text: all.text + "\n\n" + &next.text })
}

fn about_finding(finding: &Finding, cursor: Point, style: HoverStyle) -> Hover {
    let remedy = finding.remedy.to_owned();
    let is_told = style.follows_diagnostic && finding.span.is_under(cursor);
    if is_told {
        return Hover { span: finding.span, text: remedy };
    }
    let full_stop = if finding.message.ends_with('?') { "" } else { "." };
    let cause = style.markup.escaped(&format!("{}{full_stop}", finding.message));
    Hover { span: finding.span, text: format!("{}\n\n{remedy}", style.markup.strong(&cause)) }
}

fn about_cell(
    document: &Document,
    focus: &Focus,
    cursor: Point,
    style: HoverStyle,
    is_cancelled: IsCancelled<'_>,
) -> Option<Hover> {
    let grid = focus.grid();
    let subject = Subject {
        document,
        focus,
        grid,
        markup: style.markup,
        names_copies: !style.follows_diagnostic || grid.silenced,
        has_status: style.has_status,
        is_cancelled,
    };
    let Some(place) = cell_meant(grid, cursor) else { return subject.unplaced_duplicate(cursor) };

    let copies: PlaceSet = grid.puzzle.clashes(place).collect();
    let mut paragraphs = if copies.is_empty() {
        subject.about_sound_cell(place)
    } else {
        subject.about_duplicate(place)
    };
    // The diagnostic takes a line for each copy.
    let has_room = !style.follows_diagnostic || copies.len() <= 2;
    if grid.text.form != Form::Rows && has_room {
        let draw = if style.follows_diagnostic { excerpt } else { drawing };
        let drawn = draw(&grid.puzzle, grid.text.dialect.alphabet, copies.with(place));
        paragraphs.push(style.markup.preformatted(&drawn));
    }
    Some(Hover { span: grid.text.span_of(place)?, text: paragraphs.join("\n\n") })
}

/// The board that a hover is about, and how to speak of it.
struct Subject<'a> {
    document: &'a Document,
    focus: &'a Focus,
    grid: &'a Grid,
    markup: Markup,
    names_copies: bool,
    has_status: bool,
    is_cancelled: IsCancelled<'a>,
}

impl Subject<'_> {
    fn about_duplicate(&self, place: Place) -> Vec<String> {
        let (puzzle, wording) = (&self.grid.puzzle, Wording::of(self.grid));
        let by_constraint =
            puzzle.clashes(place).chunk_by(|&copy| puzzle.rules().between(place, copy).next());
        let clashes = by_constraint
            .into_iter()
            .filter_map(|(constraint, copies)| Some(clash(constraint?, copies)));
        let fitting = match puzzle.candidates(place) {
            _ if self.is_sound_clue(place) => "It is a clue.".to_owned(),
            digits if digits.is_empty() => "No other digit fits here.".to_owned(),
            digits => format!("{} would fit here.", any_of(wording.names(digits))),
        };
        let digit = self.grid.text.dialect.symbol(puzzle.get(place));
        let lead = self.repeats(&digit, &place.to_string(), &clashes.format(" ").to_string());
        [format!("{lead} {fitting}")].into_iter().chain(self.diagnosis()).collect()
    }

    /// A digit that repeats in a row of the wrong length, where only the row is known.
    fn unplaced_duplicate(&self, cursor: Point) -> Option<Hover> {
        if self.grid.text.form != Form::Rows {
            return None;
        }
        let (row, index) = self.grid.text.rows.iter().find_map(|row| {
            Some((row, row.tokens.iter().position(|token| row.span(token).is_under(cursor))?))
        })?;
        let digit = row.tokens[index].value.digit()?;
        row.copies(index).next()?;
        // Such a row can be longer than any board, so its cells are not places.
        let cell = |offset: usize| format!("r{}c{}", row.index + 1, offset + 1);
        let clashes =
            clash(Constraint::House(HouseName::Row(row.index)), row.copies(index).map(cell));
        let lead = self.repeats(&Wording::of(self.grid).name(digit), &cell(index), &clashes);
        let side = self.grid.side();
        let text = format!(
            "{lead} Its columns and boxes are checked once it is one of {side} rows of {side} cells."
        );
        Some(Hover { span: row.span(&row.tokens[index]), text })
    }

    fn repeats(&self, digit: &str, cell: &str, clashes: &str) -> String {
        let lead = self.markup.strong(&format!("The {digit} at {cell} repeats."));
        if self.names_copies { format!("{lead} {clashes}") } else { lead }
    }

    fn about_sound_cell(&self, place: Place) -> Vec<String> {
        let mut paragraphs = vec![self.contents(place)];
        if let Some((_, hint)) = wrong_entry(self.grid, self.is_cancelled) {
            paragraphs.push(format!("{hint}."));
            return paragraphs.into_iter().chain(self.about_board(false)).collect();
        }
        let hint = next_digit(self.grid, self.is_cancelled);
        let is_unsound = matches!(
            hint,
            Some(Err(NoHint::Duplicates | NoHint::NoSolution | NoHint::SeveralSolutions))
        );
        let has_told_solutions =
            is_unsound || matches!(hint, Some(Err(NoHint::Undecided | NoHint::UncheckedRules(_))));
        let mut advice = Vec::from_iter(hint.map(|hint| match hint {
            Ok(next) => self.about_hint(&next, place),
            Err(refusal) => format!("No hint: {refusal}."),
        }));
        if is_unsound || !self.grid.puzzle.is_valid() {
            advice.extend(self.diagnosis());
        }
        if !advice.is_empty() {
            paragraphs.push(advice.join(" "));
        }
        paragraphs.extend(self.about_board(has_told_solutions));
        paragraphs
    }

    /// The cell's name has its row and its column, so only its other houses are given.
    fn contents(&self, place: Place) -> String {
        let puzzle = &self.grid.puzzle;
        let houses = puzzle.rules().houses_of(place).skip(2).map(HouseName::in_words).collect_vec();
        let houses =
            if houses.is_empty() { String::new() } else { format!(" ({})", houses.join(", ")) };
        let wording = Wording::of(self.grid);
        if let Some(digit) = puzzle.get(place) {
            let lead = self.markup.strong(&format!("{} at {place}", wording.name(digit)));
            let role = match self.grid.clues {
                Some(_) if self.is_sound_clue(place) => ", a clue",
                Some(_) if !self.grid.is_clue(place) => ", your entry",
                _ => "",
            };
            return format!("{lead}{houses}{role}.");
        }
        let state = match self.grid.text.token(place).map(|(_, token)| token.value) {
            Some(Value::Marks(_)) => "has pencil marks",
            Some(Value::Invalid) => "is unreadable",
            _ => "is empty",
        };
        let candidates = match puzzle.candidates(place) {
            digits if digits.is_empty() => "No digit fits here.".to_owned(),
            digits => format!("Candidates: {}.", wording.names(digits).format(", ")),
        };
        format!("{}{houses}. {candidates}", self.markup.strong(&format!("{place} {state}")))
    }

    /// Only the cell in question gives the reasoning away.
    fn about_hint(&self, next: &NextDigit, place: Place) -> String {
        if next.place != place {
            return format!("Hint: look at {}.", next.area.in_words());
        }
        next.reasoning(self.markup)
    }

    fn is_sound_clue(&self, place: Place) -> bool {
        self.grid.is_clue(place) && self.grid.allows(place, self.grid.puzzle.get(place))
    }

    fn diagnosis(&self) -> Option<String> {
        let Subject { document, grid, is_cancelled, .. } = *self;
        let verdict = diagnosis(Some(document), grid, is_cancelled).map(|it| format!("{it}."));
        let is_doubtful = grid.is_well_formed()
            && solved::slips(Some(document), grid, is_cancelled).basis == Basis::Doubt;
        let advice = is_doubtful.then(|| {
            let action = self.markup.strong("Start solving");
            format!("Some digits may be entries: {action} on the bare puzzle would make the answer exact.")
        });
        verdict.into_iter().chain(advice).reduce(|verdict, advice| format!("{verdict} {advice}"))
    }

    fn about_board(&self, has_told_solutions: bool) -> Option<String> {
        if !self.has_status {
            return None;
        }
        let puzzle = &self.grid.puzzle;
        let status = if has_told_solutions && self.grid.clues.is_none() {
            count_of(puzzle.filled().len(), "digit")
        } else {
            status(self.grid, self.is_cancelled)?
        };
        let title = self.document.title(self.grid).map(|title| self.markup.literal(&title));
        let validity = if puzzle.is_valid() { " No duplicates." } else { "" };
        Some(format!("{}: {status}.{validity}", board_name(self.focus.number(), title)))
    }
}

fn clash(constraint: Constraint, copies: impl Iterator<Item: std::fmt::Display>) -> String {
    let copies = a_few_of(copies);
    match constraint {
        Constraint::Move(variant) => {
            let piece = variant.name().trim_start_matches("anti-");
            format!("Another is a {piece}'s move away, at {copies} ({constraint}).")
        }
        Constraint::House(house) => {
            format!("{} has another at {copies}.", capitalised(house.in_words()))
        }
    }
}
