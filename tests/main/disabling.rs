//! Disabling a user, and enabling them again.

use crate::support::*;

fn password() -> Value {
    json!({"email": "dev@example.test", "password": "fake-password-1"})
}

/// `verb` is `disable` or `enable`.
fn set(world: &World, verb: &str) {
    let user = world.items("/users").named("dev").id();
    world.call(&format!("POST /users/{user}/{verb}"), Value::Null, 204);
}

#[test]
fn every_credential_ends_and_none_comes_back() {
    let world = World::new();
    let dev = world.person("dev", "owner");
    let with = |issued: Value| world.with_token(issued["token"].str());
    let child = with(dev.client.post("/me/tokens", json!({"name": "Child"})));
    let service = json!({"name": "CI", "role": "runner"});
    let made_with_token = with(child.post(&world.in_workspace("tokens"), service.clone()));
    let made_in_session = with(dev.browser.post(&world.in_workspace("tokens"), service));
    let session_of_token = world.signed_in(json!({"token": child.token}));
    let user = dev.client.get("/me").id();
    let reset = world.post(&format!("/users/{user}/invite"), Value::Null);
    let (_page, link) = reset["inviteUrl"].str().split_once('#').unwrap();

    for verb in ["disable", "enable"] {
        set(&world, verb);
        let ended = [
            case("a session", &dev.browser, ()),
            case("a token", &dev.client, ()),
            case("a token made with it", &child, ()),
            case("a service made with it", &made_with_token, ()),
            case("a session opened with it", &session_of_token, ()),
        ];
        check_cases(ended, |client, ()| {
            client.call("GET /me", Value::Null, 401);
        });
        world
            .anonymous()
            .call("POST /sessions", json!({"link": link}), 401);
    }

    made_in_session.get("/me");
    let me = world.signed_in(password()).get("/me");
    assert_eq!(me["roles"][&world.workspace], "owner");
}

#[test]
fn a_disabled_user_gets_no_new_credential() {
    let world = World::new();
    let user = world.person("dev", "viewer").client.get("/me").id();

    set(&world, "disable");
    set(&world, "disable");

    assert_eq!(world.items("/users").each("disabled"), json!([true]));
    world.anonymous().call("POST /sessions", password(), 401);
    let refused = &world.audited("user.signInFailed")[0];
    assert_eq!(refused["detail"], "by password, while disabled");
    let invitation = world.refused(&format!("POST /users/{user}/invite"), Value::Null, 403);
    assert_eq!(invitation, "This user is disabled.");
    let link = world.home.cli("sign-in-link --email dev@example.test", &[]);
    assert_has(&link.refusal(), "user is disabled");

    let newest = world.items(&world.in_workspace("audit?limit=3"));
    let actions = json!(["user.signInFailed", "user.disable", "token.revoke"]);
    assert_eq!(newest.each("action"), actions);
}

#[test]
fn streams_runs_and_connectors_end() {
    let world = World::new();
    let dev = world.person("dev", "editor").client;
    let mut stream = dev.follow("/activity", &[]);
    stream.expect("ready");
    let mut connector = Connector::start(&world.home, &dev, &[&world.api.url]);
    world.request(json!({}));
    let held = world.api.hold("/x", Reply::bytes(""));
    let run = dev.post(&world.at("runs"), json!({"iterations": 3})).id();
    world.api.wait_for_requests(1);

    set(&world, "disable");
    drop(held);

    assert_eq!(world.ended_run(&run)["reason"], "access_ended");
    assert_eq!(world.api.paths(), ["/x"]);
    while stream.wait().is_some() {}
    eventually(|| connector.process.try_wait().unwrap().is_some());
}

#[test]
fn the_administrator_cannot_be_disabled() {
    let server = Server::start(&Home::new(), &[], &[]);
    let id = server.get("/me").id();

    server.call(&format!("POST /users/{id}/disable"), Value::Null, 404);
}

#[test]
fn a_member_is_marked_only_while_they_are_disabled() {
    let world = World::new();
    let membership = world.person("dev", "viewer").membership;
    let listed = || world.items(&world.in_workspace("members"))[0].take();

    set(&world, "disable");
    assert_eq!(listed()["disabled"], true);
    let changed = world.call(&format!("PUT {membership}"), json!({"role": "runner"}), 200);
    assert_eq!(changed, listed());

    set(&world, "enable");
    assert_eq!(listed().get("disabled"), None);
}
