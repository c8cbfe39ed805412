//! Expands a body. JSON is never parsed and printed again, so its digits, order and spacing arrive as typed.

use std::borrow::Cow;

use super::{headers::Field, url::write_row};
use crate::{
    engine::resolve::{Context, Escape, Expansion, Resolved},
    model::{Body, TextBody},
};

pub(super) struct Payload {
    pub text: Resolved,
    pub content_type: Option<Resolved>,
}

impl Payload {
    pub fn expand(body: &Body, expansion: &mut Expansion) -> Option<Self> {
        expansion.place = "body";
        let (text, content_type) = match body {
            Body::None {} => return None,
            Body::Json(TextBody { text, content_type }) => {
                (json(text, expansion), content_type.as_deref().unwrap_or("application/json"))
            }
            Body::Text(TextBody { text, content_type }) => {
                (expansion.text(text), content_type.as_deref().unwrap_or("text/plain; charset=utf-8"))
            }
            Body::Form { fields } => {
                let mut text = Resolved::default();
                for row in fields.iter().filter(|row| row.is_live()) {
                    write_row(row, &mut text, Escape::None, expansion);
                }
                (text, "application/x-www-form-urlencoded")
            }
        };
        Some(Self { text, content_type: media_type(content_type, expansion) })
    }
}

/// An empty type sends no header.
fn media_type(typed: &str, expansion: &mut Expansion) -> Option<Resolved> {
    (!typed.is_empty()).then(|| Field::expand("Content-Type", typed, expansion).value)
}

fn json(text: &str, expansion: &mut Expansion) -> Resolved {
    expansion.text_in(&without_comments(text), Context::Json)
}

fn without_comments(text: &str) -> Cow<'_, str> {
    let (mut out, mut context) = (String::new(), Context::Json);
    let (mut kept, mut seen) = (0, 0);
    for (at, _) in text.match_indices('/') {
        if at < seen {
            continue;
        }
        context.see(&text[seen..at]);
        seen = at;
        let rest = &text[at..];
        let length = match rest.as_bytes().get(1).filter(|_| context == Context::Json) {
            Some(b'/') => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            Some(b'*') => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => continue,
        };
        out.push_str(&text[kept..at]);
        (kept, seen) = (at + length, at + length);
    }
    if kept == 0 { text.into() } else { (out + &text[kept..]).into() }
}
