//! Backups, key rotation, and several servers on one database.

use std::sync::Arc;

use crate::support::*;

const NEW_MASTER_KEY: &str = "ZmFrZS1uZXcta2V5LWZvci10ZXN0cy0wMDAwMDAwMDA=";

fn request_with_a_secret(world: &World) -> String {
    world.secret(&world.staging, "key", CANARY);
    world.request(json!({"headers": rows(&[("X-Key", "{{key}}")])}))
}

#[test]
fn a_backup_of_a_live_server_restores() {
    let world = World::on(Server::start(&Home::sqlite(), &[], &[]));
    let request = request_with_a_secret(&world);
    let execution = world.execute(&request, json!({}));
    world.api.take_seen();

    world.home.cli("backup copy.db", &[]).exits(0);
    let backup = std::fs::read(world.home.path("copy.db")).unwrap();
    let new_home = Home::sqlite();
    new_home.write("data/hushpost.db", backup);
    new_home.write("data/master.key", world.home.read("data/master.key"));
    let restored = Server::start(&new_home, &[], &[]);

    let response = &restored.stored(&execution)["response"];
    assert_eq!(response.body(), json!({"ok": true}));
    restored.execute(&request, json!({}));
    assert_eq!(world.api.last().header("X-Key"), CANARY);
}

#[test]
fn a_backup_does_not_overwrite_a_file() {
    let server = Server::start(&Home::sqlite(), &[], &[]);
    server.home.write("copy.db", "older");

    let refusal = server.home.cli("backup copy.db", &[]).refusal();

    let file = server.home.path("copy.db").canonicalize().unwrap();
    let expected = format!(
        "cannot create {}: File exists (os error 17)",
        file.display()
    );
    assert_eq!(refusal, expected);
    assert_eq!(server.home.read("copy.db"), "older");
}

#[test]
fn after_a_rotation_only_the_new_key_opens_the_secrets() {
    let mut world = World::new();
    let request = request_with_a_secret(&world);
    world.server.kill();
    let home = &world.home;
    // On SQLite the key is a file, which the rotation replaces. On PostgreSQL it is a setting.
    let old_key = match home.postgres {
        Some(_) => MASTER_KEY.to_owned(),
        None => home.read("data/master.key"),
    };
    let settings_afterwards = match home.postgres {
        Some(_) => vec![("HUSHPOST_MASTER_KEY", NEW_MASTER_KEY)],
        None => vec![],
    };

    let new_key = [("HUSHPOST_NEW_MASTER_KEY", NEW_MASTER_KEY)];
    home.cli("key rotate", &new_key).exits(0);

    let with_old_key = [("HUSHPOST_MASTER_KEY", old_key.as_str())];
    let start = home.cli("serve --listen 127.0.0.1:0", &with_old_key);
    assert_eq!(
        start.refusal(),
        "The master key is not the one that this database was sealed with."
    );
    Server::start(home, &[], &settings_afterwards).execute(&request, json!({}));
    assert_eq!(world.api.last().header("X-Key"), CANARY);
}

/// On PostgreSQL these are replicas, which start at once and so race to migrate. On SQLite they
/// are two processes that share the file.
struct TwoServers {
    first: World,
    second: Server,
}

impl TwoServers {
    fn start() -> Self {
        let home = Home::new();
        if home.postgres.is_none() {
            return Self {
                first: World::on(start_server(&home)),
                second: start_server(&home),
            };
        }

        std::thread::scope(|scope| {
            let second = scope.spawn(|| start_server(&home));
            Self {
                first: World::on(start_server(&home)),
                second: second.join().unwrap(),
            }
        })
    }
}

fn start_server(home: &Arc<Home>) -> Server {
    Server::start(home, &[], &[("HUSHPOST_MASTER_KEY", MASTER_KEY)])
}

#[test]
fn each_server_sees_the_others_edits_outputs_and_history() {
    let TwoServers { first, second } = TwoServers::start();
    let size = second.var(&first.staging, "size", "old");
    let request = first.request(json!({
        "url": "{{base}}/{{size}}",
        "captures": [{"name": "seen", "from": "status"}],
    }));
    second.execute(&request, json!({}));

    let change = json!({"value": "new-{{seen}}"});
    first.patch(&format!("/variables/{size}"), change);
    let execution = second.execute(&request, json!({}));

    assert_eq!(first.api.paths(), ["/old", "/new-200"]);
    assert_eq!(first.stored(&execution)["outcome"], "completed");
}

#[test]
fn one_server_cancels_the_others_run() {
    let TwoServers { first, second } = TwoServers::start();
    first.request(json!({}));
    let endless = json!({"iterations": 1_000_000});
    let run = first.post(&first.at("runs"), endless).id();

    second.call(&format!("POST /runs/{run}/cancel"), json!({}), 200);

    assert_eq!(first.ended_run(&run)["status"], "cancelled");
}

#[test]
fn a_token_revoked_on_one_server_ends_on_the_other() {
    let TwoServers { first, second } = TwoServers::start();
    let fields = json!({"name": "CI", "role": "viewer"});
    let issued = first.post(&first.in_workspace("tokens"), fields);
    let client = second.with_token(issued["token"].str());
    client.get("/me");

    first.delete(&format!("/tokens/{}", issued.id()));

    client.call("GET /me", Value::Null, 401);
}
