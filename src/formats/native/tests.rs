use serde_json::{Value, json};

use super::write;
use crate::{
    formats::testing::{import, parsed, refusal, requests, stored, variables, view},
    model::{Body, TextBody},
};

/// A file that uses every feature of the format.
fn everything() -> Value {
    json!({
        "hushpost": 1,
        "project": {
            "name": "Orders",
            "description": ["One", "two\r", ""],
            "auth": {"type": "bearer", "token": "{{key}}"},
            "libraries": ["Defaults"],
            "variables": [
                {"name": "key", "secret": true, "hosts": ["api.example.test"]},
                {"name": "token", "value": ["plain", "{{a b}}"], "enabled": false, "literal": true},
                {"name": "user_id", "value": "", "alias": "user id"},
                {"name": "vaulted", "secret": true, "ref": "vault://kv/data/app#password"},
            ],
            "items": [
                {"name": "Empty", "scripts": {"pre": ["a()", "b()"]}, "items": []},
                {"name": "Files", "items": [multipart_request(), file_request()]},
                request_with_checks(),
            ],
        },
        "environments": [
            {
                "name": "Staging",
                "tags": ["Region/EU"],
                "variables": [{"name": "base", "value": "a.test"}],
            },
            {"name": "Staging", "protected": true},
        ],
        "uploads": [
            {"name": "a.bin", "contentType": "application/octet-stream", "base64": ["AAH/"]},
            {"name": "a.bin", "contentType": "text/plain", "base64": []},
        ],
    })
}

/// It refers by index to an environment and an upload whose names are taken.
fn multipart_request() -> Value {
    json!({
        "name": "Parts",
        "method": "POST",
        "url": "{{base}}/:id",
        "path": [{"name": "id", "value": "1"}],
        "query": [{"name": "a", "encode": false}],
        "headers": [{"name": "X-Trace", "value": "x", "enabled": false}],
        "body": {
            "type": "multipart",
            "fields": [{"name": "a", "value": "1"}, {"name": "f", "upload": 1}],
        },
        "environment": 1,
        "workspaceEnvironment": "Shared",
    })
}

fn file_request() -> Value {
    json!({
        "name": "Whole",
        "method": "PUT",
        "body": {"type": "file", "upload": "a.bin"},
        "environment": "Staging",
    })
}

fn request_with_checks() -> Value {
    json!({
        "name": "Check",
        "method": "GET",
        "body": {"type": "json", "text": ["{", "}"]},
        "captures": [{"name": "id", "from": "json", "expr": "$.id", "secret": false, "auto": true}],
        "assertions": [{"from": "json", "expr": "$.p", "op": "eq", "value": parsed("1.10")}],
        "settings": {"verifyTls": false},
        "variables": [{"name": "n", "value": "1"}],
    })
}

/// The refusal of the file above, once one of its values is replaced.
fn refusal_with(pointer: &str, value: Value) -> String {
    let mut file = everything();
    *file.pointer_mut(pointer).unwrap() = value;
    refusal(file)
}

#[test]
fn a_file_comes_back_byte_for_byte() {
    let file = format!("{:#}\n", everything());

    assert_eq!(write(&stored(import(&file))), file);
}

#[test]
fn an_empty_secret_is_the_only_warning() {
    assert_eq!(
        view::warnings(&import(everything())),
        "Orders: the secret `key` is empty, since an export holds no secret value."
    );
}

#[test]
fn a_body_is_linked_to_the_upload_that_it_names() {
    let draft = import(everything());

    let upload = &draft.uploads[0];
    assert_eq!(requests(&draft)[1].body.upload_ids(), [upload.id]);
    assert_eq!(*upload.content, [0, 1, 255]);
}

#[test]
fn a_list_of_lines_is_one_text() {
    let draft = import(everything());

    let expected = Body::Json(TextBody::new("{\n}".into(), None));
    assert_eq!(requests(&draft)[2].body, expected);
}

#[test]
fn a_secret_that_was_written_into_a_file_is_read_but_not_written_out() {
    let mut file = everything();
    file["project"]["variables"][0]["value"] = "fake-secret".into();

    let draft = import(file);

    let project = draft.project.as_ref().unwrap();
    assert_eq!(variables(project)[0], "secret key=fake-secret");
    assert_eq!(parsed(&write(&stored(draft))), everything());
}

#[test]
fn a_newer_version_is_refused() {
    assert_eq!(
        refusal_with("/hushpost", json!(2)),
        "The file has version 2, and this hushpost reads up to version 1. \
         Upgrade it to import the file."
    );
}

#[test]
fn a_version_that_is_no_number_is_refused() {
    assert_eq!(
        refusal_with("/hushpost", json!("fake-secret")),
        "`hushpost` must be the file's version, a whole number from 1."
    );
}

#[test]
fn a_project_that_is_no_object_is_refused() {
    assert_eq!(
        refusal_with("/project", json!([])),
        "`project` of the hushpost file must be an object."
    );
}

#[test]
fn a_field_of_the_wrong_type_is_named_and_not_quoted() {
    assert_eq!(
        refusal_with("/project/items/1/items/0/headers", json!("fake-secret")),
        "In `project.items[1].items[0]` of the hushpost file: \
         `headers` is wrong: expected a sequence."
    );
}

#[test]
fn a_field_that_holds_an_id_is_refused() {
    assert_eq!(
        refusal_with("/project/items/2", json!({"folderId": null})),
        "In `project.items[2]` of the hushpost file: `folderId` has no meaning in a file."
    );
}

#[test]
fn an_environment_index_past_the_end_is_refused() {
    assert_eq!(
        refusal_with("/project/items/1/items/0/environment", json!(2)),
        "In `project.items[1].items[0]` of the hushpost file: \
         `environment` names none of the file's environments."
    );
}

#[test]
fn an_unknown_upload_is_refused() {
    assert_eq!(
        refusal_with("/project/items/1/items/1/body/upload", json!("b.bin")),
        "In `project.items[1].items[1]` of the hushpost file: \
         `upload` names none of the file's uploads."
    );
}

#[test]
fn a_misspelled_option_of_a_variable_is_refused() {
    assert_eq!(
        refusal_with("/project/variables/0", json!({"name": "a", "secert": true})),
        "In `project.variables[0]` of the hushpost file: `secert` is not a known field."
    );
}

#[test]
fn broken_base64_is_refused_and_not_quoted() {
    assert_eq!(
        refusal_with("/uploads/0/base64/0", json!("fake-secret")),
        "In `uploads[0]` of the hushpost file: `base64` is broken."
    );
}
