//! When tokens and memberships end.

use chrono::{Duration, SubsecRound, Utc};

use super::*;

#[test]
fn revoking_a_token_ends_the_chain_below_it() {
    let world = World::new();
    let first = Token::personal(&world, json!({"name": "First"}));
    let second = Token::personal(&first.client, json!({"name": "Second"}));
    let third = Token::service(&second.client, &world.workspace, "Third");
    let fourth = Token::service(&third.client, &world.workspace, "Fourth");
    assert!(fourth.works());

    world.delete(&second.path());

    assert!(first.works());
    assert!(!second.works());
    assert!(!third.works());
    assert!(!fourth.works());
    let revoked = world.audited("token.revoke").each("targetName");
    assert_eq!(revoked, json!(["Fourth", "Third", "Second"]));
    let kinds = world.home.query("SELECT kind FROM account");
    assert_eq!(kinds, ["administrator"]);
}

#[test]
fn a_token_expires_no_later_than_the_one_that_made_it() {
    let world = World::new();
    let soon = Utc::now().trunc_subsecs(0) + Duration::minutes(5);
    let parent = Token::personal(&world, json!({"name": "Parent", "expiresAt": soon}));

    let later = soon + Duration::days(1);
    let longer = Token::personal(&parent.client, json!({"name": "L", "expiresAt": later}));
    let sooner = soon - Duration::minutes(1);
    let shorter = Token::personal(&parent.client, json!({"name": "S", "expiresAt": sooner}));
    let endless = Token::service(&parent.client, &world.workspace, "E");

    assert_eq!(longer.issued["expiresAt"], json!(soon));
    assert_eq!(shorter.issued["expiresAt"], json!(sooner));
    assert_eq!(endless.issued["expiresAt"], json!(soon));
    assert_eq!(
        world.items("/me/tokens").named("L")["expiresAt"],
        json!(soon)
    );
}

#[test]
fn a_token_made_in_a_tokens_session_ends_with_that_token_and_not_at_sign_out() {
    let world = World::new();
    let parent = Token::personal(&world, json!({"name": "Parent"}));
    let browser = world.signed_in(json!({"token": parent.issued["token"]}));
    let child = Token::personal(&browser, json!({"name": "Laptop"}));
    assert_eq!(child.issued["expiresAt"], Value::Null);

    browser.delete("/sessions/current");
    assert!(child.works());

    world.delete(&parent.path());
    assert!(!child.works());
}

#[test]
fn a_token_made_in_a_browser_outlives_the_session() {
    let world = World::new();
    let user = add_user(&world, "viewer");
    let token = Token::personal(&user.browser, json!({"name": "Laptop"}));

    user.browser.delete("/sessions/current");

    assert!(token.works());
}

#[test]
fn the_longest_chain_can_still_be_revoked() {
    let world = World::new();
    let user = add_user(&world, "viewer");
    let first = Token::personal(&user.browser, json!({"name": "Laptop"}));
    let mut last = first.client.clone();
    for _ in 1..100 {
        last = Token::personal(&last, json!({"name": "Next"})).client;
    }

    assert_eq!(
        last.refused("POST /me/tokens", json!({"name": "Too far"}), 400),
        "A chain of tokens, each made with the one before, can have at most 100."
    );
    world.delete(&first.path());
    last.call("GET /me", Value::Null, 401);
}

#[test]
fn replacing_the_administrators_token_ends_personal_tokens_and_not_services() {
    let mut world = World::new();
    let personal = Token::personal(&world, json!({"name": "Laptop"}));
    let service = Token::service(&world, &world.workspace, "CI");
    world.server.kill();

    let replacement = [("HUSHPOST_ADMIN_TOKEN", "fake-replacement-admin-token")];
    let server = Server::start(&world.home, &[], &replacement);

    assert!(!Token::new(&server, personal.issued).works());
    assert!(Token::new(&server, service.issued).works());
}

#[test]
fn a_service_token_outlives_and_names_the_user_who_made_it() {
    let world = World::new();
    let user = add_user(&world, "owner");
    let personal = Token::personal(&user.browser, json!({"name": "Laptop"}));
    let service = Token::service(&personal.client, &world.workspace, "CI");

    world.delete(&format!("/users/{}", user.id));

    assert!(!personal.works());
    assert!(service.works());
    let tokens = world.items(&format!("/workspaces/{}/tokens", world.workspace));
    let creator = json!({"id": user.id, "name": "Teammate"});
    assert_eq!(tokens.named("CI")["createdBy"], creator);
}

#[test]
fn a_viewer_may_leave_but_not_remove_another() {
    let world = World::new();
    let user = add_user(&world, "viewer");
    let viewer = Token::personal(&user.browser, json!({"name": "Laptop"})).client;
    let members = format!("/workspaces/{}/members", world.workspace);

    let someone_else = format!("DELETE {members}/{}", world.get("/me").id());
    assert_eq!(
        viewer.refused(&someone_else, Value::Null, 403),
        "This takes the owner role. Yours here is viewer."
    );

    viewer.delete(&format!("{members}/{}", user.id));
    assert_eq!(world.items(&members), json!([]));
    assert_eq!(world.audited("member.remove")[0]["actor"], "Teammate");
}

#[test]
fn an_owner_of_the_copy_can_revoke_the_token_that_duplicated_a_workspace() {
    let world = World::new();
    let user = add_user(&world, "viewer");
    let service = Token::service(&world, &world.workspace, "CI");
    let duplicate = format!("/workspaces/{}/duplicate", world.workspace);
    let copy = service.client.post(&duplicate, json!({})).id();
    assert_eq!(service.client.items("/workspaces").list().len(), 2);

    let membership = format!("PUT /workspaces/{copy}/members/{}", user.id);
    world.call(&membership, json!({"role": "owner"}), 200);
    let owner = Token::personal(&user.browser, json!({"name": "Laptop"})).client;
    owner.delete(&service.path());

    assert!(!service.works());
}
