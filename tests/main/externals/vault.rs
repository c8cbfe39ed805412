//! Signing in to Vault, and the tokens that come of it.

use std::thread;

use super::stores::*;
use crate::support::*;

const PATH: &str = "/v1/kv/data/app";
const LOGIN: &str = "/v1/auth/approle/login";
const OWN_TOKEN: &str = "/v1/auth/token/lookup-self";
const REFERENCE: &str = "vault://kv/data/app#key";

/// Its sign-ins give `fake-token-1`, `fake-token-2` and so on.
fn start_vault() -> Mock {
    let vault = Mock::start();
    on_nth(&vault, LOGIN, |call| {
        let auth = json!({"client_token": format!("fake-token-{call}"), "lease_duration": 3600});
        Reply::json(json!({"auth": auth}))
    });
    vault.on(PATH, in_vault("fake-value"));
    vault.on(OWN_TOKEN, Reply::json(json!({"data": {}})));
    vault
}

fn denied() -> Reply {
    Reply::json(json!({"errors": ["permission denied"]})).status(403)
}

#[test]
fn the_sign_in_and_the_read_go_to_the_mount_and_the_namespace() {
    let world = World::new();
    let vault = start_vault();
    let issued = json!({"auth": {"client_token": "fake-issued"}});
    vault.on("/v1/auth/team/ci/login", Reply::json(issued));
    let place = json!({"mount": "team/ci", "namespace": "admin/shop"});
    connect(&world, merged(approle(&vault), place));

    sent_value(&world, &refer_to(&world, REFERENCE));

    assert_eq!(vault.paths(), ["/v1/auth/team/ci/login", PATH]);
    assert_eq!(
        vault.seen()[0].text(),
        r#"{"role_id":"fake-role-id","secret_id":"fake-secret-id"}"#
    );
    for call in vault.seen() {
        assert_eq!(call.header("X-Vault-Namespace"), "admin/shop");
    }
}

#[test]
fn calls_that_are_refused_together_share_one_new_sign_in() {
    const CALLS: usize = 4;
    let world = World::new();
    let vault = start_vault();
    connect(&world, approle(&vault));
    let request = refer_to(&world, REFERENCE);
    sent_value(&world, &request);

    vault.on_each(PATH, |seen| match seen.header("X-Vault-Token") {
        "fake-token-1" => denied(),
        _ => in_vault("fake-value"),
    });
    let held = vault.hold(OWN_TOKEN, denied());
    thread::scope(|scope| {
        for _ in 0..CALLS {
            scope.spawn(|| sent_value(&world, &request));
        }
        eventually(|| count_calls(&vault, OWN_TOKEN) == CALLS);
        drop(held);
    });

    assert_eq!(count_calls(&vault, LOGIN), 2);
}

#[test]
fn a_path_that_the_policy_denies_costs_no_sign_in() {
    let world = World::new();
    let vault = start_vault();
    vault.on(PATH, denied());
    connect(&world, approle(&vault));
    let request = refer_to(&world, REFERENCE);

    for _ in 0..2 {
        let cause = cause(&world, &request);
        assert_eq!(cause, "Vault answered 403: permission denied.");
    }
    assert_eq!(count_calls(&vault, LOGIN), 1);
}

#[test]
fn a_token_never_goes_to_the_address_that_replaces_its_own() {
    let world = World::new();
    let store = connect(&world, approle(&start_vault()));
    let request = refer_to(&world, REFERENCE);
    sent_value(&world, &request);

    let other = Mock::start();
    other.on(LOGIN, denied());
    world.call(&format!("PUT /secret-stores/{store}"), approle(&other), 200);

    assert_eq!(
        cause(&world, &request),
        "Vault refused the sign-in with 403: permission denied."
    );
    assert_eq!(other.paths(), [LOGIN]);
}

#[test]
fn a_test_signs_in_anew_and_its_failure_leaves_the_token() {
    let world = World::new();
    let vault = start_vault();
    let test = format!(
        "POST /secret-stores/{}/test",
        connect(&world, approle(&vault))
    );
    assert_eq!(world.call(&test, json!({}), 200)["ok"], true);

    vault.on(LOGIN, denied());

    assert_eq!(world.call(&test, json!({}), 200)["ok"], false);
    let request = refer_to(&world, REFERENCE);
    assert_eq!(sent_value(&world, &request), "fake-value");
}
