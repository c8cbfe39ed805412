//! Two replicas on one PostgreSQL. With SQLite there is only one, and these tests do nothing.

use std::{
    io,
    net::{Shutdown, TcpListener, TcpStream},
    thread,
};

use crate::support::*;

fn second_replica(world: &World) -> Option<Server> {
    world.home.postgres.as_ref()?;
    Some(Server::start(&world.home, &[], &[]))
}

/// Gives the URL of a proxy that leads each connection to the next of the servers.
fn round_robin(servers: [&Server; 2]) -> String {
    let addresses = servers.map(|server| server.url.trim_start_matches("http://").to_owned());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());

    thread::spawn(move || {
        for (client, address) in listener.incoming().flatten().zip(addresses.iter().cycle()) {
            if let Ok(server) = TcpStream::connect(address) {
                pipe(&client, &server);
                pipe(&server, &client);
            }
        }
    });
    url
}

fn pipe(from: &TcpStream, to: &TcpStream) {
    let mut from = from.try_clone().unwrap();
    let mut to = to.try_clone().unwrap();
    thread::spawn(move || {
        io::copy(&mut from, &mut to).ok();
        to.shutdown(Shutdown::Both).ok();
    });
}

#[test]
fn messages_keep_their_order_and_a_cancel_arrives_from_the_other_replica() {
    let world = World::new();
    let Some(other) = second_replica(&world) else {
        return;
    };
    world.api.echo_socket("/chat");
    let request = world.request(json!({"url": world.api.socket_url("/chat")}));
    let mut live = world.execute_live(&request, json!({}));
    live.expect("head");
    let texts: Vec<_> = (0..10).map(|number| number.to_string()).collect();

    for (text, replica) in texts.iter().zip([&other, &world.server].iter().cycle()) {
        assert_eq!(replica.say(&live.id, text), 202);
    }
    eventually(|| world.api.messages().len() == texts.len());
    assert_eq!(other.cancel(&live.id), 202);

    assert_eq!(live.finished().ending(), ("failed", "cancelled"));
    assert_eq!(world.api.messages(), texts);
    assert_eq!(other.cancel(&live.id), 409);
    eventually(|| {
        world.home.count_rows("live_execution") + world.home.count_rows("live_signal") == 0
    });
}

#[test]
fn a_runs_request_is_cut_off_from_the_other_replica() {
    let world = World::new();
    let Some(other) = second_replica(&world) else {
        return;
    };
    let calls = world.api.by_hand("/x");
    world.request(json!({"settings": {"timeoutMs": 600_000}}));
    let run = world.post(&world.at("runs"), json!({"iterations": 3})).id();
    let feed = calls.next();

    other.call(
        &format!("POST /runs/{run}/cancel?now=true"),
        Value::Null,
        200,
    );

    feed.assert_closed();
    let ended = other.ended_run(&run);
    assert_eq!(ended["status"], "cancelled");
    assert_eq!(ended["counts"]["executions"], 1);
}

#[test]
fn a_connector_behind_a_proxy_serves_both_replicas() {
    let world = World::new();
    let Some(other) = second_replica(&world) else {
        return;
    };
    let request = world.request(json!({}));
    let through_proxy = Client::new(&round_robin([&world.server, &other]), ADMIN);

    let _connector = Connector::start(&world.home, &through_proxy, &[&world.api.url]);

    for replica in [&world.server, &other] {
        assert_eq!(
            replica.execute(&request, json!({"via": "me"})).ending(),
            ("completed", "")
        );
    }
}
