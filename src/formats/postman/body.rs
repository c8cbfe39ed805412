//! A request's body.

use serde_json::Value;

use super::{BODILESS_METHODS, behavior::Behavior, context::ItemContext, multipart, rows, url};
use crate::{
    formats::{
        lenient::{is_set, text, word},
        wire,
    },
    model::{Body, Request, Row, TextBody},
};

/// The `language` of a raw body, which decides the type that it is sent with.
#[derive(Clone, Copy, PartialEq)]
pub struct Language {
    pub name: &'static str,
    pub media_type: &'static str,
}

impl Language {
    pub const TEXT: Self = Self::new("text", "text/plain");
    pub const JSON: Self = Self::new("json", "application/json");
    const ALL: [Self; 5] = [
        Self::TEXT,
        Self::JSON,
        Self::new("javascript", "application/javascript"),
        Self::new("html", "text/html"),
        Self::new("xml", "application/xml"),
    ];

    const fn new(name: &'static str, media_type: &'static str) -> Self {
        Self { name, media_type }
    }

    /// An unknown name means text.
    fn named(name: &str) -> Self {
        let known = Self::ALL.into_iter().find(|language| language.name == name);
        known.unwrap_or(Self::TEXT)
    }

    /// An unknown type means text.
    pub fn for_media_type(media_type: &str) -> Self {
        let mut all = Self::ALL.into_iter();
        let known = all.find(|language| language.media_type == media_type);
        known.unwrap_or(Self::TEXT)
    }
}

/// `request` has its method and headers by now.
pub fn read(
    given: &Value,
    request: &Request,
    behavior: &Behavior,
    context: &mut ItemContext,
) -> Body {
    // Bare text is a raw body. Otherwise the content is in the member that `mode` names.
    let mode = match given {
        Value::String(_) => "raw".to_owned(),
        _ => text(&given["mode"]).to_ascii_lowercase(),
    };
    let content = match given {
        Value::String(_) => given,
        _ => &given[&mode],
    };
    if !is_set(content) {
        return Body::None {};
    }

    let is_pruned = BODILESS_METHODS.contains(&request.method.as_str()) && !behavior.keeps_body;
    if is_pruned || given["disabled"] == true {
        // It matters to a run too: in Postman a script can still read the body, or have it sent.
        context.warn("the body is left out, since Postman does not send it.");
        return Body::None {};
    }

    match mode.as_str() {
        "raw" => {
            let language = given["options"]["raw"]["language"].as_str();
            let language = language.map(Language::named);
            raw(text(content), language, request, behavior)
        }
        "urlencoded" => form(content),
        "formdata" => multipart::read(content, context),
        "graphql" => graphql(content, context),
        "file" => file(content, context),
        _ => {
            context.warn("the body is of an unknown mode, and is left out.");
            Body::None {}
        }
    }
}

fn raw(text: String, language: Option<Language>, request: &Request, behavior: &Behavior) -> Body {
    let is_json = match language {
        Some(language) => language == Language::JSON,
        None => has_json_header(&request.headers),
    };
    let content_type = if behavior.omits_content_type {
        Some(String::new())
    } else if is_json {
        None
    } else {
        Some(language.unwrap_or(Language::TEXT).media_type.to_owned())
    };

    // Postman escapes no value, so its users' scripts do that beforehand.
    let body = TextBody {
        paste: true,
        ..TextBody::new(text, content_type)
    };
    if is_json {
        Body::Json(body)
    } else {
        Body::Text(body)
    }
}

fn has_json_header(headers: &[Row]) -> bool {
    let media_type = wire::header(headers, "Content-Type").unwrap_or_default();
    media_type.starts_with("application/") && media_type.contains("json")
}

/// A form is a list of rows, or text such as `a=1&b=2`.
fn form(content: &Value) -> Body {
    let mut fields: Vec<_> = match content {
        Value::String(typed) => {
            let pairs = url::parse_query(typed);
            pairs.into_iter().map(|pair| pair.row).collect()
        }
        _ => rows::one_or_many(content).iter().map(rows::row).collect(),
    };

    fields.retain(|row| !rows::is_blank(row));
    Body::Form { fields }
}

fn graphql(content: &Value, context: &mut ItemContext) -> Body {
    if is_set(&content["operationName"]) {
        context.warn("GraphQL's `operationName` is left out.");
    }

    Body::Graphql {
        query: text(&content["query"]),
        variables: content["variables"].clone(),
    }
}

/// A file is a path, or an object with a path in `src` or the text itself in `content`.
fn file(content: &Value, context: &mut ItemContext) -> Body {
    let path = content.as_str().unwrap_or(word(&content["src"]));
    if !path.is_empty() {
        context.warn_if_stored("the body needs its file to be uploaded.");
        return wire::file(path, None);
    }

    match word(&content["content"]) {
        "" => Body::None {},
        text => Body::Text(TextBody::new(text.to_owned(), Some(String::new()))),
    }
}
