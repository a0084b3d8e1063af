//! How a file is read. Its name decides that, and for CSV and JSONL also its first rows.

use std::ops::ControlFlow;
use std::sync::Arc;

use fearless_simd::Level;
use itertools::Itertools;

use super::flat_text::FlatText;
use super::header;
use super::records::Records;
use super::schema::Schema;
use super::table::Table;
use super::tokens::csv::{self, MAX_ROW_LINES};
use super::values::Values;
use crate::syntax::{Directive, Format, Kind, Lines, MAX_LINE_BYTES, Options, count_line_ends};

/// So many are the first rows. The larger number counts if the smaller shows no puzzle.
const HEAD_ROWS: [usize; 2] = [16, 256];
/// They end sooner if they have so many bytes.
const HEAD_BYTES: usize = 256 << 10;
/// A reader is chosen by no more than this much of a text.
pub(crate) const MAX_HEAD_BYTES: usize = HEAD_BYTES + MAX_LINE_BYTES + 1;
/// JSON and YAML are held in memory, unlike any other input.
pub(crate) const MAX_WHOLE_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reader {
    /// The text reader takes all of it.
    #[default]
    Text,
    /// Each row of CSV or line of JSONL is parsed by itself.
    Rows(Head),
    /// JSON or YAML is parsed as a whole.
    Document(Format),
}

/// What the first rows of a file say of all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Head {
    pub(super) format: Format,
    pub(super) schema: Arc<Schema>,
    pub(super) table: Option<Arc<Table>>,
    has_puzzles: bool,
}

impl Reader {
    /// The reader, and how many lines had a say.
    pub(crate) fn choose(lines: &dyn Lines, options: Options) -> (Reader, usize) {
        let format = match options.kind {
            Kind::Puzzle | Kind::Host => return (Reader::Text, 0),
            Kind::Data(format @ (Format::Json | Format::Yaml)) => {
                return (Reader::Document(format), 0);
            }
            Kind::Data(format) => format,
        };
        // What `jq` indents, or `json.dump` puts on one long line, is JSON whatever it is called.
        let is_json =
            |first: &str| matches!(first.trim(), "[" | "{") || first.len() > MAX_LINE_BYTES;
        if format == Format::JsonLines && lines.line(0).is_some_and(|it| is_json(&it)) {
            return (Reader::Document(Format::Json), 1);
        }
        let mut chosen = (Reader::Text, 0);
        for least in HEAD_ROWS {
            let (text, count) = first_rows(lines, least, format);
            let head = Head::of(text, format, options);
            let is_settled = head.as_ref().is_some_and(|it| it.has_puzzles) || count < least;
            chosen = (head.map_or(Reader::Text, Reader::Rows), count + 1);
            if is_settled {
                break;
            }
        }
        chosen
    }

    /// A table whose fields are cells is a puzzle file.
    pub(crate) fn options(&self, options: Options) -> Options {
        let is_cells = *self == Reader::Text && options.kind.is_data();
        Options { kind: if is_cells { Kind::Puzzle } else { options.kind }, ..options }
    }
}

/// The lines of so many rows, and their number.
fn first_rows(lines: &dyn Lines, rows: usize, format: Format) -> (String, usize) {
    let (mut text, mut count, mut closed_rows, mut is_closed) = (String::new(), 0, 0, true);
    while closed_rows < rows
        && count < rows + MAX_ROW_LINES
        && text.len() < HEAD_BYTES
        && let Some(line) = lines.line(count).filter(|line| line.len() <= MAX_LINE_BYTES)
    {
        is_closed = format == Format::JsonLines || is_closed == csv::is_closed(line.as_bytes());
        text.extend([&line, "\n"]);
        (count, closed_rows) = (count + 1, closed_rows + usize::from(is_closed));
    }
    (text, count)
}

impl Head {
    /// `None` for a table without a board in any field.
    fn of(text: String, format: Format, options: Options) -> Option<Head> {
        let (file, schema) = (FlatText::new(text.into(), 0), Schema::default());
        let (rules, level) = (options.rules, Level::new());
        let table = match format {
            Format::JsonLines => None,
            _ => Some(Arc::new(header::find_table(Values {
                file: &file,
                format,
                schema: &schema,
                rules,
                level,
            })?)),
        };
        let (schema, has_puzzles) = Records::schema_of_rows(file, format, table.clone(), options);
        Some(Head { format, schema, table, has_puzzles })
    }

    /// The line below the header.
    pub(crate) fn first_line(&self) -> usize {
        self.table.as_ref().map_or(0, |table| table.first_line)
    }

    /// How many bytes of these whole lines can be read without those that follow.
    pub(crate) fn whole_rows(&self, text: &[u8], is_start_of_file: bool) -> usize {
        let mut rows = text;
        if let Some(table) = self.table.as_ref().filter(|_| csv::has_quote_across_lines(text)) {
            csv::each_row(text, table.delimiter, |row| {
                if !row.is_cut_off {
                    return ControlFlow::Continue(());
                }
                rows = &text[..row.bytes.start];
                ControlFlow::Break(())
            });
        }
        // A comment stays with the record below it.
        let lines = rows.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).rev();
        let leads_up = |line: &&[u8]| is_comment(line) || line.trim_ascii().is_empty();
        let tail = lines.take_while(leads_up).take(MAX_ROW_LINES).collect_vec();
        let kept = tail.iter().rposition(|line| asks_anything(line)).map_or(0, |last| last + 1);
        let end = rows.len() - tail[..kept].iter().map(|line| line.len()).sum::<usize>();

        let is_in_header = is_start_of_file && count_line_ends(&text[..end]) <= self.first_line();
        if is_in_header { 0 } else { end }
    }
}

/// In a table or in JSON. A spreadsheet puts quotes around one that has a comma.
pub(super) fn is_comment(line: &[u8]) -> bool {
    let openers: [&[u8]; 4] = [b"#", b"//", b"/*", b"\"# sudoku:"];
    openers.iter().any(|opener| line.starts_with(opener))
}

pub(super) fn asks_anything(comment: &[u8]) -> bool {
    Directive::parse(0, &String::from_utf8_lossy(comment)).asks_anything()
}
