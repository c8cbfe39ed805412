//! Exports, and requests as cURL commands.

use crate::support::*;

fn export(world: &World, project: &str, format: &str) -> String {
    let line = format!("export Acme/{project} --format {format}");
    world.cli(&line, &[]).exits(0).out
}

/// A project with a library, secrets, a folder with a script, and a request that sends an upload.
fn furnished_world() -> World {
    let world = World::new();
    let library = world.create_named(&world.in_workspace("libraries"), "Defaults");
    world.var(&library, "path", "orders");
    world.edit_project(json!({
        "libraryIds": [library],
        "auth": {"type": "bearer", "token": CANARY},
    }));
    world.bound_secret(&world.staging, "key", SECRET, "api.example.test");

    let line = format!("POST {}?name=a.bin", world.at("uploads"));
    let upload = world.answer(&line, [0, 255]).json().id();
    let folder = world.folder(json!({
        "name": "F",
        "scripts": {"post": "console.log(1)\r\n"},
        "auth": {"type": "none"},
    }));
    world.request(json!({
        "folderId": folder,
        "method": "PUT",
        "url": "{{base}}/{{path}}",
        "body": {"type": "file", "fileId": upload},
    }));
    world
}

#[test]
fn a_project_comes_back_whole_but_for_its_secrets() {
    let world = furnished_world();
    let exported = export(&world, &world.project, "hushpost");

    let imported = world.import("", exported.clone());
    let copy = imported["projectId"].str();
    assert_eq!(export(&world, copy, "hushpost"), exported);

    let original_upload = world.items(&world.at("uploads"))[0].id();
    world.delete(&format!("/uploads/{original_upload}"));
    let request = &world.items(&format!("/projects/{copy}/requests"))[0];
    assert_eq!(request["workspaceEnvironmentId"], world.shared);
    world.execute(&request.id(), json!({}));
    assert_eq!(world.api.paths(), ["/orders"]);
    assert_eq!(world.api.last().body, [0, 255]);
    world.assert_nowhere(CANARY);
}

#[test]
fn a_postman_export_is_the_same_each_time_and_imports_back() {
    let world = furnished_world();
    let exported = export(&world, &world.project, "postman");
    assert_eq!(export(&world, &world.project, "postman"), exported);
    assert_eq!(world.import("", exported)["requests"], 1);
    world.assert_nowhere(CANARY);
}

#[test]
fn an_editor_cannot_set_a_reference_through_a_file() {
    let world = World::new();
    let reference = json!({"name": "key", "ref": "vault://kv/data/app#key"});
    world.define(&world.project, reference);
    let file = export(&world, "Shop", "hushpost");

    let line = format!("POST {}", world.in_workspace("import"));
    let imported = world.member("editor").answer(&line, file).json();

    assert_eq!(
        imported["warnings"].each("message"),
        json!(["key: Only an owner can set `ref`, so this secret is empty."])
    );
    let variables = world.variables(imported["projectId"].str());
    assert_eq!(variables.named("key")["ref"], Value::Null);
}

fn curl_command(world: &World, fields: Value) -> String {
    let request = world.request(fields);
    world.download(&format!("/requests/{request}/curl")).text()
}

#[test]
fn a_command_has_placeholders_for_secrets() {
    let world = World::new();
    world.secret(&world.staging, "key", SECRET);
    let fields = json!({
        "auth": {"type": "basic", "username": "ada", "password": "{{key}}"},
        "query": rows(&[("k", "{{key}}")]),
        "headers": rows(&[("X-Key", "v1 {{key}}")]),
    });

    let command = curl_command(&world, fields);

    let expected = r"curl 'BASE/x?k={{key}}' --globoff --location --compressed \
  --header 'X-Key: v1 {{key}}' \
  --user 'ada:{{key}}'
";
    assert_eq!(command, expected.replace("BASE", &world.api.url));
}

/// Text that a shell or curl would act on, were it quoted wrongly.
const AWKWARD_BODY: &str = "@it's $(touch x) `id` \\ !! \u{1b}[2J\r\nzoë";

fn awkward_command(world: &World) -> String {
    let fields = json!({
        "method": "PATCH",
        "headers": rows(&[("X-A", "'; id #"), ("X-Empty", "")]),
        "body": {"type": "text", "text": AWKWARD_BODY, "contentType": "text/x-note"},
    });
    curl_command(world, fields)
}

#[cfg(unix)]
#[test]
fn a_shell_takes_a_commands_text_as_text() {
    let world = World::new();
    let print_arguments = r#"curl() { printf '%s|' "$@"; }"#;
    let script = format!("{print_arguments}\n{}", awkward_command(&world));

    let output = std::process::Command::new("bash")
        .args(["-c", &script])
        .current_dir(world.home.path(""))
        .output()
        .unwrap();

    let printed = String::from_utf8(output.stdout).unwrap();
    let arguments: Vec<_> = printed.split_terminator('|').collect();
    let expected_end = [
        "--header",
        "X-A: '; id #",
        "--header",
        "X-Empty;",
        "--header",
        "Content-Type: text/x-note",
        "--data-raw",
        AWKWARD_BODY,
    ];
    assert!(arguments.ends_with(&expected_end), "{arguments:?}");
}

#[test]
fn a_command_imports_back() {
    let world = World::new();
    let line = format!("POST {}", world.in_workspace("parse-curl"));
    let parsed = world.answer(&line, awkward_command(&world)).json();

    world.send(parsed["request"].clone());

    let seen = world.api.last();
    assert_eq!(seen.method, "PATCH");
    assert_eq!(seen.header("X-A"), "'; id #");
    assert_eq!(seen.all("X-Empty"), [""]);
    assert_eq!(seen.text(), AWKWARD_BODY);
}

#[test]
fn a_command_has_a_value_or_a_name_in_place_of_each_mask() {
    let world = World::new();
    let request = world.request(json!({}));
    let draft = json!({
        "auth": {"type": "bearer", "token": "fake-unsaved-7c41"},
        "headers": rows(&[("Cookie", "lang=en; session=fake-7c41")]),
    });

    let line = format!("POST /requests/{request}/curl");
    let body = json!({"draft": draft}).to_string();
    let command = world.answer(&line, body).text();

    assert_has(&command, "'Cookie: lang=en; session={{session}}'");
    assert_has(&command, "'Authorization: Bearer {{authToken}}'");
}

#[test]
fn an_export_says_what_it_lacks() {
    let world = World::new();
    world.var(&world.workspace, "region", "eu");
    world.var(&world.workspace, "unused", "1");
    world.secret(&world.shared, "key", SECRET);
    world.var(&world.staging, "stage", "a");
    world.request(json!({
        "url": "http://h.test/{{region}}/{{stage}}/{{fromData}}",
        "scripts": {"pre": "pm.environment.get('key')"},
    }));
    world.gateway(json!({}));
    let lacks = "warning: The file uses names from the workspace that it does not hold: `key`, \
                 `region`.\nwarning: The project's gateways are not in the file.\n";

    let own = world.cli("export Acme/Shop", &[]).exits(0);
    let postman = world.cli("export Acme/Shop --format postman", &[]).exits(0);

    assert_eq!(own.err, lacks);
    assert_eq!(
        postman.err,
        format!(
            "warning: The file uses names from an environment of the project that it does not \
             hold: `stage`.\n{lacks}"
        )
    );
    assert_eq!(world.import("", own.out)["requests"], 1);
}

#[test]
fn a_portable_request_has_its_parts_and_a_placeholder_for_each_secret() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let request = world.request(json!({
        "method": "POST",
        "headers": rows(&[("X-Key", "{{key}}")]),
        "auth": {"type": "basic", "username": "ada", "password": "{{key}}"},
        "body": {"type": "text", "text": "hi"},
    }));
    let viewer = world.member("viewer");

    let portable = viewer.call(
        &format!("POST /requests/{request}/portable"),
        json!({}),
        200,
    );
    assert_eq!(portable["url"], format!("{}/x", world.api.url));
    assert_eq!(portable.header("X-Key"), "{{key}}");
    assert_eq!(
        portable["login"],
        json!({"user": "ada", "password": "{{key}}", "scheme": {"type": "basic"}})
    );
    assert_eq!(portable["body"], json!({"type": "text", "value": "hi"}));

    let gateway = world.gateway(json!({}));
    let bare = viewer.get(&format!("/gateways/{gateway}/portable"));
    assert_eq!(bare["url"], format!("{}/", world.api.url));
}
