//! `--no-passwords`.

use sha2::{Digest, Sha256};

use super::*;

const TURNED_OFF: &str = "Passwords are turned off on this server.";
const PASSWORD: &str = "fake-password-1";

fn code_of(link: &str) -> &str {
    link.trim().split_once('#').unwrap().1
}

#[test]
fn no_password_is_accepted_or_set_in_any_way() {
    let mut world = World::new();
    let person = world.person("dev", "editor");
    let user = world.items("/users")[0].id();
    world.server.kill();
    let server = Server::start(&world.home, &["--no-passwords"], &[]);
    let reset = server.post(&format!("/users/{user}/invite"), Value::Null);
    let link = code_of(reset["inviteUrl"].str());
    let client = server.with_token(&person.client.token);

    let change = json!({"currentPassword": PASSWORD, "password": PASSWORD});
    let cases = [
        case(
            "signing in",
            "POST /sessions",
            json!({"email": EMAIL, "password": PASSWORD}),
        ),
        case(
            "a reset",
            "POST /sessions",
            json!({"link": link, "password": PASSWORD}),
        ),
        case("a change", "PUT /me/password", change),
    ];
    check_cases(cases, |line, body| {
        assert_eq!(client.refused(line, body, 403), TURNED_OFF);
    });

    let options = server.anonymous().get("/sign-in-options");
    assert_eq!(options, json!({"passwords": false, "singleSignOn": false}));
    assert_eq!(
        server.signed_in(json!({"link": link})).get("/me").id(),
        user
    );
}

#[test]
fn the_operator_gets_in_with_no_password_and_no_provider() {
    let server = serve(&Home::new(), CLOSED, &["--no-passwords"]);
    let link = server.home.cli("sign-in-link", &[]).exits(0).out;

    for credential in [json!({"link": code_of(&link)}), json!({"token": ADMIN})] {
        assert_eq!(server.signed_in(credential).get("/me")["admin"], true);
    }
}

#[test]
fn a_person_with_no_password_signs_a_terminal_in() {
    let company = Company::with(&["--no-passwords"]);
    let session = company.sign_on(json!({})).session();

    let hash = hex::encode(Sha256::digest("fake-terminal-token"));
    session.post("/me/logins", json!({"name": "Terminal", "hash": hash}));

    let terminal = company.with_token("fake-terminal-token");
    assert_eq!(terminal.get("/me")["email"], EMAIL);
}
