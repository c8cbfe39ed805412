//! Expands JSON and GraphQL bodies. JSON is never parsed and printed again, so its digits, order
//! and spacing arrive as typed.

use std::borrow::Cow;

use serde_json::Value;

use crate::{
    engine::variables::{Context, Escape, Expansion, PlainValues, Resolved, Traced},
    model::json,
};

pub fn expand_json(text: &str, expansion: &mut Expansion) -> Traced {
    expand_json_body(text, PlainValues::Escaped, expansion)
}

pub fn expand_json_body(
    text: &str,
    plain_values: PlainValues,
    expansion: &mut Expansion,
) -> Traced {
    expansion.body_text(&without_comments(text), Context::Json, plain_values)
}

pub fn expand_graphql(query: &str, variables: &Value, expansion: &mut Expansion) -> Resolved {
    // GraphQL's strings are escaped as JSON's are.
    let query = expansion.text_in(query, Context::Json);
    let variables = match variables {
        Value::Null => Resolved::default(),
        Value::String(typed) => expand_json(typed, expansion).text.trimmed(),
        object => expand_json(&object.to_string(), expansion).text,
    };

    let mut body = Resolved::from(r#"{"query":""#);
    body.push_escaped(&query, Escape::JsonString);
    body.push_str("\"");
    if !variables.expose().is_empty() || variables.has_masked() {
        body.push_str(r#","variables":"#);
        body.push(&variables);
    }
    body.push_str("}");
    body
}

fn without_comments(text: &str) -> Cow<'_, str> {
    let mut kept = String::new();
    let mut context = Context::Json;
    // The text before `copied` is in `kept`, and `context` has seen the text before `seen`.
    let mut copied = 0;
    let mut seen = 0;
    for (slash, _) in text.match_indices('/') {
        if slash < seen {
            continue;
        }
        context.see(&text[seen..slash]);
        seen = slash;
        if context == Context::Json
            && let Some(length) = json::comment_length(&text[slash..])
        {
            kept.push_str(&text[copied..slash]);
            copied = slash + length;
            seen = copied;
        }
    }
    if copied == 0 {
        return text.into();
    }
    kept.push_str(&text[copied..]);
    kept.into()
}
