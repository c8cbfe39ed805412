//! Azure Key Vault, against a mock of its REST reference: Get Secret 7.4, and the client credentials
//! grant of the Microsoft identity platform.

use super::stores::*;
use crate::support::*;

const VERSION: &str = "0123456789abcdef0123456789abcdef";

fn error(status: u16, code: &str, message: &str) -> Reply {
    Reply::json(json!({"error": {"code": code, "message": message}})).status(status)
}

/// Answers with a secret bundle, to the one token and with the one API version.
fn serve_secret(mock: &Mock, path: &str, token: &'static str, value: &'static str) {
    mock.on_each(path, move |seen| {
        if seen.header("Authorization") != format!("Bearer {token}") {
            return error(401, "Unauthorized", "The token has expired.");
        }
        if seen.method != "GET" || seen.query() != json!([["api-version", "7.4"]]) {
            return error(400, "BadParameter", "The API version is missing.");
        }
        let id = format!("https://shop.vault.azure.net/secrets/app/{VERSION}");
        Reply::json(json!({"value": value, "id": id, "attributes": {"enabled": true}}))
    });
}

/// Its sign-ins give `fake-token-1`, `fake-token-2` and so on.
fn start_azure(expires_in: Value) -> Mock {
    let mock = Mock::start();
    on_nth(&mock, AZURE_LOGIN, move |call| {
        let token = format!("fake-token-{call}");
        Reply::json(
            json!({"token_type": "Bearer", "expires_in": expires_in, "access_token": token}),
        )
    });
    serve_secret(&mock, "/secrets/app", "fake-token-1", "fake-newest");
    mock
}

#[test]
fn one_sign_in_reads_the_newest_version_an_older_one_and_a_key() {
    let world = World::new();
    let mock = start_azure(json!(3599));
    let older = format!("/secrets/app/{VERSION}");
    serve_secret(&mock, &older, "fake-token-1", r#"{"a": "fake-older"}"#);
    connect(&world, azure(&mock));

    let newest = refer_to(&world, "azure-kv://shop/app");
    let pinned = refer_to(&world, &format!("azure-kv://shop/app/{VERSION}#a"));

    assert_eq!(sent_value(&world, &newest), "fake-newest");
    assert_eq!(sent_value(&world, &pinned), "fake-older");
    assert_eq!(mock.paths(), [AZURE_LOGIN, "/secrets/app", &older]);
    let form = json!([
        ["grant_type", "client_credentials"],
        ["client_id", "fake-client"],
        ["client_secret", "fake+client~secret"],
        ["scope", "https://vault.azure.net/.default"],
    ]);
    assert_eq!(mock.seen()[0].form(), form);
    world.assert_nowhere("fake-newest");
}

#[test]
fn a_reference_names_its_vault_in_the_endpoint() {
    let world = World::new();
    let mock = start_azure(json!(3599));
    serve_secret(&mock, "/depot/secrets/app", "fake-token-1", "fake-of-depot");
    let endpoint = json!({"endpoint": format!("{}/{{vault}}", mock.url)});
    connect(&world, merged(azure(&mock), endpoint));

    let request = refer_to(&world, "azure-kv://depot/app");

    assert_eq!(sent_value(&world, &request), "fake-of-depot");
}

#[test]
fn a_token_that_has_expired_or_is_refused_is_replaced() {
    let cases = [
        case("expired", json!(0), 2),
        case("expired, in text", json!("0"), 2),
        case("refused", json!(3599), 3),
    ];
    check_cases(cases, |expires_in, reads| {
        let world = World::new();
        let mock = start_azure(expires_in);
        connect(&world, azure(&mock));
        let request = refer_to(&world, "azure-kv://shop/app");
        sent_value(&world, &request);

        serve_secret(&mock, "/secrets/app", "fake-token-2", "fake-rotated");

        assert_eq!(sent_value(&world, &request), "fake-rotated");
        assert_eq!(count_calls(&mock, "/secrets/app"), reads);
    });
}

#[test]
fn a_refusal_gives_the_reason_and_its_challenge_is_not_followed() {
    let world = World::new();
    let mock = start_azure(json!(3599));
    let elsewhere = Mock::start();
    connect(&world, azure(&mock));
    let request = refer_to(&world, "azure-kv://shop/app");

    let challenge = format!(r#"Bearer authorization="{}/tenant""#, elsewhere.url);
    let cases = [
        case(
            "missing",
            error(404, "SecretNotFound", "There is no app."),
            "Azure Key Vault answered 404: SecretNotFound There is no app.",
        ),
        case(
            "another tenant's",
            error(401, "Unauthorized", "Wrong issuer.").header("WWW-Authenticate", &challenge),
            "Azure Key Vault answered 401: Unauthorized Wrong issuer.",
        ),
    ];
    check_cases(cases, |reply, expected| {
        mock.on("/secrets/app", reply);
        assert_eq!(cause(&world, &request), expected);
    });
    elsewhere.assert_untouched();
}

#[test]
fn a_test_says_whether_the_client_can_sign_in() {
    let world = World::new();
    let mock = start_azure(json!(3599));
    let test = format!("POST /secret-stores/{}/test", connect(&world, azure(&mock)));
    assert_eq!(world.call(&test, json!({}), 200)["ok"], true);

    let refusal = json!({"error": "invalid_client", "error_description": "AADSTS7000215:\r\nNo."});
    mock.on(AZURE_LOGIN, Reply::json(refusal).status(401));

    assert_eq!(
        world.call(&test, json!({}), 200)["message"],
        "The test failed: Microsoft Entra ID refused the sign-in with 401: invalid_client \
         AADSTS7000215: No."
    );
}
