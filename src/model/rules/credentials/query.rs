//! Rearranges a query or a form so that a placeholder can stand for a credential in it, and the
//! same bytes are sent.

use super::{
    names::is_typed_credential,
    slots::is_telling,
    syntax::{self, Pair},
};
use crate::model::{
    Body, Request, Row, percent,
    template::{self, Dialect, Token},
};

pub(super) fn prepare_for_lifting(request: &mut Request) {
    move_query_to_rows(request);

    decode_credential_rows(&mut request.query);
    if let Body::Form { fields } = &mut request.body {
        decode_credential_rows(fields);
    }
}

/// A value that is filled into a URL's query is encoded, which would change a credential such as
/// `a/b==`. Only a row can go as typed, so that pair moves to the rows, along with those after it.
fn move_query_to_rows(request: &mut Request) {
    let url = &request.url;
    let would_change = |pair: &Pair| {
        let value = &url[pair.value.clone()];
        is_credential(pair.name, value) && decoded(value).is_none()
    };
    let Some(first) = syntax::query_pairs(url).find(would_change) else {
        return;
    };
    let start = first.start;
    let end = url.find('#').unwrap_or(url.len());

    let pairs = url[start..end].split('&').filter(|pair| !pair.is_empty());
    let rows: Vec<_> = pairs.map(row_for).collect();
    request.query.splice(0..0, rows);

    // The `?` or `&` before the first pair goes with it.
    request.url.replace_range(start - 1..end, "");
}

/// The row that sends what this pair sent in the URL.
fn row_for(pair: &str) -> Row {
    let mut row = match pair.split_once('=') {
        Some((name, value)) if !value.is_empty() => Row::new(name, value),
        // A row that goes as typed sends no `=` before an empty value, so the name keeps any.
        _ => Row::new(pair, ""),
    };

    // Where nothing typed needs encoding the row encodes, as the URL did for a placeholder's value.
    row.encode = !row.value.is_empty() && is_unreserved(&row.name) && is_unreserved(&row.value);
    row
}

fn is_unreserved(template: &str) -> bool {
    let tokens = template::parse(template, Dialect::Standard);
    tokens.iter().all(|token| match token {
        Token::Text(text) => percent::encode(text) == *text,
        Token::Placeholder { .. } => true,
    })
}

/// Makes ordinary rows of those that go as typed without need, so that the secret is the value
/// itself and not its encoding.
fn decode_credential_rows(rows: &mut [Row]) {
    for row in rows {
        if !row.encode
            && is_credential(&row.name, &row.value)
            && let Some(name) = decoded(&row.name)
            && let Some(value) = decoded(&row.value)
        {
            row.name = name;
            row.value = value;
            row.encode = true;
        }
    }
}

fn is_credential(encoded_name: &str, value: &str) -> bool {
    is_telling(&percent::decode(encoded_name)) && is_typed_credential(value)
}

/// The decoded text, unless it would be sent differently or read as a placeholder.
fn decoded(encoded: &str) -> Option<String> {
    percent::decode_without_loss(encoded).filter(|text| !text.contains("{{"))
}
