//! Listing and restoring versions.

use super::{in_versions, restore_version};
use crate::support::*;

#[test]
fn each_version_is_the_thing_as_it_then_read() {
    let world = World::new();
    let id = world.request(json!({}));
    let path = format!("/requests/{id}");
    let first = world.get(&path);
    let changes =
        json!({"folderId": world.folder(json!({"name": "F"})), "projectEnvironmentId": null});
    let second = world.member("editor").patch(&path, changes);
    let third = world.patch(&path, json!({"method": "PUT"}));

    let versions = world
        .member("viewer")
        .items(&format!("/scopes/{id}/versions"));

    assert_eq!(versions.each("revision"), json!([3, 2, 1]));
    assert_eq!(
        versions.each("actor"),
        json!(["Administrator", "editor", "Administrator"])
    );
    assert_eq!(versions[1]["at"], second["updatedAt"]);
    assert_eq!(versions.each("fields"), json!([third, second, first]));
}

#[test]
fn a_restore_is_a_new_revision_with_the_old_fields_and_place() {
    let world = World::new();
    let id = world.request(json!({"name": "First"}));
    world.request(json!({"name": "Second"}));
    let folder = world.folder(json!({"name": "F"}));
    let changes = json!({"folderId": folder, "headers": rows(&[("X-New", "1")])});
    world.patch(&format!("/requests/{id}"), changes);

    let restored = restore_version(&world, &format!("/scopes/{id}"), 1, 200);

    assert_eq!(restored["revision"], 3);
    assert_eq!(restored["headers"], json!([]));
    assert_eq!(
        world.items(&world.at("requests")).each("name"),
        json!(["First", "Second"])
    );
}

#[test]
fn a_restore_from_a_stale_page_changes_nothing() {
    let world = World::new();
    let id = world.var(&world.project, "region", "eu");
    world.patch(&format!("/variables/{id}"), json!({"value": "us"}));

    let line = format!("POST /api/v1/variables/{id}/versions/1/restore");
    let answer = world.raw(&line, &[("If-Match", "\"1\"")], "");

    assert_eq!(answer.status, 412);
    assert_eq!(world.get(&format!("/variables/{id}"))["value"], "us");
}

#[test]
fn a_version_that_needs_a_deleted_folder_says_so() {
    let world = World::new();
    let folder = world.folder(json!({"name": "F"}));
    let id = world.request(json!({"folderId": folder}));
    world.patch(&format!("/requests/{id}"), json!({"folderId": null}));
    world.delete(&format!("/folders/{folder}"));

    let refusal = restore_version(&world, &format!("/scopes/{id}"), 1, 404);

    assert_eq!(
        refusal["detail"],
        "The folder that this version refers to has been deleted. If it is still in the bin, restore it first."
    );
    assert_eq!(world.get(&format!("/requests/{id}"))["revision"], 2);
}

#[test]
fn the_last_hundred_are_kept_and_come_in_pages() {
    let world = World::new();
    let path = format!("/variables/{}", world.var(&world.project, "count", "1"));
    for count in 2..=103 {
        world.patch(&path, json!({"value": count.to_string()}));
    }

    let mut revisions = Vec::new();
    let mut page = world.get(&format!("{path}/versions?limit=1"));
    revisions.extend_from_slice(page["items"].each("revision").list());
    while let Some(cursor) = page["nextCursor"].as_str() {
        page = world.get(&format!("{path}/versions?limit=33&cursor={cursor}"));
        revisions.extend_from_slice(page["items"].each("revision").list());
    }

    assert_eq!(json!(revisions), (4..=103).rev().collect::<Value>());
    assert_eq!(world.home.count_rows("variable_version"), 99);
    restore_version(&world, &path, 3, 404);
    assert_eq!(restore_version(&world, &path, 4, 200)["value"], "4");
}

#[test]
fn imports_and_copies_start_with_a_version_by_whoever_made_them() {
    let world = World::new();
    world.request(json!({}));
    let copy = world
        .member("editor")
        .post(&world.at("duplicate"), json!({}))
        .id();
    let imported = world.import("", "curl http://127.0.0.1:0/")["projectId"].take();

    let cases = [
        case("a copy", copy.as_str(), "editor"),
        case("an import", imported.str(), "Administrator"),
    ];
    check_cases(cases, |project, actor| {
        let request = world.items(&format!("/projects/{project}/requests"))[0].id();
        let versions = world.items(&format!("/scopes/{request}/versions"));
        assert_eq!(versions.each("actor"), json!([actor]));
    });
}

#[test]
fn a_secret_says_who_set_its_value_and_keeps_no_earlier_one() {
    let world = World::new();
    let id = world.secret(&world.project, "key", "fake-first-value");
    let path = format!("/variables/{id}");
    let rotated = world
        .member("editor")
        .patch(&path, json!({"value": CANARY}));

    let described = world.patch(&path, json!({"description": "For the shop"}));
    assert_eq!(described["updatedBy"], "Administrator");
    assert_eq!(described["valueSetBy"], "editor");
    assert_eq!(described["valueSetAt"], rotated["updatedAt"]);

    assert_eq!(restore_version(&world, &path, 1, 200)["description"], "");
    world.send(json!({"headers": rows(&[("X-Key", "{{key}}")])}));
    assert_eq!(world.api.last().header("X-Key"), CANARY);
    assert_eq!(
        in_versions(&world, &path, "value"),
        json!([MASK, MASK, MASK, MASK])
    );
    let with_values = "SELECT name FROM variable_version WHERE length(value) > 0";
    assert!(world.home.query(with_values).is_empty());
}

#[test]
fn an_editor_cannot_unbind_a_secret_by_a_version() {
    let world = World::new();
    let path = format!("/variables/{}", world.secret(&world.project, "key", CANARY));
    world.patch(&path, json!({"hosts": ["api.example.test"]}));

    restore_version(&world.member("editor"), &path, 1, 403);

    assert_eq!(world.get(&path)["hosts"], json!(["api.example.test"]));
    assert_eq!(restore_version(&world, &path, 1, 200)["hosts"], json!([]));
}

#[test]
fn only_an_owner_brings_back_a_ref() {
    let world = World::new();
    let reference = "vault://kv/data/app#password";
    let id = world.define(&world.project, json!({"name": "key", "ref": reference}));
    let path = format!("/variables/{id}");
    world.patch(&path, json!({"value": CANARY}));

    restore_version(&world.member("editor"), &path, 1, 403);

    assert_eq!(restore_version(&world, &path, 1, 200)["ref"], reference);
}
