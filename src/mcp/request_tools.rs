//! Each request as a tool of its own, with its inputs as the tool's arguments.

use rmcp::model::{Tool, ToolAnnotations};
use utoipa::PartialSchema;

use super::arguments::OwnToolOptions;
use crate::{
    engine::Inputs,
    model::{InputPlace, Request, Result, Scripts, Uuid, json},
    service::sending::catalog::PlacedRequest,
};

/// A model chooses badly among more, and clients refuse long lists.
pub const MOST: usize = 100;

/// Clients allow 64 characters, and put the server's name in front.
const NAME_CHARS: usize = 36;
const DESCRIPTION_CHARS: usize = 1_000;

const PLACES: [InputPlace; 5] = [
    InputPlace::Path,
    InputPlace::Query,
    InputPlace::Headers,
    InputPlace::Form,
    InputPlace::Body,
];

pub fn tool(placed: &PlacedRequest) -> Tool {
    let request = &placed.request.fields;
    let is_read_only = only_reads(request);
    let annotations = ToolAnnotations::new()
        .read_only(is_read_only)
        .destructive(!is_read_only);

    Tool::new(name_of(placed), description(placed), schema(request)).annotate(annotations)
}

fn description(placed: &PlacedRequest) -> String {
    let request = &placed.request.fields;
    let heading = format!("{}: {} {}", placed.path, request.method, request.url);
    let docs: String = request
        .description
        .chars()
        .take(DESCRIPTION_CHARS)
        .collect();
    format!("{heading}\n\n{docs}").trim().to_owned()
}

/// The request's inputs, with the options beside them.
fn schema(request: &Request) -> json::Object {
    let mut schema = request.inputs_schema();
    let options = json::to_object(&OwnToolOptions::schema());

    for (name, option) in options["properties"].as_object().into_iter().flatten() {
        schema["properties"][name] = option.clone();
    }
    json::to_object(&schema)
}

/// A message or a script could do anything, whatever the method.
fn only_reads(request: &Request) -> bool {
    let method = request.method.to_ascii_uppercase();
    matches!(method.as_str(), "GET" | "HEAD" | "OPTIONS")
        && request.messages.is_empty()
        && request.scripts == Scripts::default()
}

/// Such as `get_order_5e6f7a8b`. The end of the id keeps a name from ever meaning another request.
fn name_of(placed: &PlacedRequest) -> String {
    let name = placed.request.fields.name.to_ascii_lowercase();
    let words = name.split(|character: char| !character.is_ascii_alphanumeric());
    let mut stem = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_");
    stem.truncate(NAME_CHARS);
    if stem.is_empty() {
        stem = "request".to_owned();
    }
    stem + &suffix(placed.request.meta.id)
}

fn suffix(id: Uuid) -> String {
    format!("_{}", hex::encode(&id.as_bytes()[12..]))
}

/// It finds a request that was renamed after the tools were listed, too.
pub fn find(requests: &[PlacedRequest], tool_name: &str) -> Option<Uuid> {
    let mut ids = requests.iter().map(|placed| placed.request.meta.id);
    ids.find(|id| tool_name.ends_with(&suffix(*id)))
}

pub struct OwnToolCall {
    pub inputs: Inputs,
    pub options: OwnToolOptions,
}

impl OwnToolCall {
    pub fn read(mut arguments: json::Object) -> Result<Self> {
        let mut inputs = json::Object::new();
        for place in PLACES.iter().map(json::word) {
            if let Some(given) = arguments.shift_remove(&place)
                && !given.is_null()
            {
                inputs.insert(place, given);
            }
        }
        Ok(Self {
            inputs: json::typed(inputs)?,
            options: json::typed(arguments)?,
        })
    }
}
