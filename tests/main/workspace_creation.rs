//! `--no-workspace-creation`.

use crate::support::*;

const REFUSAL: &str =
    "On this server, only the administrator creates, duplicates or restores a workspace.";

#[test]
fn only_the_administrator_makes_a_workspace_in_any_way() {
    let world = World::with(&["--no-workspace-creation"], &[]);
    let owner = world.person("dev", "owner").client;
    let duplicate = format!("POST {}", world.in_workspace("duplicate"));
    let named = json!({"name": "Mine"});

    assert_eq!(owner.get("/me")["mayCreateWorkspaces"], false);
    assert_eq!(
        owner.refused("POST /workspaces", named.clone(), 403),
        REFUSAL
    );
    assert_eq!(owner.refused(&duplicate, json!({}), 403), REFUSAL);
    assert_eq!(
        world.member("owner").refused(&duplicate, json!({}), 403),
        REFUSAL
    );

    owner.delete(&format!("/workspaces/{}", world.workspace));
    let restore = format!("POST /bin/{}/restore", world.workspace);
    assert_eq!(owner.refused(&restore, Value::Null, 403), REFUSAL);

    assert_eq!(world.get("/me")["mayCreateWorkspaces"], true);
    world.restore(&world.workspace);
    world.call(&duplicate, json!({}), 201);
    world.post("/workspaces", named);
}

#[test]
fn what_is_inside_a_workspace_is_still_copied_and_restored() {
    let world = World::with(&["--no-workspace-creation"], &[]);
    let editor = world.person("dev", "editor").client;

    let copy = editor.post(&world.at("duplicate"), json!({})).id();
    editor.delete(&format!("/projects/{copy}"));
    editor.restore(&copy);
}
