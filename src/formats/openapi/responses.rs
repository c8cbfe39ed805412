//! The example responses that a document gives for an operation. None is made up.

use serde_json::Value;

use super::{context::Context, media};
use crate::{
    formats::lenient::{entries, text},
    model::{ExampleHeader, ExampleResponse, json, limits},
};

/// Past this many bytes a document gives no more examples. Many operations may share a large one.
pub const BYTES_PER_DOCUMENT: usize = limits::IMPORT / 2;
/// What looking at one response, media type, header or example counts for.
const VISIT_COST: usize = 16;

/// An example's body, as the document has it.
struct Stated<'a> {
    name: Option<String>,
    media: &'a str,
    body: &'a Value,
}

pub fn examples<'a>(operation: &'a Value, context: &mut Context<'a>) -> Vec<ExampleResponse> {
    let mut examples = Vec::new();
    if context.response_bytes == 0 {
        return examples;
    }

    let mut reader = Reader { operation, context };
    for (status, response) in reader.members(&operation["responses"]) {
        if !status.starts_with("x-") {
            reader.add_examples(status, response, &mut examples);
        }
    }

    if context.response_bytes == 0 {
        context.reading.warn(format!(
            "the document's example responses add up to more than {} MiB. \
             From here on they are left out.",
            BYTES_PER_DOCUMENT >> 20
        ));
    }
    examples
}

struct Reader<'a, 'c> {
    operation: &'a Value,
    context: &'c mut Context<'a>,
}

impl<'a> Reader<'a, '_> {
    /// False once the document has taken too much.
    fn spend(&mut self, bytes: usize) -> bool {
        let left = &mut self.context.response_bytes;
        *left = left.saturating_sub(bytes);
        *left > 0
    }

    /// The members of an object, with their references followed.
    fn members(&mut self, object: &'a Value) -> Vec<(&'a str, &'a Value)> {
        let mut members = Vec::new();
        for (key, member) in entries(object) {
            if !self.spend(VISIT_COST + key.len()) {
                break;
            }
            members.push((key.as_str(), self.context.follow_quietly(member)));
        }
        members
    }

    fn add_examples(
        &mut self,
        status: &str,
        response: &'a Value,
        examples: &mut Vec<ExampleResponse>,
    ) {
        let bodies = self.stated_bodies(response);
        if bodies.is_empty() {
            return;
        }
        let headers = self.stated_headers(response);
        let usual_name = name_of(&response["description"]).unwrap_or_else(|| status.to_owned());

        for stated in bodies {
            let mut example = ExampleResponse {
                name: stated.name.unwrap_or_else(|| usual_name.clone()),
                status: status.parse().ok(),
                headers: Vec::new(),
                body: body_text(stated.body),
            };
            if !stated.media.is_empty() && !stated.media.contains('*') {
                let content_type = ExampleHeader::new("Content-Type", stated.media);
                example.headers.push(content_type);
            }
            example.headers.extend(headers.iter().cloned());

            if !self.spend(example.size()) {
                return;
            }
            examples.push(example);
        }
    }

    fn stated_bodies(&mut self, response: &'a Value) -> Vec<Stated<'a>> {
        let unnamed = |media, body| Stated {
            name: None,
            media,
            body,
        };
        let mut bodies = Vec::new();

        for (media, described) in self.members(&response["content"]) {
            let named = self.named_bodies(media, described);
            if named.is_empty() {
                bodies.extend(self.own_example(described).map(|body| unnamed(media, body)));
            }
            bodies.extend(named);
        }

        // Swagger 2 has an example for each media type, and one schema for all of them.
        for (media, body) in self.members(&response["examples"]) {
            bodies.push(unnamed(media, body));
        }
        if bodies.is_empty()
            && let Some(body) = self.own_example(response)
        {
            let produced = media::listed("produces", self.operation, self.context.doc);
            let media = media::preferred(produced.into_iter()).unwrap_or_default();
            bodies.push(unnamed(media, body));
        }

        bodies.retain(|stated| !stated.body.is_null());
        bodies
    }

    fn named_bodies(&mut self, media: &'a str, described: &'a Value) -> Vec<Stated<'a>> {
        let mut bodies = Vec::new();
        for (key, example) in self.members(&described["examples"]) {
            let keys = ["value", "serializedValue", "dataValue"];
            if let Some(body) = keys.iter().find_map(|key| example.get(key)) {
                let name = name_of(&example["summary"]).or_else(|| Some(key.to_owned()));
                bodies.push(Stated { name, media, body });
            }
        }
        bodies
    }

    fn stated_headers(&mut self, response: &'a Value) -> Vec<ExampleHeader> {
        let mut headers = Vec::new();
        for (name, described) in self.members(&response["headers"]) {
            let Some(value) = self.own_example(described).map(text) else {
                continue;
            };
            if !self.spend(value.len()) {
                break;
            }
            // The media type says what the type is.
            if !name.eq_ignore_ascii_case("Content-Type") {
                headers.push(ExampleHeader::new(name, value));
            }
        }
        headers
    }

    /// The example of a media type or a header, or else that of its whole schema.
    fn own_example(&self, described: &'a Value) -> Option<&'a Value> {
        let schema = &described["schema"];
        let followed = self.context.follow_quietly(schema);
        let candidates = [
            &described["example"],
            &described["x-example"],
            &schema["example"],
            &followed["example"],
            &followed["examples"][0],
        ];
        candidates.into_iter().find(|example| !example.is_null())
    }
}

/// The start of the first line of a summary or a description.
fn name_of(described: &Value) -> Option<String> {
    let whole = described.as_str()?;
    let start: String = whole.chars().take(limits::NAME_CHARS).collect();
    start.trim().lines().next().map(str::to_owned)
}

/// JSON is indented, unless that would make it too large to keep.
fn body_text(body: &Value) -> String {
    if let Value::String(text) = body {
        return text.clone();
    }

    let compact = json::text(body);
    if compact.len() > limits::EXAMPLE_BYTES / 8 {
        return compact;
    }
    format!("{body:#}")
}
