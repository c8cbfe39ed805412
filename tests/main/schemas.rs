//! The schemas that generated clients and agents rely on say what the server really does.

use std::collections::BTreeSet;

use crate::support::*;

/// The fields that a reply leaves out when they are empty, or that a page of older history lacks.
/// Any other needs `#[schema(required)]`.
const OMITTED_WHEN_EMPTY: [&str; 57] = [
    "AskedCall.gatewayId",
    "Declaration.input",
    "Declaration.required",
    "Declaration.schema",
    "Execution.timings",
    "ExecutionHeader.approvalId",
    "ExecutionHeader.gatewayId",
    "ExecutionHeader.privateTo",
    "ExecutionHeader.releaseId",
    "ExecutionHeader.tags",
    "ExecutionHeader.via",
    "Folder.headers",
    "Limits.approval",
    "Limits.environmentIds",
    "Limits.gatewayIds",
    "Limits.methods",
    "Limits.scopeIds",
    "List_Folder.headers",
    "List_Member.disabled",
    "List_Output.scope",
    "List_Output.unset",
    "List_Project.headers",
    "List_Request.messages",
    "Member.disabled",
    "Message.encoding",
    "Message.event",
    "Message.id",
    "Output.scope",
    "Output.unset",
    "Page_Execution.timings",
    "Preview.inheritedHeaders",
    "Problem.names",
    "Project.headers",
    "Redirect.headers",
    "Request.messages",
    "RequestView.messages",
    "ResponseView.close",
    "ResponseView.messages",
    "ResponseView.peer",
    "ResponseView.reason",
    "ResponseView.stream",
    "SavedAssertion.expr",
    "SavedCapture.expiresIn",
    "SavedCapture.secretByName",
    "SavedPart.contentType",
    "SavedPart.description",
    "SavedPart.fileId",
    "SavedPart.fileName",
    "SavedRow.description",
    "SavedSettings.closeAfter",
    "SavedSettings.httpVersion",
    "SavedSettings.likePostman",
    "SavedSettings.redirectMethod",
    "SavedSettings.refererOnRedirect",
    "TextBody.contentType",
    "TextBody.paste",
    "Winners.variables",
];

/// The one reply that is in the form of an input, since it is there to be saved.
const UNSAVED_REQUEST: &str = "RequestFields";

fn document() -> Value {
    Server::start(&Home::sqlite(), &[], &[]).get("/openapi.json")
}

/// Walks schemas, following references, and notes the fields that are not required.
struct OptionalFields<'a> {
    named_schemas: &'a Value,
    visited: BTreeSet<&'a str>,
    found: BTreeSet<String>,
}

impl<'a> OptionalFields<'a> {
    fn visit(&mut self, owner: &str, value: &'a Value) {
        if let Some(reference) = value["$ref"].as_str() {
            let name = reference.trim_start_matches("#/components/schemas/");
            if self.visited.insert(name) {
                self.visit(name, &self.named_schemas[name]);
            }
        }

        if let Some(properties) = value["properties"].as_object() {
            let required = value["required"].as_array().cloned().unwrap_or_default();
            for field in properties.keys() {
                if !required.contains(&json!(field)) {
                    self.found.insert(format!("{owner}.{field}"));
                }
            }
        }

        match value {
            Value::Object(members) => members.values().for_each(|inner| self.visit(owner, inner)),
            Value::Array(items) => items.iter().for_each(|inner| self.visit(owner, inner)),
            _ => {}
        }
    }
}

#[test]
fn a_reply_requires_every_field_that_it_always_has() {
    let document = document();
    let mut walk = OptionalFields {
        named_schemas: &document["components"]["schemas"],
        visited: BTreeSet::from([UNSAVED_REQUEST]),
        found: BTreeSet::new(),
    };

    for (path, operations) in document["paths"].as_object().unwrap() {
        for operation in operations.as_object().unwrap().values() {
            walk.visit(path, &operation["responses"]);
        }
    }

    assert_eq!(walk.found, OMITTED_WHEN_EMPTY.map(String::from).into());
}

/// Such a part would refuse the fields of the other parts, so nothing would match the whole.
#[test]
fn no_part_of_an_all_of_is_closed_to_other_fields() {
    fn check(value: &Value, named_schemas: &Value) {
        for part in value["allOf"].as_array().into_iter().flatten() {
            let reference = part["$ref"].as_str().unwrap_or_default();
            let name = reference.trim_start_matches("#/components/schemas/");
            assert_ne!(named_schemas[name]["additionalProperties"], false, "{name}");
        }

        match value {
            Value::Object(members) => members
                .values()
                .for_each(|inner| check(inner, named_schemas)),
            Value::Array(items) => items.iter().for_each(|inner| check(inner, named_schemas)),
            _ => {}
        }
    }

    let document = document();
    check(&document, &document["components"]["schemas"]);
}

#[test]
fn each_tool_describes_its_arguments() {
    let server = Server::start(&Home::sqlite(), &[], &[]);
    let answer = mcp_call(&server, "tools/list", json!({})).json();
    let tools = &answer["result"]["tools"];

    let execute = &tools.named("execute_request")["inputSchema"];
    assert_eq!(execute["required"], json!(["requestId"]));
    assert_eq!(
        execute["properties"]["projectEnvironmentId"]["type"],
        "string"
    );
    assert_eq!(
        execute["properties"]["overrides"]["items"]["required"],
        json!(["name", "value"])
    );

    let history = &tools.named("list_history")["inputSchema"];
    assert_eq!(
        history["properties"]["limit"]["description"],
        "20 unless given."
    );
}
