//! The `body:…` blocks. A file may keep several, of which the request names one.

use super::{
    blocks::Blocks,
    pairs::{self, Pair},
};
use crate::formats::bruno::schema::{
    Body, Choice, Data, File, GraphqlBody, Message, OneOrMany, Part, Prose, Variant,
};

pub fn read(blocks: &Blocks, mode: &str) -> Body {
    let text = |block| Data {
        data: blocks.text(block),
    };

    // The first versions of the format had only this block, for JSON.
    if blocks.has("body") {
        return Body::Json(text("body"));
    }

    match mode {
        "json" => Body::Json(text("body:json")),
        "text" => Body::Text(text("body:text")),
        "xml" => Body::Xml(text("body:xml")),
        "sparql" => Body::Sparql(text("body:sparql")),
        "graphql" => Body::Graphql(GraphqlBody {
            query: blocks.text("body:graphql"),
            variables: blocks.text("body:graphql:vars"),
        }),
        "formUrlEncoded" | "form-urlencoded" => {
            Body::FormUrlencoded(rows(blocks, "body:form-urlencoded", Pair::to_entry))
        }
        "multipartForm" | "multipart-form" => {
            Body::MultipartForm(rows(blocks, "body:multipart-form", part))
        }
        "file" => Body::File(rows(blocks, "body:file", file)),
        _ => Body::None,
    }
}

pub fn messages(blocks: &Blocks) -> Choice<Message> {
    let message = |pairs: &[Pair]| Variant {
        selected: (pairs::value_of(pairs, "selected") == "true").into(),
        value: Message {
            data: pairs::value_of(pairs, "content"),
        },
    };
    Choice::Variants(blocks.groups("body:ws").map(message).collect())
}

fn rows<T>(blocks: &Blocks, name: &str, read_row: fn(&Pair) -> T) -> Data<Vec<T>> {
    let data = blocks.pairs(name).map(read_row).collect();
    Data { data }
}

fn part(pair: &Pair) -> Part {
    let typed = TypedValue::of(&pair.value);
    let mut part = Part {
        name: pair.name.clone(),
        kind: "text".into(),
        value: OneOrMany::One(typed.value.to_owned()),
        content_type: typed.content_type.to_owned(),
        disabled: pair.disabled.into(),
        description: Prose::Plain(pair.description.clone()),
    };

    if let Some(paths) = file_path(typed.value) {
        let paths = paths.split('|').filter(|path| !path.is_empty());
        part.kind = "file".into();
        part.value = OneOrMany::Many(paths.map(str::to_owned).collect());
    }
    part
}

fn file(pair: &Pair) -> File {
    let typed = TypedValue::of(&pair.value);
    File {
        file_path: file_path(typed.value).unwrap_or_default().to_owned(),
        content_type: typed.content_type.to_owned(),
        selected: (!pair.disabled).into(),
    }
}

/// What stands in `@file(…)`.
pub fn file_path(value: &str) -> Option<&str> {
    value.strip_prefix("@file(")?.strip_suffix(')')
}

/// A value that may end in `@contentType(…)`.
struct TypedValue<'a> {
    value: &'a str,
    content_type: &'a str,
}

impl<'a> TypedValue<'a> {
    fn of(text: &'a str) -> Self {
        let unclosed = text.strip_suffix(')').unwrap_or_default();
        let (value, content_type) = unclosed.rsplit_once("@contentType(").unwrap_or((text, ""));
        Self {
            value: value.trim_end(),
            content_type: content_type.trim(),
        }
    }
}
