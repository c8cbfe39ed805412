//! Digest, OAuth 2, cookies, client certificates and the operator's proxy.

use std::sync::atomic::{AtomicUsize, Ordering};

use sha2::{Digest, Sha256};

use crate::support::*;

#[test]
fn digest_answers_a_challenge_with_commas_and_signs_the_query() {
    let w = World::new();
    let challenge = r#"Digest realm="a, b", nonce="Zm8=x", algorithm=SHA-256, qop="auth""#;
    w.api
        .on_each("/r", move |seen| match seen.header("Authorization") {
            "" => Reply::bytes("")
                .status(401)
                .header("WWW-Authenticate", challenge),
            _ => Reply::bytes("in"),
        });
    let auth = json!({"type": "digest", "username": "ada", "password": CANARY});
    assert_eq!(
        w.send(json!({"url": "{{base}}/r?x=1", "auth": auth}))["response"]["status"],
        200
    );
    let header = w.api.last().header("Authorization").to_owned();
    let cnonce = header
        .split("cnonce=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let hash = |text: &str| hex::encode(Sha256::digest(text));
    let (login, call) = (hash(&format!("ada:a, b:{CANARY}")), hash("GET:/r?x=1"));
    assert_has(
        &header,
        &hash(&format!("{login}:Zm8=x:00000001:{cnonce}:auth:{call}")),
    );
    w.assert_nowhere(CANARY);
}

/// Issues numbered tokens, and refuses every refresh.
fn provider(w: &World) -> (Mock, String) {
    let (provider, issued) = (Mock::start(), AtomicUsize::new(0));
    provider.on_each("/token", move |seen| match seen.form()[0][1].str() {
        "refresh_token" => Reply::json(json!({"error": "invalid_grant"})).status(400),
        _ => {
            let token = format!("{CANARY}-{}", issued.fetch_add(1, Ordering::SeqCst));
            Reply::json(json!({"access_token": token, "refresh_token": "fake-refresh-token", "expires_in": 3600}))
        }
    });
    let auth = json!({
        "type": "oauth2", "grant": "clientCredentials", "tokenUrl": format!("{}/token", provider.url),
        "clientId": "app", "clientSecret": "fake-client-secret", "scope": "read",
    });
    (provider, w.request(json!({"auth": auth})))
}

#[test]
fn a_token_is_cached_for_its_member_and_environments_and_is_a_secret() {
    let w = World::new();
    let (_provider, request) = provider(&w);
    w.api
        .on_each("/x", |seen| Reply::bytes(seen.header("Authorization")));
    w.execute(&request, json!({}));
    w.execute(&request, json!({}));
    w.execute(&request, json!({"projectEnvironmentId": null}));
    w.member("runner").execute(&request, json!({}));
    let sent: Vec<_> = w
        .api
        .seen()
        .iter()
        .map(|seen| seen.header("Authorization").replace(CANARY, "T"))
        .collect();
    assert_eq!(
        sent,
        ["Bearer T-0", "Bearer T-0", "Bearer T-1", "Bearer T-2"]
    );
    w.assert_nowhere(CANARY);
    w.assert_nowhere("fake-refresh-token");
}

#[test]
fn five_sends_with_a_dead_token_make_one_refresh_and_one_new_grant() {
    let w = World::new();
    let (provider, request) = provider(&w);
    w.api.on_each("/x", |seen| {
        Reply::bytes("").status(if seen.header("Authorization").ends_with("-0") {
            401
        } else {
            200
        })
    });
    w.execute(&request, json!({}));
    std::thread::scope(|scope| {
        for _ in 0..5 {
            scope.spawn(|| assert_eq!(w.execute(&request, json!({}))["response"]["status"], 200));
        }
    });
    let grants: Vec<_> = provider
        .seen()
        .iter()
        .map(|seen| seen.form()[0][1].clone())
        .collect();
    assert_eq!(
        grants,
        ["client_credentials", "refresh_token", "client_credentials"]
    );
}

#[test]
fn a_refused_grant_fails_with_the_providers_cause_and_sends_nothing() {
    let w = World::new();
    let (provider, request) = provider(&w);
    provider.on(
        "/token",
        Reply::json(json!({"error": "invalid_client"})).status(401),
    );
    let execution = w.execute(&request, json!({}));
    assert_eq!(execution.ending(), ("failed", "auth"));
    assert_has(execution["error"]["message"].str(), "invalid_client");
    assert!(w.api.seen().is_empty());
}

#[test]
fn a_cookie_follows_a_redirect_joins_a_typed_one_and_stays_with_its_owner() {
    let w = World::new();
    w.api.on(
        "/login",
        Reply::redirect(302, "/x").header("Set-Cookie", &format!("s={CANARY}; Path=/")),
    );
    w.send(json!({"url": "{{base}}/login"}));
    assert_eq!(w.api.last().header("Cookie"), format!("s={CANARY}"));
    let request = w.request(json!({"headers": rows(&[("Cookie", "a=1")])}));
    let sent = |client: &Client, call| {
        client.execute(&request, call);
        w.api.last().header("Cookie").replace(CANARY, "C")
    };
    assert_eq!(sent(&w, json!({})), "a=1; s=C");
    assert_eq!(
        [
            sent(&w, json!({"projectEnvironmentId": null})),
            sent(&w.member("runner"), json!({}))
        ],
        ["a=1", "a=1"]
    );
    assert_eq!(w.items(&w.at("cookies")).each("name"), json!(["s"]));
    w.assert_nowhere(CANARY);
    w.delete(&w.at("cookies"));
    assert_eq!(sent(&w, json!({})), "a=1");
}

#[test]
fn an_extra_authority_is_trusted_and_a_client_certificate_is_presented() {
    let (home, tls) = (Home::new(), Tls::new());
    home.write("ca.pem", tls.authority.pem());
    let w = World::on(Server::start(&home, &["--ca-cert", "ca.pem"], &[]));
    let (url, (certificate, key)) = (tls.serve(true), tls.issue());
    let pair = json!({"certificate": certificate.pem(), "key": key.serialize_pem()});
    assert_eq!(
        w.send(json!({"url": url, "clientCertificate": pair}))["response"]["body"],
        "hello"
    );
    assert_eq!(w.attempt(json!({"url": url}))["outcome"], "failed");
    w.assert_nowhere(key.serialize_pem().lines().nth(1).unwrap());
}

#[test]
fn requests_go_through_the_operators_proxy_and_no_other() {
    let (proxy, ignored) = (Mock::start(), Mock::start());
    let w = World::with(
        &[],
        &[("HUSHPOST_PROXY", &proxy.url), ("HTTP_PROXY", &ignored.url)],
    );
    w.send(json!({}));
    assert_eq!(proxy.last().target, format!("{}/x", w.api.url));
    assert!(ignored.seen().is_empty() && w.api.seen().is_empty());
}
