//! What goes to the target.

use base64::prelude::*;

use super::{Scene, refusal};
use crate::support::*;

#[test]
fn a_call_goes_as_it_came_with_the_teams_key() {
    let scene = Scene::new("any");
    let body = r#"{"price": 1.10, "note": "{{key}}"} // {{base}}"#;
    let headers = [("X-Mine", "{{key}}"), ("Content-Type", "application/json")];
    let target = "/a%2Fb/%7B%7Bkey%7D%7D?q={{key}}&q=a+b%20c&flag";

    let answer = scene
        .runner
        .raw(&scene.through(&format!("PUT {target}")), &headers, body);

    let seen = scene.world.api.last();
    assert_eq!(seen.method, "PUT");
    assert_eq!(seen.target, target);
    assert_eq!(seen.text(), body);
    assert_eq!(seen.header("X-Mine"), "{{key}}");
    assert_eq!(seen.all("Content-Type"), ["application/json"]);
    assert_eq!(seen.all("Authorization"), [format!("Bearer {CANARY}")]);

    let stored = scene.stored(answer.header("Hushpost-Execution"));
    assert_eq!(stored["gatewayId"], scene.gateway);
    assert_eq!(stored["request"]["body"], body);
    scene.world.assert_nowhere(CANARY);
}

#[test]
fn a_body_that_is_no_text_goes_whole() {
    let scene = Scene::new("any");
    let bytes = b"\xFF\x00{{key}}";

    scene.runner.raw(&scene.through("POST /x"), &[], *bytes);

    let seen = scene.world.api.last();
    assert_eq!(seen.body, bytes);
    assert_eq!(seen.all("Content-Type"), [""; 0]);
}

#[test]
fn the_url_may_have_a_path_a_closing_slash_and_a_query() {
    let scene = Scene::new("any");
    scene.edit_gateway(json!({"url": "{{base}}/v1/?version=2"}));

    scene.call("GET /orders?page=3");

    assert_eq!(scene.world.api.last().target, "/v1/orders?version=2&page=3");
}

#[test]
fn a_token_is_taken_where_an_sdk_puts_its_key_and_never_goes_on() {
    let scene = Scene::new("any");
    let token = &scene.runner.token;
    let basic = format!("Basic {}", BASE64_STANDARD.encode(format!("any:{token}")));
    let cases = [
        case("a bearer", ("Authorization", format!("bearer {token}")), ()),
        case(
            "GitHub's way",
            ("Authorization", format!("token {token}")),
            (),
        ),
        case("a password", ("Authorization", basic), ()),
        case("X-Api-Key", ("X-Api-Key", token.clone()), ()),
        case("Api-Key", ("Api-Key", token.clone()), ()),
    ];
    check_cases(cases, |(name, value), ()| {
        let headers = [(name, value.as_str()), ("X-Repeated", token)];
        let answer = scene
            .world
            .anonymous()
            .raw(&scene.through("GET /x"), &headers, "");
        assert_eq!(answer.status, 200);
        assert!(!holds(scene.world.api.last().whole().as_bytes(), token));
    });
}

#[test]
fn whoever_may_not_send_is_refused() {
    let scene = Scene::new("any");
    let world = &scene.world;
    let cases = [
        case("nobody", world.anonymous(), (401, "unauthenticated")),
        case(
            "a session",
            world.person("sam", "owner").browser,
            (401, "unauthenticated"),
        ),
        case("a viewer", world.member("viewer"), (403, "forbidden")),
        case(
            "a limited caller who does not list it",
            world.limited(json!({})),
            (404, "not_found"),
        ),
        case(
            "one limited to other environments",
            world.limited(json!({"gatewayIds": [scene.gateway], "environmentIds": []})),
            (403, "forbidden"),
        ),
        case(
            "one limited to other methods",
            world.limited(json!({"gatewayIds": [scene.gateway], "methods": ["HEAD"]})),
            (403, "method_not_allowed"),
        ),
    ];
    check_cases(cases, |client, expected| {
        assert_eq!(
            refusal(&client.raw(&scene.through("GET /x"), &[], "")),
            expected
        );
    });
    world.api.assert_untouched();
}

#[test]
fn headers_that_would_make_it_another_request_are_dropped() {
    let scene = Scene::new("any");
    let names = [
        "Cookie",
        "Range",
        "Forwarded",
        "X-Forwarded-Host",
        "X-HTTP-Method-Override",
        "X_HTTP_Method_Override",
        "X-Original-URL",
        "X-Rewrite-URL",
        "Proxy-Authorization",
        "Accept-Encoding",
        "Host",
        "Hushpost-Confirm",
        "X-Of-This-Hop",
    ];
    let mut headers: Vec<_> = names.iter().map(|name| (*name, "from-caller")).collect();
    headers.push(("Connection", "X-Of-This-Hop"));

    scene.runner.raw(&scene.through("GET /x"), &headers, "");

    let seen = scene.world.api.last();
    assert!(!seen.whole().contains("from-caller"), "{seen:?}");
    assert_eq!(seen.header("Host"), scene.world.api.authority());
}

#[test]
fn of_a_saved_request_it_takes_the_auth_and_the_secret_headers_alone() {
    let scene = Scene::new("saved");
    let world = &scene.world;
    world.secret(&world.staging, "tenant", "fake-tenant-secret");
    world
        .api
        .on("/x", Reply::bytes("").header("Set-Cookie", "visit=1"));
    world.edit_project(
        json!({"scripts": {"pre": "pm.sendRequest('{{base}}/by-script', () => {});"}}),
    );
    world.request(json!({
        "auth": {"type": "apiKey", "name": "X-Team", "value": "{{key}}"},
        "query": rows(&[("saved", "1")]),
        "headers": rows(&[("X-Tenant", "{{tenant}}"), ("X-Plain", "saved"), ("X-Later", "{{byScript}}")]),
        "captures": [{"name": "status", "from": "status"}],
    }));
    let headers = [
        ("X-Team", "mine"),
        ("x_tenant", "mine"),
        ("X-Plain", "mine"),
    ];

    scene.runner.raw(&scene.through("GET /x"), &headers, "");

    let [seen] = world.api.seen().try_into().unwrap();
    assert_eq!(seen.target, "/x");
    assert_eq!(seen.all("X-Team"), [CANARY]);
    assert_eq!(seen.all("X-Tenant"), ["fake-tenant-secret"]);
    assert_eq!(seen.all("x_tenant"), [""; 0]);
    assert_eq!(seen.all("X-Plain"), ["mine"]);
    assert_eq!(scene.runner.items(&world.at("outputs")), json!([]));
    assert_eq!(scene.runner.items(&world.at("cookies")), json!([]));
}

#[test]
fn a_login_runs_once() {
    let scene = Scene::new("saved");
    let world = &scene.world;
    world
        .api
        .on("/login", Reply::json(json!({"visit": "fake-visit-token"})));
    let capture =
        json!({"name": "visit", "from": "json", "expr": "$.visit", "auto": true, "secret": true});
    world.request(json!({"method": "POST", "url": "{{base}}/login", "captures": [capture]}));
    world.request(json!({"headers": rows(&[("X-Visit", "{{visit}}")])}));

    scene.call("GET /x");
    scene.call("GET /x");

    assert_eq!(world.api.paths(), ["/login", "/x", "/x"]);
    assert_eq!(world.api.last().header("X-Visit"), "fake-visit-token");
}

#[test]
fn a_callers_own_values_cannot_move_the_url() {
    let scene = Scene::new("saved");
    let world = &scene.world;
    world.request(json!({}));
    let output = json!({"name": "base", "value": format!("{}/admin", world.api.url)});
    scene
        .runner
        .post(&world.at("outputs"), world.in_environments(output));

    scene.call("GET /x");

    assert_eq!(world.api.paths(), ["/x"]);
}

#[test]
fn a_bound_key_goes_to_no_other_host() {
    let scene = Scene::new("any");
    let other = Mock::start();
    scene.world.api.on("/hop", Reply::redirect(302, &other.url));
    assert_eq!(scene.call("GET /hop").status, 200);
    assert_eq!(other.take_seen()[0].header("Authorization"), "");

    scene.edit_gateway(json!({"url": other.url}));

    assert_eq!(refusal(&scene.call("GET /x")), (403, "host_not_allowed"));
    other.assert_untouched();
}

#[test]
fn the_query_keeps_neither_the_callers_token_nor_a_key_in_place_of_the_teams() {
    let scene = Scene::new("any");
    let world = &scene.world;
    world.secret(&world.staging, "inQuery", "fake-query-key");
    world.edit_project(json!({"auth": {"type": "apiKey", "in": "query", "name": "api_key", "value": "{{inQuery}}"}}));
    let token = &scene.runner.token;

    scene.call(&format!("GET /x?api%5Fkey=mine&key={token}&a=1"));
    let in_body = scene
        .runner
        .raw(&scene.through("POST /x"), &[], token.clone());

    assert_eq!(world.api.last().target, "/x?a=1&api_key=fake-query-key");
    assert_eq!(refusal(&in_body), (400, "invalid"));
    assert_eq!(in_body.json()["error"]["message"], in_body.json()["detail"]);
}

#[test]
fn a_websocket_is_refused() {
    let scene = Scene::new("any");
    let answer = scene
        .runner
        .raw(&scene.through("GET /x"), &[("Upgrade", "websocket")], "");
    assert_eq!(refusal(&answer), (400, "invalid"));
}

#[test]
fn too_large_a_body_is_refused() {
    let scene = Scene::new("any");
    let answer = scene
        .runner
        .raw(&scene.through("POST /x"), &[], vec![b'a'; 17 << 20]);
    assert_eq!(refusal(&answer), (413, "too_large"));
}
