//! What an ID token has to be, and the keys that it is checked with.

use super::{
    provider::{Key, unsigned_token},
    *,
};

fn sign_on_with(company: &Company, make_token: impl Fn(&Value) -> String) -> Landing {
    let mut browser = Browser::default();
    let asked = browser.start(company, "/");
    let id_token = make_token(&company.provider.claims(&asked, json!({})));
    browser.come_back(company, &company.provider.grant(&asked, id_token))
}

#[track_caller]
fn assert_last_cause(company: &Company, cause: &str) {
    let marker = company.answer("GET /me", "");
    company.logged_line(marker.header("X-Request-Id"));

    let log = company.log();
    let last = log.lines().rfind(|line| line.contains("sign-on failed"));
    assert_has(last.unwrap(), cause);
}

#[test]
fn a_token_with_a_wrong_claim_is_refused() {
    let company = Company::new();
    let now = chrono::Utc::now().timestamp();
    let both = json!([CLIENT_ID, "other"]);
    let cases = [
        case("a wrong nonce", json!({"nonce": "other"}), "wrong nonce"),
        case("no nonce", json!({"nonce": null}), "wrong nonce"),
        case(
            "another audience",
            json!({"aud": "other"}),
            "another audience",
        ),
        case("two audiences", json!({"aud": both}), "another audience"),
        case("another party", json!({"azp": "other"}), "another audience"),
        case("another issuer", json!({"iss": CLOSED}), "another issuer"),
        case("expired", json!({"exp": now - 1}), "Check the clocks"),
        case("too early", json!({"nbf": now + 3000}), "Check the clocks"),
        case("an empty subject", json!({"sub": ""}), "malformed"),
    ];
    check_cases(cases, |changes, cause| {
        assert_eq!(company.sign_on(changes).refusal(), "unusable");
        assert_last_cause(&company, cause);
    });
    assert_eq!(company.items("/users"), json!([]));
}

#[test]
fn the_oddities_of_real_providers_are_accepted() {
    let company = Company::new();
    let now = chrono::Utc::now().timestamp();
    let cases = [
        case("`true` as text", json!({"email_verified": "true"}), ()),
        case(
            "a fraction",
            json!({"iat": now as f64 + 0.5, "score": 1.5}),
            (),
        ),
        case("a clock ahead", json!({"nbf": now + 30}), ()),
        case(
            "two audiences",
            json!({"aud": [CLIENT_ID, "other"], "azp": CLIENT_ID}),
            (),
        ),
    ];
    check_cases(cases, |changes, ()| {
        assert_eq!(company.sign_on(changes).me()["email"], EMAIL);
    });
}

#[test]
fn a_token_that_the_providers_key_did_not_sign_is_refused() {
    let company = Company::new();

    let other_key = Key::new(&company.provider.key.id);
    let landing = sign_on_with(&company, |claims| other_key.sign(claims));
    assert_eq!(landing.refusal(), "unusable");
    assert_last_cause(&company, "fits none of the provider's keys");

    for algorithm in ["none", "HS256"] {
        let make = |claims: &Value| unsigned_token(json!({"alg": algorithm}), claims) + ".";
        assert_eq!(sign_on_with(&company, make).refusal(), "unusable");
        assert_last_cause(&company, "not signed with a public key");
    }
}

#[test]
fn a_rotated_key_is_picked_up_and_the_old_one_dropped() {
    let mut company = Company::new();
    company.sign_on(json!({})).session();
    company.sign_on(json!({})).session();
    assert_eq!(company.provider.calls_to("/keys"), 1);

    let old_key = std::mem::replace(&mut company.provider.key, Key::new("second"));
    company.provider.publish_key();

    company.sign_on(json!({})).session();
    let landing = sign_on_with(&company, |claims| old_key.sign(claims));
    assert_eq!(landing.refusal(), "unusable");
}

#[test]
fn unknown_key_ids_cause_few_fetches() {
    let company = Company::new();
    let start = std::time::Instant::now();

    for number in 0..20 {
        let key = Key::new(&format!("unknown-{number}"));
        let landing = sign_on_with(&company, |claims| key.sign(claims));
        assert_eq!(landing.refusal(), "unusable");
    }

    // The first fetch, four early ones, and one more in each five seconds.
    let allowed = 5 + start.elapsed().as_secs() as usize / 5;
    assert!(company.provider.calls_to("/keys") <= allowed);
    company.sign_on(json!({})).session();
}

#[test]
fn what_the_token_lacks_comes_from_the_userinfo_endpoint() {
    let company = Company::new();
    let info =
        json!({"sub": "subject-1", "name": "Tester", "email": EMAIL, "email_verified": true});
    company.provider.publish_user_info(Reply::json(info));
    let bare = json!({"name": null, "email": null, "email_verified": null});

    let someone_else = merged(bare.clone(), json!({"sub": "subject-2"}));
    assert_eq!(company.sign_on(someone_else).refusal(), "unusable");

    let me = company.sign_on(bare).me();
    assert_eq!(me["name"], "Tester");
    assert_eq!(me["email"], EMAIL);
}

#[test]
fn userinfo_does_not_verify_the_tokens_other_email() {
    let company = Company::new();
    let info = json!({"sub": "subject-1", "email_verified": true});
    company.provider.publish_user_info(Reply::json(info));

    let landing = company.sign_on(json!({"email_verified": null}));

    assert_eq!(landing.refusal(), "unverified");
}
