//! What the first release stored must open, whole, in every later one. Add fixtures; never make these again.

use std::path::Path;

use crate::support::*;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures/0.1.0")
            .join(name),
    )
    .unwrap()
}

/// Later versions may add fields, and change none.
#[track_caller]
fn assert_covers(now: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(members) => members
            .iter()
            .for_each(|(key, it)| assert_covers(&now[key], it, &format!("{place}.{key}"))),
        Value::Array(items) => {
            assert_eq!(now.list().len(), items.len(), "{place}");
            now.list()
                .iter()
                .zip(items)
                .for_each(|(now, then)| assert_covers(now, then, place));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn a_database_of_the_first_release_opens_whole() {
    let home = Home::sqlite();
    home.write("data/hushpost.db", fixture("hushpost.db"));
    let server = Server::start(
        &home,
        &["--history-days", "100000"],
        &[("HUSHPOST_MASTER_KEY", MASTER_KEY)],
    );
    let recorded: Value = serde_json::from_slice(&fixture("replies.json")).unwrap();
    for (line, reply) in recorded["replies"].as_object().unwrap() {
        assert_covers(&server.call(line, Value::Null, 200), reply, line);
    }
    let password = json!({"email": "member@example.test", "password": "fake-password-for-tests"});
    server.with_token("").post("/sessions", password);

    // The cookie, the output, the upload and the secret are all sealed.
    let api = Mock::start();
    let call = json!({"overrides": rows(&[("base", &api.url)])});
    server.execute(recorded["request"].str(), call);
    let seen = api.last();
    let sent = (
        seen.header("Cookie"),
        seen.header("X-Token"),
        seen.header("Authorization"),
        &*seen.text(),
    );
    assert_eq!(
        sent,
        (
            "s=fake-cookie-value",
            "fake-captured-token",
            "Bearer fake-api-key",
            "a small file"
        )
    );
}

#[test]
fn an_export_of_the_first_release_imports_whole() {
    let w = World::new();
    w.post(
        &format!("/workspaces/{}/libraries", w.workspace),
        json!({"name": "Defaults"}),
    );
    let project = w.import("", fixture("export.json"))["projectId"].take();
    let mut again = w.get(&format!("/projects/{}/export", project.str()));
    let then: Value = serde_json::from_slice(&fixture("export.json")).unwrap();
    again["hushpost"] = then["hushpost"].clone();
    assert_covers(&again, &then, "export");
}

#[test]
fn every_operation_of_the_first_release_is_still_there() {
    let (then, now) = (
        String::from_utf8(fixture("operations.txt")).unwrap(),
        World::new().get("/openapi.json"),
    );
    for (method, path) in then.lines().map(|line| line.split_once(' ').unwrap()) {
        assert!(now["paths"][path][method].is_object(), "{method} {path}");
    }
}
