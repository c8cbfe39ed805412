//! The scripts of a collection, a folder or a request, which Postman calls events.

use serde_json::Value;

use super::{context::ItemContext, rows};
use crate::{
    formats::lenient::{is_set, text},
    model::Scripts,
};

pub fn read(owner: &Value, context: &mut ItemContext) -> Scripts {
    let mut pre = Vec::new();
    let mut post = Vec::new();

    for event in rows::one_or_many(&owner["event"]) {
        let script = &event["script"];
        let source = source(script);

        if source.trim().is_empty() {
            if is_set(&script["src"]) {
                context.warn("a script at a URL is left out.");
            }
            continue;
        }
        if event["disabled"] == true {
            context.warn_if_stored("a disabled script is left out.");
            continue;
        }

        match event["listen"].as_str() {
            Some("prerequest") => pre.push(source),
            Some("test") => post.push(source),
            _ => context.warn("a script for an unknown event is left out."),
        }
    }

    Scripts {
        pre: join(&pre),
        post: join(&post),
    }
}

/// A script is text or a list of lines, by itself or as the `exec` of an object.
fn source(script: &Value) -> String {
    let code = match script {
        Value::Object(_) => &script["exec"],
        _ => script,
    };

    match code {
        Value::Array(lines) => lines.iter().map(text).collect::<Vec<_>>().join("\n"),
        other => text(other),
    }
}

/// Several scripts go into a block each, because they may declare the same names.
fn join(sources: &[String]) -> String {
    if let [only] = sources {
        return only.clone();
    }
    let blocks = sources.iter().map(|source| format!("{{\n{source}\n}}\n"));
    blocks.collect()
}
