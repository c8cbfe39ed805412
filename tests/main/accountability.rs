//! When tokens and memberships end, and what the audit log says about who did what.

use chrono::{Duration, SubsecRound, Utc};

use crate::support::*;

const EMAIL: &str = "owner@example.test";
const PASSWORD: &str = "fake-password-for-tests";

/// A browser that has signed in.
struct Browser {
    client: Client,
    cookie: String,
}

impl Browser {
    fn sign_in(world: &World, credentials: Value) -> Self {
        let client = world.with_token("");
        let answer = client.raw("POST /api/v1/sessions", &[], credentials.to_string());
        assert_eq!(answer.status, 201);

        let cookie = answer.header("Set-Cookie").split(';').next().unwrap();
        Self {
            cookie: cookie.to_owned(),
            client,
        }
    }

    fn call(&self, line: &str, body: Value) -> Answer {
        let headers = [("Cookie", self.cookie.as_str())];
        self.client.raw(line, &headers, body.to_string())
    }

    fn personal_token(&self) -> Token {
        let answer = self.call("POST /api/v1/me/tokens", json!({"name": "Laptop"}));
        Token::new(&self.client, answer.json())
    }
}

struct Token {
    issued: Value,
    client: Client,
}

impl Token {
    fn new(any_client: &Client, issued: Value) -> Self {
        Self {
            client: any_client.with_token(issued["token"].str()),
            issued,
        }
    }

    fn personal(creator: &Client, fields: Value) -> Self {
        Self::new(creator, creator.post("/me/tokens", fields))
    }

    fn service(creator: &Client, workspace: &str, name: &str) -> Self {
        let path = format!("/workspaces/{workspace}/tokens");
        let issued = creator.post(&path, json!({"name": name, "role": "owner"}));
        Self::new(creator, issued)
    }

    fn works(&self) -> bool {
        self.client.raw("GET /api/v1/me", &[], "").status == 200
    }

    fn path(&self) -> String {
        format!("/tokens/{}", self.issued.id())
    }
}

struct User {
    id: String,
    browser: Browser,
}

fn add_user(world: &World, role: &str) -> User {
    let invited = world.post("/users", json!({"name": "Teammate", "email": EMAIL}));
    let id = invited.id();
    let membership = format!("PUT /workspaces/{}/members/{id}", world.workspace);
    world.call(&membership, json!({"role": role}), 200);

    let (_page, link) = invited["inviteUrl"].str().split_once('#').unwrap();
    let browser = Browser::sign_in(world, json!({"link": link, "password": PASSWORD}));
    User { id, browser }
}

fn entries(world: &World, action: &str) -> Vec<Value> {
    let log = world.items("/audit?limit=1000");
    let matching = log.list().iter().filter(|entry| entry["action"] == action);
    matching.cloned().collect()
}

fn fail_to_sign_in(world: &World, credentials: Value) {
    let anonymous = world.with_token("");
    anonymous.call("POST /sessions", credentials, 401);
}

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
    let revoked = Value::from(entries(&world, "token.revoke")).each("targetName");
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
    let browser = Browser::sign_in(&world, json!({"token": parent.issued["token"]}));
    let child = browser.personal_token();
    assert_eq!(child.issued["expiresAt"], Value::Null);

    browser.call("DELETE /api/v1/sessions/current", json!({}));
    assert!(child.works());

    world.delete(&parent.path());
    assert!(!child.works());
}

#[test]
fn a_token_made_in_a_browser_outlives_the_session() {
    let world = World::new();
    let user = add_user(&world, "viewer");
    let token = user.browser.personal_token();

    let signed_out = user
        .browser
        .call("DELETE /api/v1/sessions/current", json!({}));

    assert_eq!(signed_out.status, 204);
    assert!(token.works());
}

#[test]
fn the_longest_chain_can_still_be_revoked() {
    let world = World::new();
    let user = add_user(&world, "viewer");
    let first = user.browser.personal_token();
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
    let personal = user.browser.personal_token();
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
    let viewer = user.browser.personal_token().client;
    let members = format!("/workspaces/{}/members", world.workspace);

    let someone_else = format!("DELETE {members}/{}", world.get("/me").id());
    assert_eq!(
        viewer.refused(&someone_else, Value::Null, 403),
        "This takes the owner role. Yours here is viewer."
    );

    viewer.delete(&format!("{members}/{}", user.id));
    assert_eq!(world.items(&members), json!([]));
    assert_eq!(entries(&world, "member.remove")[0]["actor"], "Teammate");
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
    user.browser.personal_token().client.delete(&service.path());

    assert!(!service.works());
}

#[test]
fn each_failed_sign_in_is_logged_without_what_was_typed() {
    let world = World::new();
    add_user(&world, "viewer");
    let typed = "fake-typed-in-the-wrong-place";

    fail_to_sign_in(&world, json!({"email": EMAIL, "password": typed}));
    fail_to_sign_in(&world, json!({"email": typed, "password": typed}));
    fail_to_sign_in(&world, json!({"link": typed}));
    fail_to_sign_in(&world, json!({"token": typed}));

    let failures = Value::from(entries(&world, "user.signInFailed"));
    let targets = [
        "An invalid token",
        "An invalid link",
        "An unknown email",
        "Teammate",
    ];
    assert_eq!(failures.each("targetName"), json!(targets));
    assert_eq!(failures[3]["workspaceId"], world.workspace);
    assert_eq!(failures[3]["actorKind"], "anonymous");
    assert_eq!(failures[3]["outcome"], "failed");
    world.assert_nowhere(typed);
}

#[test]
fn a_flood_of_invalid_tokens_is_logged_only_in_part() {
    let world = World::new();
    let started = std::time::Instant::now();

    for _ in 0..300 {
        fail_to_sign_in(&world, json!({"token": "fake-wrong-token"}));
    }

    let most = 61 + started.elapsed().as_secs() as usize;
    let logged = entries(&world, "user.signInFailed").len();
    assert!((60..=most).contains(&logged), "{logged} were logged");
}

#[test]
fn old_failed_sign_ins_are_pruned_without_touching_a_users() {
    use sea_orm::ConnectionTrait;

    let world = World::on(Server::start(&Home::sqlite(), &[], &[]));
    add_user(&world, "viewer");
    fail_to_sign_in(&world, json!({"email": EMAIL, "password": "fake-wrong"}));
    let add_old_failures = "\
        WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < 1200) \
        INSERT INTO audit_entry (id, actor_id, actor, action, target_name, at) \
        SELECT CAST(printf('%c%015d', char(1), n) AS BLOB), zeroblob(16), 'Anonymous', \
               'user.signInFailed', 'Old', '2020-01-01T00:00:00Z' FROM numbers";
    let database = world.home.connect();
    block_on(async move { database.execute_unprepared(add_old_failures).await }).unwrap();

    fail_to_sign_in(&world, json!({"link": "fake-wrong-link"}));

    let counts = world.home.query(
        "SELECT target_name || ': ' || count(*) FROM audit_entry \
         WHERE action = 'user.signInFailed' GROUP BY target_name ORDER BY target_name",
    );
    assert_eq!(counts, ["An invalid link: 1", "Old: 999", "Teammate: 1"]);
}

#[test]
fn commands_on_the_database_are_logged_as_the_operators() {
    let world = World::on(Server::start(&Home::sqlite(), &[], &[]));

    world.home.cli("backup copy.db", &[]).exits(0);
    world.home.cli("key rotate", &[]).exits(0);
    world.home.cli("sign-in-link", &[]).exits(0);

    let log = world.items("/audit?limit=3");
    let actions = json!(["user.invite", "key.rotate", "database.backup"]);
    assert_eq!(log.each("action"), actions);
    assert_eq!(
        log.each("actorKind"),
        json!(["operator", "operator", "operator"])
    );
}

#[test]
fn a_reveal_says_where_the_secret_is_and_what_kind_of_actor_read_it() {
    let world = World::new();
    let secret = world.secret(&world.staging, "key", CANARY);
    let reveal = format!("POST /variables/{secret}/reveal");
    let namesake = Token::service(&world, &world.workspace, "Administrator");

    world.call(&reveal, json!({}), 200);
    namesake.client.call(&reveal, json!({}), 200);

    let reveals = Value::from(entries(&world, "variable.reveal"));
    assert_eq!(
        reveals.each("actorKind"),
        json!(["service", "administrator"])
    );
    assert_eq!(reveals[0]["place"], "Shop / Staging");
}

#[test]
fn a_deleted_request_is_placed_by_its_project_and_folders() {
    let world = World::new();
    let folders = format!("/projects/{}/folders", world.project);
    let outer = world.post(&folders, json!({"name": "Orders"})).id();
    let inner = world.post(&folders, json!({"name": "Refunds", "parentId": outer}));
    let request = world.request(json!({"folderId": inner.id()}));

    world.delete(&format!("/requests/{request}"));

    let deletes = entries(&world, "request.delete");
    assert_eq!(deletes[0]["place"], "Shop / Orders / Refunds");
}

#[test]
fn a_blocked_attempt_reads_differently_from_a_send() {
    let world = World::new();
    let environment = format!("/environments/{}", world.staging);
    world.patch(&environment, json!({"protected": true}));
    let request = world.request(json!({"method": "POST", "projectEnvironmentId": world.staging}));

    world.execute(&request, json!({}));
    world.execute(&request, json!({"confirm": true}));

    let attempts = Value::from(entries(&world, "execution.protected"));
    assert_eq!(attempts.each("outcome"), json!(["completed", "blocked"]));
}

#[test]
fn the_start_of_a_run_is_audited() {
    let world = World::new();
    world.request(json!({}));

    let run = world.run(json!({}));

    let entry = &world.items("/audit")[0];
    assert_eq!(entry["action"], "run.start");
    assert_eq!(entry["targetId"], run["id"]);
    assert_eq!(entry["place"], "Shop");
}

#[test]
fn the_deletion_of_an_execution_is_audited() {
    let world = World::new();
    let execution = world.send(json!({"name": "Pay"}));

    world.delete(&format!("/executions/{}", execution.id()));

    let entry = &world.items("/audit")[0];
    assert_eq!(entry["action"], "execution.delete");
    assert_eq!(entry["targetId"], execution["id"]);
    assert_eq!(entry["targetName"], "Pay");
}
