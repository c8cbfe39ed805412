use std::io::Write;

use crate::support::*;

#[test]
fn history_is_paged_newest_first_and_outlives_its_request() {
    let w = World::new();
    let request = w.request(json!({}));
    let mut ids: Vec<_> = (0..5)
        .map(|_| w.execute(&request, json!({})).id())
        .collect();
    ids.reverse();
    let first = w.get(&format!("/requests/{request}/executions?limit=3"));
    assert_eq!(
        (
            first["items"].each("id"),
            &first["items"][0]["response"]["body"]
        ),
        (json!(ids[..3]), &Value::Null)
    );

    w.delete(&format!("/requests/{request}"));
    w.delete(&format!("/executions/{}", ids[3]));
    let rest = w.get(&w.at(&format!(
        "executions?limit=3&cursor={}",
        first["nextCursor"].str()
    )));
    assert_eq!(
        (rest["items"].each("id"), &rest["nextCursor"]),
        (json!([ids[4]]), &Value::Null)
    );
    for query in ["limit=0", "limit=1001", "limit=x", "cursor=x"] {
        w.refused(
            &format!("GET {}?{query}", w.at("executions")),
            Value::Null,
            400,
        );
    }
}

#[test]
fn pruning_keeps_the_newest_and_leaves_outputs() {
    let mut w = World::new();
    let request = w.request(json!({"captures": [{"name": "status", "from": "status"}]}));
    let ids: Vec<_> = (0..5)
        .map(|_| w.execute(&request, json!({})).id())
        .collect();
    w.server = Server::start(&w.home, &["--history-limit", "2"], &[]);
    eventually(|| w.items(&w.at("executions")).each("id") == json!([ids[4], ids[3]]));
    assert_eq!(w.items(&w.at("outputs")).each("name"), json!(["status"]));
}

#[test]
fn a_client_that_hangs_up_does_not_cancel_its_history() {
    let w = World::new();
    let (request, release) = (w.request(json!({})), w.api.hold("/x", Reply::bytes("")));
    let mut socket = std::net::TcpStream::connect(&w.url[7..]).unwrap();
    write!(
        socket,
        "POST /api/v1/requests/{request}/execute HTTP/1.1\r\nHost: h\r\nAuthorization: Bearer {ADMIN}\r\n\r\n"
    )
    .unwrap();
    eventually(|| !w.api.seen().is_empty());
    drop(socket);
    w.get("/me");
    drop(release);
    eventually(|| w.items(&w.at("executions")).each("outcome") == json!(["completed"]));
}

#[test]
fn slow_targets_hold_up_nobody_else() {
    let w = World::new();
    let (slow, release) = (
        w.request(json!({"url": "{{base}}/slow"})),
        w.api.hold("/slow", Reply::bytes("")),
    );
    std::thread::scope(|scope| {
        (0..40).for_each(|_| drop(scope.spawn(|| w.execute(&slow, json!({})))));
        eventually(|| w.api.seen().len() == 40);
        w.send(json!({}));
        drop(release);
    });
    assert_eq!(w.items(&w.at("executions")).list().len(), 41);
}

#[test]
fn a_body_of_several_megabytes_reads_back_whole_and_is_deleted_whole() {
    let w = World::new();
    let numbers: Vec<_> = (0..400_000).collect();
    let body = json!(numbers);
    w.api.on_each("/x", move |_| Reply::json(json!(numbers)));
    let execution = w.send(json!({}));
    assert!(w.stored(&execution)["response"].body() == body);
    let parts = || w.home.query("SELECT 'part' FROM execution_part").len();
    assert_eq!(parts(), 2);
    w.call(
        &format!("DELETE /executions/{}", execution.id()),
        Value::Null,
        204,
    );
    assert_eq!(parts(), 0);
}
