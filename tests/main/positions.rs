//! The folders and requests that share a parent are numbered from 0, with no gap.

use sea_orm::ConnectionTrait;

use crate::support::*;

/// The first and the last of the requests A, B and C, which are at the top of the project.
struct ThreeRequests {
    a: String,
    c: String,
}

fn three_requests(w: &World) -> ThreeRequests {
    let a = w.request(json!({"name": "A"}));
    w.request(json!({"name": "B"}));
    let c = w.request(json!({"name": "C"}));
    ThreeRequests { a, c }
}

/// Each request as its name and position, such as `A0 B1`.
fn order(w: &World) -> String {
    let requests = w.items(&w.at("requests"));
    let mut words = Vec::new();
    for request in requests.list() {
        words.push(format!("{}{}", request["name"].str(), request["position"]));
    }
    words.join(" ")
}

#[test]
fn a_new_request_past_the_end_goes_last() {
    let w = World::new();
    three_requests(&w);

    let created = w.post(&w.at("requests"), json!({"name": "D", "position": 50}));

    assert_eq!(created["position"], 3);
    assert_eq!(order(&w), "A0 B1 C2 D3");
}

#[test]
fn a_move_past_the_end_goes_last() {
    let w = World::new();
    let requests = three_requests(&w);

    w.patch(
        &format!("/requests/{}", requests.a),
        json!({"position": 50}),
    );

    assert_eq!(order(&w), "B0 C1 A2");
}

#[test]
fn the_last_request_moved_past_the_end_stays_where_it_is() {
    let w = World::new();
    let requests = three_requests(&w);

    w.patch(
        &format!("/requests/{}", requests.c),
        json!({"position": 50}),
    );

    assert_eq!(order(&w), "A0 B1 C2");
}

#[test]
fn a_move_into_a_folder_is_clamped_to_that_folder() {
    let w = World::new();
    let requests = three_requests(&w);
    let folder = w.folder(json!({"name": "Empty"}));

    let moved = json!({"folderId": folder, "position": 2});
    w.patch(&format!("/requests/{}", requests.a), moved);

    assert_eq!(order(&w), "B0 C1 A0");
}

#[test]
fn a_copy_lands_after_its_original() {
    let w = World::new();
    let requests = three_requests(&w);

    w.post(
        &format!("/requests/{}/duplicate", requests.a),
        json!({"name": "X"}),
    );
    w.post(
        &format!("/requests/{}/duplicate", requests.c),
        json!({"name": "Y"}),
    );

    assert_eq!(order(&w), "A0 X1 B2 C3 Y4");
}

/// Takes the database back to before its migration of project trees, runs `changes` on it, and
/// starts a server that migrates it again.
fn upgrade_after(w: &mut World, changes: &[&str]) {
    w.server.kill();
    let home = w.server.home.clone();
    let undo = [
        "ALTER TABLE scope DROP COLUMN has_auto_capture",
        "DELETE FROM seaql_migrations WHERE version = 'm0006_project_trees'",
    ];

    let db = home.connect();
    block_on(async {
        for statement in undo.iter().chain(changes) {
            db.execute_unprepared(statement).await.unwrap();
        }
        db.close().await.unwrap();
    });
    w.server = Server::start(&home, &[], &[]);
}

#[test]
fn an_upgrade_closes_the_gaps_among_stored_positions() {
    let mut w = World::new();
    three_requests(&w);
    let folder = w.folder(json!({"name": "Folder"}));
    w.request(json!({"name": "D", "folderId": folder}));

    upgrade_after(
        &mut w,
        &["UPDATE scope SET position = 50 WHERE name IN ('A', 'D')"],
    );

    assert_eq!(order(&w), "B0 C1 D0 A3");
}

#[test]
fn an_upgrade_finds_the_stored_requests_with_an_auto_capture() {
    let mut w = World::new();
    // More requests than the migration reads at once come before the provider.
    for _ in 0..101 {
        w.request(json!({"name": "Other"}));
    }
    let capture = json!({"name": "code", "from": "status", "auto": true});
    w.request(json!({"name": "Provider", "captures": [capture]}));

    upgrade_after(&mut w, &[]);
    w.send(json!({"headers": rows(&[("X-Code", "{{code}}")])}));

    assert_eq!(w.api.last().header("X-Code"), "200");
    assert_eq!(
        w.server
            .home
            .query("SELECT name FROM scope WHERE has_auto_capture"),
        ["Provider"]
    );
}
