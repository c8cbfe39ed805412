//! Each request as a tool of its own, with its inputs as the tool's arguments.

use rmcp::model::{Tool, ToolAnnotations};
use serde_json::Value;
use utoipa::PartialSchema;

use super::arguments::OwnToolOptions;
use crate::{
    engine::Inputs,
    model::{InputPlace, Result, Scripts, Uuid, json},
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
    let docs: String = request
        .description
        .chars()
        .take(DESCRIPTION_CHARS)
        .collect();
    let description = format!(
        "{}: {} {}\n\n{docs}",
        placed.path, request.method, request.url
    );

    let mut schema = request.inputs_schema();
    for (name, option) in json::to_object(&OwnToolOptions::schema())["properties"]
        .as_object()
        .into_iter()
        .flatten()
    {
        schema["properties"][name] = option.clone();
    }

    let is_one_of = |methods: &[&str]| {
        methods
            .iter()
            .any(|method| request.method.eq_ignore_ascii_case(method))
    };
    let only_reads = is_one_of(&["GET", "HEAD", "OPTIONS"])
        && request.messages.is_empty()
        && request.scripts == Scripts::default();
    let annotations = ToolAnnotations::new()
        .read_only(only_reads)
        .destructive(!only_reads);
    Tool::new(
        name_of(placed),
        description.trim().to_owned(),
        json::to_object(&schema),
    )
    .annotate(annotations)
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
            if let Some(given) = arguments
                .shift_remove(&place)
                .filter(|given| *given != Value::Null)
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
