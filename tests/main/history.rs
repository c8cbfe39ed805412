//! Storing, paging and pruning executions.

use std::{io::Write, net::TcpStream};

use crate::support::*;

/// Executes a request five times, and returns the executions' ids, newest first.
fn execute_five_times(world: &World, request: &str) -> Vec<String> {
    let mut ids = Vec::new();
    for _ in 0..5 {
        ids.insert(0, world.execute(request, json!({})).id());
    }
    ids
}

#[test]
fn history_is_paged_newest_first_and_outlives_its_request() {
    let world = World::new();
    let request = world.request(json!({}));
    let ids = execute_five_times(&world, &request);

    let first_page = world.get(&format!("/requests/{request}/executions?limit=3"));
    assert_eq!(first_page["items"].each("id"), json!(ids[..3]));
    assert_eq!(first_page["items"][0]["response"]["body"], Value::Null);

    world.delete(&format!("/requests/{request}"));
    world.delete(&format!("/executions/{}", ids[3]));

    let cursor = first_page["nextCursor"].str();
    let last_page = world.get(&world.at(&format!("executions?limit=3&cursor={cursor}")));
    assert_eq!(last_page["items"].each("id"), json!([ids[4]]));
    assert_eq!(last_page["nextCursor"], Value::Null);
}

#[test]
fn a_bad_limit_or_cursor_is_refused() {
    let world = World::new();
    let out_of_range = "`limit` must be from 1 to 1000.";
    let cases = [
        case("a limit of nothing", "limit=0", out_of_range),
        case("a limit past the most", "limit=1001", out_of_range),
        case(
            "a limit that is no number",
            "limit=x",
            "`limit` is wrong: it does not have the documented form.",
        ),
        case(
            "a cursor that no page gave",
            "cursor=x",
            "`cursor` is wrong: expected an id.",
        ),
    ];
    check_cases(cases, |query, message| {
        let line = format!("GET {}?{query}", world.at("executions"));
        assert_eq!(world.refused(&line, Value::Null, 400), message);
    });
}

#[test]
fn pruning_keeps_the_newest_and_leaves_outputs() {
    let mut world = World::new();
    let request = world.request(json!({"captures": [{"name": "status", "from": "status"}]}));
    let ids = execute_five_times(&world, &request);

    world.server = Server::start(&world.home, &["--history-limit", "2"], &[]);

    eventually(|| world.items(&world.at("executions")).each("id") == json!(ids[..2]));
    let outputs = world.items(&world.at("outputs"));
    assert_eq!(outputs.each("name"), json!(["status"]));
}

#[test]
fn a_client_that_hangs_up_does_not_cancel_its_history() {
    let world = World::new();
    let request = world.request(json!({}));
    let held = world.api.hold("/x", Reply::bytes(""));
    let call = format!(
        "POST /api/v1/requests/{request}/execute HTTP/1.1\r\n\
         Host: h\r\n\
         Authorization: Bearer {ADMIN}\r\n\r\n"
    );
    let mut socket = TcpStream::connect(world.url.trim_start_matches("http://")).unwrap();
    socket.write_all(call.as_bytes()).unwrap();
    world.api.wait_for_requests(1);

    drop(socket);
    // A whole call in between gives the server time to notice the closed socket.
    world.get("/me");
    drop(held);

    eventually(|| world.items(&world.at("executions")).each("outcome") == json!(["completed"]));
}

#[test]
fn slow_targets_hold_up_nobody_else() {
    let world = World::new();
    let slow = world.request(json!({"url": "{{base}}/slow"}));
    let held = world.api.hold("/slow", Reply::bytes(""));

    std::thread::scope(|scope| {
        for _ in 0..40 {
            scope.spawn(|| world.execute(&slow, json!({})));
        }
        world.api.wait_for_requests(40);
        world.send(json!({}));
        drop(held);
    });

    assert_eq!(world.items(&world.at("executions")).list().len(), 41);
}

#[test]
fn a_body_of_several_megabytes_reads_back_whole_and_is_deleted_whole() {
    let world = World::new();
    let numbers: Value = (0..400_000).collect();
    world.api.on("/x", Reply::json(numbers.clone()));

    let execution = world.send(json!({}));
    let stored = world.stored(&execution)["response"].body();
    assert!(stored == numbers, "the stored body differs");
    assert_eq!(world.home.count_rows("execution_part"), 2);

    world.delete(&format!("/executions/{}", execution.id()));
    assert_eq!(world.home.count_rows("execution_part"), 0);
}
