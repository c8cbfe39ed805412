//! Duplicates, and what a copy or a delete does with each table.

use crate::support::*;

#[test]
fn a_copy_of_a_workspace_works_without_its_original_and_has_no_history() {
    let world = World::new();
    world.secret(&world.staging, "key", SECRET);
    // A parent that is newer than its child must still be inserted first.
    let inner = world.folder(json!({"name": "Inner"}));
    let auth = json!({"type": "bearer", "token": "{{key}}"});
    let outer = world.folder(json!({"name": "Outer", "auth": auth}));
    world.patch(&format!("/folders/{inner}"), json!({"parentId": outer}));
    world.send(json!({"folderId": inner, "captures": [{"name": "status", "from": "status"}]}));
    world.api.take_seen();

    let copy = world.post(&world.in_workspace("duplicate"), json!({}));
    world.delete(&format!("/workspaces/{}", world.workspace));

    assert_eq!(copy["name"], "Acme copy");
    let projects = world.items(&format!("/workspaces/{}/projects", copy.id()));
    let project = format!("/projects/{}", projects.named("Shop").id());
    assert_eq!(world.items(&format!("{project}/executions")), json!([]));
    assert_eq!(world.items(&format!("{project}/outputs")), json!([]));

    let request = world.items(&format!("{project}/requests"))[0].id();
    world.execute(&request, json!({}));
    let seen = world.api.last();
    assert_eq!(seen.header("Authorization"), format!("Bearer {SECRET}"));
}

#[test]
fn ids_that_point_outside_a_copy_stay_and_those_inside_follow_it() {
    let world = World::new();
    world.request(json!({}));

    let copy = world.post(&world.at("duplicate"), json!({"name": "Two"}));

    let project = format!("/projects/{}", copy.id());
    let request = &world.items(&format!("{project}/requests"))[0];
    let environment = &world.items(&format!("{project}/environments"))[0];
    assert_eq!(request["workspaceEnvironmentId"], world.shared);
    assert_eq!(request["projectEnvironmentId"], environment["id"]);
}

#[test]
fn a_copy_of_a_request_has_variables_of_its_own() {
    let world = World::new();
    let request = world.request(json!({}));
    world.var(&request, "own", "original");

    let copy = world.post(&format!("/requests/{request}/duplicate"), json!({}));
    let copied_variable = format!("/variables/{}", world.variables(&copy.id())[0].id());
    world.patch(&copied_variable, json!({"value": "changed"}));

    assert_eq!(world.variables(&request)[0]["value"], "original");
}

#[test]
fn a_copy_stands_right_after_its_original() {
    let world = World::new();
    let folder = world.folder(json!({"name": "F"}));
    let request = world.request(json!({"folderId": folder}));
    world.request(json!({"name": "Last"}));

    world.post(&format!("/requests/{request}/duplicate"), json!({}));
    world.post(&format!("/folders/{folder}/duplicate"), json!({}));

    let names = world.items(&world.at("requests")).each("name");
    assert_eq!(names, json!(["R", "R copy", "R", "R copy", "Last"]));
}

/// The tables of a workspace that its duplicate includes.
const COPIED: &[&str] = &["scope", "secret_store", "upload", "variable"];

/// The tables of a workspace that its duplicate leaves behind.
const LEFT_BEHIND: &[&str] = &[
    "base",
    "approval",
    "bin_entry",
    "binned_scope",
    "change_entry",
    "scope_version",
    "variable_version",
    "execution",
    "execution_override",
    "execution_summary",
    "execution_part",
    "group_mapping",
    "member",
    "output",
    "release",
    "release_value",
    "run",
];

/// The tables that belong to no workspace.
const GLOBAL: &[&str] = &[
    "account",
    "audit_entry",
    "credential",
    "data_key",
    "heartbeat",
    "live_execution",
    "live_signal",
    "replica",
    "seaql_migrations",
    "sign_on_list",
    "sign_on_state",
    "sign_on_subject",
];

/// A new table fails this until someone decides whether a duplicate includes it.
#[test]
fn every_table_is_classed() {
    let server = Server::start(&Home::new(), &[], &[]);
    let mut tables = server.home.tables();
    tables.sort();
    let mut classed = [COPIED, LEFT_BEHIND, GLOBAL].concat();
    classed.sort();
    assert_eq!(tables, classed);
}
