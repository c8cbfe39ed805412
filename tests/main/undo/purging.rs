//! Leaving the bin for good.

use super::{names_in_bin, refused_restore};
use crate::support::*;

#[test]
fn a_purged_workspace_leaves_no_row() {
    let world = World::new();
    let folder = world.folder(json!({"name": "F"}));
    let request = world.request(json!({"folderId": folder}));
    let variable = world.var(&request, "page", "1");
    world.patch(&format!("/requests/{request}"), json!({"name": "Renamed"}));
    world.patch(&format!("/variables/{variable}"), json!({"value": "2"}));
    world.post(&world.at("releases"), json!({"version": "1"}));
    world.post(&world.at("uploads?name=a"), json!("text"));
    world.post(
        &world.at("outputs"),
        json!({"name": "order", "value": "A-17"}),
    );
    world.run(json!({}));
    world.execute(&request, json!({"overrides": rows(&[("a", "b")])}));
    world.member("runner");
    let store = json!({"kind": "vault", "url": CLOSED, "token": "fake"});
    world.post(&world.in_workspace("secret-stores"), store);
    world.delete(&format!("/variables/{variable}"));
    let many: Value = (0..600)
        .map(|_| json!({"name": "R", "request": CLOSED}))
        .collect();
    world.import("", collection(json!({"item": many})));

    world.delete_for_good("workspaces", &world.workspace);

    world.logged_line("purged what was deleted");
    let mut tables = world.home.tables();
    tables.retain(|table| world.home.count_rows(table) > 0);
    // A server lists itself there only on PostgreSQL.
    tables.retain(|table| table != "replica");
    tables.sort();
    let of_the_server = [
        "account",
        "audit_entry",
        "credential",
        "data_key",
        "heartbeat",
        "seaql_migrations",
    ];
    assert_eq!(tables, of_the_server);
}

#[test]
fn a_purge_takes_only_what_could_return_into_the_thing() {
    let world = World::new();
    let folder = world.folder(json!({"name": "F"}));
    let inside = world.request(json!({"name": "Inside", "folderId": folder}));
    let outside = world.request(json!({"name": "Outside"}));
    world.patch(&format!("/requests/{outside}"), json!({"method": "PUT"}));
    world.execute(&inside, json!({}));
    world.delete(&format!("/requests/{inside}"));
    world.delete(&format!("/requests/{outside}"));

    world.delete_for_good("folders", &folder);

    assert_eq!(names_in_bin(&world), json!(["Outside"]));
    refused_restore(&world, &inside, 404);
    world.logged_line("purged what was deleted");
    world.restore(&outside);
    assert_eq!(
        world
            .items(&format!("/scopes/{outside}/versions"))
            .each("revision"),
        json!([2, 1])
    );
    assert_eq!(
        world.items(&world.at("executions")).each("requestName"),
        json!(["Inside"])
    );
}

#[test]
fn the_bin_empties_itself_after_its_days() {
    let mut world = World::new();
    let variable = world.var(&world.project, "page", "1");
    world.patch(&format!("/variables/{variable}"), json!({"value": "2"}));
    world.delete(&format!("/variables/{variable}"));
    let entry = world.items(&world.in_workspace("bin"))[0].take();
    let time = |field: &str| chrono::DateTime::parse_from_rfc3339(entry[field].str()).unwrap();
    assert_eq!((time("expiresAt") - time("deletedAt")).num_days(), 30);

    world.server = Server::start(&world.home, &["--bin-days", "0"], &[]);

    world.logged_line("purged what was deleted");
    assert_eq!(names_in_bin(&world), json!([]));
    assert_eq!(world.home.query("SELECT name FROM variable"), ["base"]);
    assert_eq!(world.home.count_rows("variable_version"), 0);
}
