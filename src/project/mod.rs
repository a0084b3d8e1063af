//! `sudoku.toml`: the settings that a folder of puzzles shares between the commands and every editor.

mod files;

use std::ops::Range;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use encoding_rs::Encoding;
use files::Pattern;
pub(crate) use files::{EXTENSIONS, Standing};
use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::analysis::diagnostics::{Enabled, Overrides, Require};
use crate::analysis::words::printable;
use crate::syntax::{Declaration, UnknownRule};

pub(crate) const FILE_NAME: &str = "sudoku.toml";
const KEYS: [&str; 7] =
    ["require", "enable", "across-files", "rules", "encoding", "include", "exclude"];

/// What a project file says. A key that it lacks is `None`, and leaves the editor's setting in force.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Project {
    /// `None` for the files that are under no project file.
    pub(crate) file: Option<Arc<Path>>,
    pub(crate) checks: Overrides,
    /// That of files without a byte order mark. An editor decodes its own.
    pub(crate) encoding: Option<&'static Encoding>,
    include: Option<Vec<Pattern>>,
    exclude: Vec<Pattern>,
}

/// Why a project file cannot be used. It prints as `path:line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ProjectError {
    pub(crate) path: PathBuf,
    /// The line and the column, from 1, unless the file could not be read at all.
    pub(crate) place: Option<(usize, usize)>,
    pub(crate) message: String,
}

/// A message about some bytes of the file.
type Mistake = (Range<usize>, String);

/// The nearest project file in `folder` or above it.
pub(crate) fn nearest(folder: &Path) -> Option<PathBuf> {
    absolute(folder).ancestors().map(|above| above.join(FILE_NAME)).find(|path| path.is_file())
}

/// The path from the root, without `.` and `..`. Links stay as they are, as in an editor's URIs.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    let whole = path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    for part in whole.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}

impl Project {
    /// `path` is one that [`nearest`] gave.
    pub(crate) fn read(path: &Path) -> Result<Project, ProjectError> {
        let error = |place, message| ProjectError { path: path.to_owned(), place, message };
        let bytes = fs::read(path).map_err(|cause| error(None, format!("Cannot read: {cause}")))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Project::parse(&text, path).map_err(|(bytes, message)| {
            let before = text.get(..bytes.start).unwrap_or(&text);
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            error(Some((before.matches('\n').count() + 1, column)), printable(&message))
        })
    }

    fn parse(text: &str, file: &Path) -> Result<Project, Mistake> {
        let table = DeTable::parse(text).map_err(|error| {
            (error.span().unwrap_or_default(), format!("Invalid TOML: {}", error.message()))
        })?;
        let folder = file.parent().unwrap_or(file);
        let mut project = Project { file: Some(file.into()), ..Project::default() };
        for (key, value) in table.get_ref().iter().sorted_by_key(|(key, _)| key.span().start) {
            let name: &str = key.get_ref();
            match name {
                "require" => project.checks.require = Some(require(value)?),
                "enable" => project.checks.enable = Some(enabled(&strings(name, value)?)?),
                "across-files" => project.checks.across_files = flag(name, value)?,
                "rules" => project.checks.rules = Some(rules(value)?),
                "encoding" => project.encoding = Some(encoding(value)?),
                "include" => project.include = Some(patterns(&strings(name, value)?, folder)?),
                "exclude" => project.exclude = patterns(&strings(name, value)?, folder)?,
                _ => return Err((key.span(), unknown("key", name, &KEYS))),
            }
        }
        Ok(project)
    }
}

fn unknown(what: &str, found: &str, known: &[&str]) -> String {
    format!("Unknown {what} '{found}': expected one of {}", known.join(", "))
}

/// The items of a list of strings, each with its bytes in the file.
fn strings<'a>(
    key: &str,
    list: &'a Spanned<DeValue<'_>>,
) -> Result<Vec<(Range<usize>, &'a str)>, Mistake> {
    let wrong = |at: Range<usize>| (at, format!("Expected a list of strings: {key} = [\"...\"]"));
    let items = list.get_ref().as_array().ok_or_else(|| wrong(list.span()))?;
    let string = |item: &'a Spanned<DeValue<'_>>| match item.get_ref().as_str() {
        Some(text) => Ok((item.span(), text)),
        None => Err(wrong(item.span())),
    };
    items.iter().map(string).collect()
}

fn flag(key: &str, value: &Spanned<DeValue<'_>>) -> Result<bool, Mistake> {
    value
        .get_ref()
        .as_bool()
        .ok_or_else(|| (value.span(), format!("Expected true or false for {key}")))
}

fn require(value: &Spanned<DeValue<'_>>) -> Result<Require, Mistake> {
    let message = r#"Expected "valid", "solvable" or "unique" for require"#;
    let known = value.get_ref().as_str().and_then(Require::from_name);
    known.ok_or_else(|| (value.span(), message.to_owned()))
}

/// The encoding with this label in the WHATWG standard.
pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        format!(
            "Unknown encoding '{}': expected a label such as windows-1252 or utf-16le",
            printable(label)
        )
    })
}

fn encoding(value: &Spanned<DeValue<'_>>) -> Result<&'static Encoding, Mistake> {
    let label = value
        .get_ref()
        .as_str()
        .ok_or(r#"Expected a string: encoding = "windows-1252""#.to_owned());
    label.and_then(encoding_named).map_err(|message| (value.span(), message))
}

fn enabled(names: &[(Range<usize>, &str)]) -> Result<Enabled, Mistake> {
    names.iter().try_fold(Enabled::default(), |enabled, (at, name)| {
        enabled.with(name).ok_or_else(|| (at.clone(), unknown("check", name, &Enabled::names())))
    })
}

/// A list of rules, or one string as it would stand in a comment.
fn rules(value: &Spanned<DeValue<'_>>) -> Result<Declaration, Mistake> {
    let words = match value.get_ref().as_str() {
        Some(text) => vec![(value.span(), text)],
        None => strings("rules", value)?,
    };
    let read = |at: Range<usize>, text: &str| {
        text.parse::<Declaration>().map_err(|error: UnknownRule| (at, error.to_string()))
    };
    // Each alone first, so that a mistake has the line of its own word.
    words.iter().try_for_each(|(at, word)| read(at.clone(), word).map(drop))?;
    read(value.span(), &words.iter().map(|(_, word)| word).join(","))
}

fn patterns(lines: &[(Range<usize>, &str)], folder: &Path) -> Result<Vec<Pattern>, Mistake> {
    let pattern = |(at, line): &(Range<usize>, &str)| {
        Pattern::new(line, folder)
            .map_err(|error| (at.clone(), format!("Invalid pattern: {error}")))
    };
    lines.iter().map(pattern).collect()
}

impl fmt::Display for ProjectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.map(|(line, column)| format!(":{line}:{column}"));
        let path = printable(&self.path.to_string_lossy());
        write!(f, "{path}{}: {}", place.unwrap_or_default(), self.message)
    }
}
