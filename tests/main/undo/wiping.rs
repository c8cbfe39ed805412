//! Text that becomes secret, by any route, leaves the versions and the bin.

use super::{in_versions, restore_version};
use crate::support::*;

const EARLIER: &str = "Canary7Lm31Zc";

type MakeSecret = fn(&World);

fn key_header(value: &str) -> Value {
    json!({"headers": rows(&[("X-Api-Key", value)])})
}

#[track_caller]
fn assert_not_stored(world: &World, text: &str) {
    assert!(!holds(&world.home.disk(), text), "{text} is on disk");
}

#[test]
fn a_variable_that_is_made_secret_loses_all_its_plain_values() {
    let world = World::new();
    let path = format!("/variables/{}", world.var(&world.project, "key", EARLIER));
    world.patch(&path, json!({"value": "1234"}));
    world.patch(&path, json!({"value": CANARY}));

    world.patch(&path, json!({"secret": true}));

    assert_eq!(
        in_versions(&world, &path, "value"),
        json!([MASK, MASK, MASK, MASK])
    );
    assert_eq!(restore_version(&world, &path, 1, 200)["secret"], true);
    assert_not_stored(&world, EARLIER);
    assert_not_stored(&world, CANARY);
}

#[test]
fn securing_a_request_takes_each_credential_out_of_its_versions() {
    let world = World::new();
    let id = world.request(key_header(EARLIER));
    world.patch(&format!("/requests/{id}"), key_header(CANARY));

    world.call(
        &format!("POST /requests/{id}/secure-credentials"),
        json!({}),
        200,
    );

    assert_not_stored(&world, EARLIER);
    assert_not_stored(&world, CANARY);
    restore_version(&world, &format!("/scopes/{id}"), 1, 200);
    world.execute(&id, json!({}));
    assert_eq!(world.api.last().header("X-Api-Key"), CANARY);
}

#[test]
fn a_new_secret_takes_its_text_out_of_other_things_however_it_is_made() {
    let routes: [Case<MakeSecret, ()>; _] = [
        case(
            "a variable",
            |world| drop(world.secret(&world.project, "key", CANARY)),
            (),
        ),
        case(
            "typed as auth",
            |world| drop(world.request(json!({"auth": {"type": "bearer", "token": CANARY}}))),
            (),
        ),
        case(
            "an import",
            |world| drop(world.import("", format!("curl -H 'X-Api-Key: {CANARY}' {CLOSED}"))),
            (),
        ),
    ];

    check_cases(routes, |make_secret, ()| {
        let world = World::new();
        let edited = world.request(json!({"body": {"type": "text", "text": CANARY}}));
        world.patch(
            &format!("/requests/{edited}"),
            json!({"body": {"type": "none"}}),
        );
        let variable = world.var(&world.staging, "header", &format!("Key {CANARY}"));
        world.patch(&format!("/variables/{variable}"), json!({"value": ""}));
        world.delete(&format!("/requests/{}", world.request(key_header(CANARY))));

        make_secret(&world);

        assert_not_stored(&world, CANARY);
    });
}

#[test]
fn what_was_wiped_in_the_bin_sends_neither_the_secret_nor_another_value() {
    let world = World::new();
    let editor = world.member("editor");
    let folder = world.folder(json!({"name": "F"}));
    world.var(&folder, "old", CANARY);
    world.var(&folder, "key", "another value");
    let typed = world.request(merged(json!({"folderId": folder}), key_header(CANARY)));
    let named = world.request(merged(json!({"folderId": folder}), key_header("{{old}}")));
    editor.delete(&format!("/folders/{folder}"));

    world.bound_secret(&world.project, "key", CANARY, "api.example.test");

    assert_not_stored(&world, CANARY);
    editor.restore(&folder);
    for request in [typed, named] {
        let execution = editor.execute(&request, json!({}));
        assert_eq!(execution.ending(), ("blocked", "unresolved_variable"));
        assert_eq!(execution["error"]["names"], json!(["wiped.key"]));
    }
}

#[test]
fn a_credential_that_is_moved_by_hand_is_wiped_when_its_plain_copy_goes() {
    let world = World::new();
    let editor = world.member("editor");
    let request = |fields| format!("/requests/{}", world.request(fields));
    let variable = |name| format!("/variables/{}", world.var(&world.staging, name, CANARY));
    let in_url = json!({"url": format!("{CLOSED}/{CANARY}")});
    let named = request(in_url.clone());
    let with_header = request(key_header(CANARY));
    let deleted_request = request(in_url);
    let emptied = variable("apiToken");
    let deleted_variable = variable("old");
    editor.secret(&world.project, "key", CANARY);

    let edits = [
        case(
            "a placeholder typed over it",
            named,
            json!({"url": "{{base}}/{{key}}"}),
        ),
        case("a removed header", with_header, json!({"headers": []})),
        case("an emptied variable", emptied, json!({"value": ""})),
    ];
    check_cases(edits, |path, changes| {
        editor.patch(&path, changes);
        let versions = format!("{}/versions", path.replace("requests", "scopes"));
        assert_absent(CANARY, &editor.get(&versions));
    });

    editor.delete(&deleted_request);
    assert_absent(
        CANARY,
        &world.home.query("SELECT fields FROM scope").concat(),
    );
    editor.delete(&deleted_variable);
    assert_not_stored(&world, CANARY);
}

#[test]
fn an_editors_right_guess_at_an_owners_secret_is_kept_like_a_wrong_one() {
    let world = World::new();
    let editor = world.member("editor");
    world.bound_secret(&world.project, "key", CANARY, "api.example.test");
    let guesses = format!("{EARLIER} {CANARY}");
    let id = world.request(json!({}));
    let path = format!("/requests/{id}");

    editor.patch(&path, json!({"description": guesses}));
    editor.patch(&path, json!({"description": "{{key}}"}));

    let descriptions = in_versions(&editor, &format!("/scopes/{id}"), "description");
    assert_eq!(descriptions[1], guesses);
}

#[test]
fn a_secret_that_is_a_plain_word_ruins_no_version() {
    let world = World::new();
    let id = world.request(json!({"url": "{{base}}/reset-password"}));
    world.patch(&format!("/requests/{id}"), json!({"url": "{{base}}/x"}));

    world.secret(&world.project, "databasePassword", "password");

    let urls = in_versions(&world, &format!("/scopes/{id}"), "url");
    assert_eq!(urls[1], "{{base}}/reset-password");
}

#[test]
fn another_workspace_is_left_alone() {
    let world = World::new();
    let path = format!("/variables/{}", world.var(&world.project, "note", CANARY));
    world.patch(&path, json!({"value": ""}));

    world.secret(&world.create_named("/workspaces", "Other"), "key", CANARY);

    assert_eq!(in_versions(&world, &path, "value"), json!(["", CANARY]));
}
