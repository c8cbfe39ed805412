//! Reads CSV as spreadsheets save it and as people type it.

use std::collections::HashSet;

use csv::{ReaderBuilder, StringRecord};

use super::Fault;
use crate::model::json::Object;

/// Of those that a header row uses equally often, the last wins.
const SEPARATORS: [u8; 4] = *b"|\t;,";

pub fn rows(text: &str) -> Result<Vec<Object>, Fault> {
    let reader = ReaderBuilder::new()
        .delimiter(separator(text))
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());

    let mut header: Option<Header> = None;
    let mut rows = Vec::new();
    for record in reader.into_records() {
        let record = record?;
        if record.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        match &header {
            None if &record[0] == "sep=" => {}
            None => header = Some(Header::read(&record)?),
            Some(header) if header.fits(&record) => rows.push(header.row(&record)),
            Some(header) => {
                return Err(Fault::RowLength {
                    line: line_of(&record, text),
                    values: record.len(),
                    names: header.names.iter().filter(|name| !name.is_empty()).count(),
                });
            }
        }
    }
    Ok(rows)
}

/// What a spreadsheet's `sep=` line says, or else the separator that the header row uses most.
fn separator(text: &str) -> u8 {
    let first_line = text.lines().find(|line| !line.trim().is_empty());
    let unquoted: String = first_line
        .unwrap_or_default()
        .split('"')
        .step_by(2)
        .collect();
    SEPARATORS
        .into_iter()
        .max_by_key(|separator| unquoted.matches(char::from(*separator)).count())
        .unwrap_or(b',')
}

struct Header {
    /// A name is empty where a spreadsheet has padded the rows.
    names: Vec<String>,
    /// In a file typed as `a, b`, the space belongs to the separator.
    spaced: bool,
}

impl Header {
    fn read(record: &StringRecord) -> Result<Self, Fault> {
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

        let spaced = record.iter().skip(1).any(|name| name.starts_with(' '));
        Ok(Self { names, spaced })
    }

    /// Whether each name has a cell, and each cell with a value has a name.
    fn fits(&self, record: &StringRecord) -> bool {
        let has_name = |column: usize| self.names.get(column).is_some_and(|name| !name.is_empty());
        let mut cells = record.iter().enumerate();
        record.len() >= self.names.len()
            && cells.all(|(column, cell)| cell.is_empty() || has_name(column))
    }

    fn row(&self, record: &StringRecord) -> Object {
        let mut row = Object::new();
        for (name, mut cell) in self.names.iter().zip(record) {
            if self.spaced {
                cell = cell.trim_start_matches(' ');
            }
            if !name.is_empty() {
                row.insert(name.clone(), cell.replace("\r\n", "\n").into());
            }
        }
        row
    }
}

/// The reader's position of a record is before any blank lines that precede it.
fn line_of(record: &StringRecord, text: &str) -> usize {
    let position = record.position().map_or(0, |position| position.byte());
    let from_record = text[position as usize..].trim_start_matches(['\r', '\n']);
    let before = text[..text.len() - from_record.len()].replace("\r\n", "\n");
    before.matches(['\r', '\n']).count() + 1
}
