//! HMAC auth.

use super::signing::*;
use crate::support::*;

fn signed_by(settings: Value) -> Value {
    json!({"auth": merged(json!({"type": "hmac", "key": "{{key}}"}), settings)})
}

fn post(text: &str, settings: Value) -> Value {
    let request = json!({"method": "POST", "body": {"type": "text", "text": text}});
    merged(request, signed_by(settings))
}

#[test]
fn each_algorithm_and_encoding_signs_the_body() {
    let world = world_with_a_bound_key();
    let cases = [
        case("the defaults", json!({}), ("sha256", "hex")),
        case("SHA-512", json!({"algorithm": "sha512"}), ("sha512", "hex")),
        case(
            "SHA-1 in base64",
            json!({"algorithm": "sha1", "encoding": "base64"}),
            ("sha1", "base64"),
        ),
    ];
    check_cases(cases, |settings, (algorithm, encoding)| {
        world.send(post("pay 10 €", settings));

        let expected = hmac_of("pay 10 €", algorithm, encoding);
        assert_eq!(world.api.last().all("X-Signature"), [expected]);
    });
}

#[test]
fn the_message_has_the_request_as_it_is_sent_and_values_as_data() {
    let world = world_with_a_bound_key();
    world.var(&world.project, "nonce", "{{$uuid}}");
    let message = "{{$request.method}}\n{{ $request.path }}\n{{$request.query}}\n{{nonce}}\n\
        {{note}} {{\\$request.body}}";
    let request = world.request(merged(
        signed_by(json!({"message": message, "header": "Authorization", "prefix": "HMAC "})),
        json!({
            "url": "{{base}}/a b",
            "query": rows(&[("q", "x&y")]),
            "headers": rows(&[("X-Nonce", "{{nonce}}")]),
        }),
    ));

    let call = json!({"overrides": rows(&[("note", "{{$request.path}}")])});
    let execution = world.member("runner").execute(&request, call);

    let seen = world.api.last();
    let start = format!("GET\n/a%20b\nq=x%26y\n{}\n", seen.header("X-Nonce"));
    let signed = start + "{{$request.path}} {{$request.body}}";
    let signature = hmac_of(&signed, "sha256", "hex");
    assert_eq!(seen.header("Authorization"), format!("HMAC {signature}"));
    assert_eq!(
        execution["request"].header("Authorization"),
        "HMAC ********"
    );
}

#[test]
fn a_typed_header_of_its_name_wins_and_another_does_not() {
    let world = world_with_a_bound_key();
    let typed = |name| json!({"headers": rows(&[(name, "typed")])});

    world.send(merged(signed_by(json!({})), typed("x-signature")));
    assert_eq!(world.api.last().all("X-Signature"), ["typed"]);

    world.send(merged(signed_by(json!({})), typed("Authorization")));
    let expected = hmac_of("", "sha256", "hex");
    assert_eq!(world.api.last().header("X-Signature"), expected);
}

#[test]
fn each_hop_of_its_origin_is_signed_and_another_origin_gets_nothing() {
    let world = world_with_a_bound_key();
    let other = Mock::start();
    world.api.on("/x", Reply::redirect(307, "/moved"));
    world.api.on("/moved", Reply::redirect(307, &other.url));

    world.send(signed_by(json!({"message": "{{$request.path}}"})));

    let expected = hmac_of("/moved", "sha256", "hex");
    assert_eq!(world.api.last().header("X-Signature"), expected);
    assert_eq!(other.last().header("X-Signature"), "");
}

#[test]
fn a_redirect_does_not_carry_the_signature_to_another_host() {
    let world = world_with_a_bound_key();
    let other = Mock::start();
    let elsewhere = other.url.clone();
    world.api.on_each("/x", move |seen| {
        Reply::redirect(
            302,
            &format!("{elsewhere}/?s={}", seen.header("X-Signature")),
        )
    });

    let execution = world.attempt(signed_by(json!({})));

    assert_eq!(execution.ending(), ("failed", "host_not_allowed"));
    other.assert_untouched();
    world.assert_nowhere(world.api.last().header("X-Signature"));
}

#[test]
fn a_script_finds_the_signature_in_no_body_and_no_cookie() {
    let world = world_with_a_bound_key();
    world.api.on_each("/x", |seen| {
        let signature = seen.header("X-Signature");
        Reply::bytes(signature).header("Set-Cookie", &format!("last={signature}"))
    });
    // The spaces would get a value past the masking of the console.
    let script = "const show = (text) => console.log([...String(text)].join(' '));
        show(pm.request.auth.type);
        show(pm.request.headers.get('X-Signature'));
        show(pm.response.text());
        show(pm.cookies.get('last'));";
    let scripts = json!({"scripts": {"post": script}});

    let execution = world.send(merged(signed_by(json!({})), scripts));

    let lines = execution["console"].list().iter();
    let shown: Vec<_> = lines
        .map(|line| line["text"].str().replace(' ', ""))
        .collect();
    assert_eq!(shown, ["hmac", MASK, MASK, MASK]);

    world.send(json!({"url": "{{base}}/next"}));
    assert_eq!(world.api.last().header("Cookie"), "last=********");
}

#[test]
fn a_bound_secret_in_any_field_binds_the_request() {
    let world = world_with_a_bound_key();
    let other = Mock::start();
    world.secret(&world.staging, "own", "fake-unbound-key");
    let cases = [
        case("the key", json!({}), ()),
        case(
            "the message",
            json!({"key": "{{own}}", "message": "{{key}}"}),
            (),
        ),
        case(
            "the prefix",
            json!({"key": "{{own}}", "prefix": "{{key}}:"}),
            (),
        ),
    ];
    check_cases(cases, |settings, ()| {
        let execution = world.attempt(merged(signed_by(settings), json!({"url": other.url})));

        assert_eq!(execution.ending(), ("blocked", "host_not_allowed"));
    });
    other.assert_untouched();
    world.assert_nowhere(CANARY);
}

#[test]
fn what_cannot_be_signed_is_blocked_with_its_cause() {
    let world = world_with_a_bound_key();
    world.bound_secret(&world.staging, "word", CANARY, &world.api.url);
    let cases = [
        case(
            "no key",
            json!({"key": ""}),
            ("auth", "The HMAC's key is empty."),
        ),
        case(
            "a bound secret as the header's name",
            json!({"header": "{{word}}"}),
            (
                "host_not_allowed",
                "`word` is a bound secret, and never stands in a header's name.",
            ),
        ),
        case(
            "the header that chooses the server",
            json!({"header": "host", "prefix": "other.test."}),
            (
                "invalid_header",
                "The HMAC cannot go in the host header, which hushpost sets.",
            ),
        ),
        case(
            "a name that no header has",
            json!({"header": "X Sig"}),
            (
                "invalid_header",
                "`X Sig` is not a valid name for a header.",
            ),
        ),
        case(
            "a line break in the prefix",
            json!({"prefix": "a\r\nb"}),
            (
                "invalid_header",
                "The HMAC's prefix holds a line break or another control character.",
            ),
        ),
        case(
            "a part that a request does not have",
            json!({"message": "{{$request.host}}"}),
            (
                "unresolved_variable",
                "`{{$request.host}}` in the auth is unresolved. Only an HMAC's message can use \
                 `$request.method`, `.path`, `.query` and `.body`.",
            ),
        ),
        case(
            "the body over and over",
            json!({"message": "{{$request.body}}".repeat(17)}),
            (
                "auth",
                "The HMAC's message uses parts of the request more than 16 times.",
            ),
        ),
    ];
    check_cases(cases, |settings, (code, message)| {
        assert_blocked(&world.attempt(signed_by(settings)), code, message);
    });
    world.api.assert_untouched();
    world.assert_nowhere(CANARY);
}

#[test]
fn a_typed_key_becomes_a_secret() {
    let world = World::new();

    let request = world.request(signed_by(json!({"key": SECRET})));
    world.execute(&request, json!({}));

    let saved = world.get(&format!("/requests/{request}"));
    assert_eq!(saved["auth"]["key"], "{{authSigningKey}}");
    let expected = hmac_of("", "sha256", "hex");
    assert_eq!(world.api.last().header("X-Signature"), expected);
    world.assert_nowhere(CANARY);
}

#[test]
fn the_fingerprint_changes_with_a_variable_of_the_message() {
    let world = world_with_a_bound_key();
    let account = world.var(&world.project, "account", "ours");
    let request = world.request(signed_by(json!({"message": "{{account}}"})));
    let before = world.preview(&request, json!({}));

    world.patch(&format!("/variables/{account}"), json!({"value": "theirs"}));

    let after = world.preview(&request, json!({}));
    assert_ne!(before["fingerprint"], after["fingerprint"]);
}

#[test]
fn exports_say_that_other_tools_cannot_sign() {
    let world = world_with_a_bound_key();
    let request = world.request(signed_by(json!({"prefix": "v1="})));

    let command = world.download(&format!("/requests/{request}/curl")).text();
    let postman = world.download(&world.at("export?format=postman")).json();

    assert_has_line(&command, "--header 'X-Signature: v1={{signature}}'");
    assert_has_line(
        &command,
        "# Warning: curl cannot sign this request. Fill in {{signature}}.",
    );
    let exported = &postman["item"][0]["request"];
    assert_eq!(exported["auth"], json!({"type": "noauth"}));
    assert_eq!(
        exported["description"],
        "Warning: Postman has no HMAC auth, so no signature is sent."
    );
}
