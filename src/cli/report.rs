//! Findings as lines for people, for programs and for GitHub Actions.

use std::io;

use clap::ValueEnum;
use serde::Serialize;

use super::console::Console;
use super::full;
use super::site::Site;
use crate::analysis::finding::Finding;
use crate::analysis::finding::Severity;
use crate::analysis::words::printable;
use crate::syntax::{Grid, Lines};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// The board, with the findings marked
    Full,
    /// A line for each finding
    Concise,
    /// A JSON object on a line for each finding
    Json,
    /// Annotations for GitHub Actions
    Github,
}

impl Format {
    /// Prints the findings of one board, which comes with its number, or of a place that has none.
    pub(super) fn print(
        self,
        console: &mut Console,
        site: &Site<'_>,
        board: Option<(usize, &Grid)>,
        findings: &[Finding],
    ) -> io::Result<()> {
        let line = match self {
            Format::Full => return full::print(console, site, board, findings),
            Format::Concise => Record::concise,
            Format::Json => Record::json,
            Format::Github => Record::github,
        };
        findings.iter().try_for_each(|finding| console.print(&line(&Record::new(site, finding))))
    }
}

/// A finding at its place in a file. Lines and columns count from 1, and columns count characters.
#[derive(Serialize)]
pub(super) struct Record<'a> {
    path: String,
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    pub(super) line: usize,
    pub(super) column: usize,
    end_line: usize,
    end_column: usize,
}

impl<'a> Record<'a> {
    pub(super) fn new(site: &Site<'_>, finding: &'a Finding) -> Record<'a> {
        let text = site.lines().line(finding.span.line).unwrap_or_default();
        let line = site.first_line + finding.span.line + 1;
        let column = text[..finding.span.start].chars().count() + 1;
        Record {
            path: site.source.name(),
            code: finding.code.name(),
            severity: finding.code.severity().name(),
            message: &finding.message,
            line,
            column,
            end_line: line,
            end_column: column + text[finding.span.bytes()].chars().count(),
        }
    }

    pub(super) fn concise(&self) -> String {
        let Record { code, severity, message, line, column, .. } = self;
        // A CI runner takes a line that starts with two colons for a command.
        let folder = if self.path.trim_start().starts_with("::") { "./" } else { "" };
        format!("{folder}{}:{line}:{column}: {severity}[{code}]: {message}", printable(&self.path))
    }

    fn json(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }

    fn github(&self) -> String {
        let Record { code, line, column, end_line, end_column, .. } = self;
        let data = |text: &str| {
            printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
        };
        let file = data(&self.path).replace(':', "%3A").replace(',', "%2C");
        let level =
            if self.severity == Severity::Information.name() { "notice" } else { self.severity };
        format!(
            "::{level} file={file},line={line},col={column},endLine={end_line},endColumn={end_column},title={code}::{}",
            data(self.message)
        )
    }
}
