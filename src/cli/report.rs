//! The formats in which `check` prints findings.

use std::io;

use clap::ValueEnum;

use super::console::Console;
use super::full;
use super::record::Record;
use super::site::Site;
use crate::analysis::finding::Finding;
use crate::syntax::Grid;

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
    /// Whether a fault that marks many cells gets one finding: a solver's warning, or one in a pair.
    pub(super) fn is_brief(self) -> bool {
        matches!(self, Format::Concise | Format::Github)
    }

    /// Prints the findings of one board, which comes with its number, or of a place that has none.
    pub(super) fn print(
        self,
        console: &mut Console,
        site: &Site<'_>,
        board: Option<(usize, &Grid)>,
        title: Option<&str>,
        findings: &[Finding],
    ) -> io::Result<()> {
        let mut records = findings.iter().map(|finding| Record::new(site, finding, title));
        match self {
            Format::Full => full::print(console, site, board, title, findings),
            Format::Concise => records.try_for_each(|it| console.print(&it.concise())),
            Format::Json => records.try_for_each(|it| console.print(&it.json())),
            Format::Github => {
                records.try_for_each(|it| console.print(&it.github(site.source.name_on_github())))
            }
        }
    }
}
