//! A request's URL and its parameters.
//!
//! Bruno sends the query that the URL spells. Its list of parameters repeats that query, and adds
//! the descriptions and the disabled ones.

use std::{collections::HashMap, sync::LazyLock};

use regex::{Captures, Regex};

use super::{context::Context, request, schema::Entry};
use crate::{
    formats::{
        draft::quotable,
        placeholders,
        wire::{needs_no_encoding, pair_as_typed, row_as_typed},
    },
    model::Row,
};

/// What the setting `encodeUrl` chooses.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Percent,
    AsTyped,
}

pub struct Address {
    /// Without the query.
    pub url: String,
    pub path: Vec<Row>,
    pub query: Vec<Row>,
}

pub fn read(url: &str, params: Vec<Entry>, encoding: Encoding, context: &mut Context) -> Address {
    let mut url = url.trim().replace('\n', "");
    if encoding == Encoding::AsTyped {
        split_off(&mut url, '#');
    }
    let typed_query = split_off(&mut url, '?');

    let (path, listed): (Vec<_>, Vec<_>) =
        params.into_iter().partition(|entry| entry.kind == "path");
    let path: Vec<_> = request::rows(path).into_iter().map(path_row).collect();

    let pairs = typed_query.split('&').filter(|pair| !pair.is_empty());
    let mut query: Vec<_> = pairs.map(|pair| query_row(pair, encoding)).collect();
    add_listed(&mut query, request::rows(listed), context);

    Address {
        url: fill_odata_keys(&url.replace('#', "%23"), &path),
        path,
        query,
    }
}

/// Cuts the text at `mark`, and gives what followed it.
fn split_off(text: &mut String, mark: char) -> String {
    match placeholders::find_between(text, mark) {
        Some(offset) => text.split_off(offset)[1..].to_owned(),
        None => String::new(),
    }
}

/// Bruno puts a value into the path as it is, and leaves `:name` while the value is blank.
fn path_row(mut row: Row) -> Row {
    row.encode = needs_no_encoding(&row.value);
    row.enabled &= !row.value.trim().is_empty();
    row
}

fn query_row(pair: &str, encoding: Encoding) -> Row {
    let Some((name, value)) = pair.split_once('=') else {
        return row_as_typed(pair, "");
    };

    if encoding == Encoding::Percent || (needs_no_encoding(name) && needs_no_encoding(value)) {
        Row::new(name, value)
    } else {
        pair_as_typed(name, value)
    }
}

fn add_listed(query: &mut Vec<Row>, listed: Vec<Row>, context: &mut Context) {
    let mut positions = HashMap::new();
    for (position, row) in query.iter().enumerate() {
        let name = row.name.trim_end_matches('=').to_owned();
        positions.entry(name).or_insert(position);
    }

    for mut row in listed {
        if row.enabled {
            if let Some(position) = positions.get(&row.name) {
                query[*position].description = row.description;
                continue;
            }

            let name = quotable(&row.name);
            context.warn(format!(
                "the parameter `{name}` is disabled, since Bruno sends only those in the URL."
            ));
            row.enabled = false;
        }
        query.push(row);
    }
}

/// Fills the parameters in a segment such as `Products(':id')`. A path row fills only whole segments.
fn fill_odata_keys(url: &str, path: &[Row]) -> String {
    static KEYS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"/[\w.-]+\([^()/]*\)").expect("a valid pattern"));
    static PARAMETER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r":([A-Za-z_]\w*)").expect("a valid pattern"));

    // Each value is used once, so that the URL cannot grow past the size of its file.
    let enabled = path.iter().filter(|row| row.enabled);
    let mut values: HashMap<_, _> = enabled
        .map(|row| (row.name.as_str(), row.value.as_str()))
        .collect();

    let filled = KEYS.replace_all(url, |segment: &Captures| {
        let fill = |parameter: &Captures| {
            values
                .remove(&parameter[1])
                .unwrap_or(&parameter[0])
                .to_owned()
        };
        PARAMETER.replace_all(&segment[0], fill).into_owned()
    });
    filled.into_owned()
}
