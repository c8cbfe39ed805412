//! The JSON Schema of the files. It is made from the API's own, so a new field needs no change here.

use std::sync::LazyLock;

use serde_json::{Value, json};
use utoipa::{OpenApi, ToSchema};

use crate::{
    formats::{
        lenient::{entries, list},
        native::layout::LINK_FIELDS,
    },
    model::{self, Environment, Folder, Kind, Project, Request, VariableOptions},
};

#[derive(OpenApi)]
#[openapi(components(schemas(Project, Environment, Folder, Request, VariableOptions)))]
struct ApiTypes;

const KINDS: [Kind; 4] = [
    Kind::Project,
    Kind::Environment,
    Kind::Folder,
    Kind::Request,
];

static DOCUMENT: LazyLock<Value> = LazyLock::new(build);

pub fn text() -> String {
    format!("{:#}\n", *DOCUMENT)
}

/// A place in the schema. One that says nothing allows any value.
#[derive(Clone, Copy)]
pub(super) struct Schema(&'static Value);

impl Schema {
    pub const ANY: Self = Self(&Value::Null);

    pub fn of(kind: Kind) -> Self {
        Self(&DOCUMENT["$defs"][kind.noun()])
    }

    /// Of the alternatives of a body or an auth, the one that has this `type`, if any has.
    pub fn of_type(self, name: &str) -> Self {
        let mut choices = self.choices().into_iter();
        let chosen = choices.find(|choice| choice["properties"]["type"]["enum"][0] == name);
        chosen.map_or(self, Self)
    }

    /// `None` if an object here cannot have this member.
    pub fn member(self, name: &str) -> Option<Self> {
        let mut objects = self.choices();
        objects.retain(|choice| choice["properties"].is_object());
        if objects.is_empty() {
            return Some(Self::ANY);
        }

        let member = objects
            .iter()
            .find_map(|object| object["properties"].get(name));
        member.map(Self)
    }

    pub fn item(self) -> Self {
        let items = self
            .choices()
            .into_iter()
            .find_map(|choice| choice.get("items"));
        items.map_or(Self::ANY, Self)
    }

    pub fn allows(self, json_type: &str) -> bool {
        self.types().any(|allowed| allowed == json_type)
    }

    pub fn allows_any(self) -> bool {
        self.types().next().is_none()
    }

    pub fn types(self) -> impl Iterator<Item = &'static str> {
        let choices = self.choices().into_iter();
        let types =
            choices.flat_map(|choice| list(&choice["type"]).iter().chain([&choice["type"]]));
        types.filter_map(Value::as_str)
    }

    /// The plain schemas behind references and alternatives.
    fn choices(self) -> Vec<&'static Value> {
        if let Some(reference) = self.0["$ref"].as_str() {
            let name = reference.trim_start_matches("#/$defs/");
            return Self(&DOCUMENT["$defs"][name]).choices();
        }

        let alternatives = list(&self.0["oneOf"]).iter();
        let mut choices: Vec<_> = alternatives
            .flat_map(|choice| Self(choice).choices())
            .collect();
        choices.push(self.0);
        choices
    }
}

fn build() -> Value {
    let components = model::json::text(&ApiTypes::openapi().components);
    let components = components.replace("#/components/schemas/", "#/$defs/");
    let components: Value = serde_json::from_str(&components).expect("what serde_json wrote");
    let mut definitions = components["schemas"]
        .as_object()
        .cloned()
        .unwrap_or_default();

    let options = definitions.shift_remove(&*VariableOptions::name());
    definitions.insert("Variable".into(), variable(&options.unwrap_or_default()));

    for kind in KINDS {
        let api_name = format!("{kind:?}Fields");
        let fields = definitions.shift_remove(&api_name).unwrap_or_default();
        definitions.insert(kind.noun().into(), file(kind, &fields));
    }
    for definition in definitions.values_mut() {
        adapt_objects(definition);
    }

    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A file of a hushpost project",
        "anyOf": KINDS.map(|kind| json!({"$ref": format!("#/$defs/{}", kind.noun())})),
        "$defs": definitions,
    })
}

fn file(kind: Kind, api_fields: &Value) -> Value {
    let mut members = api_fields["properties"]
        .as_object()
        .cloned()
        .unwrap_or_default();
    members.retain(|name, _| !LINK_FIELDS.contains(&name.as_str()));

    members.insert(
        "variables".into(),
        list_of(json!({"$ref": "#/$defs/Variable"})),
    );

    if kind == Kind::Project {
        let version = described("integer", "The version of the format.");
        members.insert("hushpost".into(), version);
        members.insert("libraries".into(), list_of(json!({"type": "string"})));
        members.insert("files".into(), list_of(upload()));
    } else {
        let key = "Keeps the thing itself when its file is renamed or moved.";
        members.insert("key".into(), described("string", key));
    }

    if kind.has_position() {
        let position = "Siblings are sorted by this, then by file name.";
        members.insert("position".into(), described("number", position));
    }

    if kind == Kind::Request {
        let of_project = described("string", "A file of `environments`, without `.yaml`.");
        let of_workspace = described("string", "The name of one of the workspace's.");
        members.insert("environment".into(), of_project);
        members.insert("workspaceEnvironment".into(), of_workspace);
    }

    json!({"type": "object", "properties": members})
}

fn variable(options: &Value) -> Value {
    let mut members = json!({
        "name": {"type": "string"},
        "value": described("string", "A secret has none here."),
        "secret": {"type": "boolean"},
    });
    for (name, option) in entries(&options["properties"]) {
        // Only the values of a library have tags.
        if name != "tags" {
            members[name] = option.clone();
        }
    }
    json!({"type": "object", "required": ["name"], "properties": members})
}

fn upload() -> Value {
    json!({
        "type": "object",
        "required": ["path"],
        "additionalProperties": false,
        "properties": {
            "path": described("string", "Inside `files`."),
            "name": described("string", "What it is sent as, if that is not the file's name."),
            "contentType": described("string", "If that is not the usual one for its ending."),
        },
    })
}

/// No object takes unknown members, and a body names an upload by its path in place of its id.
fn adapt_objects(definition: &mut Value) {
    if let Some(Value::Array(alternatives)) = definition.get_mut("oneOf") {
        alternatives.iter_mut().for_each(adapt_objects);
    }
    let Some(Value::Object(members)) = definition.get_mut("properties") else {
        return;
    };

    if members.shift_remove("fileId").is_some() {
        members.insert(
            "upload".into(),
            described("string", "A path inside `files`."),
        );
    }
    definition["additionalProperties"] = false.into();
}

fn described(json_type: &str, description: &str) -> Value {
    json!({"type": json_type, "description": description})
}

fn list_of(item: Value) -> Value {
    json!({"type": "array", "items": item})
}
