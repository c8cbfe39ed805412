//! JWT auth.

use base64::prelude::*;

use super::signing::*;
use crate::support::*;

/// A token as it reached the mock.
struct Jwt {
    header: Value,
    claims: Value,
    signed: String,
    signature: String,
}

impl Jwt {
    fn of(seen: &Seen) -> Self {
        let token = seen
            .header("Authorization")
            .strip_prefix("Bearer ")
            .unwrap();
        let (signed, signature) = token.rsplit_once('.').unwrap();
        let (header, claims) = signed.split_once('.').unwrap();
        let decode = |part| serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(part).unwrap());
        Self {
            header: decode(header).unwrap(),
            claims: decode(claims).unwrap(),
            signed: signed.to_owned(),
            signature: signature.to_owned(),
        }
    }

    fn is_signed_with(&self, pem: &str) -> bool {
        let expression = "crypto.verify(
            'sha256',
            Buffer.from(given.signed),
            {key: crypto.createPublicKey(given.pem), dsaEncoding: 'ieee-p1363'},
            Buffer.from(given.signature, 'base64url'),
        )";
        let given = json!({"signed": self.signed, "signature": self.signature, "pem": pem});
        in_node(expression, given) == true
    }
}

/// A new private key in PEM. `kind` is `rsa` or `ec`, and `encoding` is as Node takes it.
fn new_key(kind: &str, encoding: Value) -> String {
    let expression = "crypto
        .generateKeyPairSync(given.kind, {modulusLength: 2048, namedCurve: 'P-256'})
        .privateKey.export({format: 'pem', ...given.encoding})";
    let given = json!({"kind": kind, "encoding": encoding});
    in_node(expression, given).str().to_owned()
}

fn signed_by(settings: Value) -> Value {
    json!({"auth": merged(json!({"type": "jwt", "key": "{{key}}"}), settings)})
}

#[test]
fn hs256_signs_the_claims_with_their_times_and_the_keys_id() {
    let world = world_with_a_bound_key();
    world.var(&world.project, "user", "say \"hi\"");
    let claims = r#"{"sub": "{{user}}", /* exact */ "n": 12345678901234567890.10}"#;

    let execution = world.send(signed_by(
        json!({"claims": claims, "expiresIn": 600, "keyId": "k\"1"}),
    ));

    let jwt = Jwt::of(&world.api.last());
    assert_eq!(jwt.signature, hmac_of(&jwt.signed, "sha256", "base64url"));
    assert_eq!(
        jwt.header,
        json!({"alg": "HS256", "typ": "JWT", "kid": "k\"1"})
    );
    assert_eq!(jwt.claims["sub"], "say \"hi\"");
    assert_eq!(jwt.claims["n"].to_string(), "12345678901234567890.10");
    let issued_at = jwt.claims["iat"].as_i64().unwrap();
    assert_eq!(jwt.claims["exp"], issued_at + 600);
    assert_eq!(
        execution["request"].header("Authorization"),
        "Bearer ********"
    );
}

#[test]
fn times_are_added_only_where_they_are_asked_for_and_missing() {
    let world = world_with_a_bound_key();
    let cases = [
        case("no claims and no lifetime", json!({}), json!({})),
        case(
            "typed times",
            json!({"claims": r#"{"iat": 1, "exp": 2}"#, "expiresIn": 60}),
            json!({"iat": 1, "exp": 2}),
        ),
    ];
    check_cases(cases, |settings, claims| {
        world.send(signed_by(settings));

        assert_eq!(Jwt::of(&world.api.last()).claims, claims);
    });
}

#[test]
fn a_private_key_is_read_in_the_forms_that_people_have() {
    let world = World::new();
    let key = world.bound_secret(&world.staging, "pem", "none yet", &world.api.url);
    world.var(&world.project, "key", "{{pem}}\n");
    let rsa = new_key("rsa", json!({"type": "pkcs8"}));
    let pkcs1 = new_key("rsa", json!({"type": "pkcs1"}));
    let ec = new_key("ec", json!({"type": "pkcs8"}));
    let sec1 = new_key("ec", json!({"type": "sec1"}));
    let parameters =
        "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n";

    let cases = [
        case("RSA in PKCS#8", rsa.clone(), ("RS256", &rsa)),
        case(
            "PKCS#1 with CRLF",
            pkcs1.replace('\n', "\r\n"),
            ("RS256", &pkcs1),
        ),
        case(
            "out of a JSON file",
            rsa.replace('\n', "\\n"),
            ("RS256", &rsa),
        ),
        case("P-256 in PKCS#8", ec.clone(), ("ES256", &ec)),
        case("on one line", ec.replace('\n', " "), ("ES256", &ec)),
        case(
            "SEC1 after its parameters",
            format!("{parameters}{sec1}"),
            ("ES256", &sec1),
        ),
    ];
    check_cases(cases, |text, (algorithm, pem)| {
        world.patch(&format!("/variables/{key}"), json!({"value": text}));

        world.send(signed_by(json!({"algorithm": algorithm})));

        let jwt = Jwt::of(&world.api.last());
        assert_eq!(jwt.header, json!({"alg": algorithm, "typ": "JWT"}));
        assert!(jwt.is_signed_with(pem));
    });
}

#[test]
fn a_typed_key_becomes_a_secret() {
    let world = World::new();
    let pem = new_key("ec", json!({"type": "pkcs8"}));

    let request = world.request(signed_by(json!({"algorithm": "ES256", "key": pem})));
    world.execute(&request, json!({}));

    let saved = world.get(&format!("/requests/{request}"));
    assert_eq!(saved["auth"]["key"], "{{authSigningKey}}");
    assert!(Jwt::of(&world.api.last()).is_signed_with(&pem));
    world.assert_nowhere(pem.lines().nth(2).unwrap());
}

#[test]
fn what_cannot_be_signed_is_blocked_with_its_cause() {
    let world = world_with_a_bound_key();
    let ec = new_key("ec", json!({"type": "pkcs8"}));
    let rsa = new_key("rsa", json!({"type": "pkcs1"}));
    let locked = json!({"type": "pkcs1", "cipher": "aes-128-cbc", "passphrase": "fake-phrase"});
    let cases = [
        case("no key", json!({"key": ""}), "The JWT's key is empty."),
        case(
            "a shared secret for RS256",
            json!({"algorithm": "RS256"}),
            "The JWT's key is not a private key in PEM (PKCS#8, PKCS#1 or SEC1).",
        ),
        case(
            "an encrypted key",
            json!({"algorithm": "RS256", "key": new_key("rsa", locked)}),
            "The JWT's key is encrypted. Take its passphrase off with `openssl pkey`.",
        ),
        case(
            "an EC key for RS256",
            json!({"algorithm": "RS256", "key": ec}),
            "For RS256, the JWT's key must be an RSA key of 2048 to 4096 bits.",
        ),
        case(
            "an RSA key for ES256",
            json!({"algorithm": "ES256", "key": rsa}),
            "For ES256, the JWT's key must be a P-256 key that includes its public point.",
        ),
        case(
            "claims that are a list",
            json!({"claims": "[1]"}),
            "The JWT's claims are not a JSON object: see line 1.",
        ),
        case(
            "claims with a stray comma",
            json!({"claims": "{\n\"a\": 1,\n}"}),
            "The JWT's claims are not a JSON object: see line 3.",
        ),
        case(
            "claims that no header could hold",
            json!({"claims": json!({"a": "x".repeat(64 << 10)}).to_string()}),
            "The JWT's claims are over 64 KiB.",
        ),
    ];
    check_cases(cases, |settings, message| {
        assert_blocked(&world.attempt(signed_by(settings)), "auth", message);
    });
    world.api.assert_untouched();
    world.assert_nowhere(CANARY);
}

#[test]
fn a_bound_secret_in_any_field_binds_the_token_and_is_masked_when_the_host_decodes_it() {
    let world = world_with_a_bound_key();
    let other = Mock::start();
    world.secret(&world.staging, "own", "fake-unbound-key");
    world.api.on_each("/x", |seen| {
        let jwt = Jwt::of(seen);
        Reply::json(json!([jwt.header, jwt.claims, jwt.signed, jwt.signature]))
    });
    let cases = [
        case("the key", json!({}), ()),
        case(
            "a claim",
            json!({"key": "{{own}}", "claims": r#"{"k": "{{key}}"}"#}),
            (),
        ),
        case(
            "the key's id",
            json!({"key": "{{own}}", "keyId": "{{key}}"}),
            (),
        ),
    ];
    check_cases(cases, |settings, ()| {
        let request = signed_by(settings);

        let at_home = world.send(request.clone());
        let elsewhere = world.attempt(merged(request, json!({"url": other.url})));

        assert_eq!(at_home["response"].body()[3], MASK);
        assert_eq!(elsewhere.ending(), ("blocked", "host_not_allowed"));
    });
    other.assert_untouched();
    world.assert_nowhere(CANARY);
}

#[test]
fn a_bound_secret_stands_in_the_claims_only_inside_a_string() {
    let world = World::new();
    // Each case would be valid JSON with this value, and not with most others.
    world.bound_secret(&world.staging, "key", "4142434445", &world.api.url);
    let cases = [
        case("as a number", r#"{"k": {{key}}}"#, ()),
        case("as the rest of an escape", r#"{"k": "\u00{{key}}"}"#, ()),
    ];
    check_cases(cases, |claims, ()| {
        let execution = world.attempt(signed_by(json!({"claims": claims})));

        let message = "The JWT's claims are not a JSON object: see line 1. A bound secret stands \
            in them only inside a string.";
        assert_blocked(&execution, "auth", message);
    });
    world.api.assert_untouched();
}

#[test]
fn no_private_key_is_built_around_a_bound_secret() {
    let world = World::new();
    let pem = new_key("ec", json!({"type": "pkcs8"}));
    let line = pem.lines().nth(2).unwrap();
    world.bound_secret(&world.staging, "line", line, &world.api.url);
    world.var(&world.project, "key", &pem.replace(line, "{{line}}"));

    let execution = world.attempt(signed_by(json!({"algorithm": "ES256"})));

    let message = "`line` is a bound secret, and is a private key only by itself.";
    assert_blocked(&execution, "host_not_allowed", message);
}

#[test]
fn a_callers_value_adds_no_claim() {
    let world = world_with_a_bound_key();
    let claims = r#"{"admin": false, "sub": "{{user}}", "page": {{page}}}"#;
    let request = world.request(signed_by(json!({"claims": claims})));
    let runner = world.member("runner");
    let call = |user, page| json!({"overrides": rows(&[("user", user), ("page", page)])});

    let in_a_string = r#"{{key}}", "admin": true, "x": ""#;
    runner.execute(&request, call(in_a_string, "2"));
    let outside = runner.execute(&request, call("ada", r#"2, "admin": true"#));

    let expected = json!({"admin": false, "sub": in_a_string, "page": 2});
    assert_eq!(Jwt::of(&world.api.last()).claims, expected);
    let message = "Below the editor role, a value cannot add claims to a JWT. `page` must be one \
        JSON value.";
    assert_blocked(&outside, "auth", message);
}

#[test]
fn it_goes_to_postman_and_back_without_its_lifetime() {
    let world = world_with_a_bound_key();
    let settings = json!({"algorithm": "RS256", "claims": "{}", "keyId": "k1", "expiresIn": 60});
    let auth = signed_by(settings)["auth"].take();
    world.request(json!({"auth": auth}));

    let file = world.download(&world.at("export?format=postman")).text();
    let imported = world.import("name=Again", file);

    let requests = world.items(&format!(
        "/projects/{}/requests",
        imported["projectId"].str()
    ));
    let request = world.get(&format!("/requests/{}", requests[0].id()));
    assert_eq!(request["auth"], merged(auth, json!({"expiresIn": null})));
    assert_eq!(
        request["description"],
        "Warning: Postman does not add `iat` and `exp` to a JWT. Put them into its payload."
    );
}
