//! The data file of a run: CSV with a header row, or a JSON array of objects.

mod dialect;
mod numbers;
mod quotes;
mod table;
#[cfg(test)]
mod tests;
mod title;

use serde_json::Value;

use self::dialect::Dialect;
use super::text;
use crate::model::{Error, JsonSize, Notice, Result, json::Object};

/// Each row holds its own copy of the columns' names, and these may take so much together.
const MOST_NAME_BYTES: usize = 256 << 20;
/// A row or a cell of a table, with its name, as it is read here and then as a run holds it.
const BYTES_PER_ROW: usize = 200;
const BYTES_PER_CELL: usize = 250;

/// How the cells of a CSV file are read.
#[derive(Clone, Copy, PartialEq)]
pub enum Cells {
    /// Each is text, so `0042` stays `0042`.
    Text,
    /// As the scripts of a Postman collection expect them. One without quotes loses the spaces around
    /// it, and is a number if that prints back the same.
    Postman,
}

#[derive(Default)]
pub struct Data {
    pub rows: Vec<Object>,
    pub warnings: Vec<Notice>,
}

/// No message quotes a value, since any may be a secret.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("The data file has no rows.")]
    NoRows,
    #[error("The data file is not valid JSON: {0}.")]
    Json(#[from] serde_json::Error),
    #[error("A JSON data file must be an array of objects.")]
    NotAnArray,
    #[error("Item {item} of the data file is not an object.")]
    NotAnObject { item: usize },
    #[error("The data file is not valid CSV.")]
    Csv(#[from] csv::Error),
    #[error("Line {line} of the data file opens a quote that is never closed.")]
    UnclosedQuote { line: usize },
    #[error(
        "Line {line} of the data file has text after a closing quote. Put the whole value in \
         quotes, and double each quote inside it."
    )]
    TextAfterQuote { line: usize },
    #[error(
        "Line {line} of the data file opens a quote that is not closed: the next quote, on line \
         {next_quote}, does not end a value."
    )]
    MismatchedQuote { line: usize, next_quote: usize },
    #[error("Column {column} of the data file repeats an earlier column's name.")]
    RepeatedColumn { column: usize },
    #[error(
        "Line {line} of the data file has {values} value(s), and its header row names {names}."
    )]
    RowLength {
        line: usize,
        values: usize,
        names: usize,
    },
    #[error(
        "Line {header_line} of the data file{quoted} is read as its header row, but line {line} \
         has more columns. If it is a title, remove it."
    )]
    Title {
        header_line: usize,
        /// See [`title::quoted`].
        quoted: String,
        line: usize,
    },
    #[error(
        "The data file is too large: its header row, repeated for each row, comes to over {} MiB.",
        MOST_NAME_BYTES >> 20
    )]
    NamesTooLarge,
}

pub fn read(bytes: &[u8], cells: Cells) -> Result<Data> {
    let text = text::decode(bytes)?;
    read_text(&text, cells).map_err(|fault| Error::Invalid(fault.to_string()))
}

/// About how much memory the rows of a file take.
pub fn parsed_bytes(text: &str) -> usize {
    if is_json(text) {
        return JsonSize::of(text.as_bytes()).parsed_bytes();
    }

    let separator = char::from(Dialect::of(text).separator);
    let rows = text
        .split(['\r', '\n'])
        .filter(|line| !line.is_empty())
        .count();
    let cells = rows + text.matches(separator).count();
    text.len() + rows * BYTES_PER_ROW + cells * BYTES_PER_CELL
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['[', '{'])
}

fn read_text(text: &str, cells: Cells) -> Result<Data, Fault> {
    let data = if is_json(text) {
        Data {
            rows: json_rows(text)?,
            warnings: Vec::new(),
        }
    } else {
        table::read(text, cells)?
    };
    if data.rows.is_empty() {
        return Err(Fault::NoRows);
    }
    Ok(data)
}

fn json_rows(text: &str) -> Result<Vec<Object>, Fault> {
    let Value::Array(items) = serde_json::from_str(text)? else {
        return Err(Fault::NotAnArray);
    };
    let mut rows = Vec::new();
    for (index, item) in items.into_iter().enumerate() {
        let Value::Object(row) = item else {
            return Err(Fault::NotAnObject { item: index + 1 });
        };
        rows.push(row);
    }
    Ok(rows)
}

/// The number of the line on which `rest`, the end of `text`, starts.
fn line_at(text: &str, rest: &str) -> usize {
    let before = text[..text.len() - rest.len()].replace("\r\n", "\n");
    before.matches(['\r', '\n']).count() + 1
}
