use crate::support::*;

#[test]
fn only_the_administrator_reads_them() {
    let world = World::new();
    let cases = [
        case("nobody", world.anonymous(), 401),
        case("an owner", world.member("owner"), 403),
        case("the administrator", world.client.clone(), 200),
    ];
    check_cases(cases, |client, status| {
        assert_eq!(client.raw("GET /metrics", &[], "").status, status);
    });
}

#[test]
fn their_own_address_is_open_and_has_no_api() {
    let flags = ["--metrics-listen", "127.0.0.1:0"];
    let mut server = Server::start(&Home::new(), &flags, &[]);
    let url = server.wait_for_log("Metrics are at ");
    let collector = Client::new(url.trim_end_matches("/metrics"), "");

    let metrics = collector.raw("GET /metrics", &[], "").text();

    assert_has_line(&metrics, "hushpost_memory_budget_bytes 536870912");
    collector
        .with_token(ADMIN)
        .call("GET /me", Value::Null, 404);
}

#[test]
fn calls_are_counted_by_route_and_status() {
    let world = World::new();
    for _ in 0..3 {
        world.get(&format!("/projects/{}", world.project));
    }
    world.answer(&format!("GET /projects/{}", world.workspace), "");

    let route = r#"method="GET",route="/api/v1/projects/{id}""#;
    let calls = |status| format!(r#"hushpost_calls_total{{{route},status="{status}"}}"#);
    assert_eq!(world.metric(&calls(200)), 3.0);
    assert_eq!(world.metric(&calls(404)), 1.0);

    let timed = format!("hushpost_call_duration_seconds_count{{{route}}}");
    assert_eq!(world.metric(&timed), 4.0);
}

#[test]
fn executions_are_counted_by_outcome_also_in_runs() {
    let world = World::new();
    world.attempt(json!({}));
    world.attempt(json!({"url": CLOSED}));
    world.run(json!({"iterations": 2}));
    world.attempt(json!({"url": "{{missing}}"}));

    let cases = [
        case("completed", "completed", 3.0),
        case("failed", "failed", 3.0),
        case("blocked", "blocked", 1.0),
    ];
    check_cases(cases, |outcome, count| {
        let series = format!(r#"hushpost_executions_total{{outcome="{outcome}"}}"#);
        assert_eq!(world.metric(&series), count);
    });
}
