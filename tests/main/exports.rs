//! Exports, and requests as cURL commands.

use crate::support::*;

fn export(w: &World, project: &str, format: &str) -> String {
    w.cli(&format!("export Acme/{project} --format {format}"), &[])
        .exits(0)
        .out
}

#[test]
fn a_project_comes_back_whole_but_for_its_secrets() {
    let w = World::new();
    let library = w
        .post(
            &format!("/workspaces/{}/libraries", w.workspace),
            json!({"name": "Defaults"}),
        )
        .id();
    w.patch(
        &format!("/projects/{}", w.project),
        json!({"libraryIds": [library], "auth": {"type": "bearer", "token": CANARY}}),
    );
    w.define(
        &w.staging,
        json!({"name": "key", "value": SECRET, "secret": true, "hosts": ["api.example.test"]}),
    );
    w.var(&library, "path", "orders");
    let file = w
        .raw(
            &format!("POST /api/v1{}?name=a.bin", w.at("uploads")),
            &[],
            [0, 255],
        )
        .json()
        .id();
    let folder = w.folder(
        json!({"name": "F", "scripts": {"post": "console.log(1)\r\n"}, "auth": {"type": "none"}}),
    );
    w.request(json!({"url": "{{base}}/{{path}}", "folderId": folder, "method": "PUT", "body": {"type": "file", "fileId": file}}));

    let (exported, postman) = (
        export(&w, &w.project, "hushpost"),
        export(&w, &w.project, "postman"),
    );
    let copy = w.import("", exported.clone())["projectId"].str().to_owned();
    assert_eq!(
        (
            export(&w, &copy, "hushpost"),
            export(&w, &w.project, "postman")
        ),
        (exported, postman.clone())
    );
    assert_eq!(w.import("", postman)["requests"], 1);
    w.delete(&format!("/uploads/{file}"));
    let request = w.items(&format!("/projects/{copy}/requests"))[0].take();
    assert_eq!(request["workspaceEnvironmentId"], w.shared);
    w.execute(&request.id(), json!({}));
    assert_eq!(
        (w.api.last().path(), w.api.last().body),
        ("/orders", vec![0, 255])
    );
    w.assert_nowhere(CANARY);
}

#[test]
fn an_editor_cannot_set_a_reference_through_a_file() {
    let w = World::new();
    w.define(
        &w.project,
        json!({"name": "key", "ref": "vault://kv/data/app#key"}),
    );
    let line = format!("POST /api/v1/workspaces/{}/import", w.workspace);
    let imported = w
        .member("editor")
        .raw(&line, &[], export(&w, "Shop", "hushpost"))
        .json();
    assert_has(&imported["warnings"].to_string(), "Only an owner");
    assert_eq!(
        w.items(&format!(
            "/scopes/{}/variables",
            imported["projectId"].str()
        ))[0]["ref"],
        Value::Null
    );
}

#[test]
fn a_command_has_placeholders_for_secrets() {
    let w = World::new();
    w.secret(&w.staging, "key", SECRET);
    let auth = json!({"type": "basic", "username": "ada", "password": "{{key}}"});
    let request = w.request(
        json!({"auth": auth, "query": rows(&[("k", "{{key}}")]), "headers": rows(&[("X-Key", "v1 {{key}}")])}),
    );
    let want = " --globoff --location --compressed \\\n  --header 'X-Key: v1 {{key}}' \\\n  --user 'ada:{{key}}'\n";
    let command = w
        .raw(&format!("GET /api/v1/requests/{request}/curl"), &[], "")
        .text();
    assert_eq!(
        command,
        format!("curl '{}/x?k={{{{key}}}}'{want}", w.api.url)
    );
}

#[cfg(unix)]
#[test]
fn a_shell_takes_a_commands_text_as_text_and_it_imports_back() {
    let w = World::new();
    let text = "@it's $(touch x) `id` \\ !! \u{1b}[2J\r\nzoë";
    let body = json!({"type": "text", "text": text, "contentType": "text/x-note"});
    let request =
        w.request(json!({"method": "PATCH", "body": body, "headers": rows(&[("X-A", "'; id #"), ("X-Empty", "")])}));
    let command = w
        .raw(&format!("GET /api/v1/requests/{request}/curl"), &[], "")
        .text();
    let script = format!("curl() {{ printf '%s|' \"$@\"; }}\n{command}");
    let arguments = String::from_utf8(
        std::process::Command::new("bash")
            .args(["-c", &script])
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    assert!(arguments.ends_with(&format!(
        "|X-A: '; id #|--header|X-Empty;|--header|Content-Type: text/x-note|--data-raw|{text}|"
    )));

    let parsed = w
        .raw(
            &format!("POST /api/v1/workspaces/{}/parse-curl", w.workspace),
            &[],
            command,
        )
        .json();
    w.send(parsed["request"].clone());
    let seen = w.api.last();
    assert_eq!(
        (
            &*seen.method,
            seen.header("X-A"),
            seen.all("X-Empty"),
            &*seen.text()
        ),
        ("PATCH", "'; id #", vec![""], text)
    );
}
