use sea_orm::ConnectionTrait;

use crate::support::*;

fn world_with_a_json_log() -> World {
    World::with(&["--log-format", "json"], &[])
}

fn line_with(server: &Server, part: &str) -> Value {
    serde_json::from_str(&server.logged_line(part)).unwrap()
}

fn line_of(server: &Server, answer: &Answer) -> Value {
    line_with(server, answer.header("X-Request-Id"))
}

/// From now on, all that needs this table fails.
fn break_table(world: &World, table: &str) {
    let rename = format!("ALTER TABLE {table} RENAME TO gone");
    block_on(world.home.connect().execute_unprepared(&rename)).unwrap();
}

#[test]
fn a_call_logs_one_line_under_the_id_in_its_reply() {
    let world = World::new();
    let editor = world.member("editor");
    let editor_id = editor.get("/me").id();

    let answer = editor.answer(&format!("GET /projects/{}", world.project), "");

    let call_id = answer.header("X-Request-Id");
    let line = world.logged_line(call_id);
    assert_has(
        &line,
        "method=GET route=/api/v1/projects/{id} status=200 ms=",
    );
    assert_has(&line, &format!("actor={editor_id}"));
    assert_eq!(world.log().matches(call_id).count(), 1);
}

#[test]
fn a_refusal_logs_its_code_and_not_its_message() {
    let world = world_with_a_json_log();

    let answer = world.anonymous().answer("GET /me", "");

    let line = line_of(&world, &answer);
    assert_eq!(line["status"], 401);
    assert_eq!(line["code"], answer.json()["code"]);
    assert_eq!(line["cause"], Value::Null);
    assert_eq!(line["actor"], Value::Null);
}

#[test]
fn a_json_log_has_only_objects_and_no_sign_in_link() {
    let world = world_with_a_json_log();
    line_of(&world, &world.answer("GET /me", ""));

    let log = world.log();
    for line in log.lines() {
        let object: Value = serde_json::from_str(line).unwrap();
        assert!(object["message"].is_string(), "{line}");
    }
    assert_absent("/sign-in#", &log);
}

#[test]
fn a_fault_of_the_database_logs_its_cause_and_is_no_404() {
    let world = world_with_a_json_log();
    break_table(&world, "execution");

    let answer = world.answer(&format!("GET /executions/{}", world.project), "");

    assert_eq!(answer.status, 503);
    let line = line_of(&world, &answer);
    assert_eq!(line["level"], "ERROR");
    assert_has(line["cause"].str(), "execution");
}

#[test]
fn an_execution_that_cannot_be_stored_is_logged_and_counted() {
    let world = world_with_a_json_log();
    let request = world.request(json!({}));
    break_table(&world, "execution");

    let execution = world.execute(&request, json!({}));

    assert_eq!(execution["warnings"].each("code"), json!(["not_stored"]));
    let line = line_with(&world, "history was not stored");
    assert_eq!(line["last"], execution["id"]);
    assert_has(line["cause"].str(), "execution");
    assert_eq!(world.metric("hushpost_history_lost_total"), 1.0);
}

#[test]
fn a_run_logs_how_it_ended() {
    let world = world_with_a_json_log();
    world.request(json!({"url": CLOSED}));

    let run = world.run(json!({}));

    let line = line_with(&world, "run ended");
    assert_eq!(line["run"], run["id"]);
    assert_eq!(line["status"], "failed");
}
