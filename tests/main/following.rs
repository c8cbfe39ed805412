//! The change log, and the streams that follow it. Streams are on a second server, so that no test
//! passes by what one process remembers.

use crate::support::*;

fn second_server(world: &World) -> Server {
    Server::start(&world.home, &[], &[])
}

fn last_entry(world: &World) -> String {
    let log = world.items(&world.in_workspace("changes"));
    log.list().last().unwrap().id()
}

#[test]
fn the_log_has_each_write_once_and_no_value() {
    let world = World::new();
    let start = last_entry(&world);
    let editor = world.member("editor");
    let request = world.request(json!({}));
    let path = format!("/requests/{request}");

    editor.patch(&path, json!({"auth": {"type": "bearer", "token": CANARY}}));
    editor.call(&format!("PATCH {path}"), json!({"name": ""}), 400);
    let secret = world.variables(&request)[0].id();
    world.call(
        &format!("POST /variables/{secret}/reveal"),
        Value::Null,
        200,
    );
    world.delete(&format!(
        "/executions/{}",
        world.execute(&request, json!({})).id()
    ));
    world.post(&world.at("releases"), json!({"version": "1"}));
    world.post(&world.at("uploads?name=a"), json!("text"));
    world.post(&world.at("duplicate"), json!({}));
    world.import("", format!("curl {CLOSED}"));
    world.delete(&path);
    world.restore(&request);
    world.delete_for_good("variables", &secret);

    let log = world
        .member("viewer")
        .items(&world.in_workspace(&format!("changes?cursor={start}")));
    let actions = json!([
        "request.create",
        "request.update",
        "variable.create",
        "execution.delete",
        "release.create",
        "upload.create",
        "project.duplicate",
        "project.import",
        "request.delete",
        "request.restore",
        "variable.delete",
        "variable.purge",
    ]);
    assert_eq!(log.each("action"), actions);
    assert_eq!(log[1]["actor"], "editor");
    assert_eq!(log[1]["revision"], 2);
    assert_eq!(log[2]["scopeId"], request);
    assert_absent(CANARY, &log);
}

#[test]
fn a_stream_gives_the_log_and_goes_on_live() {
    let world = World::new();
    let other = second_server(&world);
    let log = world.items(&world.in_workspace("changes"));

    let mut events = other.follow(&world.in_workspace("changes"), &[]);

    for entry in log.list() {
        assert_eq!(&events.expect("change"), entry);
    }
    let folder = world.folder(json!({"name": "F"}));
    assert_eq!(events.expect("change")["targetId"], folder);
}

#[test]
fn a_stream_resumes_after_the_last_event_that_its_reader_had() {
    let world = World::new();
    let path = world.in_workspace(&format!("changes?cursor={}", last_entry(&world)));
    world.folder(json!({"name": "Seen"}));
    let seen = world.follow(&path, &[]).wait().unwrap();
    world.folder(json!({"name": "Missed"}));

    let other = second_server(&world);
    let mut events = other.follow(&path, &[("Last-Event-ID", &seen.id)]);

    assert_eq!(seen.data["targetName"], "Seen");
    assert_eq!(events.expect("change")["targetName"], "Missed");
}

#[test]
fn a_stream_whose_cursor_is_past_the_end_gives_what_is_new() {
    let world = World::new();
    let mut events = world.follow(&world.in_workspace("changes?cursor=9999"), &[]);
    // A stream that was opened later is ready no sooner.
    world.follow("/activity", &[]).expect("ready");

    world.folder(json!({"name": "New"}));

    assert_eq!(events.expect("change")["targetName"], "New");
}

#[test]
fn writers_on_two_servers_leave_no_gap_in_a_stream() {
    let world = World::new();
    let other = second_server(&world);
    let path = world.in_workspace(&format!("changes?cursor={}", last_entry(&world)));
    let mut events = other.follow(&path, &[]);

    std::thread::scope(|scope| {
        for client in [&world.server.client, &other.client] {
            let folders = world.at("folders");
            scope.spawn(move || {
                for _ in 0..60 {
                    client.create_named(&folders, "F");
                }
            });
        }
    });

    let streamed: Value = (0..120).map(|_| events.expect("change")).collect();
    assert_eq!(streamed, world.items(&format!("{path}&limit=1000")));
}

#[test]
fn a_stream_ends_with_its_token_and_tells_nothing_that_came_later() {
    let world = World::new();
    let other = second_server(&world);
    let issued = world.post(
        &world.in_workspace("tokens"),
        json!({"name": "CI", "role": "viewer"}),
    );
    let viewer = other.with_token(issued["token"].str());
    let path = world.in_workspace(&format!("changes?cursor={}", last_entry(&world)));
    let mut log = viewer.follow(&path, &[]);
    let mut activity = viewer.follow("/activity", &[]);
    activity.expect("ready");

    world.delete(&format!("/tokens/{}", issued.id()));
    world.folder(json!({"name": "Later"}));

    assert!(log.wait().is_none());
    assert!(activity.wait().is_none());
}

#[test]
fn a_page_hears_of_changes_and_history_in_its_own_workspaces_only() {
    let world = World::new();
    let other = second_server(&world);
    let viewer = other.with_token(&world.member("viewer").token);
    let mut activity = viewer.follow("/activity", &[]);
    activity.expect("ready");

    let elsewhere = world.create_named("/workspaces", "Elsewhere");
    world.var(&elsewhere, "hidden", "1");
    let request = world.request(json!({}));
    assert_eq!(activity.expect("change")["targetId"], request);

    world.execute(&request, json!({}));
    assert_eq!(
        activity.expect("history"),
        json!({"projectId": world.project})
    );
}

#[test]
fn a_deleted_workspace_ends_its_log_and_is_news_to_a_page() {
    let world = World::new();
    let other = second_server(&world);
    let path = world.in_workspace(&format!("changes?cursor={}", last_entry(&world)));
    let mut log = other.follow(&path, &[]);
    let mut activity = other.follow("/activity", &[]);
    activity.expect("ready");

    world.delete(&format!("/workspaces/{}", world.workspace));

    assert!(log.wait().is_none());
    activity.expect("access");
}

#[test]
fn an_account_has_a_hundred_streams() {
    let world = World::new();
    let mut streams: Vec<_> = (0..100).map(|_| world.follow("/activity", &[])).collect();

    let refusal = world.refused("GET /activity", Value::Null, 429);

    assert_eq!(
        refusal,
        "This account has 100 event streams open, which is the limit."
    );
    world
        .member("viewer")
        .follow("/activity", &[])
        .expect("ready");
    streams.pop();
    eventually(|| world.answer("GET /activity", "").status == 200);
}
