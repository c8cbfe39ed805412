//! A store that redirects, or is busy.

use super::stores::*;
use crate::support::*;

const PATH: &str = "/v1/kv/data/app";
const LOGIN: &str = "/v1/auth/approle/login";
const REFERENCE: &str = "vault://kv/data/app#key";

fn redirect_all(from: &Mock, to: &str) {
    for path in [LOGIN, PATH] {
        from.on(path, Reply::redirect(307, &format!("{to}{path}")));
    }
}

#[test]
fn a_redirect_on_the_same_host_takes_the_sign_in_and_the_token() {
    let world = World::new();
    let standby = Mock::start();
    let active = Mock::start();
    redirect_all(&standby, &active.url);
    let issued = json!({"auth": {"client_token": "fake-issued"}});
    active.on(LOGIN, Reply::json(issued));
    active.on(PATH, in_vault("fake-value"));
    connect(&world, approle(&standby));

    let request = refer_to(&world, REFERENCE);

    assert_eq!(sent_value(&world, &request), "fake-value");
    assert_has(&active.seen()[0].text(), "fake-secret-id");
    assert_eq!(active.last().header("X-Vault-Token"), "fake-issued");
}

#[test]
fn a_redirect_to_another_host_without_tls_is_not_followed() {
    let world = World::new();
    let standby = Mock::start();
    let other = Mock::start();
    redirect_all(&standby, &other.url.replace("127.0.0.1", "localhost"));
    let request = refer_to(&world, REFERENCE);

    for fields in [vault_token(&standby), approle(&standby)] {
        let store = connect(&world, fields);
        assert_eq!(
            cause(&world, &request),
            "Vault redirected to another host or out of TLS, where its credential may not go."
        );
        world.delete(&format!("/secret-stores/{store}"));
    }
    other.assert_untouched();
}

#[test]
fn a_loop_of_redirects_ends() {
    let world = World::new();
    let vault = Mock::start();
    redirect_all(&vault, &vault.url);
    connect(&world, vault_token(&vault));

    let request = refer_to(&world, REFERENCE);

    assert_eq!(cause(&world, &request), "Vault redirected too many times.");
}

#[test]
fn a_store_that_is_busy_for_a_moment_is_asked_again() {
    let world = World::new();
    let store = Mock::start();
    connect(&world, vault_token(&store));
    connect(&world, aws_keys(&store));
    connect(&world, azure(&store));
    let token = json!({"access_token": "fake-issued"});
    store.on(AZURE_LOGIN, Reply::json(token));

    let status = |status| Reply::bytes("").status(status);
    let throttled = Reply::json(json!({"__type": "ThrottlingException"})).status(400);
    let cases = [
        case("Vault's quota", (REFERENCE, PATH), status(429)),
        case("an election", (REFERENCE, PATH), status(503)),
        case("a node that lags", (REFERENCE, PATH), status(412)),
        case("AWS", ("aws-sm://eu-west-1/app", "/"), throttled),
        case(
            "Azure",
            ("azure-kv://shop/app", "/secrets/app"),
            status(429).header("Retry-After", "1"),
        ),
    ];
    check_cases(cases, |(reference, path), busy| {
        let value = "fake-value";
        let of_any_kind = json!({"data": {"key": value}, "SecretString": value, "value": value});
        on_nth(&store, path, move |call| match call {
            1 => busy.clone(),
            _ => Reply::json(of_any_kind.clone()),
        });
        assert_eq!(sent_value(&world, &refer_to(&world, reference)), value);
    });
}

#[test]
fn the_tries_are_few_and_only_for_a_busy_store() {
    let world = World::new();
    let vault = Mock::start();
    connect(&world, vault_token(&vault));
    let request = refer_to(&world, REFERENCE);

    let refusal = |status| Reply::json(json!({"errors": ["not now"]})).status(status);
    let cases = [
        case("busy for good", refusal(429), 4),
        case("a long wait", refusal(429).header("Retry-After", "60"), 1),
        case("denied", refusal(403), 1),
    ];
    check_cases(cases, |reply, tries| {
        vault.on(PATH, reply);
        assert_has(&cause(&world, &request), "not now");
        assert_eq!(vault.take_seen().len(), tries);
    });
}
