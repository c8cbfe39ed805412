//! OAuth 2 tokens. tests/peers tries a real provider.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::*;

const REFRESH_TOKEN: &str = "fake-refresh-token";

fn grant_type(seen: &Seen) -> String {
    seen.form()[0][1].str().to_owned()
}

/// Issues tokens that end in their number, from 0, and refuses every refresh.
fn start_provider() -> Mock {
    let provider = Mock::start();
    let issued = AtomicUsize::new(0);
    provider.on_each("/token", move |seen| {
        if grant_type(seen) == "refresh_token" {
            return Reply::json(json!({"error": "invalid_grant"})).status(400);
        }
        let number = issued.fetch_add(1, Ordering::SeqCst);
        Reply::json(json!({
            "access_token": format!("{CANARY}-{number}"),
            "refresh_token": REFRESH_TOKEN,
            "expires_in": 3600,
        }))
    });
    provider
}

fn request_under(world: &World, provider: &Mock) -> String {
    let auth = json!({
        "type": "oauth2",
        "grant": "clientCredentials",
        "tokenUrl": format!("{}/token", provider.url),
        "clientId": "app",
        "clientSecret": "fake-client-secret",
        "scope": "read",
    });
    world.request(json!({"auth": auth}))
}

#[test]
fn a_token_is_cached_for_its_member_and_environments_and_is_a_secret() {
    let world = World::new();
    let request = request_under(&world, &start_provider());
    let echo = |seen: &Seen| Reply::bytes(seen.header("Authorization"));
    world.api.on_each("/x", echo);
    let sent_by = |client: &Client, call: Value| {
        client.execute(&request, call);
        world.api.last().header("Authorization").to_owned()
    };

    let first = sent_by(&world, json!({}));
    let second = sent_by(&world, json!({}));
    let in_other_environments = sent_by(&world, json!({"projectEnvironmentId": null}));
    let by_another_member = sent_by(&world.member("runner"), json!({}));

    assert_eq!(first, format!("Bearer {CANARY}-0"));
    assert_eq!(second, first);
    assert_eq!(in_other_environments, format!("Bearer {CANARY}-1"));
    assert_eq!(by_another_member, format!("Bearer {CANARY}-2"));
    world.assert_nowhere(CANARY);
    world.assert_nowhere(REFRESH_TOKEN);
}

#[test]
fn five_sends_with_a_dead_token_make_one_refresh_and_one_new_grant() {
    let world = World::new();
    let provider = start_provider();
    let request = request_under(&world, &provider);
    world.api.on_each("/x", |seen| {
        let is_first_token = seen.header("Authorization").ends_with("-0");
        Reply::bytes("").status(if is_first_token { 401 } else { 200 })
    });
    world.execute(&request, json!({}));

    std::thread::scope(|scope| {
        for _ in 0..5 {
            scope.spawn(|| {
                let execution = world.execute(&request, json!({}));
                assert_eq!(execution["response"]["status"], 200);
            });
        }
    });

    let grants: Vec<_> = provider.seen().iter().map(grant_type).collect();
    assert_eq!(
        grants,
        ["client_credentials", "refresh_token", "client_credentials"]
    );
}

#[test]
fn a_refused_grant_fails_with_the_providers_cause_and_sends_nothing() {
    let world = World::new();
    let provider = Mock::start();
    let refusal = Reply::json(json!({"error": "invalid_client"})).status(401);
    provider.on("/token", refusal);

    let execution = world.execute(&request_under(&world, &provider), json!({}));

    assert_eq!(execution.ending(), ("failed", "auth"));
    assert_eq!(
        execution.error_message(),
        "No token was issued. The token endpoint answered 401 (invalid_client)."
    );
    world.api.assert_untouched();
}
