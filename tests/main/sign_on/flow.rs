//! The way to the provider and back.

use super::{
    provider::{ACCESS_TOKEN, DISCOVERY},
    *,
};

#[test]
fn a_person_signs_on_and_lands_on_the_page_that_they_asked_for() {
    let company = Company::new();
    let mut browser = Browser::default();

    let asked = browser.start(&company, "/account/tokens?a=1#b");
    let landing = browser.come_back(&company, &company.provider.consent(&asked, json!({})));

    assert_eq!(asked["scope"], "openid email profile");
    assert_eq!(asked["code_challenge_method"], "S256");
    let callback = format!("{}/api/v1/oidc/callback", company.url);
    assert_eq!(asked["redirect_uri"], callback);
    assert_eq!(landing.location, "/account/tokens?a=1#b");
    assert_eq!(browser.cookies.len(), 1);
    assert_eq!(landing.me()["email"], EMAIL);
}

#[test]
fn it_never_ends_on_another_origin() {
    let company = Company::new();
    let mut browser = Browser::default();

    let asked = browser.start(&company, "//other.test/page");
    let landing = browser.come_back(&company, &company.provider.consent(&asked, json!({})));

    assert_eq!(landing.location, "/");
}

#[test]
fn a_state_works_only_in_the_browser_that_began_it() {
    let company = Company::new();
    let mut own = Browser::default();
    let mut other = Browser::default();
    let asked = own.start(&company, "/");
    let others_state = &other.start(&company, "/")["state"];
    let query = company.provider.consent(&asked, json!({}));

    assert_eq!(other.come_back(&company, &query).refusal(), "expired");
    other.cookies[0] = other.cookies[0].replace(others_state, &asked["state"]);
    assert_eq!(other.come_back(&company, &query).refusal(), "expired");

    assert_eq!(company.provider.calls_to("/token"), 0);
    own.come_back(&company, &query).session();
}

#[test]
fn a_state_works_once_across_a_restart_and_replicas() {
    let mut company = Company::new();
    let mut browser = Browser::default();
    let asked = browser.start(&company, "/");
    let query = company.provider.consent(&asked, json!({}));
    let mut copy = browser.clone();

    let home = company.home.clone();
    if home.postgres.is_none() {
        company.world.server.kill();
    }
    let other = serve(&home, &company.provider.issuer, &[]);
    browser.come_back(&other, &query).session();

    let replayed_at = match home.postgres {
        Some(_) => &company.server,
        None => &other,
    };
    assert_eq!(copy.come_back(replayed_at, &query).refusal(), "expired");
}

#[test]
fn several_tabs_can_each_sign_on_and_cookies_do_not_pile_up() {
    let company = Company::new();
    let mut browser = Browser::default();

    let tabs: Vec<_> = (0..6).map(|_| browser.start(&company, "/")).collect();

    assert_eq!(browser.cookies.len(), 4);
    for asked in &tabs[2..] {
        let query = company.provider.consent(asked, json!({}));
        browser.come_back(&company, &query).session();
    }
}

#[test]
fn a_person_who_cancels_goes_back_to_their_page() {
    let company = Company::new();
    let mut browser = Browser::default();
    let asked = browser.start(&company, "/bin");

    let query = format!("state={}&error=access_denied", asked["state"]);

    let landing = browser.come_back(&company, &query);
    assert_eq!(landing.location, "/bin?signOnError=denied");
    assert_eq!(company.audited("user.signInFailed").list().len(), 1);
}

#[test]
fn behind_a_public_url_the_provider_gets_that_and_cookies_are_secure() {
    let company = Company::with(&["--public-url", "https://hushpost.example.test"]);
    let mut browser = Browser::default();

    let begun = Browser::default().visit(&company, "/oidc/start");
    let asked = browser.start(&company, "/");
    let landing = browser.come_back(&company, &company.provider.consent(&asked, json!({})));

    let callback = "https://hushpost.example.test/api/v1/oidc/callback";
    assert_eq!(asked["redirect_uri"], callback);
    assert_has(&begun.cookie_lines[0], "HttpOnly; SameSite=Lax; Secure");
    assert_has(
        &landing.cookie_lines[0],
        "HttpOnly; SameSite=Strict; Secure",
    );

    // The provider's network is open to no request.
    let execution = company.attempt(json!({"url": company.provider.issuer}));
    assert_eq!(execution["error"]["code"], "egress_denied");
}

#[test]
fn a_provider_under_a_private_authority_takes_ca_cert() {
    let tls = Tls::new();
    let mut provider = Provider::start();
    provider.issuer = tls.issue().serve_before(&provider.mock);
    provider.publish(json!({}));
    let home = Home::new();
    home.write("ca.pem", tls.authority.pem());

    let wary = serve(&Home::new(), &provider.issuer, &[]);
    let refused = Browser::default().visit(&wary, "/oidc/start");
    assert_eq!(refused.refusal(), "unreachable");
    assert_has(&wary.logged_line("single sign-on failed"), "--ca-cert");

    let world = World::on(serve(&home, &provider.issuer, &["--ca-cert", "ca.pem"]));
    let company = Company { world, provider };
    company.list(&["example.test"], &[]);
    company.sign_on(json!({})).session();
}

#[test]
fn the_server_starts_with_its_provider_down() {
    let server = serve(&Home::new(), CLOSED, &[]);

    let landing = Browser::default().visit(&server, "/oidc/start?returnTo=/bin");

    assert_eq!(landing.location, "/bin?signOnError=unreachable");
}

#[test]
fn an_outage_ends_no_session_and_is_over_when_the_provider_is_back() {
    let company = Company::new();
    let provider = &company.provider;
    let outage = Reply::bytes("").status(503);

    provider.mock.on(DISCOVERY, outage.clone());
    let landing = Browser::default().visit(&company, "/oidc/start");
    assert_eq!(landing.refusal(), "unreachable");

    provider.publish(json!({}));
    let session = company.sign_on(json!({})).session();

    provider.mock.on("/token", outage);
    assert_eq!(company.sign_on(json!({})).refusal(), "unreachable");
    session.get("/me");
}

#[test]
fn the_discovery_document_of_another_issuer_is_refused() {
    let company = Company::new();
    let other = json!({"issuer": format!("{}/other", company.provider.issuer)});
    company.provider.publish(other);

    let landing = Browser::default().visit(&company, "/oidc/start");

    assert_eq!(landing.refusal(), "unusable");
    company.logged_line("is that of another issuer");
}

#[test]
fn the_scopes_and_the_place_of_the_secret_follow_discovery() {
    let company = Company::new();
    company.provider.publish(json!({
        "scopes_supported": ["openid", "groups"],
        "token_endpoint_auth_methods_supported": ["client_secret_post"],
    }));

    let asked = Browser::default().start(&company, "/");
    company.sign_on(json!({})).session();

    assert_eq!(asked["scope"], "openid email profile groups");
    let seen = company.provider.mock.seen();
    let redeemed = seen.iter().find(|seen| seen.path() == "/token").unwrap();
    assert_eq!(redeemed.header("Authorization"), "");
}

#[test]
fn no_secret_code_or_token_is_kept_or_shown_even_if_the_provider_echoes_it() {
    let company = Company::new();
    let provider = &company.provider;
    let mut browser = Browser::default();
    let asked = browser.start(&company, "/");
    let id_token = provider.key.sign(&provider.claims(&asked, json!({})));
    let query = provider.grant(&asked, id_token.clone());
    browser.come_back(&company, &query).session();

    provider.mock.on_each("/token", |seen| {
        let echo = format!("{CLIENT_SECRET} {}", seen.whole());
        Reply::json(json!({"error": echo, "error_description": echo})).status(400)
    });
    assert_eq!(company.sign_on(json!({})).refusal(), "unusable");

    company.items("/audit");
    for text in [CLIENT_SECRET, ACCESS_TOKEN, "fake-code-", &id_token] {
        company.assert_nowhere(text);
    }
}
