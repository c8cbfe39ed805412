//! Runs that did less, or other, than they seem to have done.

use super::{assert_no_warning, warning_message};
use crate::support::*;

fn world_that_uses_sku() -> World {
    let world = World::new();
    world.var(&world.project, "sku", "default");
    world.request(json!({"url": "{{base}}/{{sku}}"}));
    world
}

#[test]
fn a_column_that_differs_from_a_used_name_only_in_case_gets_one_warning() {
    let world = world_that_uses_sku();

    let run = world.run(json!({"data": [{"SKU": "A1"}, {"SKU": "B2"}]}));

    assert_eq!(world.api.paths(), ["/default", "/default"]);
    let message = warning_message(&run, "column_case");
    assert_has(message, "SKU");
    assert_has(message, "sku");
}

#[test]
fn a_column_that_is_used_or_resembles_nothing_gets_no_warning() {
    let world = world_that_uses_sku();
    let run = world.run(json!({"data": [{"sku": "A1", "Note": "unused"}]}));
    assert_eq!(world.api.paths(), ["/A1"]);
    assert_no_warning(&run, "column_case");
}

#[test]
fn a_jump_to_no_request_gets_a_warning_that_names_it() {
    let world = World::new();
    world.request(json!({"scripts": {"post": "pm.execution.setNextRequest('Typo');"}}));
    world.request(json!({"url": "{{base}}/second"}));

    let run = world.run(json!({}));

    assert_eq!(world.api.paths(), ["/x"]);
    let executions = world.items(&format!("/runs/{}/executions", run.id()));
    let message = warning_message(&executions[0], "unknown_next_request");
    assert_has(message, "Typo");
}

#[test]
fn a_jump_to_the_end_gets_no_warning() {
    let world = World::new();
    world.request(json!({"scripts": {"post": "pm.execution.setNextRequest(null);"}}));

    let run = world.run(json!({}));

    let executions = world.items(&format!("/runs/{}/executions", run.id()));
    assert_no_warning(&executions[0], "unknown_next_request");
    assert_no_warning(&run, "unknown_next_request");
}

#[test]
fn a_script_in_a_run_sends_nothing_more_once_access_has_ended() {
    let world = World::new();
    let script = "await pm.sendRequest('{{base}}/first');
        pm.sendRequest('{{base}}/second', () => {});";
    world.request(json!({"scripts": {"pre": script}}));
    let fields = json!({"name": "CI", "role": "runner"});
    let issued = world.post(&world.in_workspace("tokens"), fields);
    let runner = world.with_token(issued["token"].str());
    let held = world.api.hold("/first", Reply::bytes(""));

    let started = runner.post(&world.at("runs"), json!({"iterations": 3}));
    world.api.wait_for_requests(1);
    world.delete(&format!("/tokens/{}", issued.id()));
    drop(held);

    let run = world.ended_run(&started.id());
    assert_eq!(run["reason"], "access_ended");
    assert_eq!(world.api.paths(), ["/first"]);
}
