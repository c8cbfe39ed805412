//! Reads CSV as spreadsheets save it and as people type it.

use std::collections::{BTreeSet, HashSet};

use csv::{ReaderBuilder, StringRecord};
use serde_json::Value;

use super::{
    Cells, Data, Fault, MOST_NAME_BYTES,
    dialect::{Dialect, SEPARATOR_LINE},
    line_at, numbers, quotes, title,
};
use crate::model::{Code, Notice, json::Object};

pub fn read(text: &str, cells: Cells) -> Result<Data, Fault> {
    title::refuse_above_other_separators(text)?;
    let dialect = Dialect::of(text);
    let text = quotes::check_and_unpad(text, dialect)?;
    let reader = ReaderBuilder::new()
        .delimiter(dialect.separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());

    let mut records = reader.into_records();
    let Some(header) = Header::find(&mut records, &text)? else {
        return Ok(Data::default());
    };

    let mut rows = Vec::new();
    let mut short_rows = ShortRows::default();
    let mut unlike_newman = BTreeSet::new();
    for record in records {
        let record = record?;
        // Spreadsheets pad a file with blank rows, but `""` is a value that someone meant.
        if is_blank(&record) && !has_quotes(&record, &text) {
            continue;
        }
        let line = || line_at(&text, text_from(&record, &text));
        if !header.names_each_value(&record) {
            return Err(header.misfit(&record, line(), rows.len()));
        }
        if record.len() < header.names.len() {
            short_rows.first_line.get_or_insert_with(line);
            short_rows.count += 1;
        }
        if rows.len() * header.name_bytes > MOST_NAME_BYTES {
            return Err(Fault::NamesTooLarge);
        }
        rows.push(header.row(values(&record, &text, cells, &mut unlike_newman)));
    }

    let mut warnings = Vec::from_iter(short_rows.warning());
    warnings.extend(unlike_newman.into_iter().map(number_as_text));
    Ok(Data { rows, warnings })
}

fn number_as_text(column: usize) -> Notice {
    let message = format!(
        "Column {} of the data file has a value like `0042` or `1.10`, which stays text. newman \
         makes a number of it, unless it is in quotes.",
        column + 1
    );
    Notice::new(Code::DiffersFromPostman, message)
}

/// Adds to `unlike_newman` the columns in which a cell stays text that newman reads as a number.
fn values(
    record: &StringRecord,
    text: &str,
    cells: Cells,
    unlike_newman: &mut BTreeSet<usize>,
) -> Vec<Value> {
    // The csv crate does not say which cells had quotes, so their spelling is followed here.
    let mut spelled = text_from(record, text);

    let mut values = Vec::with_capacity(record.len());
    for (column, cell) in record.iter().enumerate() {
        let is_quoted = spelled.starts_with('"');
        let quotes = if is_quoted {
            2 + cell.matches('"').count()
        } else {
            0
        };
        let separator = 1;
        spelled = spelled.get(cell.len() + quotes + separator..).unwrap_or("");

        let is_bare = cells == Cells::Postman && !is_quoted;
        let cell = if is_bare { cell.trim() } else { cell };
        if is_bare && let Some(number) = numbers::without_loss(cell) {
            values.push(number.into());
        } else {
            if is_bare && numbers::is_number_to_newman(cell) {
                unlike_newman.insert(column);
            }
            values.push(cell.replace("\r\n", "\n").into());
        }
    }
    values
}

/// The rows that have fewer cells than the header row has names.
#[derive(Default)]
struct ShortRows {
    first_line: Option<usize>,
    count: usize,
}

impl ShortRows {
    fn warning(&self) -> Option<Notice> {
        let line = self.first_line?;
        let others = match self.count - 1 {
            0 => String::new(),
            others => format!(", as do {others} more"),
        };
        let message = format!(
            "Line {line} of the data file has fewer values than its header row has names{others}. \
             The data gives the last names no value there."
        );
        Some(Notice::new(Code::ShortRow, message))
    }
}

fn is_blank(record: &StringRecord) -> bool {
    record.iter().all(|cell| cell.trim().is_empty())
}

fn has_quotes(record: &StringRecord, text: &str) -> bool {
    let mut lines = text_from(record, text).split(['\r', '\n']);
    lines.next().is_some_and(|first| first.contains('"'))
}

/// The text from the start of a record on. The reader's own position is before any empty lines.
fn text_from<'a>(record: &StringRecord, text: &'a str) -> &'a str {
    let position = record.position().map_or(0, |position| position.byte());
    text[position as usize..].trim_start_matches(['\r', '\n'])
}

struct Header {
    /// A name is empty where a spreadsheet has padded the rows.
    names: Vec<String>,
    name_bytes: usize,
    line: usize,
}

impl Header {
    /// Takes the records up to the header row, if there is one.
    fn find(
        records: impl Iterator<Item = csv::Result<StringRecord>>,
        text: &str,
    ) -> Result<Option<Self>, Fault> {
        for record in records {
            let record = record?;
            if !is_blank(&record) && &record[0] != SEPARATOR_LINE {
                let line = line_at(text, text_from(&record, text));
                return Self::read(&record, line).map(Some);
            }
        }
        Ok(None)
    }

    fn read(record: &StringRecord, line: usize) -> Result<Self, Fault> {
        let mut names: Vec<_> = record.iter().map(|name| name.trim().to_owned()).collect();
        while names.last().is_some_and(String::is_empty) {
            names.pop();
        }

        let mut seen = HashSet::new();
        for (index, name) in names.iter().enumerate() {
            if !name.is_empty() && !seen.insert(name) {
                return Err(Fault::RepeatedColumn { column: index + 1 });
            }
        }

        let name_bytes = names.iter().map(String::len).sum();
        Ok(Self {
            names,
            name_bytes,
            line,
        })
    }

    /// Whether each cell with a value has a name.
    fn names_each_value(&self, record: &StringRecord) -> bool {
        let has_name = |column: usize| self.names.get(column).is_some_and(|name| !name.is_empty());
        let mut cells = record.iter().enumerate();
        cells.all(|(column, cell)| cell.is_empty() || has_name(column))
    }

    /// Why a record on this line does not fit.
    fn misfit(&self, record: &StringRecord, line: usize, earlier_rows: usize) -> Fault {
        let names = self.names.iter().filter(|name| !name.is_empty()).count();
        let is_like_header = record.len() > names && record.iter().all(title::is_name);
        if names == 1 || (earlier_rows == 0 && is_like_header) {
            return Fault::Title {
                header_line: self.line,
                quoted: title::quoted(&self.names.join(", ")),
                line,
            };
        }
        Fault::RowLength {
            line,
            values: record.len(),
            names,
        }
    }

    fn row(&self, values: Vec<Value>) -> Object {
        let mut row = Object::with_capacity(self.names.len());
        for (name, value) in self.names.iter().zip(values) {
            if !name.is_empty() {
                row.insert(name.clone(), value);
            }
        }
        row
    }
}
