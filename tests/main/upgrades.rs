//! What the first release stored must open, whole, in every later one.
//!
//! Add fixtures for later releases, and never make these again.

use std::path::Path;

use crate::support::*;

fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1.0");
    std::fs::read(folder.join(name)).unwrap()
}

fn json_fixture(name: &str) -> Value {
    serde_json::from_slice(&fixture(name)).unwrap()
}

/// A later version may add fields, and may change none.
#[track_caller]
fn assert_covers(now: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(members) => {
            for (key, member) in members {
                assert_covers(&now[key], member, &format!("{place}.{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(now.list().len(), items.len(), "{place}");
            for (index, item) in items.iter().enumerate() {
                assert_covers(&now[index], item, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

/// When the tests run on PostgreSQL, `copy-database` takes it there.
fn server_on_the_first_releases_database() -> Server {
    let home = Home::new();
    home.write("data/hushpost.db", fixture("hushpost.db"));
    if home.postgres.is_some() {
        home.cli("copy-database", &[]).exits(0);
    }

    let prune_nothing = ["--history-days", "100000"];
    let key = [("HUSHPOST_MASTER_KEY", MASTER_KEY)];
    Server::start(&home, &prune_nothing, &key)
}

#[test]
fn its_database_gives_the_replies_that_it_gave() {
    let server = server_on_the_first_releases_database();
    let recorded = json_fixture("replies.json");
    for (line, reply) in recorded["replies"].as_object().unwrap() {
        assert_covers(&server.call(line, Value::Null, 200), reply, line);
    }
}

#[test]
fn its_history_can_be_searched() {
    let server = server_on_the_first_releases_database();
    let recorded = json_fixture("replies.json");
    let replies = recorded["replies"].as_object().unwrap();
    let is_execution = |line: &&String| line.starts_with("GET /executions/");
    let lines: Vec<_> = replies.keys().filter(is_execution).collect();
    assert_eq!(lines.len(), 2);

    for line in lines {
        let execution = &replies[line];
        let query = url::form_urlencoded::Serializer::new(String::new())
            .append_pair("q", execution["requestName"].str())
            .append_pair("url", execution["request"]["url"].str())
            .append_pair("actor", execution["actor"].str())
            .append_pair("status", &execution["response"]["status"].to_string())
            .append_pair("from", execution["startedAt"].str())
            .finish();
        let project = execution["projectId"].str();
        let found = server.items(&format!("/projects/{project}/executions?{query}"));
        let oldest = found.as_array().unwrap().last().unwrap();
        assert_eq!(oldest["id"], execution["id"], "{query}");
    }
}

#[test]
fn what_it_stored_is_the_first_version_and_can_be_restored() {
    let server = server_on_the_first_releases_database();
    let id = json_fixture("replies.json")["request"].str().to_owned();
    let stored = server.get(&format!("/requests/{id}"));
    server.patch(
        &format!("/requests/{id}"),
        json!({"url": "http://127.0.0.1:0/"}),
    );

    let versions = server.items(&format!("/scopes/{id}/versions"));
    assert_eq!(versions.each("actor"), json!(["Administrator", null]));
    assert_eq!(versions[1]["fields"], stored);

    let restore = format!("POST /scopes/{id}/versions/{}/restore", stored["revision"]);
    assert_eq!(
        server.call(&restore, Value::Null, 200)["url"],
        stored["url"]
    );
}

#[test]
fn its_passwords_still_sign_in() {
    let server = server_on_the_first_releases_database();
    let credential = json!({"email": "member@example.test", "password": "fake-password-for-tests"});
    server.anonymous().call("POST /sessions", credential, 201);
}

#[test]
fn its_sealed_cookie_output_secret_and_upload_open() {
    let server = server_on_the_first_releases_database();
    let api = Mock::start();
    let recorded = json_fixture("replies.json");

    let call = json!({"overrides": rows(&[("base", &api.url)])});
    server.execute(recorded["request"].str(), call);

    let seen = api.last();
    assert_eq!(seen.header("Cookie"), "s=fake-cookie-value");
    assert_eq!(seen.header("X-Token"), "fake-captured-token");
    assert_eq!(seen.header("Authorization"), "Bearer fake-api-key");
    assert_eq!(seen.text(), "a small file");
}

#[test]
fn its_export_imports_whole() {
    let world = World::new();
    world.create_named(&world.in_workspace("libraries"), "Defaults");
    let then = json_fixture("export.json");

    let imported = world.import("", fixture("export.json"));

    let mut now = world.get(&format!("/projects/{}/export", imported["projectId"].str()));
    // The version of the format may have gone up.
    now["hushpost"] = then["hushpost"].clone();
    assert_covers(&now, &then, "export");
}

#[test]
fn every_one_of_its_operations_is_still_there() {
    let server = Server::start(&Home::sqlite(), &[], &[]);
    let paths = &server.get("/openapi.json")["paths"];
    let operations = String::from_utf8(fixture("operations.txt")).unwrap();
    for operation in operations.lines() {
        let (method, path) = operation.split_once(' ').unwrap();
        assert!(paths[path][method].is_object(), "{operation}");
    }
}
