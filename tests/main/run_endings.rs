//! How a run ends early, and what its reports say of that.

use std::sync::mpsc;

use crate::support::{
    background_run::{BackgroundRun, Reports, signal},
    *,
};

const CANCELLED: &str = "The run was cancelled.";
const SERVER_STOPPED: &str = "The server was stopped during the run.";
const ACCESS_ENDED: &str = "The run was stopped because the access that started it has ended.";
const QUIT: &str = "The run was cancelled without waiting. \
                    A request may have been in flight, and is not in this report.";

/// Saves a POST that the mock answers only once the sender is dropped.
fn held_request(world: &World) -> mpsc::Sender<()> {
    world.request(json!({"method": "POST"}));
    world.api.hold("/x", Reply::bytes(""))
}

/// The same in the collection file `c.json`.
fn held_request_in_file(home: &Home, api: &Mock) -> mpsc::Sender<()> {
    let request = json!({"method": "POST", "url": format!("{}/x", api.url)});
    let items = json!({"item": [{"name": "R", "request": request}]});
    home.write("c.json", collection(items));
    api.hold("/x", Reply::bytes(""))
}

/// Starts a long run, and returns its path once its first request is in flight.
fn start_long_run(world: &World, client: &Client) -> String {
    let run = client.post(&world.at("runs"), json!({"iterations": 20}));
    world.api.wait_for_requests(1);
    format!("/runs/{}", run.id())
}

fn finished_run(client: &Client, path: &str) -> Value {
    client.get(&format!("{path}?waitMs=30000"))
}

#[track_caller]
fn assert_ended_after_one_request(world: &World, run: &Value, reason: &str, sentence: &str) {
    assert_eq!(run["status"], "cancelled");
    assert_eq!(run["reason"], reason);
    assert_eq!(run["error"], sentence);
    assert_eq!(run["counts"]["executions"], 1);
    assert_eq!(world.api.paths(), ["/x"]);
}

fn runner_token(world: &World) -> Value {
    let fields = json!({"name": "CI", "role": "runner"});
    world.post(&world.in_workspace("tokens"), fields)
}

#[test]
fn a_cancelled_run_finishes_once_its_request_in_flight_is_recorded() {
    let world = World::new();
    let held = held_request(&world);
    let path = start_long_run(&world, &world);

    let cancelled = world.call(&format!("POST {path}/cancel"), json!({}), 200);
    assert_eq!(cancelled["status"], "cancelled");
    assert_eq!(cancelled["reason"], "cancelled");
    assert_eq!(cancelled["finishedAt"], Value::Null);

    drop(held);
    let run = finished_run(&world, &path);
    assert_ended_after_one_request(&world, &run, "cancelled", CANCELLED);
    assert!(run["finishedAt"].is_string());
}

#[test]
fn a_cancel_during_a_script_keeps_its_request_from_being_sent() {
    let world = World::new();
    let script = r#"await pm.sendRequest("{{base}}/before")"#;
    world.request(json!({"method": "DELETE", "scripts": {"pre": script}}));
    let held = world.api.hold("/before", Reply::bytes(""));
    let path = start_long_run(&world, &world);

    world.call(&format!("POST {path}/cancel"), json!({}), 200);
    drop(held);

    let run = finished_run(&world, &path);
    assert_eq!(run["reason"], "cancelled");
    assert_eq!(run["error"], CANCELLED);
    assert_eq!(world.api.paths(), ["/before"]);
}

#[test]
fn a_revoked_token_follows_no_redirect() {
    let world = World::new();
    let token = runner_token(&world);
    world.request(json!({"method": "POST"}));
    let held = world.api.hold("/x", Reply::redirect(307, "/next"));
    let path = start_long_run(&world, &world.with_token(token["token"].str()));

    world.delete(&format!("/tokens/{}", token.id()));
    drop(held);

    assert_eq!(finished_run(&world, &path)["reason"], "access_ended");
    assert_eq!(world.api.paths(), ["/x"]);
}

#[test]
fn a_cancel_on_another_replica_stops_the_next_request() {
    let world = World::new();
    if world.home.postgres.is_none() {
        return;
    }
    let replica = Server::start(&world.home, &[], &[]);
    let held = held_request(&world);
    let path = start_long_run(&world, &world);

    replica.call(&format!("POST {path}/cancel"), json!({}), 200);
    drop(held);

    let run = finished_run(&replica, &path);
    assert_ended_after_one_request(&world, &run, "cancelled", CANCELLED);
}

#[test]
fn a_revoked_token_sends_no_further_request() {
    let world = World::new();
    let held = held_request(&world);
    let token = runner_token(&world);
    let path = start_long_run(&world, &world.with_token(token["token"].str()));

    world.delete(&format!("/tokens/{}", token.id()));
    drop(held);

    let run = finished_run(&world, &path);
    assert_ended_after_one_request(&world, &run, "access_ended", ACCESS_ENDED);
}

#[test]
fn a_run_that_a_crash_ended_says_that_requests_may_be_missing() {
    let mut world = World::new();
    let _held = held_request(&world);
    let path = start_long_run(&world, &world);

    world.server.kill();
    let restarted = Server::start(&world.home, &[], &[]);

    // On PostgreSQL this waits until the run has been silent for long enough.
    let run = finished_run(&restarted, &path);
    assert_eq!(run["status"], "cancelled");
    assert_eq!(run["reason"], "server_stopped");
    assert_eq!(
        run["error"],
        "The server stopped without warning during the run. \
         The last requests that it sent may be missing from the counts and history."
    );
}

#[test]
fn ctrl_c_on_a_server_run_reports_the_request_in_flight() {
    let world = World::new();
    let held = held_request(&world);
    let command = BackgroundRun::on_server(&world, ADMIN);
    world.api.wait_for_requests(1);

    command.interrupt();
    eventually(|| world.items(&world.at("runs"))[0]["status"] == "cancelled");
    drop(held);

    let reports = command.exits(1);
    reports.assert_cancelled("cancelled", CANCELLED);
    reports.assert_reports_one_request();
    assert_eq!(world.api.paths(), ["/x"]);
}

#[test]
fn a_second_ctrl_c_on_a_server_run_quits_and_still_writes_the_reports() {
    let world = World::new();
    let _held = held_request(&world);
    let command = BackgroundRun::on_server(&world, ADMIN);
    world.api.wait_for_requests(1);

    command.interrupt();
    signal(&command.process, "INT");

    command.exits(130).assert_cancelled("cancelled", QUIT);
    assert_has(
        &world.home.read("stderr"),
        "hushpost: quitting now. A request may be in flight.\n",
    );
}

#[test]
fn a_server_that_is_stopped_lets_the_command_report_its_last_request() {
    let mut world = World::new();
    let held = held_request(&world);
    let command = BackgroundRun::on_server(&world, ADMIN);
    world.api.wait_for_requests(1);

    signal(&world.server.process, "TERM");
    eventually(|| world.log().contains("stopping"));
    drop(held);

    let reports = command.exits(1);
    reports.assert_cancelled("server_stopped", SERVER_STOPPED);
    reports.assert_reports_one_request();
    assert!(world.server.process.wait().unwrap().success());
}

#[test]
fn the_reports_are_finished_when_the_server_crashes() {
    let mut world = World::new();
    let _held = held_request(&world);
    let command = BackgroundRun::on_server(&world, ADMIN);
    world.api.wait_for_requests(1);
    eventually(|| world.home.read("stdout").contains("Running"));

    world.server.kill();

    // The cause is in the operating system's words.
    let reports = command.exits(2);
    let sentence = reports.json["error"].str();
    assert_has(
        sentence,
        "The run could not be followed to its end: cannot reach ",
    );
    reports.assert_cancelled("server_stopped", sentence);
}

#[test]
fn the_command_follows_its_run_through_a_short_outage() {
    let world = World::new();
    let held = held_request(&world);
    let command = BackgroundRun::on_server(&world, ADMIN);
    world.api.wait_for_requests(1);

    world.home.query("ALTER TABLE run RENAME TO gone");
    world.logged_line("status=503");
    world.home.query("ALTER TABLE gone RENAME TO run");
    drop(held);

    assert_eq!(command.exits(0).json["status"], "passed");
}

#[test]
fn a_run_that_the_database_kept_silent_is_still_running() {
    let world = World::new();
    let _held = held_request(&world);
    let run = world.post(&world.at("runs"), json!({}));
    world.api.wait_for_requests(1);

    let long_ago = "UPDATE run SET seen_at = '2020-01-01T00:00:00+00:00'";
    world.home.query(long_ago);

    let shown = world.get(&format!("/runs/{}", run.id()));
    assert_eq!(shown["status"], "running");
}

#[test]
fn the_reports_are_finished_when_the_token_is_revoked() {
    let world = World::new();
    let _held = held_request(&world);
    let token = runner_token(&world);
    let command = BackgroundRun::on_server(&world, token["token"].str());
    world.api.wait_for_requests(1);

    world.delete(&format!("/tokens/{}", token.id()));

    command.exits(2).assert_cancelled(
        "access_ended",
        "The run could not be followed to its end: the server answered 401 Unauthorized. \
         The credential is missing, wrong or no longer valid. \
         It may have sent requests that are not in this report.",
    );
}

#[test]
fn ctrl_c_on_a_file_run_reports_the_request_in_flight() {
    let home = Home::sqlite();
    let api = Mock::start();
    let held = held_request_in_file(&home, &api);
    let command = BackgroundRun::start(&home, "c.json -n 3", &[]);
    api.wait_for_requests(1);

    command.interrupt();
    drop(held);

    let reports = command.exits(1);
    reports.assert_cancelled("cancelled", CANCELLED);
    reports.assert_reports_one_request();
    assert_eq!(api.paths(), ["/x"]);
}

#[test]
fn a_second_ctrl_c_on_a_file_run_quits_and_still_writes_the_reports() {
    let home = Home::sqlite();
    let api = Mock::start();
    let _held = held_request_in_file(&home, &api);
    let command = BackgroundRun::start(&home, "c.json", &[]);
    api.wait_for_requests(1);

    command.interrupt();
    signal(&command.process, "INT");

    command.exits(130).assert_cancelled("cancelled", QUIT);
}

#[test]
fn the_time_limit_of_a_file_run_counts_a_request_that_hangs() {
    let home = Home::sqlite();
    let api = Mock::start();
    let _held = held_request_in_file(&home, &api);

    let reports = BackgroundRun::start(&home, "c.json -n 3 --timeout 500", &[]).exits(1);

    reports.assert_cancelled("timeout", "The run took longer than --timeout allows.");
    reports.assert_reports_one_request();
    assert_eq!(reports.json["executions"][0]["error"]["code"], "timeout");
}

#[test]
fn bail_is_given_as_the_reason_and_adds_no_failure() {
    let world = World::new();
    world.request(json!({"assertions": [{"from": "status", "op": "eq", "value": 201}]}));

    let reports = Reports::of_project(&world, "-n 2 --bail", 1);

    reports.assert_each_says_once("The run stopped at its first failure, as it was told to.");
    assert_eq!(reports.json["status"], "failed");
    assert_eq!(reports.json["reason"], "bail");
    assert_eq!(reports.json["failures"].list().len(), 1);
    assert_eq!(reports.junit_values("testsuites", "errors"), ["0"]);
}
