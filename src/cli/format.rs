//! `sudoku-lsp format`: the editor's formatting, on files.

use std::io::{self, Read, Write};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use itertools::Itertools;

use super::console::Console;
use super::record::Record;
use super::replace::replace;
use super::site::Site;
use super::source::{Origin, Source};
use crate::analysis::edit::Edit;
use crate::analysis::editing::Formatter;
use crate::analysis::finding::Finding;
use crate::analysis::words::count_of;
use crate::board::RepeatKinds;
use crate::document::{Document, MAX_DOCUMENT_BYTES};
use crate::syntax::{
    Block, Fault, Kind, Point, differs_only_in_separators, line_ranges, problems_of,
};

/// How much of the progress bar reading a file takes. Tidying its boards takes the rest.
const READING_SHARE: f64 = 0.25;
const LINES_PER_STEP: usize = 1024;

/// Says whether there was a file for it, or one with a board.
pub(super) fn format(console: &mut Console, sources: &[Source], checks: bool) -> io::Result<bool> {
    if sources.is_empty() {
        return Ok(false);
    }
    let (mut changed, mut unchanged) = (0, 0);
    for source in sources.iter().filter(|it| it.origin != Origin::Searched) {
        let mut progress =
            Progress { sources, size: source.size().unwrap_or(0) as usize, shown: 0 };
        match format_source(console, source, checks, &mut progress) {
            Ok(false) => unchanged += 1,
            Ok(true) if checks => {
                changed += 1;
                console.note_findings();
                console.print(&source.shown())?;
            }
            Ok(true) => changed += 1,
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Err(error),
            Err(error) => console.fail(&format!("cannot format {}: {error}", source.shown())),
        }
        progress.reach(console, 1.0)?;
    }
    console.finish()?;
    let verb = if checks { "Would format" } else { "Formatted" };
    console.remark(&format!("{verb} {}, {unchanged} unchanged.", count_of(changed, "file")))?;
    let is_text =
        |it: &&Source| it.origin == Origin::Searched && it.settings.options.kind == Kind::Puzzle;
    let left = sources.iter().filter(is_text).count();
    if left > 0 {
        let files = count_of(left, ".txt file");
        console.remark(&format!(
            "Left alone {files} with boards: a search formats only what `include` names."
        ))?;
    }
    Ok(true)
}

/// How far one of the `sources` has moved the bar.
struct Progress<'a> {
    sources: &'a [Source],
    size: usize,
    shown: usize,
}

impl Progress<'_> {
    /// Notes that this share of the source is done.
    fn reach(&mut self, console: &mut Console, share: f64) -> io::Result<()> {
        let done = ((self.size as f64 * share) as usize).max(self.shown);
        let more = done - std::mem::replace(&mut self.shown, done);
        console.advance(more, || self.sources.iter().map(Source::size).sum())
    }
}

/// Whether formatting changes it. Standard input goes to standard output, changed or not.
fn format_source(
    console: &mut Console,
    source: &Source,
    checks: bool,
    progress: &mut Progress<'_>,
) -> io::Result<bool> {
    let mut old = Vec::new();
    source.open()?.take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut old)?;
    if old.len() > MAX_DOCUMENT_BYTES {
        return Err(too_large());
    }
    let new = formatted(console, source, &old, checks, progress)?;
    match &new {
        _ if checks => {}
        _ if source.is_stdin() => {
            io::stdout().write_all(new.as_ref().unwrap_or(&old))?;
            io::stdout().flush()?;
        }
        Some(new) => replace(&source.path, &old, new)?,
        None => {}
    }
    Ok(new.is_some())
}

/// The new bytes, unless they would be the old ones. One who only `checks` gets just the first changes.
fn formatted(
    console: &mut Console,
    source: &Source,
    old: &[u8],
    checks: bool,
    progress: &mut Progress<'_>,
) -> io::Result<Option<Vec<u8>>> {
    if source.settings.options.kind == Kind::Host {
        return Ok(None);
    }
    let (text, encoding, _) = source.settings.encoding.decode(old);
    let mut document = Document::unread(&text, source.settings.options, RepeatKinds::default());
    // The strings of a data set are its content, and the rest is for its format's own tools.
    if document.is_data() {
        return Ok(None);
    }
    let share = |line: usize, document: &Document| line as f64 / document.text().len_lines() as f64;
    while !document.is_read() {
        document.read_on(&|| true);
        progress.reach(console, READING_SHARE * share(document.totals().lines, &document))?;
    }
    if document.is_too_large() {
        return Err(too_large());
    }
    // A document's lines start after a byte order mark, and a careless tool can leave a second one.
    let body = text.strip_prefix('\u{feff}').unwrap_or(&text);
    let whole = || body;
    let site = Site::in_text(source, &whole, 0);
    for finding in document.troubled_blocks().flat_map(|located| unread(&located.block)) {
        console.remark(&Record::new(&site, &finding, None).concise())?;
    }
    let mut formatter = Formatter::new(&document);
    for line in (0..document.text().len_lines()).step_by(LINES_PER_STEP) {
        formatter.tidy(line..line + LINES_PER_STEP, &|| false);
        progress.reach(console, READING_SHARE + (1.0 - READING_SHARE) * share(line, &document))?;
        if checks && formatter.has_edits() {
            break;
        }
    }
    let edits = formatter.finish(&|| false);
    if edits.is_empty() {
        return Ok(None);
    }
    let new_text = text[..text.len() - body.len()].to_owned() + &edited(body, &edits);
    if !differs_only_in_separators(&text, &new_text) {
        return Err(io::Error::other("more than its spaces and separators would change"));
    }
    let new = encode_like(old, encoding, &new_text);
    if encode_like(old, encoding, &text) != old || encoding.decode(&new).0 != new_text {
        return Err(io::Error::other("it has bytes that cannot be written back as they are"));
    }
    Ok(Some(new))
}

/// The findings about text that is not formatted because it was not read.
fn unread(block: &Block) -> Vec<Finding> {
    let mut findings = Vec::from_iter(block.unread().map(Finding::of_unread));
    for grid in block.grids().iter().filter(|grid| !grid.silenced) {
        let fields =
            problems_of(grid).into_iter().filter(|own| matches!(own.fault, Fault::Unread(_)));
        findings.extend(fields.map(|problem| Finding::of_problem(grid, problem)));
    }
    findings
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than {} MiB", MAX_DOCUMENT_BYTES >> 20))
}

/// The edits come in reading order.
fn edited(text: &str, edits: &[Edit]) -> String {
    let starts = line_ranges(text).map(|line| line.start).collect_vec();
    let offset = |point: Point| starts[point.line] + point.byte;
    let (mut new, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        new.extend([&text[done..offset(edit.range.start)], &edit.text]);
        done = offset(edit.range.end);
    }
    new + &text[done..]
}

/// `text` in the encoding of `model`, with its byte order mark. Bytes of the model that are not UTF-8
/// were each read as U+FFFD, and take its places again in their order.
fn encode_like(model: &[u8], encoding: &'static Encoding, text: &str) -> Vec<u8> {
    const UNKNOWN: char = char::REPLACEMENT_CHARACTER;
    let mark = Encoding::for_bom(model).map_or(0, |(_, length)| length);
    let mut bytes = model[..mark].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else if encoding != UTF_8 {
        bytes.extend_from_slice(&encoding.encode(text).0);
    } else {
        let originals = model.utf8_chunks().flat_map(|chunk| {
            let invalid = Some(chunk.invalid()).filter(|bytes| !bytes.is_empty());
            chunk.valid().matches(UNKNOWN).map(str::as_bytes).chain(invalid)
        });
        bytes.extend(text.split(UNKNOWN).map(str::as_bytes).interleave(originals).flatten());
    }
    bytes
}
