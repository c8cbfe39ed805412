//! What a release stored must open, whole, in every later one.
//!
//! `tests/fixtures/make` adds the fixtures of a new release. Those of an earlier one never change.

use std::path::Path;

use sea_orm::{ConnectionTrait, Database};
use sha2::{Digest, Sha256};

use crate::support::*;

/// A version that has a folder in `tests/fixtures`.
#[derive(Clone, Copy)]
struct Release(&'static str);

const FIRST: Release = Release("0.1.0");
const SECOND: Release = Release("0.2.0");
const THIS: Release = Release(env!("CARGO_PKG_VERSION"));

impl Release {
    fn file(self, name: &str) -> Vec<u8> {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        std::fs::read(fixtures.join(self.0).join(name)).unwrap()
    }

    fn json(self, name: &str) -> Value {
        serde_json::from_slice(&self.file(name)).unwrap()
    }

    fn server(self) -> Server {
        self.server_after(&[])
    }

    /// Runs the statements on its database first. When the tests run on PostgreSQL, `copy-database`
    /// then takes it there.
    fn server_after(self, statements: &[&str]) -> Server {
        let home = Home::new();
        home.write("data/hushpost.db", self.file("hushpost.db"));
        let url = format!("sqlite://{}", home.path("data/hushpost.db").display());
        block_on(async {
            let database = Database::connect(url).await.unwrap();
            for statement in statements {
                database.execute_unprepared(statement).await.unwrap();
            }
            database.close().await.unwrap();
        });
        if home.postgres.is_some() {
            home.cli("copy-database", &[]).exits(0);
        }

        // Nothing is pruned, and replies name the address that they named then.
        let settings = [
            ("HUSHPOST_MASTER_KEY", MASTER_KEY),
            ("HUSHPOST_HISTORY_DAYS", "100000"),
            ("HUSHPOST_BIN_DAYS", "36500"),
            ("HUSHPOST_PUBLIC_URL", "http://127.0.0.1:7700"),
            ("HUSHPOST_ALLOW_NET", "127.0.0.1/32"),
        ];
        Server::start(&home, &[], &settings)
    }

    /// The request that needs a cookie, an output, a secret and an upload.
    fn request(self) -> String {
        self.json("replies.json")["request"].str().to_owned()
    }
}

#[track_caller]
fn check_each_release(check: impl Fn(Release)) {
    let cases = [FIRST, SECOND].map(|release| case(release.0, release, ()));
    check_cases(cases, |release, ()| check(release));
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

#[test]
fn this_version_has_its_fixtures() {
    assert!(THIS.json("replies.json")["replies"].is_object());
}

#[test]
fn a_database_gives_the_replies_that_it_gave() {
    check_each_release(|release| {
        let server = release.server();
        let recorded = release.json("replies.json");
        for (line, reply) in recorded["replies"].as_object().unwrap() {
            assert_covers(&server.call(line, Value::Null, 200), reply, line);
        }
    });
}

#[test]
fn history_can_be_searched() {
    check_each_release(|release| {
        let server = release.server();
        let recorded = release.json("replies.json");
        let replies = recorded["replies"].as_object().unwrap();
        let is_execution = |line: &&String| line.starts_with("GET /executions/");
        let lines: Vec<_> = replies.keys().filter(is_execution).collect();
        assert!(lines.len() >= 2);

        for line in lines {
            assert_found_by_search(&server, &replies[line]);
        }
    });
}

#[track_caller]
fn assert_found_by_search(server: &Server, execution: &Value) {
    let query = url::form_urlencoded::Serializer::new(String::new())
        .append_pair("q", execution["requestName"].str())
        .append_pair("url", execution["request"]["url"].str())
        .append_pair("actor", execution["actor"].str())
        .append_pair("status", &execution["response"]["status"].to_string())
        .append_pair("from", execution["startedAt"].str())
        .finish();
    let project = execution["projectId"].str();

    let found = server.items(&format!("/projects/{project}/executions?{query}"));

    let oldest = found.list().last().unwrap();
    assert_eq!(oldest["id"], execution["id"], "{query}");
}

#[test]
fn passwords_still_sign_in() {
    check_each_release(|release| {
        let server = release.server();
        let credential =
            json!({"email": "member@example.test", "password": "fake-password-for-tests"});
        server.anonymous().call("POST /sessions", credential, 201);
    });
}

#[test]
fn a_sealed_cookie_output_secret_and_upload_open() {
    check_each_release(|release| {
        let server = release.server();
        let api = Mock::start();

        let call = json!({"overrides": rows(&[("base", &api.url)])});
        server.execute(&release.request(), call);

        let seen = api.last();
        assert_eq!(seen.header("Cookie"), "s=fake-cookie-value");
        assert_eq!(seen.header("X-Token"), "fake-captured-token");
        assert_eq!(seen.header("Authorization"), "Bearer fake-api-key");
        assert_eq!(seen.text(), "a small file");
    });
}

/// A copy opens each secret, upload and store's credential, to seal it for its new row.
#[test]
fn a_workspace_can_be_copied() {
    check_each_release(|release| {
        let server = release.server();
        let workspace = server.items("/workspaces").named("Acme").id();

        let copy = server.post(&format!("/workspaces/{workspace}/duplicate"), json!({}));

        let kinds_of_stores = |id: &str| {
            server
                .items(&format!("/workspaces/{id}/secret-stores"))
                .each("kind")
        };
        assert_eq!(kinds_of_stores(&copy.id()), kinds_of_stores(&workspace));
    });
}

#[test]
fn an_export_imports_whole() {
    check_each_release(|release| {
        let world = World::new();
        world.create_named(&world.in_workspace("libraries"), "Defaults");
        let then = release.json("export.json");

        let imported = world.import("", release.file("export.json"));

        let mut now = world.get(&format!("/projects/{}/export", imported["projectId"].str()));
        // The version of the format may have gone up.
        now["hushpost"] = then["hushpost"].clone();
        assert_covers(&now, &then, "export");
    });
}

#[test]
fn every_operation_is_still_there() {
    let server = Server::start(&Home::sqlite(), &[], &[]);
    let paths = &server.get("/openapi.json")["paths"];

    check_each_release(|release| {
        let operations = String::from_utf8(release.file("operations.txt")).unwrap();
        for operation in operations.lines() {
            let (method, path) = operation.split_once(' ').unwrap();
            assert!(paths[path][method].is_object(), "{operation}");
        }
    });
}

#[test]
fn what_the_first_release_stored_is_the_first_version_and_can_be_restored() {
    let server = FIRST.server();
    let id = FIRST.request();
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
fn an_administrators_personal_token_of_the_first_release_ends_with_the_administrators_token() {
    let personal = "fake-personal-token";
    let hash = hex::encode(Sha256::digest(personal));
    let as_that_release_stored_it = format!(
        "INSERT INTO credential (id, account_id, kind, name, hash, created_at) \
         SELECT randomblob(16), account_id, 'token', 'Laptop', x'{hash}', created_at \
         FROM credential WHERE kind = 'bootstrap'"
    );
    let mut server = FIRST.server_after(&[&as_that_release_stored_it]);
    server.with_token(personal).get("/me");
    server.kill();

    let settings = [
        ("HUSHPOST_MASTER_KEY", MASTER_KEY),
        ("HUSHPOST_ADMIN_TOKEN", "fake-replacement-admin-token"),
    ];
    let server = Server::start(&server.home, &[], &settings);

    server
        .with_token(personal)
        .call("GET /me", Value::Null, 401);
}

fn project_named(server: &Server, name: &str) -> String {
    let workspace = server.items("/workspaces").named("Acme").id();
    let projects = server.items(&format!("/workspaces/{workspace}/projects"));
    projects.named(name).id()
}

#[test]
fn what_is_in_the_bin_comes_back() {
    let server = SECOND.server();
    let workspace = server.items("/workspaces").named("Acme").id();
    let in_bin = server.items(&format!("/workspaces/{workspace}/bin"));
    let id = in_bin.named("Deleted").id();

    server.restore(&id);

    let request = server.get(&format!("/requests/{id}"));
    assert_eq!(request["url"], "{{base}}/deleted");
}

#[test]
fn an_earlier_value_of_a_variable_comes_back() {
    let server = SECOND.server();
    let variables = server.variables(&project_named(&server, "Shop"));
    let id = variables.named("edited").id();

    let restore = format!("POST /variables/{id}/versions/1/restore");
    let restored = server.call(&restore, Value::Null, 200);

    assert_eq!(restored["value"], "first");
}

#[test]
fn a_pulled_folder_still_knows_what_it_was_pulled_from() {
    let server = SECOND.server();
    for (path, text) in SECOND.json("files.json").as_object().unwrap() {
        server.home.write(&format!("shop/{path}"), text.str());
    }
    let url = [("HUSHPOST_URL", &*server.url), ("HUSHPOST_TOKEN", ADMIN)];
    server.home.cli("diff shop Acme/Shop", &url).exits(0);

    let request = format!("/requests/{}", SECOND.request());
    server.patch(&request, json!({"url": "{{base}}/changed"}));
    server.home.cli("push shop Acme/Shop", &url).exits(0);

    assert_eq!(server.get(&request)["url"], "{{base}}/changed");
}

#[test]
fn a_project_still_knows_the_spec_that_it_follows() {
    let server = SECOND.server();
    let project = project_named(&server, "Pets");
    let mut spec = SECOND.json("spec.json");
    spec["paths"] = json!({"/v2/pets": spec["paths"]["/pets"]});

    let synced = server.call(&format!("POST /projects/{project}/sync"), spec, 200);

    // Without the earlier document, the new path would be a conflict.
    assert_eq!(synced["conflicts"], json!([]));
    assert_eq!(synced["changed"].each("name"), json!(["listPets"]));
}
