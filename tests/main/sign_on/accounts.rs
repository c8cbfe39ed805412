//! Which account a person gets.

use super::*;

fn invite(company: &Company, email: &str) -> Value {
    company.post("/users", json!({"name": "Invited", "email": email}))
}

#[test]
fn a_person_is_their_subject_whatever_their_email_becomes() {
    let company = Company::new();
    let first = company.sign_on(json!({})).me();
    invite(&company, "other@example.test");
    company.list(&[], &[]);

    let again = company.sign_on(json!({"email": "other@example.test"})).me();

    assert_eq!(again, first);
    assert_eq!(first["hasPassword"], false);
    let created = company.audited("user.create");
    assert_eq!(created.each("actorKind"), json!(["signOn"]));
    let sign_ins = company.audited("user.signIn").each("detail");
    assert_eq!(sign_ins, json!(vec!["by single sign-on"; 2]));
}

#[test]
fn a_verified_email_joins_an_invited_account_and_spends_its_link() {
    let company = Company::new();
    let invited = invite(&company, "Guest@Unlisted.test");

    let me = company
        .sign_on(json!({"email": "GUEST@unlisted.TEST"}))
        .me();

    assert_eq!(me["id"], invited["id"]);
    assert_eq!(company.items("/users").each("hasSubject"), json!([true]));
    let (_page, link) = invited["inviteUrl"].str().split_once('#').unwrap();
    company
        .anonymous()
        .call("POST /sessions", json!({"link": link}), 401);
}

#[test]
fn nothing_but_the_verified_email_itself_joins_an_account() {
    let company = Company::new();
    company.list(&[], &[]);
    invite(&company, "kiosk@example.test");
    let claims =
        |verified: Value| json!({"email": "kiosk@example.test", "email_verified": verified});
    let cases = [
        case("unverified", claims(json!(false)), "unverified"),
        case("`false` as text", claims(json!("false")), "unverified"),
        case("not said", claims(Value::Null), "unverified"),
        case(
            "a Kelvin sign",
            json!({"email": "\u{212A}iosk@example.test"}),
            "unlisted",
        ),
    ];
    check_cases(cases, |claims, refusal| {
        assert_eq!(company.sign_on(claims).refusal(), refusal);
    });
    assert_eq!(company.items("/users").each("hasSubject"), json!([false]));
}

#[test]
fn the_log_says_who_got_no_account() {
    let company = Company::new();

    company.sign_on(json!({"email": "dev@other.test"}));

    let line = company.logged_line("this person got no account");
    assert!(line.contains(r#"email="dev@other.test""#), "{line}");
}

#[test]
fn an_account_with_a_subject_is_joined_only_after_it_is_unlinked() {
    let company = Company::new();
    let id = company.sign_on(json!({})).me().id();
    let successor = json!({"sub": "subject-2"});

    assert_eq!(company.sign_on(successor.clone()).refusal(), "taken");

    company.delete(&format!("/users/{id}/subject"));
    assert_eq!(company.sign_on(successor).me().id(), id);
}

#[test]
fn the_same_subject_at_another_issuer_is_someone_else() {
    let mut company = Company::new();
    company.sign_on(json!({})).session();

    company.world.server.kill();
    company.provider = Provider::start();
    company.world.server = serve(&company.home, &company.provider.issuer, &[]);

    assert_eq!(company.sign_on(json!({})).refusal(), "taken");
}

#[test]
fn the_administrators_account_is_never_joined() {
    let company = Company::new();
    let give_email = format!("UPDATE account SET email = '{EMAIL}' RETURNING name");
    assert_eq!(company.home.query(&give_email), ["Administrator"]);

    assert_eq!(company.sign_on(json!({})).refusal(), "taken");
}

#[test]
fn a_new_account_takes_a_listed_domain_or_group() {
    let company = Company::new();
    company.list(&["Example.TEST"], &["staff"]);
    let outside = |groups: Value| json!({"email": "dev@other.test", "groups": groups});
    let cases = [
        case(
            "a subdomain",
            json!({"email": "dev@a.example.test"}),
            "unlisted",
        ),
        case(
            "a longer name",
            json!({"email": "dev@myexample.test"}),
            "unlisted",
        ),
        case(
            "two @",
            json!({"email": "dev@example.test@other.test"}),
            "unlisted",
        ),
        case("unverified", json!({"email_verified": false}), "unverified"),
        case(
            "a group in another case",
            outside(json!(["Staff"])),
            "unlisted",
        ),
    ];
    check_cases(cases, |claims, refusal| {
        assert_eq!(company.sign_on(claims).refusal(), refusal);
    });
    assert_eq!(company.items("/users"), json!([]));

    company.sign_on(outside(json!("staff"))).session();
    let by_domain = json!({"sub": "subject-2", "email": "Dev@EXAMPLE.test"});
    assert_eq!(company.sign_on(by_domain).me()["email"], EMAIL);
}

#[test]
fn an_account_made_for_a_group_keeps_no_unverified_email() {
    let company = Company::new();
    company.list(&[], &["staff"]);

    let claims = json!({"email_verified": false, "groups": ["staff"], "name": "A\u{0}B"});
    let me = company.sign_on(claims).me();

    assert_eq!(me["email"], Value::Null);
    assert_eq!(me["name"], "A B");
}

#[test]
fn a_pattern_is_no_domain() {
    let company = Company::new();
    let lists = json!({"domains": ["*.example.test"], "groups": []});

    assert_eq!(
        company.refused("PUT /sign-on", lists, 400),
        "Each of `domains` must be a domain such as example.com, with no `@` or `*`."
    );
    assert_eq!(company.get("/sign-on")["domains"], json!(["example.test"]));
}

#[test]
fn a_disabled_user_cannot_sign_on_whether_or_not_they_have_before() {
    let company = Company::new();
    let id = invite(&company, EMAIL).id();
    let set = |verb: &str| company.call(&format!("POST /users/{id}/{verb}"), Value::Null, 204);

    set("disable");
    assert_eq!(company.sign_on(json!({})).refusal(), "disabled");
    set("enable");
    company.sign_on(json!({})).session();
    set("disable");
    assert_eq!(company.sign_on(json!({})).refusal(), "disabled");
}
