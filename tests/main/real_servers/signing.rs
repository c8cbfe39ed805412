//! Signatures and challenges, as real servers want and spell them.

use crate::support::*;

fn aws(service: &str) -> Value {
    json!({"type": "awsSigV4", "accessKey": "FAKE", "secretKey": "fake-secret", "service": service})
}

#[test]
fn an_s3_key_is_shown_and_sent_as_the_sdks_spell_it() {
    let world = World::new();

    let execution =
        world.send(json!({"url": "{{base}}/b/dt=2024/a(1)+%7e é.txt", "auth": aws("s3")}));

    let path = "/b/dt%3D2024/a%281%29%2B~%20%C3%A9.txt";
    assert_eq!(world.api.last().target, path);
    assert_eq!(
        execution["request"]["url"],
        format!("{}{path}", world.api.url)
    );
}

#[test]
fn opensearch_serverless_gets_the_hash_of_the_body() {
    let world = World::new();

    world.send(json!({"url": "{{base}}/a=b", "auth": aws("aoss")}));

    let of_nothing = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
    assert_eq!(world.api.last().header("x-amz-content-sha256"), of_nothing);
    assert_eq!(world.api.last().target, "/a=b");
}

#[test]
fn a_digest_challenge_is_answered_in_any_case() {
    let world = World::new();
    let auth = json!({"type": "digest", "username": "u", "password": "fake-password"});

    for more in [
        "charset=utf-8",
        r#"algorithm="md5""#,
        "Algorithm=sha-256-SESS",
        r#"QOP="AUTH""#,
    ] {
        let challenge = format!(r#"Digest Realm="R", nonce="n", qop="auth", {more}"#);
        world.api.on(
            "/x",
            Reply::bytes("")
                .status(401)
                .header("WWW-Authenticate", &challenge),
        );

        world.send(json!({"auth": auth}));

        assert_has(world.api.last().header("Authorization"), r#"realm="R""#);
    }
}

#[test]
fn authorizing_needs_only_the_auth_and_the_preview_then_shows_the_token() {
    let world = World::new();
    world.api.on(
        "/token",
        Reply::json(json!({"access_token": CANARY, "expires_in": 3600})),
    );
    let auth = json!({
        "type": "oauth2",
        "grant": "authorizationCode",
        "authUrl": "{{base}}/consent",
        "tokenUrl": "{{base}}/token",
        "clientId": "app",
    });
    let request = world.request(json!({"url": "{{base}}/{{unrelated}}", "auth": auth}));
    let held = || world.preview(&request, json!({}))["auth"]["token"].clone();
    let start = json!({"redirectUri": format!("https://a.test/{}", "long".repeat(100))});
    assert!(held().is_null());

    let page = world.call(
        &format!("POST /requests/{request}/authorization-url"),
        start,
        200,
    );
    let state = oauth_state(page["url"].str());
    let finish = format!("POST /requests/{request}/authorization");
    world.call(&finish, json!({"state": state, "code": "fake-code"}), 204);

    assert!(state.len() < 128, "{state}");
    assert_eq!(held()["expired"], false);
    assert_eq!(held()["renewable"], false);
    world.refused(&finish, json!({"state": state, "code": "fake-code"}), 400);
}
