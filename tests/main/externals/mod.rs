//! Secrets that are fetched from a store. tests/peers tries the real Vault and moto.

mod aws;
mod azure;
mod calls;
mod fields;
mod loans;
pub mod stores;
mod vault;

use crate::support::*;

const VAULT_TOKEN: &str = "fake-vault-token";
const VAULT_PATH: &str = "/v1/kv/data/app";

/// Connects a Vault that has `user` and `password`, and defines those and `absent` as references.
fn connect_vault(world: &World) -> Mock {
    let vault = Mock::start();
    let pairs = json!({"user": "fake-user-name", "password": SECRET});
    let secret = json!({"data": {"data": pairs, "metadata": {"version": 1}}});
    vault.on(VAULT_PATH, Reply::json(secret));

    let store = json!({
        "kind": "vault",
        "url": vault.url,
        "token": VAULT_TOKEN,
        "namespace": "team",
    });
    world.post(&world.in_workspace("secret-stores"), store);
    for name in ["user", "password", "absent"] {
        let reference = format!("vault://kv/data/app#{name}");
        world.define(&world.staging, json!({"name": name, "ref": reference}));
    }
    vault
}

#[test]
fn a_preview_fetches_nothing() {
    let world = World::new();
    let vault = connect_vault(&world);
    let request = world.request(json!({"headers": rows(&[("X-Key", "{{password}}")])}));
    assert_eq!(world.preview(&request, json!({}))["ready"], true);
    vault.assert_untouched();
}

#[test]
fn a_run_fetches_a_path_once_for_all_its_keys_and_iterations() {
    let world = World::new();
    let vault = connect_vault(&world);
    let echo = |seen: &Seen| Reply::bytes(seen.header("X-Key"));
    world.api.on_each("/x", echo);
    let headers = rows(&[("X-User", "{{user}}"), ("X-Key", "{{password}}")]);
    world.request(json!({"headers": headers}));

    let run = world.run(json!({"iterations": 3}));

    assert_eq!(run["status"], "passed");
    assert_eq!(world.api.last().header("X-Key"), SECRET);
    assert_eq!(vault.paths(), [VAULT_PATH]);
    assert_eq!(vault.last().header("X-Vault-Token"), VAULT_TOKEN);
    assert_eq!(vault.last().header("X-Vault-Namespace"), "team");
    world.assert_nowhere(CANARY);
    world.assert_nowhere(VAULT_TOKEN);
}

#[test]
fn a_secret_that_was_fetched_once_is_masked_for_a_request_that_does_not_use_it() {
    let world = World::new();
    let vault = connect_vault(&world);
    world.send(json!({"headers": rows(&[("X-Key", "{{password}}")])}));
    world.api.on("/settings", Reply::bytes(SECRET));

    let execution = world.send(json!({"url": "{{base}}/settings"}));

    assert_eq!(execution["response"]["body"], "********");
    assert_eq!(vault.paths(), [VAULT_PATH]);
    world.assert_nowhere(CANARY);
}

#[test]
fn what_was_fetched_once_is_not_sent_when_the_store_refuses() {
    let world = World::new();
    let vault = connect_vault(&world);
    let request = world.request(json!({"headers": rows(&[("X-Key", "{{password}}")])}));
    world.execute(&request, json!({}));
    vault.on(VAULT_PATH, Reply::json(json!({"errors": []})).status(404));

    let execution = world.execute(&request, json!({}));

    assert_eq!(execution.ending(), ("blocked", "secret_unavailable"));
}

#[test]
fn a_store_that_lacks_the_key_blocks_the_send() {
    let world = World::new();
    connect_vault(&world);

    let execution = world.attempt(json!({"url": "{{base}}/{{absent}}"}));

    assert_eq!(execution.ending(), ("blocked", "secret_unavailable"));
    assert_eq!(
        execution.error_message(),
        "The secret `absent` is unavailable: the store has it, but without the key `absent`."
    );
    world.api.assert_untouched();
}

#[test]
fn a_store_that_refuses_blocks_the_send_and_its_token_is_masked() {
    let world = World::new();
    let vault = connect_vault(&world);
    let errors = json!({"errors": [format!("{VAULT_TOKEN}: permission denied")]});
    vault.on(VAULT_PATH, Reply::json(errors).status(403));

    let execution = world.attempt(json!({"url": "{{base}}/{{password}}"}));

    assert_eq!(execution.ending(), ("blocked", "secret_unavailable"));
    assert_eq!(
        execution.error_message(),
        "The secret `password` is unavailable: Vault answered 403: ********: permission denied."
    );
    world.api.assert_untouched();
}

#[test]
fn only_an_owner_sets_a_reference() {
    let world = World::new();
    let line = format!("POST /scopes/{}/variables", world.project);
    let fields = json!({"name": "a", "ref": "vault://kv/data/app#a"});
    assert_eq!(
        world.member("editor").refused(&line, fields, 403),
        "Setting `ref` takes the owner role. Yours here is editor."
    );
}

#[test]
fn a_reference_must_be_sound() {
    let world = World::new();
    let line = format!("POST /scopes/{}/variables", world.project);
    let malformed = "`ref` must have the form vault://mount/path, aws-sm://region/name or \
        azure-kv://vault/name, with an optional #key.";
    let cases = [
        case("a dot segment", "vault://kv/../sys/x", malformed),
        case("an encoded one", "vault://kv/%2E%2e/sys/x", malformed),
        case("a line break", "vault://kv/a%0Ab", malformed),
        case("a vault that is a host", "azure-kv://a.test/b", malformed),
        case("a vault with a user", "azure-kv://a@b/c", malformed),
        case("a vault with a port", "azure-kv://a:1/c", malformed),
        case("a vault with a query", "azure-kv://a?/c", malformed),
        case("a vault with a backslash", "azure-kv://a\\b/c", malformed),
        case("a name that climbs", "azure-kv://a/../keys", malformed),
        case("more than a version", "azure-kv://a/b/c/d", malformed),
        case("an unknown scheme", "file:///x/y", malformed),
        case("a region that is a host", "aws-sm://a.b/c", malformed),
        case("a mount with no path", "vault://kv", malformed),
    ];
    check_cases(cases, |reference, message| {
        let fields = json!({"name": "a", "ref": reference});
        assert_eq!(world.refused(&line, fields, 400), message);
    });
}

#[test]
fn a_test_of_a_store_says_whether_it_takes_the_credential() {
    let world = World::new();
    let vault = connect_vault(&world);
    let store = world.items(&world.in_workspace("secret-stores"))[0].id();
    let refusal = json!({"errors": [format!("bad token {VAULT_TOKEN}")]});
    let cases = [
        case(
            "accepted",
            Reply::json(json!({"data": {"ttl": 60}})),
            json!({"ok": true, "message": "Vault accepts the credential."}),
        ),
        case(
            "refused",
            Reply::json(refusal).status(403),
            json!({"ok": false, "message": "The test failed: Vault answered 403: bad token ********."}),
        ),
        case(
            "no Vault",
            Reply::bytes("<html>"),
            json!({"ok": false, "message": "The test failed: Vault answered 200."}),
        ),
    ];
    check_cases(cases, |reply, result| {
        vault.on("/v1/auth/token/lookup-self", reply);
        let line = format!("POST /secret-stores/{store}/test");
        assert_eq!(world.call(&line, json!({}), 200), result);
        assert_eq!(vault.last().header("X-Vault-Token"), VAULT_TOKEN);
    });
}
