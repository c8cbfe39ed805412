use crate::support::*;

fn refusal(home: &Home, env: &[(&str, &str)]) -> String {
    let output = home
        .command(&["serve", "--listen", "127.0.0.1:0"], env)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_first_start_makes_private_credentials_and_a_wrong_key_stops_the_next() {
    let home = Home::sqlite();
    let server = Server::start(&home, &[], &[("HUSHPOST_ADMIN_TOKEN", "")]);
    let token = std::fs::read_to_string(home.path("data/admin.token")).unwrap();
    server.with_token(token.trim()).get("/workspaces");
    server.refused("GET /workspaces", Value::Null, 401);
    assert!(!server.log().contains(token.trim()));
    #[cfg(unix)]
    for file in ["data/admin.token", "data/master.key"] {
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&home.path(file).metadata().unwrap()) & 0o777,
            0o600
        );
    }
    drop(server);

    assert!(
        refusal(&home, &[("HUSHPOST_MASTER_KEY", MASTER_KEY)])
            .contains("master key is not the one")
    );
    std::fs::remove_file(home.path("data/master.key")).unwrap();
    assert!(refusal(&home, &[]).contains("master key is missing"));
}

#[test]
fn a_bad_database_url_is_not_quoted() {
    for url in [
        format!("mysql://u:{CANARY}@127.0.0.1:9/d"),
        format!("postgres://u:{CANARY}@127.0.0.1:x/d"),
    ] {
        assert_absent(
            CANARY,
            &refusal(
                &Home::sqlite(),
                &[("HUSHPOST_DATABASE_URL", &url), ("RUST_LOG", "trace")],
            ),
        );
    }
}

#[test]
#[cfg(unix)]
fn sigterm_finishes_what_is_in_flight() {
    let mut w = World::new();
    let (request, release) = (w.request(json!({})), w.api.hold("/x", Reply::bytes("late")));
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(w.execute(&request, json!({}))["response"]["body"], "late"));
        eventually(|| !w.api.seen().is_empty());
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {}", w.process.id())])
            .status()
            .unwrap();
        eventually(|| w.log().contains("stopping"));
        drop(release);
    });
    assert!(w.server.process.wait().unwrap().success());
}

#[test]
fn the_demo_works_even_where_loopback_is_refused_and_is_seeded_once() {
    let (home, flags) = (
        Home::new(),
        ["--demo", "--public-url", "https://hushpost.example.test"],
    );
    drop(Server::start(&home, &flags, &[]));
    let server = Server::start(&home, &flags, &[]);
    let workspaces = server.items("/workspaces");
    assert_eq!(workspaces.each("name"), json!(["Demo"]));
    let project = server.items(&format!("/workspaces/{}/projects", workspaces[0].id()))[0].id();
    let requests = server.items(&format!("/projects/{project}/requests"));
    let send = |name| server.execute(&requests.named(name).id(), json!({}));

    assert_eq!(
        send("Echo a secret")["response"].body()["signatureInBase64"],
        MASK
    );
    assert_eq!(send("Log in")["response"].body()["access_token"], MASK);
    assert_eq!(
        send("List orders")["response"].body()["orders"]
            .list()
            .len(),
        3
    );
    assert_eq!(send("Get order")["error"]["names"], json!(["orderID"]));
    let elsewhere = server.execute(
        &requests[0].id(),
        json!({"draft": {"url": "http://demo.hushpost.test:9"}}),
    );
    assert_eq!(elsewhere.ending(), ("blocked", "egress_denied"));
}

#[test]
fn the_openapi_snapshot_is_current() {
    let served = Server::start(&Home::sqlite(), &[], &[])
        .with_token("")
        .get("/openapi.json");
    let snapshot: Value = serde_json::from_str(include_str!("../../docs/openapi.json")).unwrap();
    assert!(
        served == snapshot,
        "run `cargo run -- openapi > docs/openapi.json`"
    );
}
