use serde_json::{Value, json};

use super::write;
use crate::{
    formats::testing::{import, parsed, refusal, requests, stored, warnings},
    model::{Body, Code},
};

fn everything() -> Value {
    json!({
        "hushpost": 1,
        "project": {
            "name": "Orders", "description": ["One", "two\r", ""], "auth": {"type": "bearer", "token": "{{key}}"},
            "libraries": ["Defaults"],
            "variables": [
                {"name": "key", "secret": true, "hosts": ["api.example.test"]},
                {"name": "token", "value": ["plain", "{{a b}}"], "enabled": false, "literal": true},
                {"name": "user_id", "value": "", "alias": "user id"},
                {"name": "vaulted", "secret": true, "ref": "vault://kv/data/app#password"},
            ],
            "items": [
                {"name": "Empty", "scripts": {"pre": ["a()", "b()"]}, "items": []},
                {"name": "Files", "items": [
                    {"name": "Parts", "method": "POST", "url": "{{base}}/:id", "path": [{"name": "id", "value": "1"}],
                     "query": [{"name": "a", "encode": false}], "headers": [{"name": "X-Api-Key", "value": "x", "enabled": false}],
                     "body": {"type": "multipart", "fields": [{"name": "a", "value": "1"}, {"name": "f", "upload": 1}]},
                     "environment": 1, "workspaceEnvironment": "Shared"},
                    {"name": "Whole", "method": "PUT", "body": {"type": "file", "upload": "a.bin"}, "environment": "Staging"},
                ]},
                {"name": "Check", "method": "GET", "body": {"type": "json", "text": ["{", "}"]},
                 "captures": [{"name": "id", "from": "json", "expr": "$.id", "secret": false, "auto": true}],
                 "assertions": [{"from": "json", "expr": "$.p", "op": "eq", "value": parsed("1.10")}],
                 "settings": {"verifyTls": false}, "variables": [{"name": "n", "value": "1"}]},
            ],
        },
        "environments": [
            {"name": "Staging", "tags": ["Region/EU"], "variables": [{"name": "base", "value": "a.test"}]},
            {"name": "Staging", "protected": true},
        ],
        "uploads": [
            {"name": "a.bin", "contentType": "application/octet-stream", "base64": ["AAH/"]},
            {"name": "a.bin", "contentType": "text/plain", "base64": []},
        ],
    })
}

#[test]
fn a_file_comes_back_byte_for_byte() {
    let file = format!("{:#}\n", everything());
    let draft = import(&file);
    assert_eq!(draft.warnings.len(), 1);
    assert!(
        warnings(&draft, Code::NotImported)[0].starts_with("Orders: the secret `key` is empty")
    );
    assert_eq!(requests(&draft)[1].body.upload_ids(), [draft.uploads[0].id]);
    assert!(matches!(&requests(&draft)[2].body, Body::Json(body) if body.text == "{\n}"));
    assert_eq!(*draft.uploads[0].content, [0, 1, 255]);
    assert_eq!(write(&stored(draft)), file);
}

#[test]
fn a_secret_that_was_written_into_a_file_is_not_written_out() {
    let mut file = everything();
    file["project"]["variables"][0]["value"] = "fake-secret".into();
    let draft = import(file);
    assert_eq!(
        *draft.project.as_ref().unwrap().variables[0].value,
        "fake-secret"
    );
    assert_eq!(parsed(&write(&stored(draft))), everything());
}

#[test]
fn a_fault_is_named_by_its_path() {
    for (pointer, value, want) in [
        (
            "/hushpost",
            json!(2),
            "version 2, and this hushpost reads up to version 1",
        ),
        ("/hushpost", json!("fake-secret"), "`hushpost` must be"),
        ("/project", json!([]), "`project`"),
        (
            "/project/items/2/settings",
            json!("fake-secret"),
            "`project.items[2]` of the hushpost file: `settings`",
        ),
        ("/project/items/2", json!({"folderId": null}), "`folderId`"),
        (
            "/project/items/1/items/0/environment",
            json!(2),
            "`project.items[1].items[0]`",
        ),
        (
            "/project/items/1/items/1/body/upload",
            json!("b.bin"),
            "`upload` names none",
        ),
        (
            "/project/variables/0",
            json!({"name": "a", "secert": true}),
            "`secert` is not a known field",
        ),
        ("/uploads/0/base64/0", json!("fake-secret"), "`uploads[0]`"),
    ] {
        let mut file = everything();
        *file.pointer_mut(pointer).unwrap() = value;
        let message = refusal(file);
        assert!(
            message.contains(want) && !message.contains("fake-secret"),
            "{message}"
        );
    }
}
