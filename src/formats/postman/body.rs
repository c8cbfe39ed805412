//! A request's body.

use serde_json::Value;

use super::{BODILESS, Here, behavior::Behavior, rows, url};
use crate::{
    formats::{
        document::is_set,
        draft::place,
        read::Purpose,
        reading::{list, text},
    },
    model::{Body, FileBody, Part, Request, TextBody},
};

/// The `language` of a raw body, and the type that it is sent with.
pub const LANGUAGES: [(&str, &str); 5] = [
    ("text", "text/plain"),
    ("json", "application/json"),
    ("javascript", "application/javascript"),
    ("html", "text/html"),
    ("xml", "application/xml"),
];

pub fn read(given: &Value, request: &Request, behavior: &Behavior, here: &mut Here) -> Body {
    let mode = if given.is_string() {
        "raw".into()
    } else {
        text(&given["mode"]).to_ascii_lowercase()
    };
    let content = if given.is_string() {
        given
    } else {
        &given[&mode]
    };
    if !is_set(content) {
        return Body::None {};
    }
    if given["disabled"] == true
        || (BODILESS.contains(&request.method.as_str()) && !behavior.keeps_body)
    {
        here.lose_if_stored("the body is left out, since Postman does not send it.");
        return Body::None {};
    }
    let body = match mode.as_str() {
        "raw" => raw(
            text(content),
            given["options"]["raw"]["language"].as_str(),
            request,
            behavior,
            here.purpose,
        ),
        "urlencoded" => {
            let typed = url::pairs(content.as_str().unwrap_or_default()).map(|(row, _)| row);
            let fields = rows::members(content).iter().map(rows::row).chain(typed);
            Body::Form {
                fields: fields.filter(|row| !rows::is_blank(row)).collect(),
            }
        }
        "formdata" => Body::Multipart {
            fields: rows::members(content)
                .iter()
                .flat_map(|entry| parts(entry, here))
                .collect(),
        },
        "graphql" => {
            if is_set(&content["operationName"]) {
                here.lose("GraphQL's `operationName` is left out.");
            }
            Body::Graphql {
                query: text(&content["query"]),
                variables: content["variables"].clone(),
            }
        }
        "file" => file(content, here),
        _ => {
            here.lose("the body is of an unknown mode, and is left out.");
            Body::None {}
        }
    };
    // Postman sends no form when every row is off. An import keeps the rows, for whoever turns one on.
    let (live, kept) = match &body {
        Body::Form { fields } => (fields.iter().any(|row| row.enabled), !fields.is_empty()),
        Body::Multipart { fields } => (fields.iter().any(|part| part.enabled), !fields.is_empty()),
        _ => (true, true),
    };
    if live || (kept && here.purpose == Purpose::Store) {
        body
    } else {
        Body::None {}
    }
}

fn raw(
    text: String,
    language: Option<&str>,
    request: &Request,
    behavior: &Behavior,
    purpose: Purpose,
) -> Body {
    let header = request
        .headers
        .iter()
        .find(|row| row.enabled && row.name.eq_ignore_ascii_case("content-type"));
    let typed_json = header
        .is_some_and(|row| row.value.starts_with("application/") && row.value.contains("json"));
    // A JSON body escapes the values in its strings, and Postman does not: its scripts escape them beforehand.
    let verbatim = purpose == Purpose::Run && !has_comment(&text);
    let json = language.map_or(typed_json, |language| language == "json") && !verbatim;
    let media = LANGUAGES
        .iter()
        .find(|(name, _)| Some(*name) == language)
        .unwrap_or(&LANGUAGES[0])
        .1;
    let content_type = match () {
        () if behavior.omits_content_type => Some(String::new()),
        () if json => None,
        () => Some(media.into()),
    };
    if json {
        Body::Json(TextBody { text, content_type })
    } else {
        Body::Text(TextBody { text, content_type })
    }
}

/// Outside its strings, JSON has a slash only where a comment starts.
fn has_comment(json: &str) -> bool {
    let (mut inside, mut escaped) = (false, false);
    json.bytes().any(|byte| {
        inside ^= byte == b'"' && !escaped;
        escaped = inside && byte == b'\\' && !escaped;
        byte == b'/' && !inside
    })
}

/// One row may name several files.
fn parts(entry: &Value, here: &mut Here) -> Vec<Part> {
    let row = rows::row(entry);
    let blank = rows::is_blank(&row);
    let content_type = entry["contentType"]
        .as_str()
        .filter(|it| !it.is_empty())
        .map(Into::into);
    let part = Part {
        name: row.name,
        enabled: row.enabled,
        description: row.description,
        content_type,
        ..Part::default()
    };
    if entry["type"] != "file" {
        return if blank {
            Vec::new()
        } else {
            vec![Part {
                value: row.value,
                ..part
            }]
        };
    }
    let paths = if entry["src"].is_array() {
        list(&entry["src"])
    } else {
        std::slice::from_ref(&entry["src"])
    };
    // The name and description are repeated for each, so a short file could otherwise ask for much memory.
    const MOST_FILES: usize = 100;
    if paths.len() > MOST_FILES {
        here.lose(format!(
            "the files of a part after the first {MOST_FILES} are left out."
        ));
    }
    let paths = paths
        .iter()
        .take(MOST_FILES)
        .filter_map(Value::as_str)
        .filter(|path| !path.is_empty());
    let files: Vec<_> = paths
        .map(|path| Part {
            file_name: Some(path.into()),
            ..part.clone()
        })
        .collect();
    here.lose_if_stored(format!(
        "the part `{}` needs its file to be uploaded.",
        place("", &part.name)
    ));
    // Postman skips a part whose file was never chosen.
    if files.is_empty() {
        vec![Part {
            file_name: Some(String::new()),
            enabled: false,
            ..part
        }]
    } else {
        files
    }
}

fn file(given: &Value, here: &mut Here) -> Body {
    if let Some(path) = given
        .as_str()
        .or(given["src"].as_str())
        .filter(|path| !path.is_empty())
    {
        here.lose_if_stored("the body needs its file to be uploaded.");
        return Body::File(FileBody {
            file_name: Some(path.into()),
            ..FileBody::default()
        });
    }
    match given["content"]
        .as_str()
        .filter(|content| !content.is_empty())
    {
        Some(content) => Body::Text(TextBody {
            text: content.into(),
            content_type: Some(String::new()),
        }),
        None => Body::None {},
    }
}
