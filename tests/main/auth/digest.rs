//! Digest auth.

use sha2::{Digest, Sha256};

use crate::support::*;

fn challenge_once(seen: &Seen) -> Reply {
    if !seen.header("Authorization").is_empty() {
        return Reply::bytes("in");
    }
    let challenge = r#"Digest realm="a, b", nonce="Zm8=x", algorithm=SHA-256, qop="auth""#;
    let refusal = Reply::bytes("").status(401);
    refusal.header("WWW-Authenticate", challenge)
}

fn quoted_parameter<'a>(header: &'a str, name: &str) -> &'a str {
    let (_before, rest) = header.split_once(&format!("{name}=\"")).unwrap();
    let (value, _after) = rest.split_once('"').unwrap();
    value
}

fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

#[test]
fn a_challenge_with_commas_is_answered_and_the_query_is_signed() {
    let world = World::new();
    world.api.on_each("/r", challenge_once);

    let execution = world.send(json!({
        "url": "{{base}}/r?x=1",
        "auth": {"type": "digest", "username": "ada", "password": CANARY},
    }));

    assert_eq!(execution["response"]["status"], 200);
    let seen = world.api.last();
    let header = seen.header("Authorization");
    let client_nonce = quoted_parameter(header, "cnonce");
    let login = sha256(&format!("ada:a, b:{CANARY}"));
    let call = sha256("GET:/r?x=1");
    let signed = format!("{login}:Zm8=x:00000001:{client_nonce}:auth:{call}");
    assert_eq!(quoted_parameter(header, "response"), sha256(&signed));
    world.assert_nowhere(CANARY);
}
