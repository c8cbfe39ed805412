//! Many writers at once.

use crate::support::*;

#[test]
fn imports_into_one_workspace_queue() {
    let world = World::new();
    let item = json!({"name": "List", "request": "http://127.0.0.1:0/orders"});
    let file = collection(json!({"item": [item]}));

    std::thread::scope(|scope| {
        for _ in 0..32 {
            scope.spawn(|| world.import("", file.clone()));
        }
    });

    let projects = world.items(&world.in_workspace("projects"));
    assert_eq!(projects.list().len(), 33);
}

fn capturing(names: [&str; 3]) -> Value {
    let captures = names.map(|name| json!({"name": name, "from": "status"}));
    json!({"captures": captures})
}

#[test]
fn one_tokens_captures_on_two_servers_lose_no_execution() {
    let home = Home::new();
    let settings = [
        ("HUSHPOST_MASTER_KEY", MASTER_KEY),
        ("HUSHPOST_DATABASE_CONNECTIONS", "8"),
    ];
    let world = World::on(Server::start(&home, &[], &settings));
    let other = Server::start(&home, &[], &settings);
    let requests = [
        world.request(capturing(["a", "b", "c"])),
        world.request(capturing(["d", "c", "a"])),
    ];
    let execute_in_turn = |server: &Server| {
        for request in requests.iter().cycle().take(25) {
            assert_eq!(server.execute(request, json!({}))["warnings"], json!([]));
        }
    };

    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| execute_in_turn(&world.server));
            scope.spawn(|| execute_in_turn(&other));
        }
    });

    assert_eq!(home.count_rows("execution"), 300);
    // A deadlock that was retried would be logged.
    assert_absent("deadlock", &(world.log() + &other.log()));
}
