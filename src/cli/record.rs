//! A finding as one line: for people, for programs or for GitHub Actions.

use serde::{Serialize, Serializer};

use super::site::Site;
use super::source::Source;
use crate::analysis::finding::{Finding, Severity};
use crate::analysis::words::printable;

/// A finding at its place in a file. Lines and columns count from 1, and columns count characters.
#[derive(Serialize)]
pub(super) struct Record<'a> {
    #[serde(rename = "path", serialize_with = "name")]
    source: &'a Source,
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    pub(super) line: usize,
    pub(super) column: usize,
    end_line: usize,
    end_column: usize,
    /// That of its record or its board.
    title: Option<&'a str>,
}

fn name<S: Serializer>(source: &Source, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&source.name())
}

impl<'a> Record<'a> {
    pub(super) fn new(
        site: &'a Site<'_>,
        finding: &'a Finding,
        title: Option<&'a str>,
    ) -> Record<'a> {
        let line = site.line_number(finding.span.line);
        Record {
            source: site.source,
            code: finding.code.name(),
            severity: finding.code.severity().name(),
            message: &finding.message,
            line,
            column: site.column(finding.span.start_point()),
            end_line: line,
            end_column: site.column(finding.span.end_point()),
            title,
        }
    }

    fn titled_message(&self) -> String {
        match self.title {
            Some(title) => format!("{} (in \"{}\")", self.message, printable(title)),
            None => self.message.to_owned(),
        }
    }

    pub(super) fn concise(&self) -> String {
        let (Record { code, severity, line, column, .. }, message) = (self, self.titled_message());
        format!("{}:{line}:{column}: {severity}[{code}]: {message}", self.source.shown())
    }

    pub(super) fn json(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }

    /// `file` is the source's path on GitHub. The message has the place again, because a job's log shows nothing
    /// but the message.
    pub(super) fn github(&self, file: &str) -> String {
        let Record { code, line, column, end_line, end_column, .. } = self;
        let message = self.titled_message();
        let data = |text: &str| {
            printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
        };
        let file = data(file).replace(':', "%3A").replace(',', "%2C");
        let level =
            if self.severity == Severity::Information.name() { "notice" } else { self.severity };
        format!(
            "::{level} file={file},line={line},col={column},endLine={end_line},endColumn={end_column},title={code}::{}",
            data(&format!("{}:{line}:{column}: {message}", self.source.shown()))
        )
    }
}
