use crate::support::*;

fn health(server: &Server) -> Answer {
    server.anonymous().raw("GET /healthz", &[], "")
}

#[test]
fn a_server_whose_writes_are_stuck_is_not_healthy() {
    let world = World::new();
    let blocked = world.home.block_writes();

    let answer = health(&world);

    assert_eq!(answer.status, 503);
    assert_eq!(
        answer.json()["detail"],
        "A write has waited for the database for over 5 s."
    );
    blocked.release();
    eventually(|| health(&world).status == 200);
}

#[test]
fn an_execution_waits_for_a_blocked_database_and_is_stored() {
    let world = World::with(&[], &[("HUSHPOST_DATABASE_CONNECTIONS", "4")]);
    let request = world.request(json!({}));
    let blocked = world.home.block_writes();

    let execution = std::thread::scope(|scope| {
        let in_flight = scope.spawn(|| world.execute(&request, json!({})));
        eventually(|| world.metric("hushpost_history_queue_length") == 1.0);
        blocked.release();
        in_flight.join().unwrap()
    });

    assert_eq!(execution["warnings"], json!([]));
    assert_eq!(world.stored(&execution)["outcome"], "completed");
    assert_eq!(world.metric("hushpost_history_queue_length"), 0.0);
}

#[test]
fn an_execution_is_stored_though_its_connection_to_postgresql_is_cut() {
    let world = World::with(&[], &[("HUSHPOST_DATABASE_CONNECTIONS", "4")]);
    if world.home.postgres.is_none() {
        return;
    }
    let request = world.request(json!({}));
    let blocked = world.home.block_writes();
    let cut_the_writer = "SELECT pg_terminate_backend(pid)::text FROM pg_stat_activity \
        WHERE datname = current_database() AND wait_event_type = 'Lock'";

    let execution = std::thread::scope(|scope| {
        let in_flight = scope.spawn(|| world.execute(&request, json!({})));
        eventually(|| !world.home.query(cut_the_writer).is_empty());
        blocked.release();
        in_flight.join().unwrap()
    });

    assert_eq!(execution["warnings"], json!([]));
    assert_eq!(world.stored(&execution)["outcome"], "completed");
}
