//! Notices a title that stands above the header row, as spreadsheets often have it.

use super::{Fault, line_at};
use crate::model::credentials;

/// With a comma, a row under a title simply has too many values.
const OTHER_SEPARATORS: [char; 3] = [';', '\t', '|'];
const LONGEST_QUOTED: usize = 80;

/// A title has no separator, so a table below it would be read as one column of whole lines.
pub fn refuse_above_other_separators(text: &str) -> Result<(), Fault> {
    let mut lines = text
        .split(['\r', '\n'])
        .filter(|line| !line.trim().is_empty());
    let Some(title) = lines.next() else {
        return Ok(());
    };
    let Some(header) = lines.next() else {
        return Ok(());
    };

    // A column's name is seldom several words, and its values are seldom lists of names.
    let is_title =
        title.trim().contains(' ') && !title.contains(OTHER_SEPARATORS) && !title.contains(',');
    let Some(separator) = header.chars().find(|c| OTHER_SEPARATORS.contains(c)) else {
        return Ok(());
    };

    let columns = header.split(separator).count();
    let mut rows = lines.peekable();
    let is_table = rows.peek().is_some() && rows.all(|row| row.split(separator).count() >= columns);
    if !is_title || !is_table || !header.split(separator).all(is_name) {
        return Ok(());
    }

    let from_title = text.trim_start();
    let from_header = from_title[title.trim_start().len()..].trim_start();
    Err(Fault::Title {
        header_line: line_at(text, from_title),
        quoted: quoted(title),
        line: line_at(text, from_header),
    })
}

/// Whether a cell could be a column's name.
pub fn is_name(cell: &str) -> bool {
    let name = cell.trim().trim_matches('"');
    name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || " _-.".contains(c))
}

/// The title as a message adds it, or nothing if it could be a value.
pub fn quoted(title: &str) -> String {
    let title = title.trim();
    let is_prose = title.contains(' ')
        && !title.contains(char::is_control)
        && !title.split(' ').any(credentials::is_opaque);
    if is_prose && title.len() <= LONGEST_QUOTED {
        format!(", `{title}`,")
    } else {
        String::new()
    }
}
