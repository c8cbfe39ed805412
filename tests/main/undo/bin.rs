//! Deleting to the bin, and restoring from it.

use super::{names_in_bin, refused_restore};
use crate::support::*;

#[test]
fn a_project_is_nowhere_while_in_the_bin_and_comes_back_whole() {
    let world = World::new();
    world.bound_secret(&world.staging, "key", CANARY, &world.api.url);
    let shared_variable = world.var(&world.workspace, "region", "eu");
    let release = world
        .post(&world.at("releases"), json!({"version": "1"}))
        .id();
    let output = world.in_environments(json!({"name": "order", "value": "A-17"}));
    world.post(&world.at("outputs"), output);
    let request = world.request(json!({"headers": rows(&[("X-All", "{{key}} {{order}}")])}));
    let execution = world.execute(&request, json!({}));
    let paths = [
        format!("/projects/{}", world.project),
        format!("/environments/{}", world.staging),
        format!("/requests/{request}"),
        format!("/scopes/{request}/versions"),
        format!("/releases/{release}"),
        format!("/executions/{}", execution.id()),
    ];
    let before = paths.clone().map(|path| world.get(&path));

    world.delete(&paths[0]);

    for path in &paths {
        world.call(&format!("GET {path}"), Value::Null, 404);
    }
    assert_eq!(
        world.items(&format!("/variables/{shared_variable}/releases")),
        json!([])
    );
    assert_eq!(
        world.get(&format!("/scopes/{}/usage", world.workspace))["requests"],
        0
    );

    world.restore(&world.project);

    assert_eq!(paths.map(|path| world.get(&path)), before);
    assert_eq!(names_in_bin(&world), json!([]));
    world.execute(&request, json!({}));
    assert_eq!(world.api.last().header("X-All"), format!("{CANARY} A-17"));
}

#[test]
fn the_bin_says_what_went_from_where_and_by_whom() {
    let world = World::new();
    let folder = world.folder(json!({"name": "Orders"}));
    let request = world.request(json!({"folderId": folder}));
    let variable = world.var(&folder, "page", "1");
    world
        .member("editor")
        .delete(&format!("/variables/{variable}"));
    world.delete(&format!("/requests/{request}"));

    let bin = world.member("viewer").items(&world.in_workspace("bin"));

    assert_eq!(bin.each("id"), json!([request, variable]));
    assert_eq!(bin.each("kind"), json!(["request", "variable"]));
    assert_eq!(bin.each("actor"), json!(["Administrator", "editor"]));
    assert_eq!(bin.each("place"), json!(["Shop / Orders", "Shop / Orders"]));
}

#[test]
fn a_folder_returns_to_its_place_without_what_was_deleted_before_it() {
    let world = World::new();
    world.request(json!({"name": "Before"}));
    let outer = world.folder(json!({"name": "Outer"}));
    world.request(json!({"name": "After"}));
    let inner = world.folder(json!({"name": "Inner", "parentId": outer}));
    let earlier = world.folder(json!({"name": "Earlier", "parentId": outer}));
    let deep = world.request(json!({"name": "Deep", "folderId": inner}));
    world.request(json!({"name": "In earlier", "folderId": earlier}));
    let requests = || world.items(&world.at("requests"));

    world.delete(&format!("/folders/{earlier}"));
    world.delete(&format!("/folders/{outer}"));
    world.call(&format!("GET /requests/{deep}"), Value::Null, 404);
    assert_eq!(requests().each("position"), json!([0, 1]));
    let export = world.get(&world.at("export")).to_string();
    assert!(!export.contains("Deep"), "{export}");

    assert_eq!(
        refused_restore(&world, &earlier, 409),
        "This belongs under the folder Outer, which is in the bin. Restore that first."
    );
    world.restore(&outer);

    assert_eq!(requests().each("name"), json!(["Before", "Deep", "After"]));
    assert_eq!(requests().each("position"), json!([0, 0, 2]));
    assert_eq!(names_in_bin(&world), json!(["Earlier"]));
}

#[test]
fn a_variable_whose_name_is_taken_stays_in_the_bin() {
    let world = World::new();
    let old = world.var(&world.project, "region", "eu");
    world.delete(&format!("/variables/{old}"));
    let new = world.var(&world.project, "Region", "us");

    assert_eq!(
        refused_restore(&world, &old, 409),
        "Shop has another `region` now. Rename or delete that one first."
    );
    assert_eq!(world.variables(&world.project).each("value"), json!(["us"]));

    world.delete(&format!("/variables/{new}"));
    assert_eq!(world.restore(&old)["value"], "eu");
    refused_restore(&world, &new, 409);
}

#[test]
fn a_value_that_would_now_close_a_loop_stays_in_the_bin() {
    let world = World::new();
    let library = world.create_named(&world.in_workspace("libraries"), "Defaults");
    let first = world.var(&library, "a", "{{b}}");
    world.delete(&format!("/variables/{first}"));
    world.var(&library, "b", "{{a}}");

    let refusal = refused_restore(&world, &first, 400);

    assert_eq!(refusal, "This would close a loop of values: a → b → a.");
    assert_eq!(names_in_bin(&world), json!(["a"]));
}

#[test]
fn an_editor_restores_only_the_secrets_that_an_editor_deleted() {
    let world = World::new();
    let editor = world.member("editor");
    let secret = world.secret(&world.staging, "key", CANARY);
    let things = [
        case("the secret", format!("/variables/{secret}"), secret),
        case(
            "what holds it",
            format!("/environments/{}", world.staging),
            world.staging.clone(),
        ),
    ];

    check_cases(things, |path, id| {
        editor.delete(&path);
        editor.restore(&id);

        world.delete(&path);
        assert_eq!(
            refused_restore(&editor, &id, 403),
            "Restoring a secret that an owner deleted takes the owner role. Yours here is editor."
        );
        world.call(&format!("GET {path}"), Value::Null, 404);
        world.restore(&id);
    });
}

#[test]
fn an_editor_restores_no_ref() {
    let world = World::new();
    let editor = world.member("editor");
    let id = world.define(
        &world.project,
        json!({"name": "key", "ref": "vault://kv/data/app#key"}),
    );
    editor.delete(&format!("/variables/{id}"));

    assert_eq!(
        refused_restore(&editor, &id, 403),
        "Restoring an external secret takes the owner role. Yours here is editor."
    );
}

#[test]
fn a_workspace_returns_with_its_people_but_not_its_tokens() {
    let world = World::new();
    let service = world.member("owner");
    let user = world.post(
        "/users",
        json!({"name": "Member", "email": "member@example.test"}),
    );
    let membership = format!(
        "PUT {}",
        world.in_workspace(&format!("members/{}", user.id()))
    );
    world.call(&membership, json!({"role": "editor"}), 200);

    world.delete(&format!("/workspaces/{}", world.workspace));
    assert_eq!(world.items("/workspaces"), json!([]));
    assert_eq!(world.items("/bin").each("name"), json!(["Acme"]));
    world.restore(&world.workspace);

    assert_eq!(
        world.items(&world.in_workspace("members")).each("role"),
        json!(["editor"])
    );
    service.call("GET /me", Value::Null, 401);
    let audit = world.items(&world.in_workspace("audit")).each("action");
    assert_eq!(audit.list()[..2], ["workspace.restore", "workspace.delete"]);
}
