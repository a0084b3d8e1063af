//! Findings as rustc shows them: the whole board, with the places marked.

use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use itertools::Itertools;

use super::console::Console;
use super::report::Record;
use super::site::Site;
use crate::analysis::actions::typo_verdict;
use crate::analysis::finding::Code;
use crate::analysis::finding::Finding;
use crate::analysis::finding::Severity;
use crate::analysis::picture::picture;
use crate::analysis::words::board_name;
use crate::analysis::words::printable;
use crate::board::CellSet;
use crate::syntax::{self, Form, Grid, Lines, MAX_ROW_BYTES};

/// Wide enough that a one-line board is not cut.
const WIDTH: usize = 200;

pub(super) fn print(
    console: &mut Console,
    site: &Site<'_>,
    board: Option<(usize, &Grid)>,
    findings: &[Finding],
) -> io::Result<()> {
    let renderer =
        if console.has_colour { Renderer::styled() } else { Renderer::plain() }.term_width(WIDTH);
    // The copies of one digit are one report, and so are the cells of one warning.
    let topic = |finding: &Finding| {
        let digit =
            board.and_then(|(_, grid)| grid.board9().get(grid.cell9(finding.span.start_point())?));
        match finding.code {
            Code::DuplicateDigit if digit.is_some() => (finding.code, digit, None),
            Code::NoSolution | Code::MultipleSolutions => (finding.code, None, None),
            _ => (finding.code, None, Some(finding.span)),
        }
    };
    let mut reports: Vec<Vec<&Finding>> = Vec::new();
    for finding in findings {
        match reports.iter_mut().find(|report| topic(report[0]) == topic(finding)) {
            Some(report) => report.push(finding),
            None => reports.push(vec![finding]),
        }
    }
    reports.iter().try_for_each(|report| {
        console.print(&(renderer.render(&[group(site, board, report)]) + "\n"))
    })
}

fn group<'a>(
    site: &Site<'_>,
    board: Option<(usize, &Grid)>,
    findings: &[&'a Finding],
) -> Group<'a> {
    let first = findings[0];
    let level =
        if first.code.severity() == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&first.message).id(first.code.name()));

    let path = printable(&site.source.name());
    let numbers = board
        .map_or(first.span.line..=first.span.line, |(_, grid)| syntax::extent(site.lines(), grid));
    let lines = numbers.clone().filter_map(|number| site.lines().line(number)).collect_vec();
    if lines.is_empty() || lines.iter().any(|line| line.len() > MAX_ROW_BYTES) {
        let Record { line, column, .. } = Record::new(site, first);
        group = group.element(Origin::path(path).line(line).char_column(column));
    } else {
        let marks = findings.iter().map(|finding| {
            let start: usize = lines[..finding.span.line - numbers.start()]
                .iter()
                .map(|line| line.len() + 1)
                .sum();
            let mark =
                AnnotationKind::Primary.span(start + finding.span.start..start + finding.span.end);
            mark.label(board.and_then(|(_, grid)| label(grid, finding)))
        });
        let source = lines.iter().map(|line| defused(line)).join("\n");
        let snippet =
            Snippet::source(source).path(path).line_start(site.first_line + numbers.start() + 1);
        group = group.element(snippet.fold(false).annotations(marks));
    }

    let Some((number, grid)) = board else { return group };
    let title = site.title(grid).map(|title| printable(&title));
    let is_one_line = grid.form == Form::OneLine && grid.is_placed(grid.first_row());
    if number > 1 || title.is_some() || is_one_line {
        let mut note = board_name(number, title);
        if is_one_line {
            let marked: CellSet = findings
                .iter()
                .filter_map(|finding| grid.cell9(finding.span.start_point()))
                .collect();
            note = format!("{note}\n{}", picture(&grid.board9(), marked));
        }
        group = group.element(Level::NOTE.message(note));
    }
    let verdict = (first.code == Code::DuplicateDigit).then(|| typo_verdict(grid)).flatten();
    group.elements(verdict.map(|verdict| Level::HELP.message(verdict)))
}

/// The cell's name, with what its finding says that the report's title does not.
fn label(grid: &Grid, finding: &Finding) -> Option<String> {
    let cell = grid.cell9(finding.span.start_point())?;
    let (_, detail) = finding.message.split_once(": ")?;
    match finding.code {
        Code::DuplicateDigit => Some(format!("{cell}, {detail}")),
        Code::MultipleSolutions => Some(detail.to_owned()),
        _ => None,
    }
}

/// The renderer makes ASCII's control characters visible. This does so for the others, and keeps
/// every byte offset.
fn defused(line: &str) -> String {
    line.replace(|c: char| c.is_control() && !c.is_ascii(), "¿")
}
