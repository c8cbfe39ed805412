//! The requests that leave for an execution beside its own: scripts', logins and token calls.

use crate::support::*;

/// Saves a login by POST, which any request that uses `{{token}}` executes first.
fn save_login(world: &World) {
    let reply = Reply::json(json!({"token": CANARY}));
    world.api.on("/login", reply);
    world.request(json!({
        "name": "Log in",
        "method": "POST",
        "url": "{{base}}/login",
        "captures": [{"name": "token", "from": "json", "expr": "$.token", "auto": true}],
    }));
}

fn needs_the_login() -> Value {
    json!({"headers": rows(&[("X-Token", "{{token}}")])})
}

fn with_script_before(source: &str) -> Value {
    json!({"scripts": {"pre": source}})
}

#[test]
fn an_execution_counts_the_other_requests_that_left() {
    let world = World::new();
    save_login(&world);
    let token = Reply::json(json!({"access_token": "fake-issued-token"}));
    world.api.on("/token", token);
    let oauth = json!({"type": "oauth2", "tokenUrl": "{{base}}/token", "clientId": "app"});
    let send = "pm.sendRequest('{{base}}/own', () => {});";

    let cases = [
        case("none", json!({}), 0),
        case(
            "a script's before and after",
            json!({"scripts": {"pre": send, "post": send}}),
            2,
        ),
        case(
            "a script's that was blocked",
            with_script_before("pm.sendRequest('{{missing}}', () => {});"),
            0,
        ),
        case(
            "a script's, before the request is blocked",
            json!({"url": "{{missing}}", "scripts": {"pre": send}}),
            1,
        ),
        case("a login", needs_the_login(), 1),
        case("a login that is not needed again", needs_the_login(), 0),
        case("a token call", json!({"auth": oauth}), 1),
        case("a cached token", json!({"auth": oauth}), 0),
    ];
    check_cases(cases, |fields, count| {
        world.api.take_seen();
        let execution = world.attempt(fields);
        assert_eq!(execution["otherRequests"], count);
        assert_eq!(world.stored(&execution)["otherRequests"], count);

        let paths = world.api.paths();
        assert_eq!(paths.iter().filter(|path| *path != "/x").count(), count);
    });
}

#[test]
fn another_write_under_a_protected_environment_blocks_until_it_is_confirmed() {
    let world = World::new();
    world.edit_staging(json!({"protected": true}));
    save_login(&world);

    let post = "{url: '{{base}}/own', method: 'POST'}";
    let cases = [
        case("a login", needs_the_login(), "/login"),
        case(
            "a script's, awaited",
            with_script_before(&format!("await pm.sendRequest({post});")),
            "/own",
        ),
        case(
            "a script's, whose callback ignores errors",
            with_script_before(&format!("pm.sendRequest({post}, () => {{}});")),
            "/own",
        ),
    ];
    check_cases(cases, |fields, written| {
        world.api.take_seen();
        let request = world.request(fields);

        let unconfirmed = world.execute(&request, json!({}));
        assert_eq!(unconfirmed.ending(), ("blocked", "confirmation_required"));
        assert_eq!(unconfirmed["otherRequests"], 0);
        world.api.assert_untouched();

        let confirmed = world.execute(&request, json!({"confirm": true}));
        assert_eq!(confirmed["outcome"], "completed");
        assert_eq!(world.api.paths(), [written, "/x"]);
    });
}

#[test]
fn a_refused_login_is_given_as_the_cause() {
    let world = World::new();
    save_login(&world);
    let refusal = Reply::json(json!({"error": "wrong password"})).status(401);
    world.api.on("/login", refusal);

    let execution = world.attempt(needs_the_login());

    assert_eq!(world.api.paths(), ["/login"]);
    assert_eq!(execution["otherRequests"], 1);
    assert_has(execution.error_message(), "Log in");
    assert_has(execution.error_message(), "401");
}

fn send_from_a_script(world: &World, count: usize) -> Value {
    let send = "pm.sendRequest('{{base}}/own', () => {});";
    let script = format!("for (let sent = 0; sent < {count}; sent++) {send}");
    world.attempt(json!({"scripts": {"post": script}}))
}

#[test]
fn a_script_may_send_200_requests() {
    let world = World::new();
    let execution = send_from_a_script(&world, 200);
    assert_eq!(execution["error"], Value::Null);
    assert_eq!(execution["otherRequests"], 200);
    assert_eq!(world.api.seen().len(), 201);
}

#[test]
fn a_script_that_sends_more_fails_though_it_ignores_errors() {
    let world = World::new();
    let execution = send_from_a_script(&world, 201);
    assert_eq!(execution.ending(), ("failed", "script"));
    assert_has(execution.error_message(), "at most 200 requests");
    assert_eq!(execution["otherRequests"], 200);
    assert_eq!(world.api.seen().len(), 201);
}
