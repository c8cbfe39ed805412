//! Sending from a person's own machine, on a server that may not reach loopback itself.

use crate::support::*;

const SHARED: [&str; 2] = ["--public-url", "https://hushpost.example.test"];

fn via_me() -> Value {
    json!({"via": "me"})
}

fn connect(world: &World, client: &Client) -> Connector {
    Connector::start(&world.home, client, &[&world.api.url])
}

#[test]
fn the_preview_says_beforehand_what_to_run() {
    let world = World::with(&SHARED, &[]);
    let request = world.request(json!({"url": "http://api.localhost:3000/x"}));

    let from_server = world.preview(&request, json!({}));
    let from_me = world.preview(&request, via_me());

    assert_eq!(from_server["errors"].each("code"), json!(["egress_denied"]));
    assert_has(
        from_server["errors"][0]["message"].str(),
        "`hushpost connect --allow 3000`",
    );
    assert_eq!(from_me["errors"].each("code"), json!(["not_connected"]));
    assert_eq!(from_me["connectAllow"], "3000");
    assert_ne!(from_me["fingerprint"], from_server["fingerprint"]);
}

#[test]
fn a_preview_tells_nothing_of_a_secret_host() {
    let world = World::with(&SHARED, &[]);
    world.secret(&world.staging, "host", world.api.authority());
    let request = world.request(json!({"url": "http://{{host}}/x"}));

    let preview = world.preview(&request, json!({}));

    assert_eq!(preview["errors"], json!([]));
    assert!(preview["connectAllow"].is_null());
    assert_eq!(
        world.execute(&request, json!({})).ending(),
        ("blocked", "egress_denied")
    );
}

#[test]
fn it_serves_its_own_person_and_only_when_asked() {
    let world = World::with(&SHARED, &[]);
    let owner = world.person("first", "editor").client;
    let colleague = world.person("second", "editor").client;
    let request = world.request(json!({}));
    let connector = connect(&world, &owner);

    let execution = owner.execute(&request, via_me());

    assert_eq!(execution["response"].body(), json!({"ok": true}));
    assert_eq!(execution["via"], "me");
    assert_eq!(world.metric("hushpost_connectors"), 1.0);
    assert_has(
        &connector.output(),
        &format!("{} connected", world.api.authority()),
    );
    assert_eq!(
        owner.execute(&request, json!({})).ending(),
        ("blocked", "egress_denied")
    );
    assert_eq!(
        colleague.execute(&request, via_me()).ending(),
        ("blocked", "not_connected")
    );
    assert_eq!(world.api.seen().len(), 1);
}

#[test]
fn it_takes_a_person_who_is_an_editor() {
    let world = World::new();
    let line = format!("POST /requests/{}/execute", world.request(json!({})));
    let service = world.member("owner");

    world
        .person("low", "runner")
        .client
        .refused(&line, via_me(), 403);
    service.refused(&line, via_me(), 403);

    let ran = world.cli(
        "connect --allow 3000",
        &[("HUSHPOST_TOKEN", &service.token)],
    );
    assert_has(&ran.refusal(), "403");
}

#[test]
fn it_reaches_only_what_it_allows_also_after_a_redirect() {
    let world = World::new();
    let unlisted = Mock::start();
    world.api.on("/x", Reply::redirect(302, &unlisted.url));
    let connector = connect(&world, &world);

    let direct = world.execute(&world.request(json!({"url": unlisted.url})), via_me());
    let redirected = world.execute(&world.request(json!({})), via_me());

    assert_eq!(direct.ending(), ("blocked", "egress_denied"));
    assert_eq!(redirected.ending(), ("failed", "egress_denied"));
    unlisted.assert_untouched();
    assert_has(
        &connector.output(),
        &format!("add --allow {}", unlisted.authority()),
    );
}

#[test]
fn scripts_logins_websockets_and_runs_follow_it_and_a_token_call_does_not() {
    let world = World::with(&SHARED, &[]);
    world.api.echo_socket("/chat");
    let capture = json!({"name": "n", "from": "status", "auto": true});
    world.request(json!({"url": "{{base}}/login", "captures": [capture]}));
    let request = world.request(json!({
        "url": world.api.socket_url("/chat"),
        "messages": [{"text": "{{n}}"}],
        "settings": {"closeAfter": 1},
        "scripts": {"pre": "pm.sendRequest('{{base}}/script', () => {});"},
    }));
    let _connector = connect(&world, &world);

    let run = world.run(json!({"via": "me", "only": [request]}));

    assert_eq!(run["status"], "passed");
    assert_eq!(world.api.paths(), ["/script", "/login", "/chat", "/chat"]);
    let oauth = json!({"type": "oauth2", "tokenUrl": "{{base}}/token", "clientId": "app"});
    let execution = world.execute(&world.request(json!({"auth": oauth})), via_me());
    assert_eq!(execution.ending(), ("blocked", "egress_denied"));
}

#[test]
fn large_bodies_pass_both_ways_and_a_reply_may_end_by_hanging_up() {
    let world = World::new();
    let body = "0123456789".repeat(150_000);
    world
        .api
        .on_raw("/x", format!("HTTP/1.1 200 OK\r\n\r\n{body}"));
    let request = world.request(json!({"method": "PUT", "body": {"type": "text", "text": body}}));
    let _connector = connect(&world, &world);

    let execution = world.execute(&request, via_me());

    assert_eq!(execution.ending(), ("completed", ""));
    assert!(execution["response"]["body"] == body && world.api.last().text() == body);
}

#[test]
fn a_bound_secret_goes_that_way_only_inside_verified_tls_and_uncompressed() {
    let tls = Tls::new();
    let home = Home::new();
    home.write("ca.pem", tls.authority.pem());
    let world = World::on(Server::start(&home, &["--ca-cert", "ca.pem"], &[]));
    let secure = tls.serve();
    let hosts = [&world.api.url, &secure];
    world.define(
        &world.staging,
        json!({"name": "key", "value": CANARY, "secret": true, "hosts": hosts}),
    );
    let _connector = Connector::start(&home, &world, &[&world.api.url, &secure]);
    let send_to = |url: &str| {
        let auth = json!({"type": "bearer", "token": "{{key}}"});
        let headers = rows(&[("Accept-Encoding", "gzip")]);
        world.execute(
            &world.request(json!({"url": url, "auth": auth, "headers": headers})),
            via_me(),
        )
    };

    let plain = send_to(&world.api.url);
    let inside_tls = send_to(&secure);

    assert_eq!(plain.ending(), ("blocked", "host_not_allowed"));
    world.api.assert_untouched();
    assert_eq!(inside_tls["response"]["body"], "hello");
    assert_eq!(inside_tls["request"].header("Accept-Encoding"), "identity");
}

#[test]
fn through_it_a_tls_reply_that_is_cut_does_not_pass_as_whole() {
    let world = World::new();
    let url = Tls::new().serve_both_versions();
    let _connector = Connector::start(&world.home, &world, &[&url]);
    let request =
        world.request(json!({"url": url, "settings": {"verifyTls": false, "httpVersion": "1.1"}}));

    assert_eq!(
        world.execute(&request, via_me()).ending(),
        ("failed", "protocol")
    );
    assert_eq!(
        world.execute(&request, json!({}))["response"]["body"],
        "hello"
    );
}

#[test]
fn a_token_that_came_of_a_bound_secret_does_not_go_in_plain_either() {
    let world = World::new();
    world.bound_secret(
        &world.staging,
        "password",
        "fake-password",
        world.api.authority(),
    );
    world
        .api
        .on("/login", Reply::json(json!({"token": CANARY})));
    let capture = json!({"name": "token", "from": "json", "expr": "$.token", "secret": true});
    let basic = json!({"type": "basic", "username": "u", "password": "{{password}}"});
    world.send(json!({"url": "{{base}}/login", "auth": basic, "captures": [capture]}));
    let _connector = connect(&world, &world);

    let request = world.request(json!({"auth": {"type": "bearer", "token": "{{token}}"}}));

    assert_eq!(
        world.execute(&request, via_me()).ending(),
        ("blocked", "host_not_allowed")
    );
}

#[test]
fn nor_does_a_cookie_that_came_of_one() {
    let world = World::new();
    world.bound_secret(&world.staging, "key", CANARY, world.api.authority());
    world.api.on(
        "/login",
        Reply::bytes("").header("Set-Cookie", "session=fake-session"),
    );
    world.api.on(
        "/visit",
        Reply::bytes("").header("Set-Cookie", "language=en"),
    );
    world.send(json!({"url": "{{base}}/login", "auth": {"type": "bearer", "token": "{{key}}"}}));
    world.send(json!({"url": "{{base}}/visit"}));
    let _connector = connect(&world, &world);

    let execution = world.execute(&world.request(json!({})), via_me());

    assert_eq!(world.api.last().header("Cookie"), "language=en");
    assert_eq!(execution["request"].header("Cookie"), "language=********");
}

#[test]
fn a_revoked_token_ends_the_connector_and_what_it_carries() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let person = world.person("first", "editor");
    let spare = person.client.post("/me/tokens", json!({"name": "Laptop"}));
    let mut connector = connect(&world, &world.with_token(spare["token"].str()));
    let request = world.request(json!({"settings": {"timeoutMs": 600_000}}));
    let mut live = person.client.execute_live(&request, via_me());
    let feed = calls.next_events();
    live.expect("head");

    person.client.delete(&format!("/tokens/{}", spare.id()));

    assert_eq!(
        person.client.execute(&request, via_me()).ending(),
        ("blocked", "not_connected")
    );
    assert_eq!(live.finished().ending(), ("failed", "protocol"));
    feed.assert_closed();
    assert_eq!(connector.process.wait().unwrap().code(), Some(2));
}

#[test]
fn a_stream_through_it_ends_when_its_person_is_no_editor_any_more() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let person = world.person("first", "editor");
    let _connector = connect(&world, &person.client);
    let request = world.request(json!({"settings": {"timeoutMs": 600_000}}));
    let _live = person.client.execute_live(&request, via_me());
    let feed = calls.next_events();

    world.call(
        &format!("PUT {}", person.membership),
        json!({"role": "runner"}),
        200,
    );

    feed.assert_closed();
}

#[test]
fn it_comes_back_after_the_server_has() {
    let mut world = World::new();
    let request = world.request(json!({}));
    let connector = connect(&world, &world);

    world.server.kill();
    let address = world.url.trim_start_matches("http://");
    let server = Server::start(&world.home, &["--listen", address], &[]);

    eventually(|| connector.output().contains("Trying again"));
    eventually(|| server.execute(&request, via_me())["outcome"] == "completed");
}
