//! The quick fixes for each finding.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::action::{ActionKind, Draft};
use super::{agreement, declare, game, mend, removal, reshape, solution};
use crate::analysis::diagnostics::{Require, Shortfall, repeat_of};
use crate::analysis::explain::Wording;
use crate::analysis::finding::Finding;
use crate::analysis::solved;
use crate::analysis::words::quoted;
use crate::board::{Digit, Place};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::slips::Ranking;
use crate::syntax::{Fault, Grid, Point, Problem, Row, Span, Value, look_alike, problems_of};

/// How many findings of one board get fixes when many are selected.
const MAX_SELECTED_FINDINGS: usize = 9;

pub(super) struct Fixer<'a> {
    pub(super) document: &'a Document,
    pub(super) grid: &'a Grid,
    /// Its number in the document, from 0.
    pub(super) board: usize,
    pub(super) is_cancelled: IsCancelled<'a>,
}

impl Fixer<'_> {
    pub(super) fn quick_fixes(&self, selection: &Range<Point>, require: Require) -> Vec<Draft> {
        let grid = self.grid;
        let mut all: Vec<Draft> = Vec::new();
        if grid.silenced {
            return all;
        }
        let mut add = |finding: Option<Finding>, drafts: Vec<Draft>| {
            for mut draft in drafts {
                // Plain choices repeat what a repair has offered under a longer title.
                if all.iter().all(|other| other.change() != draft.change()) {
                    draft.action.fixes = finding.clone();
                    all.push(draft);
                }
            }
        };
        for problem in selected(problems_of(grid), |problem| problem.span, selection) {
            add(Some(Finding::of_problem(grid, problem)), self.fixes_for(problem));
        }
        let repeat = Vec::from_iter(repeat_of(self.document, self.board, grid));
        for finding in selected(repeat, |finding| finding.span, selection) {
            add(Some(finding), Vec::from_iter(removal::removal(self.document, grid)));
        }
        if let Some(shortfall) = Shortfall::of(grid, require, self.is_cancelled) {
            let cells =
                shortfall.cells().iter().filter_map(|at| Some((at, grid.text.span_of(at)?)));
            if let Some(&(at, _)) = selected(cells.collect(), |&(_, span)| span, selection).first()
            {
                let fixes =
                    mend::warning_fixes(grid, &shortfall, &self.ranking(), at, self.is_cancelled);
                add(shortfall.finding_at(grid, at), fixes);
            }
        }
        all
    }

    fn ranking(&self) -> Arc<Ranking> {
        if !self.grid.is_well_formed() {
            return Arc::default();
        }
        solved::slips(Some(self.document), self.grid, self.is_cancelled)
    }

    fn fixes_for(&self, problem: Problem) -> Vec<Draft> {
        let Fixer { document, grid, is_cancelled, .. } = *self;
        let resized = |row: usize| reshape::resized(document, grid, row, is_cancelled);
        match problem.fault {
            Fault::Duplicate(place) => self.duplicate_fixes(place),
            Fault::DuplicateInRow { row, token, .. } => {
                vec![self.clear_loose(&grid.text.rows[row], token)]
            }
            Fault::InvalidCell { row, token } if grid.text.is_placed(&grid.text.rows[row]) => {
                self.invalid_cell_fixes(&grid.text.rows[row], token)
            }
            Fault::InvalidCell { row, token } => {
                vec![reshape::without_stray(document, grid, row, token)]
            }
            Fault::RowLength { row } => resized(row),
            Fault::BoardLength if grid.text.rows.len() == 1 => resized(0),
            Fault::BoardLength | Fault::RowCount => {
                solution::rewritten(document, grid, is_cancelled).into_iter().collect()
            }
            Fault::WrongSolution(_) => agreement::agreement(document, grid, is_cancelled),
            Fault::FullPuzzle => Vec::from_iter(agreement::swap(document, grid)),
            Fault::MissingSolution => solution::added(document, grid, is_cancelled),
            Fault::ChangedClue(_) => {
                game::restore(document, grid, is_cancelled).into_iter().collect()
            }
            Fault::ClueCount(_) | Fault::InvalidClue(_) => {
                game::comment_fixes(document, grid, problem.span, is_cancelled)
            }
            Fault::Rule(fault) => {
                declare::rule_fix(document, grid, problem.span, fault).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn duplicate_fixes(&self, place: Place) -> Vec<Draft> {
        let Fixer { document, grid, is_cancelled, .. } = *self;
        if let Some(restoration) = game::restore(document, grid, is_cancelled) {
            return vec![restoration];
        }
        let mut drafts = agreement::agreement(document, grid, is_cancelled);
        // The other half of a pair knows better than the model of slips.
        if drafts.is_empty() {
            drafts = mend::repairs(grid, &self.ranking());
        }
        drafts.extend(declare::other_boxes(document, grid, is_cancelled));
        // Two explanations that each look certain leave neither so, unless they agree.
        drafts.sort_by_key(|draft| !draft.action.is_preferred);
        let certain = drafts.iter().filter(|draft| draft.action.is_preferred);
        if !certain.map(Draft::change).all_equal() {
            drafts.iter_mut().for_each(|draft| draft.action.is_preferred = false);
        }
        drafts.extend(self.choices(place));
        drafts
    }

    /// Each other digit that fits, and then the empty cell. For a clue there is no choice.
    fn choices(&self, place: Place) -> impl Iterator<Item = Draft> {
        let digits = self.grid.puzzle.candidates(place).iter().map(Some).chain([None]);
        let digits = digits.filter(move |&digit| self.grid.allows(place, digit));
        let title = move |digit: Option<Digit>| Wording::of(self.grid).change(place, digit);
        digits.map(move |digit| Draft::fix(self.grid, title(digit), &[(place, digit)]))
    }

    fn clear_loose(&self, row: &Row, token: usize) -> Draft {
        let title = format!("Clear r{}c{}", row.index + 1, token + 1);
        let mut values = self.grid.text.values().collect_vec();
        values[self.grid.text.first_index(row) + token] = Value::Empty;
        Draft::of_values(self.grid, ActionKind::QuickFix, title, values)
    }

    fn invalid_cell_fixes(&self, row: &Row, token: usize) -> Vec<Draft> {
        let grid = self.grid;
        let place = row.place(token, grid.side());
        let text = row.text_of(&row.tokens[token]);
        let meant = text.chars().exactly_one().ok().and_then(look_alike).map(|numeral| {
            // What looks like a numeral means whatever that numeral does on this board.
            grid.text.dialect.value_of(&numeral.map_or(0, Digit::get).to_string())
        });
        let replacement = meant.filter(|&meant| meant != Value::Invalid).map(|meant| {
            let name =
                meant.digit().map_or("an empty cell".to_owned(), |it| Wording::of(grid).name(it));
            let title = format!("Replace {} with {name}", quoted(text));
            Draft::fix(grid, title, &[(place, meant.digit())]).preferred_if(true)
        });
        replacement.into_iter().chain(self.choices(place)).collect()
    }
}

/// What the selection overlaps. A bare cursor also takes what ends at it, as after typing, unless it
/// is on something as small.
fn selected<T>(mut items: Vec<T>, span: impl Fn(&T) -> Span, selection: &Range<Point>) -> Vec<T> {
    let overlaps = |span: Span| {
        span.is_under(selection.start)
            || span.start_point() < selection.end && selection.start < span.end_point()
    };
    let starts_here = items.iter().any(|item| span(item).start_point() == selection.start);
    let ends_here =
        |span: Span| selection.is_empty() && !starts_here && span.end_point() == selection.start;
    items.retain(|item| overlaps(span(item)) || ends_here(span(item)));
    items.truncate(MAX_SELECTED_FINDINGS);
    items
}
