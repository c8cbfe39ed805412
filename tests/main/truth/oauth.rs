//! A cached OAuth token stands only for the credentials that got it.

use crate::support::*;

fn oauth_request(world: &World, settings: Value) -> String {
    let client = json!({"type": "oauth2", "tokenUrl": "{{base}}/token", "clientId": "app"});
    world.request(json!({"auth": merged(client, settings)}))
}

#[test]
fn a_changed_credential_gets_a_new_token_call_and_its_refusal() {
    let world = World::new();
    world.api.on_each("/token", |seen| {
        if seen.text().contains("wrong") {
            return Reply::json(json!({"error": "invalid_client"})).status(401);
        }
        Reply::json(json!({"access_token": CANARY, "expires_in": 3600}))
    });

    let cases = [
        case(
            "the client secret",
            json!({"clientAuth": "body", "clientSecret": "{{clientSecret}}"}),
            "clientSecret",
        ),
        case(
            "the password",
            json!({"grant": "password", "username": "ada", "password": "{{password}}"}),
            "password",
        ),
    ];
    check_cases(cases, |settings, name| {
        world.api.take_seen();
        let secret = world.secret(&world.staging, name, "fake-right-value");
        let request = oauth_request(&world, settings);
        world.execute(&request, json!({}));
        world.execute(&request, json!({}));

        let change = json!({"value": "fake-wrong-value"});
        world.patch(&format!("/variables/{secret}"), change);
        let execution = world.execute(&request, json!({}));

        assert_eq!(world.api.paths(), ["/token", "/x", "/x", "/token"]);
        assert_eq!(execution.ending(), ("failed", "auth"));
        assert_eq!(
            execution.error_message(),
            "No token was issued. The token endpoint answered 401 (invalid_client)."
        );
    });
}

/// Gives a person's consent, as the web client does after the provider's page.
fn authorize(world: &World, request: &str) {
    let start = json!({"redirectUri": format!("{}/oauth/callback", world.url)});
    let line = format!("POST /requests/{request}/authorization-url");
    let page = world.call(&line, start, 200);

    let consent = json!({"state": oauth_state(page["url"].str()), "code": "fake-code"});
    let line = format!("POST /requests/{request}/authorization");
    world.call(&line, consent, 204);
}

#[test]
fn a_refresh_that_fails_gives_its_cause_and_is_tried_again() {
    let world = World::new();
    let expired = Reply::json(json!({
        "access_token": CANARY,
        "refresh_token": "fake-refresh-token",
        "expires_in": 0,
    }));
    world.api.on("/token", expired.clone());
    let settings = json!({"grant": "authorizationCode", "authUrl": "{{base}}/authorize"});
    let request = oauth_request(&world, settings);
    authorize(&world, &request);

    world.api.on("/token", Reply::bytes("down").status(503));
    let execution = world.execute(&request, json!({}));
    assert_has(&world.api.last().text(), "grant_type=refresh_token");
    assert_eq!(execution.ending(), ("failed", "auth"));
    assert_has(execution.error_message(), "answered 503");

    world.api.on("/token", expired);
    assert_eq!(world.execute(&request, json!({}))["outcome"], "completed");
}

#[test]
fn a_token_with_no_lifetime_is_kept_until_it_is_refused() {
    let world = World::new();
    let token = Reply::json(json!({"access_token": CANARY}));
    world.api.on("/token", token);
    let request = oauth_request(&world, json!({}));

    world.execute(&request, json!({}));
    world.execute(&request, json!({}));
    assert_eq!(world.api.paths(), ["/token", "/x", "/x"]);
    let lasting = "SELECT 'token' FROM output WHERE expires_at IS NULL";
    assert_eq!(world.home.query(lasting), ["token"]);

    world.api.on("/x", Reply::bytes("").status(401));
    world.execute(&request, json!({}));
    world.api.on("/x", Reply::bytes(""));
    world.api.take_seen();
    world.execute(&request, json!({}));
    assert_eq!(world.api.paths(), ["/token", "/x"]);
}

#[test]
fn a_form_encoded_token_reply_is_read() {
    let world = World::new();
    let form = Reply::bytes(format!("access_token={CANARY}%2B1&token_type=bearer"))
        .header("Content-Type", "application/x-www-form-urlencoded");
    world.api.on("/token", form);

    let execution = world.execute(&oauth_request(&world, json!({})), json!({}));

    assert_eq!(execution["error"], Value::Null);
    let seen = world.api.last();
    assert_eq!(seen.header("Authorization"), format!("Bearer {CANARY}+1"));
    world.assert_nowhere(CANARY);
}
