//! Starting and stopping a server.

use crate::support::*;

fn refused_start(home: &Home, env: &[(&str, &str)]) -> Ran {
    home.cli("serve --listen 127.0.0.1:0", env).exits(2)
}

#[test]
fn the_first_start_makes_private_credentials() {
    let home = Home::sqlite();
    let server = Server::start(&home, &[], &[("HUSHPOST_ADMIN_TOKEN", "")]);

    let token = home.read("data/admin.token");
    server.with_token(token.trim()).get("/workspaces");
    server.call("GET /workspaces", Value::Null, 401);
    assert_absent(token.trim(), &server.log());

    #[cfg(unix)]
    for file in ["data/admin.token", "data/master.key"] {
        use std::os::unix::fs::MetadataExt;
        let mode = home.path(file).metadata().unwrap().mode();
        assert_eq!(mode & 0o777, 0o600, "{file}");
    }
}

#[test]
fn a_wrong_master_key_stops_the_start() {
    let home = Home::sqlite();
    drop(Server::start(&home, &[], &[]));
    assert_eq!(
        refused_start(&home, &[("HUSHPOST_MASTER_KEY", MASTER_KEY)]).refusal(),
        "The master key is not the one that this database was sealed with."
    );
}

#[test]
fn a_lost_master_key_stops_the_start() {
    let home = Home::sqlite();
    drop(Server::start(&home, &[], &[]));
    let key_file = home.path("data/master.key");
    std::fs::remove_file(&key_file).unwrap();

    let expected = format!(
        "The master key is missing. Restore {} or set HUSHPOST_MASTER_KEY.",
        key_file.display()
    );
    assert_eq!(refused_start(&home, &[]).refusal(), expected);
}

#[test]
fn a_bad_database_url_is_not_quoted() {
    let cases = [
        case(
            "another kind of database",
            format!("mysql://u:{CANARY}@127.0.0.1:0/d"),
            "--database-url must start with postgres://. Leave it out to use SQLite",
        ),
        case(
            "a port that is no number",
            format!("postgres://u:{CANARY}@127.0.0.1:x/d"),
            "The database could not be opened: the URL is malformed",
        ),
    ];
    check_cases(cases, |url, message| {
        let env = [("HUSHPOST_DATABASE_URL", &*url), ("RUST_LOG", "trace")];
        let ran = refused_start(&Home::sqlite(), &env);
        assert_absent(CANARY, &ran.err);
        assert_eq!(ran.refusal(), message);
    });
}

#[test]
#[cfg(unix)]
fn sigterm_finishes_what_is_in_flight() {
    let mut world = World::new();
    let request = world.request(json!({}));
    let held = world.api.hold("/x", Reply::bytes("late"));

    let execution = std::thread::scope(|scope| {
        let in_flight = scope.spawn(|| world.execute(&request, json!({})));
        world.api.wait_for_requests(1);

        let kill = format!("kill {}", world.process.id());
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &kill]).status().unwrap();
        eventually(|| world.log().contains("stopping"));

        drop(held);
        in_flight.join().unwrap()
    });

    assert_eq!(execution["response"]["body"], "late");
    assert!(world.server.process.wait().unwrap().success());
}

/// A public URL makes the server refuse loopback, which the demo must not need.
const DEMO: &[&str] = &["--demo", "--public-url", "https://hushpost.example.test"];

fn demo_requests(server: &Server) -> Value {
    let workspace = server.items("/workspaces")[0].id();
    let project = server.items(&format!("/workspaces/{workspace}/projects"))[0].id();
    server.items(&format!("/projects/{project}/requests"))
}

#[test]
fn the_demo_is_seeded_once() {
    let home = Home::new();
    drop(Server::start(&home, DEMO, &[]));
    let server = Server::start(&home, DEMO, &[]);
    assert_eq!(server.items("/workspaces").each("name"), json!(["Demo"]));
}

#[test]
fn the_demos_requests_work_where_loopback_is_refused() {
    let server = Server::start(&Home::new(), DEMO, &[]);
    let requests = demo_requests(&server);
    let send = |name| server.execute(&requests.named(name).id(), json!({}));

    let echo = send("Echo a secret")["response"].body();
    assert_eq!(echo["signatureInBase64"], MASK);

    let login = send("Log in")["response"].body();
    assert_eq!(login["access_token"], MASK);

    let list = send("List orders")["response"].body();
    assert_eq!(list["orders"].list().len(), 3);

    assert_eq!(send("Get order")["error"]["names"], json!(["orderID"]));
}

#[test]
fn the_demos_host_opens_no_other_port() {
    let server = Server::start(&Home::new(), DEMO, &[]);
    let request = demo_requests(&server)[0].id();
    let call = json!({"draft": {"url": "http://demo.hushpost.test:0"}});
    let execution = server.execute(&request, call);
    assert_eq!(execution.ending(), ("blocked", "egress_denied"));
}

#[test]
fn the_openapi_snapshot_is_current() {
    let server = Server::start(&Home::sqlite(), &[], &[]);
    let served = server.anonymous().get("/openapi.json");
    let snapshot: Value = serde_json::from_str(include_str!("../../docs/openapi.json")).unwrap();
    assert!(
        served == snapshot,
        "run `cargo run -- openapi > docs/openapi.json`"
    );
}

const PATH_IGNORED: &str = "the path of --public-url is ignored: hushpost works only at the root \
                            of a host, and its links will start with https://example.test/";

#[test]
fn a_public_url_with_a_path_works_without_it_and_gives_a_warning() {
    let home = Home::new();
    let env = [("HUSHPOST_PUBLIC_URL", "https://example.test/hushpost")];

    let server = Server::start(&home, &[], &env);
    assert_has(&server.logged_line(PATH_IGNORED), "WARN");

    let link = home.cli("sign-in-link", &env).exits(0);
    assert_has(&link.out, "https://example.test/sign-in#");
    assert_eq!(link.err, format!("warning: {PATH_IGNORED}\n"));

    let at_root = home.cli("sign-in-link --public-url https://example.test/", &[]);
    assert_eq!(at_root.exits(0).err, "");
}

#[test]
fn no_sign_in_link_is_made_for_a_public_url_that_has_no_scheme() {
    let server = Server::start(&Home::new(), &[], &[]);

    let ran = server
        .home
        .cli("sign-in-link --public-url example.test:7700", &[]);

    assert_has(
        &ran.exits(2).err,
        "expected a URL that starts with http:// or https://",
    );
}
