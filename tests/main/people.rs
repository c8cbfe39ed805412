//! Invitations, passwords, sessions, tokens and the audit log.

use crate::support::*;

const EMAIL: &str = "member@example.test";
const PASSWORD: &str = "fake-password-for-tests";

fn sign_in(w: &World, body: Value) -> Answer {
    w.with_token("")
        .raw("POST /api/v1/sessions", &[], body.to_string())
}

fn as_session(w: &World, session: &Answer, line: &str, body: &str) -> Answer {
    w.with_token("").raw(
        line,
        &[(
            "Cookie",
            session.header("Set-Cookie").split(';').next().unwrap(),
        )],
        body,
    )
}

/// The new member's id, and their first session.
fn invite(w: &World) -> (String, Answer) {
    let user = w.post("/users", json!({"name": "Member", "email": EMAIL}));
    let accept =
        json!({"link": user["inviteUrl"].str().split_once('#').unwrap().1, "password": PASSWORD});
    let session = sign_in(w, accept.clone());
    assert_eq!((session.status, sign_in(w, accept).status), (201, 401));
    w.call(
        &format!("PUT /workspaces/{}/members/{}", w.workspace, user.id()),
        json!({"role": "editor"}),
        200,
    );
    (user.id(), session)
}

#[test]
fn a_wrong_password_does_not_tell_who_exists_and_is_throttled() {
    let w = World::new();
    invite(&w);
    assert_eq!(
        sign_in(
            &w,
            json!({"email": " Member@Example.test", "password": PASSWORD})
        )
        .status,
        201
    );
    let guess = |email: &str| {
        sign_in(
            &w,
            json!({"email": email, "password": "fake-wrong-password"}),
        )
    };
    assert_eq!(
        (guess(EMAIL).status, guess(EMAIL).text()),
        (401, guess("nobody@example.test").text())
    );
    assert!((0..100).any(|_| guess(EMAIL).status == 429));
    assert!(holds(&w.home.disk(), "$argon2id$"));
    w.assert_nowhere(PASSWORD);
}

#[test]
fn removal_and_revocation_take_effect_at_once() {
    let w = World::new();
    let (user, session) = invite(&w);
    let personal = as_session(
        &w,
        &session,
        "POST /api/v1/me/tokens",
        r#"{"name": "Laptop"}"#,
    )
    .json();
    let (member, project) = (
        w.with_token(personal["token"].str()),
        format!("GET /projects/{}", w.project),
    );
    member.call(&project, Value::Null, 200);
    w.delete(&format!("/workspaces/{}/members/{user}", w.workspace));
    member.call(&project, Value::Null, 404);
    member.delete(&format!("/sessions/{}", member.items("/sessions")[0].id()));
    assert_eq!(as_session(&w, &session, "GET /api/v1/me", "").status, 401);
    w.delete(&format!("/tokens/{}", personal.id()));
    member.call("GET /me", Value::Null, 401);
    assert!(!holds(&w.home.disk(), &member.token));
}

#[test]
fn a_service_token_expires() {
    let w = World::new();
    let soon = chrono::Utc::now() + chrono::Duration::seconds(5);
    let token = w.post(
        &format!("/workspaces/{}/tokens", w.workspace),
        json!({"name": "CI", "role": "runner", "expiresAt": soon}),
    );
    let service = w.with_token(token["token"].str());
    eventually(|| service.raw("GET /api/v1/me", &[], "").status == 401);
    assert!(chrono::Utc::now() >= soon - chrono::Duration::milliseconds(1));
}

#[test]
fn someone_who_is_locked_out_gets_in_from_the_command_line() {
    let w = World::new();
    let link = w.home.cli("sign-in-link", &[]).exits(0).out;
    assert_eq!(
        sign_in(&w, json!({"link": link.trim().split_once('#').unwrap().1})).json()["admin"],
        true
    );
}

#[test]
fn the_audit_log_names_what_happened_and_holds_no_value() {
    let w = World::new();
    invite(&w);
    let key = format!("/variables/{}", w.secret(&w.project, "key", CANARY));
    w.patch(&key, json!({"hosts": ["api.example.test"]}));
    w.member("owner")
        .call(&format!("POST {key}/reveal"), json!({}), 200);
    w.delete(&key);
    let log = w.items(&format!("/workspaces/{}/audit", w.workspace));
    let actions = log.each("action").to_string();
    for action in [
        "user.signIn",
        "member.set",
        "variable.create",
        "variable.bind",
        "token.create",
        "variable.reveal",
        "variable.delete",
    ] {
        assert_has(
            &(actions.clone() + &w.items("/audit").each("action").to_string()),
            action,
        );
    }
    assert_eq!(
        (log[1]["action"].str(), log[1]["actor"].str()),
        ("variable.reveal", "owner")
    );
    assert_absent(CANARY, &log);
}
