//! The same records in each format, and their boards in each shape, as the usual tools write them.

use serde_json::{Value, json};

use super::*;

/// Its keys with their values, in order.
pub(super) type Record = Vec<(&'static str, Value)>;
pub(super) type Writer = fn(&[Record]) -> String;

pub(super) const SHAPES: &[fn(&str) -> Value] = &[
    |cells| json!(cells),
    |cells| json!(cells.replace('.', "0")),
    |cells| json!(rows(cells).join("\n")),
    |cells| {
        json!(format!(
            "Fill in this grid:\n{}\nGive “nine” rows.",
            rows(cells).map(|it| it.replace('.', "_").chars().join(" ")).join("\n")
        ))
    },
    |cells| json!(rows(cells).collect_vec()),
    |cells| json!(numbers(cells, json!(0))),
    |cells| json!(rows(cells).map(|row| numbers(row, json!(0))).collect_vec()),
    |cells| json!(rows(cells).map(|row| numbers(row, Value::Null)).collect_vec()),
];

/// A table has no place for these.
pub(super) fn cell_objects(cells: &str) -> Value {
    let cell = |digit: Value| {
        if digit.is_null() { json!({}) } else { json!({"value": digit, "given": true}) }
    };
    json!(
        rows(cells)
            .map(|row| numbers(row, Value::Null).into_iter().map(cell).collect_vec())
            .collect_vec()
    )
}

fn rows(cells: &str) -> impl Iterator<Item = &str> {
    (0..cells.len()).step_by(9).map(|at| &cells[at..cells.len().min(at + 9)])
}

fn numbers(cells: &str, empty: Value) -> Vec<Value> {
    cells.chars().map(|cell| cell.to_digit(10).map_or(empty.clone(), Value::from)).collect()
}

/// Each with its extension.
pub(super) const WRITERS: &[(&str, Writer)] = &[
    ("csv", |all| table(all, ",", "\n")),
    ("csv", |all| "My puzzles;;\r\n;;\r\n".to_owned() + &table(all, ";", "\r\n")),
    ("tsv", |all| table(all, "\t", "\r")),
    ("jsonl", |all| all.iter().map(|it| format!("{}\n", object(it))).collect()),
    ("json", |all| objects(all).to_string()),
    ("json", |all| format!("{:#}", json!({"version": 1, "puzzles": objects(all)}))),
    ("json", |all| {
        format!(
            "{:#}",
            by_key(all.iter().map(|it| (it[0].1.as_str().unwrap().to_owned(), object(&it[1..]))))
        )
    }),
    // pandas' `columns`, `split` and `index`, and a list for each column.
    ("json", |all| columns(all, numbered).to_string()),
    ("json", |all| {
        let names = all[0].iter().map(|field| field.0).collect_vec();
        let data = all.iter().map(|it| it.iter().map(|field| &field.1).collect_vec()).collect_vec();
        json!({"columns": names, "index": (0..all.len()).collect_vec(), "data": data}).to_string()
    }),
    ("json", |all| format!("{:#}", numbered(all.iter().map(|it| object(it)).collect()))),
    ("json", |all| format!("{:#}", columns(all, Value::from))),
    ("yaml", |all| yaml(&objects(all), 0)),
    ("yaml", |all| yaml(&columns(all, Value::from), 0)),
    ("yaml", |all| all.iter().map(|it| format!("---\n{}", yaml(&object(it), 0))).collect()),
    ("yaml", |all| all.iter().map(|it| format!("- {}\n", object(it))).collect()),
];

fn by_key(fields: impl Iterator<Item = (String, Value)>) -> Value {
    Value::Object(fields.collect())
}

fn object(record: &[(&str, Value)]) -> Value {
    by_key(record.iter().map(|(key, value)| (key.to_string(), value.clone())))
}

fn objects(all: &[Record]) -> Value {
    all.iter().map(|it| object(it)).collect()
}

fn numbered(values: Vec<Value>) -> Value {
    by_key(values.into_iter().enumerate().map(|(number, value)| (number.to_string(), value)))
}

fn columns(all: &[Record], column: fn(Vec<Value>) -> Value) -> Value {
    let values = |index: usize| all.iter().map(|record| record[index].1.clone()).collect();
    by_key(
        all[0].iter().enumerate().map(|(index, field)| (field.0.to_owned(), column(values(index)))),
    )
}

fn table(all: &[Record], delimiter: &str, line_end: &str) -> String {
    let field = |value: &Value| {
        let text = match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let needs_quotes = text.contains(delimiter) || text.contains(['"', '\n']);
        if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
    };
    let rows = all.iter().map(|record| record.iter().map(|it| field(&it.1)).join(delimiter));
    [all[0].iter().map(|it| it.0).join(delimiter)].into_iter().chain(rows).join(line_end) + line_end
}

/// In block style, with a list at the depth of its key and a blank line for each line break of a string.
fn yaml(value: &Value, indent: usize) -> String {
    let margin = " ".repeat(indent);
    let is_block =
        |it: &Value| (it.is_array() || it.is_object()) && ![json!([]), json!({})].contains(it);
    let field = |(key, value): (&String, &Value)| match is_block(value) {
        true => format!(
            "{margin}{key}:\n{}",
            yaml(value, if value.is_array() { indent } else { indent + 2 })
        ),
        false => format!("{margin}{key}: {}", yaml(value, indent + 2).trim_start()),
    };
    match value {
        Value::Array(items) if is_block(value) => items
            .iter()
            .map(|it| format!("{margin}- {}", yaml(it, indent + 2).trim_start()))
            .collect(),
        Value::Object(fields) if is_block(value) => fields.iter().map(field).collect(),
        Value::String(text) => {
            format!("'{}'\n", text.replace('\'', "''").replace('\n', &format!("\n\n{margin}")))
        }
        other => format!("{other}\n"),
    }
}
