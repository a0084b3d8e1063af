//! Findings as rustc shows them: the whole board, with the places marked.

use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use itertools::Itertools;

use super::console::Console;
use super::record::Record;
use super::site::Site;
use crate::analysis::explain::diagnosis;
use crate::analysis::finding::{Code, Finding, Severity};
use crate::analysis::words::{board_name, printable};
use crate::board::{CLASSIC_SIDE, Place};
use crate::syntax::{self, Form, Grid, Span};

/// Wide enough that a one-line board is not cut, nor one with its solution.
const WIDTH: usize = 200;
/// A longer line is named and not shown.
const MAX_SHOWN_BYTES: usize = 1024;
/// Lines further than this from a finding are not shown for its sake.
const MAX_SHOWN_DISTANCE: usize = 64;
/// Each label takes lines of its own, so a line's further marks go without.
const MAX_LABELS_ON_A_LINE: usize = 9;

pub(super) fn print(
    console: &mut Console,
    site: &Site<'_>,
    board: Option<(usize, &Grid)>,
    title: Option<&str>,
    findings: &[Finding],
) -> io::Result<()> {
    let renderer =
        if console.has_colour { Renderer::styled() } else { Renderer::plain() }.term_width(WIDTH);
    let grid = board.map(|(_, grid)| grid);
    // The copies of one digit are one report, and so are the cells of one warning or one solution.
    let topic = |finding: &Finding| {
        let digit = grid.and_then(|grid| grid.puzzle.get(place_of(grid, finding)?));
        match finding.code {
            Code::DuplicateDigit if digit.is_some() => (finding.code, digit, None),
            Code::NoSolution | Code::MultipleSolutions | Code::WrongSolution => {
                (finding.code, None, None)
            }
            _ => (finding.code, None, Some(finding.span)),
        }
    };
    let mut reports: Vec<(_, Vec<&Finding>)> = Vec::new();
    for finding in findings {
        let own = topic(finding);
        match reports.iter_mut().find(|(topic, _)| *topic == own) {
            Some((_, report)) => report.push(finding),
            None => reports.push((own, vec![finding])),
        }
    }

    // Any slip could leave a large board open, and trying them all takes a hundred times as long as the check.
    let is_small = grid.is_some_and(|grid| grid.side() <= CLASSIC_SIDE);
    let has_diagnosis = |code| match code {
        Code::DuplicateDigit | Code::NoSolution => true,
        Code::MultipleSolutions => is_small,
        _ => false,
    };
    let advised = grid.filter(|_| findings.iter().any(|finding| has_diagnosis(finding.code)));
    let advice = advised.and_then(|grid| diagnosis(None, grid, &|| false));
    for ((code, ..), report) in &reports {
        let note = match board {
            Some((number, grid)) => note(number, title, grid, report),
            None => title.map(printable).map(note_on_record),
        };
        let help = advice.as_deref().filter(|_| has_diagnosis(*code));
        let group = excerpt(site, grid, report)
            .elements(note.map(|note| Level::NOTE.message(note)))
            .elements(help.map(|help| Level::HELP.message(help)));
        console.print(&(renderer.render(&[group]) + "\n"))?;
    }
    Ok(())
}

fn place_of(grid: &Grid, finding: &Finding) -> Option<Place> {
    grid.text.cell_at(finding.span.start_point())
}

/// The first finding's message, and the lines of the board with the marks of all.
fn excerpt<'a>(site: &Site<'_>, grid: Option<&Grid>, findings: &[&'a Finding]) -> Group<'a> {
    let first = findings[0];
    let level =
        if first.code.severity() == Severity::Error { Level::ERROR } else { Level::WARNING };
    let group = Group::with_title(level.primary_title(&first.message).id(first.code.name()));
    let path = printable(&site.source.name());

    // A record that is stored by columns has its boards far apart.
    let is_near = |line: usize| line.abs_diff(first.span.line) <= MAX_SHOWN_DISTANCE;
    let mut marks = marks(findings);
    marks.retain(|(span, kind, _)| *kind == AnnotationKind::Primary || is_near(span.line));
    let partner = grid.and_then(Grid::partner).filter(|it| is_near(it.text.first_row().line));
    let grids = grid.into_iter().chain(partner.filter(|_| first.code == Code::WrongSolution));
    // A list with a line for each cell is drawn instead.
    let is_short = |grid: &&Grid| grid.text.lines().count() <= MAX_SHOWN_DISTANCE;
    let numbers = grids.filter(is_short).flat_map(|grid| syntax::extent(site.lines(), grid));
    let map = grid
        .filter(|_| first.code == Code::InvalidRule)
        .and_then(|own| own.rule_text.map_lines.clone());
    let numbers =
        numbers.chain(map.into_iter().flatten()).chain(marks.iter().map(|(span, ..)| span.line));
    let (top, bottom) = numbers.minmax().into_option().unwrap_or_default();
    let lines = (top..=bottom).filter_map(|number| site.lines().line(number)).collect_vec();
    if lines.is_empty() || lines.iter().any(|line| line.len() > MAX_SHOWN_BYTES) {
        let Record { line, column, .. } = Record::new(site, first, None);
        return group.element(Origin::path(path).line(line).char_column(column));
    }

    let mut labels = vec![0; lines.len()];
    let annotations = marks.into_iter().map(|(span, kind, label)| {
        let start: usize = lines[..span.line - top].iter().map(|line| line.len() + 1).sum();
        labels[span.line - top] += 1;
        let label = label.filter(|_| labels[span.line - top] <= MAX_LABELS_ON_A_LINE);
        kind.span(start + span.start..start + span.end).label(label)
    });
    let source = lines.iter().map(|line| defused(line)).join("\n");
    let snippet = Snippet::source(source).path(path).line_start(site.line_number(top));
    group.element(snippet.fold(false).annotations(annotations))
}

/// The findings' own spans with their labels, and then the other places that they point to.
fn marks<'a>(findings: &[&'a Finding]) -> Vec<(Span, AnnotationKind, Option<&'a str>)> {
    let own = findings.iter().map(|own| (own.span, AnnotationKind::Primary, own.label.as_deref()));
    let related = findings.iter().flat_map(|finding| &finding.related);
    let others = related.map(|(span, _)| (*span, AnnotationKind::Context, None));
    own.chain(others).unique_by(|(span, ..)| (span.line, span.start, span.end)).collect()
}

/// Which board it is, where that is not plain, and a drawing of one that is not written in rows.
fn note(number: usize, title: Option<&str>, grid: &Grid, findings: &[&Finding]) -> Option<String> {
    let title = title.map(printable);
    // Such a finding is about another value of the board's record.
    if grid.in_record.is_some() && findings[0].code == Code::UnreadBoard {
        return title.map(note_on_record);
    }
    let is_drawn =
        grid.text.form != Form::Rows && grid.text.cells().count() == grid.puzzle.cells().len();
    if number == 1 && title.is_none() && !is_drawn {
        return None;
    }
    let name = board_name(number, title);
    if !is_drawn {
        return Some(name);
    }
    let is_cell = |finding: &Finding, place: Place| grid.text.span_of(place) == Some(finding.span);
    let marked = findings
        .iter()
        .filter_map(|finding| place_of(grid, finding).filter(|&place| is_cell(finding, place)));
    Some(format!(
        "{name}\n{}",
        syntax::drawing(&grid.puzzle, grid.text.dialect.alphabet, marked.collect())
    ))
}

fn note_on_record(title: String) -> String {
    format!("Record {title}")
}

/// The renderer makes ASCII's control characters visible. This does so for the others, and keeps
/// every byte offset.
fn defused(line: &str) -> String {
    line.replace(|c: char| c.is_control() && !c.is_ascii(), "¿")
}
