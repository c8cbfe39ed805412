//! Which calls a gateway allows.

use super::{Scene, refusal};
use crate::support::*;

#[test]
fn only_the_method_and_the_path_of_a_saved_request_pass() {
    let scene = Scene::new("saved");
    let world = &scene.world;
    world.var(&world.project, "orders", "orders");
    world.request(json!({"url": "{{base}}/{{orders}}/:id?page={{unresolved}}"}));
    world.request(json!({"method": "post", "url": "{{base}}/files/:name.json"}));
    world.request(json!({"url": format!("{CLOSED}/elsewhere")}));

    let cases = [
        case("any one segment", "GET /orders/42?any=query", 200),
        case("an encoded literal", "GET /%6Frders/42", 200),
        case("a segment with its ending", "POST /files/a.json", 200),
        case("another ending", "POST /files/a.xml", 403),
        case("another method", "DELETE /orders/42", 403),
        case("another letter case", "GET /Orders/42", 403),
        case("an empty segment", "GET /orders/", 403),
        case("one that is empty to Java", "GET /orders/;x", 403),
        case("one segment more", "GET /orders/42/refund", 403),
        case("an encoded slash", "GET /orders/42%2Frefund", 403),
        case(
            "one that is encoded twice",
            "GET /orders/42%252Frefund",
            403,
        ),
        case("an encoded backslash", "GET /orders/42%5Crefund", 403),
        case("the path of another origin", "GET /elsewhere", 403),
    ];
    check_cases(cases, |line, status| {
        assert_eq!(scene.call(line).status, status);
        assert_eq!(world.api.take_seen().len(), usize::from(status == 200));
    });
}

#[test]
fn dot_segments_trace_and_connect_never_pass() {
    let scene = Scene::new("any");
    let cases = [
        case("dots", "GET /a/../b", "400"),
        case("one dot", "GET /a/./b", "400"),
        case("encoded dots", "GET /a/%2e%2E/b", "400"),
        case("dots behind encoded slashes", "GET /a%2F..%2Fb", "400"),
        case("dots behind a backslash", r"GET /a\..\b", "400"),
        case("dots with a parameter", "GET /a/..;x/b", "400"),
        case("TRACE", "TRACE /x", "403"),
        case("in lower case", "trace /x", "403"),
        case("CONNECT", "CONNECT /x", "403"),
    ];
    check_cases(cases, |line, status| {
        let answer = scene.runner.status_as_typed(&scene.through(line));
        assert_eq!(answer.split(' ').nth(1), Some(status));
    });
    scene.world.api.assert_untouched();
}

#[test]
fn a_literal_segment_wins_and_then_tree_order() {
    let scene = Scene::new("saved");
    let world = &scene.world;
    let first = world.request(json!({"url": "{{base}}/users/:id"}));
    world.request(json!({"url": "{{base}}/users/:other"}));
    let literal = world.request(json!({"url": "{{base}}/users/me"}));

    let matched =
        |line| scene.stored(scene.call(line).header("Hushpost-Execution"))["requestId"].take();

    assert_eq!(matched("GET /users/7"), first);
    assert_eq!(matched("GET /users/me"), literal);
}

#[test]
fn a_folder_limits_it_and_a_change_counts_at_once() {
    let scene = Scene::new("saved");
    let world = &scene.world;
    let folder = world.folder(json!({"name": "Orders"}));
    let inner = world.folder(json!({"name": "Inner", "parentId": folder}));
    let request = world.request(json!({}));
    scene.edit_gateway(json!({"folderId": folder}));
    assert_eq!(refusal(&scene.call("GET /x")), (403, "not_allowed"));

    world.patch(&format!("/requests/{request}"), json!({"folderId": inner}));

    assert_eq!(scene.call("GET /x").status, 200);
}

#[test]
fn a_request_with_a_url_of_its_own_does_not_take_calls_there() {
    let scene = Scene::new("saved");
    let world = &scene.world;
    let request = world.request(json!({}));
    world.var(&request, "base", &format!("{}/admin", world.api.url));

    assert_eq!(scene.call("GET /x").status, 403);
    assert_eq!(scene.call("GET /admin/x").status, 403);
}

#[test]
fn a_secret_in_the_url_stays_masked() {
    let scene = Scene::new("saved");
    let world = &scene.world;
    world.secret(&world.staging, "bot", "fake-bot-token-123");
    world.request(json!({"url": "{{base}}/bot{{bot}}/me"}));
    scene.edit_gateway(json!({"url": "{{base}}/bot{{bot}}"}));

    scene.stored(scene.call("GET /me").header("Hushpost-Execution"));
    scene.call("GET /other");

    assert_eq!(world.api.paths(), ["/botfake-bot-token-123/me"]);
    world.assert_nowhere("fake-bot-token-123");
}

#[test]
fn a_refusal_offers_a_call_once_that_is_saved_twice() {
    let scene = Scene::new("saved");
    for name in ["Orders", "The same"] {
        scene
            .world
            .request(json!({"name": name, "url": "{{base}}/orders"}));
    }

    assert_eq!(
        scene.call("GET /staff").json()["detail"],
        "This gateway passes on only the methods and paths of saved requests. It allows GET /orders."
    );
}

#[test]
fn a_limited_caller_has_only_the_requests_in_reach_and_is_told_of_no_other() {
    let scene = Scene::new("any");
    let world = &scene.world;
    let given = world.request(json!({"url": "{{base}}/orders/:id"}));
    world.request(json!({"url": "{{base}}/staff"}));
    let limited_to =
        |scope: &str| world.limited(json!({"scopeIds": [scope], "gatewayIds": [scene.gateway]}));
    let call = |client: &Client, line| client.raw(&scene.through(line), &[], "");

    let agent = limited_to(&given);
    assert_eq!(call(&agent, "GET /orders/7").status, 200);
    assert_eq!(
        call(&agent, "GET /staff").json()["detail"],
        "This gateway passes on only the methods and paths of saved requests. It allows GET /orders/:id."
    );

    let unsaved = call(&limited_to(&world.project), "GET /unsaved");
    assert_eq!(unsaved.status, 200);
    scene.stored(unsaved.header("Hushpost-Execution"));
    let seen_by_agent = agent.items(&format!("/gateways/{}/executions", scene.gateway));
    assert_eq!(seen_by_agent.each("requestId"), json!([given]));
}
