//! What a deleted environment or library does to the things that chose it.

use super::{in_versions, restore_version};
use crate::support::*;

fn warned_fields(reply: &Value) -> Value {
    let mut warnings = reply["warnings"].list().iter();
    let found = warnings.find(|warning| warning["code"] == "environment_deleted");
    found.map_or(json!([]), |warning| warning["names"].clone())
}

#[test]
fn an_environment_returns_to_the_requests_for_which_nobody_chose_again() {
    let world = World::new();
    let untouched = world.request(json!({}));
    let renamed = world.request(json!({}));
    let chosen = world.request(json!({}));
    world.delete(&format!("/environments/{}", world.staging));
    world.patch(&format!("/requests/{renamed}"), json!({"name": "Renamed"}));
    world.patch(
        &format!("/requests/{chosen}"),
        json!({"projectEnvironmentId": null}),
    );

    world.restore(&world.staging);

    let selections = world
        .items(&world.at("requests"))
        .each("projectEnvironmentId");
    assert_eq!(selections, json!([world.staging, world.staging, null]));
    let history = in_versions(
        &world,
        &format!("/scopes/{untouched}"),
        "projectEnvironmentId",
    );
    assert_eq!(history, json!([world.staging, null, world.staging]));
}

#[test]
fn the_warning_stays_until_someone_chooses() {
    let world = World::new();
    let request = world.request(json!({}));
    let path = format!("/requests/{request}");
    world.delete_for_good("environments", &world.shared);
    world.logged_line("purged what was deleted");
    world.patch(&path, json!({"name": "Renamed"}));
    restore_version(&world, &format!("/scopes/{request}"), 2, 200);
    world.patch(&path, world.get(&path));
    let copy = world.post(&format!("{path}/duplicate"), json!({})).id();

    let field = json!(["workspaceEnvironmentId"]);
    assert_eq!(warned_fields(&world.preview(&request, json!({}))), field);
    assert_eq!(warned_fields(&world.execute(&request, json!({}))), field);
    assert_eq!(warned_fields(&world.preview(&copy, json!({}))), field);

    let none = json!({"workspaceEnvironmentId": null});
    assert_eq!(
        warned_fields(&world.preview(&request, none.clone())),
        json!([])
    );
    world.patch(&path, none);
    assert_eq!(
        warned_fields(&world.preview(&request, json!({}))),
        json!([])
    );
}

#[test]
fn an_environments_outputs_go_and_return_with_it() {
    let world = World::new();
    let output = world.in_environments(json!({"name": "order", "value": "A-17"}));
    world.post(&world.at("outputs"), output);

    world.delete(&format!("/environments/{}", world.staging));
    assert_eq!(world.items(&world.at("outputs")), json!([]));

    world.restore(&world.staging);
    assert_eq!(
        world.items(&world.at("outputs")).each("value"),
        json!(["A-17"])
    );
}

#[test]
fn usage_says_which_requests_would_change_host() {
    let world = World::new();
    world.var(&world.project, "host", "https://shop.example.test");
    world.var(&world.staging, "host", "https://staging.example.test");
    world.secret(&world.staging, "hidden", "fake-host.example.test");
    world.request(json!({"url": "{{host}}/orders"}));
    world.request(json!({"url": "https://{{hidden}}/orders"}));
    world.request(json!({"url": "{{base}}/{{host}}"}));

    let usage = world
        .member("viewer")
        .get(&format!("/scopes/{}/usage", world.staging));

    let changes = json!([
        {"from": "https://staging.example.test", "to": "https://shop.example.test"},
        {"from": "https://********", "to": null},
        null,
    ]);
    assert_eq!(usage["selectedBy"].each("hostChange"), changes);
    assert_eq!(usage["hostsChecked"], true);
}

#[test]
fn a_library_is_linked_again_even_to_a_project_that_was_in_the_bin() {
    let world = World::new();
    let library = world.create_named(&world.in_workspace("libraries"), "Defaults");
    let project = format!("/projects/{}", world.project);
    world.edit_project(json!({"libraryIds": [library]}));
    let usage = world.get(&format!("/scopes/{library}/usage"));
    assert_eq!(usage["linkedBy"].each("name"), json!(["Shop"]));

    world.delete(&project);
    world.delete(&format!("/libraries/{library}"));
    assert_eq!(world.restore(&world.project)["libraryIds"], json!([]));
    world.restore(&library);

    assert_eq!(world.get(&project)["libraryIds"], json!([library]));
}

#[test]
fn a_library_is_not_linked_to_a_project_that_has_chosen_another() {
    let world = World::new();
    let old = world.create_named(&world.in_workspace("libraries"), "Old");
    let new = world.create_named(&world.in_workspace("libraries"), "New");
    world.edit_project(json!({"libraryIds": [old]}));
    world.delete(&format!("/libraries/{old}"));
    world.edit_project(json!({"libraryIds": [new]}));

    world.restore(&old);

    assert_eq!(
        world.get(&format!("/projects/{}", world.project))["libraryIds"],
        json!([new])
    );
}

#[test]
fn two_libraries_are_linked_again_in_the_order_of_their_deletes() {
    let world = World::new();
    let ids = ["A", "B"].map(|name| world.create_named(&world.in_workspace("libraries"), name));
    world.edit_project(json!({"libraryIds": ids}));
    for id in &ids {
        world.delete(&format!("/libraries/{id}"));
    }

    for id in &ids {
        world.restore(id);
    }

    let linked = world.get(&format!("/projects/{}", world.project))["libraryIds"].take();
    assert_eq!(linked, json!([ids[1], ids[0]]));
}
