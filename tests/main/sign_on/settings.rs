//! What the operator and the administrator are told about their setup.

use super::*;

const NO_WAY_IN: &str = "--no-passwords is set and --oidc-issuer is not, so people can sign in \
                         only with a one-time link or a token";

#[test]
fn the_settings_name_the_issuer_and_the_redirect_uri_that_the_provider_gets() {
    let company = Company::with(&["--public-url", "https://hushpost.example.test"]);
    let asked = Browser::default().start(&company, "/");

    let expected = json!({
        "issuer": company.provider.issuer,
        "redirectUri": asked["redirect_uri"],
        "domains": ["example.test"],
        "groups": [],
    });
    assert_eq!(company.get("/sign-on"), expected);
}

#[test]
fn a_server_with_no_provider_yet_gives_its_redirect_uri() {
    let server = Server::start(&Home::new(), &[], &[]);

    let settings = server.get("/sign-on");

    assert_eq!(settings.get("issuer"), Some(&Value::Null));
    let callback = format!("{}/api/v1/oidc/callback", server.url);
    assert_eq!(settings["redirectUri"], callback);
}

#[test]
fn the_settings_can_be_sent_back_and_only_the_lists_change() {
    let company = Company::new();
    let expected = merged(company.get("/sign-on"), json!({"groups": ["staff"]}));
    let sent = merged(expected.clone(), json!({"issuer": CLOSED}));

    assert_eq!(company.call("PUT /sign-on", sent, 200), expected);
    assert_eq!(company.get("/sign-on"), expected);
}

#[test]
fn the_log_says_when_the_client_secret_is_missing() {
    let provider = Provider::start();
    let flags = [
        "--oidc-issuer",
        &provider.issuer,
        "--oidc-client-id",
        CLIENT_ID,
    ];
    let server = Server::start(&Home::new(), &flags, &[]);
    let mut browser = Browser::default();
    let asked = browser.start(&server, "/");

    let landing = browser.come_back(&server, &provider.consent(&asked, json!({})));

    assert_eq!(landing.refusal(), "unusable");
    assert_has(
        &server.logged_line("a single sign-on failed"),
        "The token endpoint answered with invalid_client, and HUSHPOST_OIDC_CLIENT_SECRET is not set.",
    );
}

#[test]
fn no_passwords_gives_a_warning_only_without_a_provider() {
    let alone = Server::start(&Home::new(), &["--no-passwords"], &[]);
    assert_has(&alone.logged_line(NO_WAY_IN), "WARN");

    let with_provider = serve(&Home::new(), CLOSED, &["--no-passwords"]);
    // This line follows the warnings.
    with_provider.logged_line("open_files");
    assert_absent(NO_WAY_IN, &with_provider.log());
}
