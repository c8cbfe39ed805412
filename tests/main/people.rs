//! Invitations, passwords, sessions, tokens and the audit log.

use chrono::{Duration, Utc};

use crate::support::*;

const EMAIL: &str = "member@example.test";
const PASSWORD: &str = "fake-password-for-tests";

fn sign_in(world: &World, credential: Value) -> Answer {
    let browser = world.anonymous();
    browser.answer("POST /sessions", credential.to_string())
}

fn code_of(link: &str) -> &str {
    let (_page, code) = link.trim().split_once('#').unwrap();
    code
}

/// Someone who has accepted an invitation, and is an editor of the workspace.
struct Member {
    id: String,
    invitation_code: String,
    session_cookie: String,
}

impl Member {
    fn invite(world: &World) -> Self {
        let user = world.post("/users", json!({"name": "Member", "email": EMAIL}));
        let code = code_of(user["inviteUrl"].str());
        let session = sign_in(world, json!({"link": code, "password": PASSWORD}));
        assert_eq!(session.status, 201);

        let line = format!("PUT {}/{}", world.in_workspace("members"), user.id());
        world.call(&line, json!({"role": "editor"}), 200);
        Self {
            id: user.id(),
            invitation_code: code.to_owned(),
            session_cookie: session.cookie().to_owned(),
        }
    }

    fn in_browser(&self, world: &World, line: &str, body: &str) -> Answer {
        let headers = [("Cookie", self.session_cookie.as_str())];
        world.anonymous().raw(line, &headers, body)
    }

    fn issue_token(&self, world: &World) -> Value {
        let answer = self.in_browser(world, "POST /api/v1/me/tokens", r#"{"name": "Laptop"}"#);
        answer.json()
    }
}

#[test]
fn an_invitation_works_once() {
    let world = World::new();
    let member = Member::invite(&world);
    let again = json!({"link": member.invitation_code, "password": PASSWORD});
    assert_eq!(sign_in(&world, again).status, 401);
}

#[test]
fn a_password_signs_in_under_any_spelling_of_the_email_and_is_stored_as_a_hash() {
    let world = World::new();
    Member::invite(&world);

    let credential = json!({"email": " Member@Example.test", "password": PASSWORD});

    assert_eq!(sign_in(&world, credential).status, 201);
    assert!(holds(&world.home.disk(), "$argon2id$"));
    world.assert_nowhere(PASSWORD);
}

#[test]
fn a_wrong_password_does_not_tell_who_exists_and_is_throttled() {
    let world = World::new();
    Member::invite(&world);
    let guess = |email: &str| {
        let credential = json!({"email": email, "password": "fake-wrong-password"});
        sign_in(&world, credential)
    };

    let for_a_member = guess(EMAIL);
    let for_nobody = guess("nobody@example.test");
    assert_eq!(for_a_member.status, 401);
    assert_eq!(for_a_member.text(), for_nobody.text());

    let is_throttled = (0..100).any(|_| guess(EMAIL).status == 429);
    assert!(is_throttled);
}

#[test]
fn a_removed_member_loses_the_workspace_at_once() {
    let world = World::new();
    let member = Member::invite(&world);
    let client = world.with_token(member.issue_token(&world)["token"].str());
    let read_project = format!("GET /projects/{}", world.project);
    client.call(&read_project, Value::Null, 200);

    world.delete(&format!("{}/{}", world.in_workspace("members"), member.id));

    client.call(&read_project, Value::Null, 404);
}

#[test]
fn a_session_that_is_ended_from_elsewhere_ends_at_once() {
    let world = World::new();
    let member = Member::invite(&world);
    let client = world.with_token(member.issue_token(&world)["token"].str());

    client.delete(&format!("/sessions/{}", client.items("/sessions")[0].id()));

    assert_eq!(member.in_browser(&world, "GET /api/v1/me", "").status, 401);
    client.get("/me");
}

#[test]
fn a_token_is_stored_as_a_hash_and_ends_when_it_is_revoked() {
    let world = World::new();
    let issued = Member::invite(&world).issue_token(&world);
    let client = world.with_token(issued["token"].str());
    client.get("/me");
    assert!(!holds(&world.home.disk(), &client.token));

    world.delete(&format!("/tokens/{}", issued.id()));

    client.call("GET /me", Value::Null, 401);
}

#[test]
fn a_service_token_expires_and_not_early() {
    let world = World::new();
    let expiry = Utc::now() + Duration::seconds(3);
    let fields = json!({"name": "CI", "role": "runner", "expiresAt": expiry});
    let issued = world.post(&world.in_workspace("tokens"), fields);
    let service = world.with_token(issued["token"].str());

    eventually(|| service.answer("GET /me", "").status == 401);

    // Times are stored to the millisecond.
    assert!(Utc::now() >= expiry - Duration::milliseconds(1));
}

#[test]
fn someone_who_is_locked_out_gets_in_from_the_command_line() {
    let world = World::new();
    let link = world.home.cli("sign-in-link", &[]).exits(0).out;
    let session = sign_in(&world, json!({"link": code_of(&link)}));
    assert_eq!(session.json()["admin"], true);
}

#[test]
fn the_audit_log_names_what_happened_and_holds_no_value() {
    let world = World::new();
    Member::invite(&world);
    let key = format!("/variables/{}", world.secret(&world.project, "key", CANARY));
    world.patch(&key, json!({"hosts": ["api.example.test"]}));
    let owner = world.member("owner");
    owner.call(&format!("POST {key}/reveal"), json!({}), 200);
    world.delete(&key);

    let workspace_log = world.items(&world.in_workspace("audit"));
    let newest_first = json!([
        "variable.delete",
        "variable.reveal",
        "token.create",
        "variable.bind",
        "variable.update",
        "variable.create",
        "member.set",
    ]);
    assert_eq!(workspace_log.each("action"), newest_first);
    assert_eq!(workspace_log[1]["actor"], "owner");

    let server_log = world.items("/audit");
    let actions = server_log.each("action");
    assert!(actions.list().contains(&json!("user.signIn")), "{actions}");
    assert_absent(CANARY, &server_log);
}
