//! What the audit log says about who did what.

use super::*;
use crate::externals::stores;

fn fail_to_sign_in(world: &World, credentials: Value) {
    world.anonymous().call("POST /sessions", credentials, 401);
}

#[test]
fn a_sign_in_says_how_it_was_made() {
    let world = World::new();
    let user = add_user(&world, "viewer");
    let token = Token::personal(&user.browser, json!({"name": "Laptop"}));
    let invited = world.post(&format!("/users/{}/invite", user.id), Value::Null);
    let (_page, link) = invited["inviteUrl"].str().split_once('#').unwrap();

    world.signed_in(json!({"link": link}));
    world.signed_in(json!({"email": EMAIL, "password": PASSWORD}));
    world.signed_in(json!({"token": token.issued["token"]}));

    let newest_first = json!([
        "by token",
        "by password",
        "by link",
        "by link, setting a password",
    ]);
    assert_eq!(world.audited("user.signIn").each("detail"), newest_first);
}

#[test]
fn an_external_secret_is_logged_with_each_reference_that_it_is_given() {
    let world = World::new();
    let fields = json!({"name": "key", "ref": "vault://kv/data/shop#key"});
    let key = world.define(&world.project, fields);

    let elsewhere = json!({"ref": "vault://kv/data/billing#key"});
    world.patch(&format!("/variables/{key}"), elsewhere);

    let newest_first = json!([
        "from vault://kv/data/billing#key",
        "from vault://kv/data/shop#key",
    ]);
    assert_eq!(world.items("/audit?limit=2").each("detail"), newest_first);
}

#[test]
fn a_secret_store_is_logged_with_its_address_and_no_credential() {
    let world = World::new();
    let mock = Mock::start();
    let url = &mock.url;
    let with_query = json!({"url": format!("{url}/?token={CANARY}")});

    let cases = [
        case("Vault", stores::approle(&mock), format!("at {url}")),
        case(
            "an address with a query",
            merged(stores::vault_token(&mock), with_query),
            format!("at {url}/"),
        ),
        case("AWS", stores::aws_keys(&mock), format!("at {url}")),
        case(
            "Azure",
            stores::azure(&mock),
            format!("at {url} in fake-tenant through {url}"),
        ),
    ];
    check_cases(cases, |fields, words| {
        let connection = stores::connect(&world, fields);
        world.delete(&format!("/secret-stores/{connection}"));

        assert_eq!(world.audited("secretStore.set")[0]["detail"], words);
        assert_eq!(world.audited("secretStore.delete")[0]["detail"], words);
    });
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

    let failures = world.audited("user.signInFailed");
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
    assert_eq!(failures[3]["detail"], "with a wrong password");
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
    let logged = world.audited("user.signInFailed").list().len();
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

    let reveals = world.audited("variable.reveal");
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

    let deletes = world.audited("request.delete");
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

    let attempts = world.audited("execution.protected");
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
