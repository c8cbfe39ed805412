//! Reads CSV as spreadsheets save it and as people type it.

use std::collections::HashSet;

use csv::{ReaderBuilder, StringRecord};

use super::{
    Fault, MOST_NAME_BYTES,
    dialect::{Dialect, SEPARATOR_LINE},
    line_at, quotes,
};
use crate::model::json::Object;

pub fn rows(text: &str) -> Result<Vec<Object>, Fault> {
    let dialect = Dialect::of(text);
    let text = quotes::check_and_unpad(text, dialect)?;
    let reader = ReaderBuilder::new()
        .delimiter(dialect.separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());

    let mut header: Option<Header> = None;
    let mut rows = Vec::new();
    for record in reader.into_records() {
        let record = record?;
        let is_blank = record.iter().all(|cell| cell.trim().is_empty());
        let Some(header) = &header else {
            if !is_blank && &record[0] != SEPARATOR_LINE {
                let line = line_at(&text, text_from(&record, &text));
                header = Some(Header::read(&record, line)?);
            }
            continue;
        };

        // Spreadsheets pad a file with blank rows, but `""` is a value that someone meant.
        if is_blank && !has_quotes(&record, &text) {
            continue;
        }
        if !header.fits(&record) {
            let line = line_at(&text, text_from(&record, &text));
            return Err(header.misfit(&record, line));
        }
        if rows.len() * header.name_bytes > MOST_NAME_BYTES {
            return Err(Fault::NamesTooLarge);
        }
        rows.push(header.row(&record));
    }
    Ok(rows)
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

    /// Whether each name has a cell, and each cell with a value has a name.
    fn fits(&self, record: &StringRecord) -> bool {
        let has_name = |column: usize| self.names.get(column).is_some_and(|name| !name.is_empty());
        let mut cells = record.iter().enumerate();
        record.len() >= self.names.len()
            && cells.all(|(column, cell)| cell.is_empty() || has_name(column))
    }

    /// Why a record on this line does not fit.
    fn misfit(&self, record: &StringRecord, line: usize) -> Fault {
        let names = self.names.iter().filter(|name| !name.is_empty()).count();
        if names == 1 {
            let header_line = self.line;
            return Fault::Title { header_line, line };
        }
        Fault::RowLength {
            line,
            values: record.len(),
            names,
        }
    }

    fn row(&self, record: &StringRecord) -> Object {
        let mut row = Object::with_capacity(self.names.len());
        for (name, cell) in self.names.iter().zip(record) {
            if !name.is_empty() {
                row.insert(name.clone(), cell.replace("\r\n", "\n").into());
            }
        }
        row
    }
}
