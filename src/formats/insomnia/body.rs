//! The body of one of Insomnia's requests.

use serde_json::Value;

use super::{items::Item, nunjucks::Translator, request::decode_row};
use crate::{
    formats::{
        lenient::{first_text, list, text, word},
        wire,
    },
    model::{Body, Part, Row},
};

/// Insomnia's name for a GraphQL body, whose text is the JSON that it sends.
const GRAPHQL: &str = "application/graphql";

pub fn read(request: &Item, headers: &[Row], translator: &mut Translator) -> Body {
    let body = &request.fields["body"];
    let media = word(&body["mimeType"]);
    let essence = wire::essence(media);
    let content = text(&body["text"]);

    if content.is_empty() && essence == wire::FORM {
        return form(&body["params"], translator);
    }
    if content.is_empty() && essence == "multipart/form-data" {
        return multipart(&body["params"], translator);
    }
    if let Some(path) = first_text([&body["fileName"]]) {
        translator.reading.warn(wire::FILE_NOT_READ);
        return wire::file(&path, None);
    }
    if content.is_empty() {
        return Body::None {};
    }

    let is_graphql = essence == GRAPHQL;
    let media = if is_graphql {
        "application/json"
    } else {
        media
    };
    if !is_template(request) {
        return wire::body(wire::literal(&content), headers, media);
    }
    if is_graphql && let Some(body) = graphql(&content, translator) {
        return body;
    }
    wire::body(translator.template(&body["text"]), headers, media)
}

fn is_template(request: &Item) -> bool {
    request.fields["settingDisableRenderRequestBody"] != true
        && request.fields["settings"]["renderRequestBody"] != false
}

fn form(params: &Value, translator: &mut Translator) -> Body {
    let mut fields = translator.rows(params);
    for field in &mut fields {
        decode_row(field);
    }
    Body::Form { fields }
}

fn multipart(params: &Value, translator: &mut Translator) -> Body {
    let fields = list(params)
        .iter()
        .map(|param| part(param, translator))
        .collect();
    Body::Multipart { fields }
}

fn part(param: &Value, translator: &mut Translator) -> Part {
    let row = translator.row(param);
    let mut part = Part {
        name: row.name,
        value: row.value,
        enabled: row.enabled,
        description: row.description,
        ..Part::default()
    };

    if param["type"] == "file" {
        translator.reading.warn(wire::FILE_NOT_READ);
        part.file_name = Some(text(&param["fileName"]));
    }
    // A text that was edited in a larger box keeps its type here.
    let multiline = word(&param["multiline"]);
    if multiline.contains('/') {
        part.content_type = Some(multiline.into());
    }
    part
}

/// Gives `None` for a query with several operations, since only the JSON says which one to run.
fn graphql(content: &str, translator: &mut Translator) -> Option<Body> {
    let sent: Value = serde_json::from_str(content).ok()?;
    let query = sent["query"].as_str()?;
    if query.lines().filter(|line| starts_operation(line)).count() > 1 {
        return None;
    }
    Some(Body::Graphql {
        query: translator.template(&sent["query"]),
        variables: translator.template(&sent["variables"]).into(),
    })
}

fn starts_operation(line: &str) -> bool {
    ["query", "mutation", "subscription"]
        .iter()
        .any(|keyword| line.starts_with(keyword))
}
