//! `hushpost copy-database`. `upgrades.rs` also copies the first release's database.

use crate::support::*;

const KEY: &[(&str, &str)] = &[("HUSHPOST_MASTER_KEY", MASTER_KEY)];

/// `None` unless the tests run on PostgreSQL.
fn empty_postgres() -> Option<String> {
    Home::new().postgres.clone()
}

#[test]
fn a_live_database_is_copied_whole_and_only_once() {
    let Some(url) = empty_postgres() else {
        return;
    };
    let mut world = World::on(Server::start(&Home::sqlite(), &[], KEY));
    world.secret(&world.project, "key", SECRET);
    let runner = world.member("runner").token;
    let request = world.request(json!({"headers": rows(&[("X-Key", "{{key}}")])}));
    let numbers: Value = (0..400_000).collect();
    world.api.on("/x", Reply::json(numbers.clone()));
    let execution = world.execute(&request, json!({}));
    let audit = world.items("/audit");

    let copy = format!("copy-database {url}");
    let copied = world.home.cli(&copy, &[]).exits(0);

    assert_has(&copied.err, "variables: 2, executions: 1");
    let on_postgres = [KEY[0], ("HUSHPOST_DATABASE_URL", &url)];
    world.server = Server::start(&world.home, &[], &on_postgres);
    assert_eq!(world.items("/audit"), audit);
    assert!(world.stored(&execution)["response"].body() == numbers);
    world.with_token(&runner).execute(&request, json!({}));
    assert_eq!(world.api.last().header("X-Key"), SECRET);
    assert_has(&world.home.cli(&copy, &[]).refusal(), "is not empty");
}

#[test]
fn a_target_that_is_no_postgres_or_a_missing_source_is_refused() {
    let cases = [
        case(
            "another kind of database",
            "mysql://127.0.0.1:0/d",
            "the URL must start with postgres://",
        ),
        case(
            "an empty data directory",
            "postgres://127.0.0.1:0/d",
            "there is no database at",
        ),
    ];
    check_cases(cases, |url, message| {
        let ran = Home::sqlite().cli(&format!("copy-database {url}"), &[]);
        assert_has(&ran.refusal(), message);
    });
}
