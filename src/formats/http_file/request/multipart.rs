//! Reads a `multipart/form-data` body that is written out with its boundaries.

use super::body::included_path;
use crate::{
    formats::wire,
    model::{Part, Row},
};

/// Gives `None` unless the body is such a form, and each of its parts has a name.
pub fn parts(lines: &[&str], media: &str) -> Option<Vec<Part>> {
    if wire::essence(media) != "multipart/form-data" {
        return None;
    }
    let boundary = parameter(media, "boundary")?;
    let opener = format!("--{boundary}");
    let closer = format!("--{boundary}--");
    let is_boundary = |line: &&str| line.trim_end() == opener || line.trim_end() == closer;

    let mut parts = Vec::new();
    // What comes before the first boundary is no part.
    for section in lines.split(is_boundary).skip(1) {
        if !section.is_empty() {
            parts.push(part(section)?);
        }
    }
    Some(parts)
}

fn part(lines: &[&str]) -> Option<Part> {
    let blank = lines.iter().position(|line| line.trim().is_empty())?;
    let headers = headers(&lines[..blank]);
    let content = &lines[blank + 1..];

    let disposition = wire::header(&headers, "Content-Disposition")?;
    let mut part = Part {
        name: parameter(disposition, "name")?.into(),
        content_type: wire::header(&headers, "Content-Type").map(str::to_owned),
        ..Part::default()
    };
    match content.iter().find_map(|line| included_path(line)) {
        Some(path) => part.file_name = Some(path.into()),
        None => part.value = content.join("\r\n"),
    }
    Some(part)
}

fn headers(lines: &[&str]) -> Vec<Row> {
    lines
        .iter()
        .filter_map(|line| line.split_once(':'))
        .map(|(name, value)| Row::new(name, value.trim()))
        .collect()
}

/// A parameter of a header's value, such as the `boundary` of a `Content-Type`.
fn parameter<'a>(header: &'a str, name: &str) -> Option<&'a str> {
    for pair in header.split(';') {
        if let Some((key, value)) = pair.split_once('=')
            && key.trim().eq_ignore_ascii_case(name)
        {
            return Some(value.trim().trim_matches('"'));
        }
    }
    None
}
