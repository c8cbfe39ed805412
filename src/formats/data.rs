//! The data file of a run: CSV with a header row, or a JSON array of objects.

use serde_json::Value;

use super::text;
use crate::model::{Error, Result, json::Object, require};

/// A CSV value is always text, so `0042` stays `0042`.
pub fn read(bytes: &[u8]) -> Result<Vec<Object>> {
    let text = text::decode(bytes)?;
    let rows = if text.trim_start().starts_with(['[', '{']) {
        json(&text)?
    } else {
        csv(&text)?
    };
    require!(!rows.is_empty(), "The data file has no rows.");
    Ok(rows)
}

fn json(text: &str) -> Result<Vec<Object>> {
    let parsed = serde_json::from_str(text)
        .map_err(|error| Error::Invalid(format!("The data file is not valid JSON: {error}.")))?;
    let Value::Array(items) = parsed else {
        return Err(Error::Invalid(
            "A JSON data file must be an array of objects.".into(),
        ));
    };
    let row = |(index, item)| match item {
        Value::Object(row) => Ok(row),
        _ => Err(Error::Invalid(format!(
            "Item {} of the data file is not an object.",
            index + 1
        ))),
    };
    items.into_iter().enumerate().map(row).collect()
}

/// What a spreadsheet's `sep=` line says, or else the separator that the header row uses most.
fn separator(text: &str) -> u8 {
    let header = text
        .lines()
        .find(|line| !line.trim().is_empty())
        .unwrap_or_default();
    let unquoted: String = header.split('"').step_by(2).collect();
    let counts = b"|\t;,".map(|mark| (unquoted.bytes().filter(|byte| *byte == mark).count(), mark));
    counts
        .into_iter()
        .max_by_key(|(count, _)| *count)
        .map_or(b',', |(_, mark)| mark)
}

fn csv(text: &str) -> Result<Vec<Object>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator(text))
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut names, mut rows, mut spaced): (Vec<String>, _, _) = (Vec::new(), Vec::new(), false);
    for record in reader.into_records() {
        let record =
            record.map_err(|_| Error::Invalid("The data file is not valid CSV.".into()))?;
        let line = || {
            line_at(
                text,
                record
                    .position()
                    .map_or(0, |position| position.byte() as usize),
            )
        };
        if record.iter().all(|cell| cell.trim().is_empty())
            || (names.is_empty() && &record[0] == "sep=")
        {
            continue;
        }
        if names.is_empty() {
            names = record.iter().map(|name| name.trim().to_owned()).collect();
            // In a file typed as `a, b`, the space belongs to the separator.
            spaced = record.iter().skip(1).any(|name| name.starts_with(' '));
            let mut seen = std::collections::HashSet::new();
            let repeated = names
                .iter()
                .position(|name| !name.is_empty() && !seen.insert(name));
            require!(
                repeated.is_none(),
                "Column {} of the data file repeats an earlier column's name.",
                repeated.unwrap_or(0) + 1
            );
            continue;
        }
        // Spreadsheets pad rows with empty cells, under no name or past the header.
        let stray = record
            .iter()
            .enumerate()
            .any(|(at, cell)| !cell.is_empty() && names.get(at).is_none_or(String::is_empty));
        let wanted = names
            .iter()
            .rposition(|name| !name.is_empty())
            .map_or(0, |last| last + 1);
        require!(
            !stray && record.len() >= wanted,
            "Line {} of the data file has {} value(s), and its header row names {}.",
            line(),
            record.len(),
            names.iter().filter(|name| !name.is_empty()).count()
        );
        let cells = names
            .iter()
            .zip(&record)
            .filter(|(name, _)| !name.is_empty());
        let value = |cell: &str| {
            if spaced {
                cell.trim_start_matches(' ')
            } else {
                cell
            }
            .replace("\r\n", "\n")
        };
        rows.push(
            cells
                .map(|(name, cell)| (name.clone(), value(cell).into()))
                .collect(),
        );
    }
    Ok(rows)
}

/// The reader's position of a record is before any blank lines that precede it.
fn line_at(text: &str, byte: usize) -> usize {
    let start = text.len() - text[byte..].trim_start_matches(['\r', '\n']).len();
    text[..start]
        .replace("\r\n", "\n")
        .matches(['\r', '\n'])
        .count()
        + 1
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn files_as_people_save_them_read_like_a_clean_one() {
        for text in [
            "id,name\n0042,\"a,b;c\"\n",
            "\u{feff}id;name\r\n\r\n0042;\"a,b;c\"\r\n;\r\n\r\n",
            "\n id \tname\t\n0042\ta,b;c\t",
            "sep=;\rid;name\r0042;\"a,b;c\"",
            "id| name\n0042| a,b;c",
            r#" [{"id": "0042", "name": "a,b;c"}]"#,
        ] {
            assert_eq!(
                json!(read(text.as_bytes()).unwrap()),
                json!([{"id": "0042", "name": "a,b;c"}]),
                "{text}"
            );
        }
    }

    #[test]
    fn a_fault_is_named_by_its_line() {
        for (text, cause) in [
            (&b"a,b\r\n1,2\r\n\r\n3\r\n"[..], "Line 4"),
            (b"a,b\n1,2,3", "Line 2"),
            (b"a,a\n1,2", "Column 2"),
            (b"a\ncaf\xE9", "line 2"),
            (b"a,b\n", "no rows"),
            (b"[1]", "Item 1"),
        ] {
            assert!(
                read(text).unwrap_err().to_string().contains(cause),
                "{cause}"
            );
        }
    }
}
