//! Backups, key rotation, and several servers on one database.

use crate::support::*;

fn with_secret(home: &std::sync::Arc<Home>) -> (World, String) {
    let w = World::on(Server::start(home, &[], &[]));
    w.secret(&w.staging, "key", CANARY);
    let request = w.request(json!({"headers": rows(&[("X-Key", "{{key}}")])}));
    (w, request)
}

#[test]
fn a_backup_of_a_live_server_restores() {
    let (w, request) = with_secret(&Home::sqlite());
    let execution = w.execute(&request, json!({}));
    w.home.cli("backup copy.db", &[]).exits(0);
    assert_has(
        &w.home.cli("backup copy.db", &[]).exits(2).err,
        "cannot create",
    );

    let home = Home::sqlite();
    home.write(
        "data/hushpost.db",
        std::fs::read(w.home.path("copy.db")).unwrap(),
    );
    home.write("data/master.key", w.home.read("data/master.key"));
    let restored = Server::start(&home, &[], &[]);
    assert_eq!(
        restored.stored(&execution)["response"].body(),
        json!({"ok": true})
    );
    restored.execute(&request, json!({}));
    assert_eq!(
        (w.api.seen().len(), w.api.last().header("X-Key")),
        (2, CANARY)
    );
}

#[test]
fn after_a_rotation_only_the_new_key_opens_the_secrets() {
    let home = Home::new();
    let (mut w, request) = with_secret(&home);
    w.server.process.kill().unwrap();
    let old = if home.postgres.is_some() {
        MASTER_KEY.to_owned()
    } else {
        home.read("data/master.key")
    };
    let new = "ZmFrZS1uZXcta2V5LWZvci10ZXN0cy0wMDAwMDAwMDA=";
    home.cli("key rotate", &[("HUSHPOST_NEW_MASTER_KEY", new)])
        .exits(0);
    assert_has(
        &home
            .cli(
                "serve --listen 127.0.0.1:0",
                &[("HUSHPOST_MASTER_KEY", &old)],
            )
            .exits(2)
            .err,
        "master key",
    );
    let key = home.postgres.as_ref().map(|_| ("HUSHPOST_MASTER_KEY", new));
    Server::start(&home, &[], key.as_slice()).execute(&request, json!({}));
    assert_eq!(w.api.last().header("X-Key"), CANARY);
}

/// On PostgreSQL these are replicas. On SQLite, two processes share the file.
#[test]
fn two_servers_that_start_at_once_migrate_once_and_serve_calls_in_turn() {
    let home = Home::new();
    let start = || Server::start(&home, &[], &[("HUSHPOST_MASTER_KEY", MASTER_KEY)]);
    let (a, b) = match home.postgres {
        Some(_) => std::thread::scope(|scope| {
            let (first, second) = (scope.spawn(start), start());
            (first.join().unwrap(), second)
        }),
        None => (start(), start()),
    };
    let a = World::on(a);
    let size = b.var(&a.staging, "size", "old");
    let capture = json!([{"name": "seen", "from": "status"}]);
    let request = a.request(json!({"url": "{{base}}/{{size}}", "captures": capture}));
    b.execute(&request, json!({}));
    a.patch(
        &format!("/variables/{size}"),
        json!({"value": "new-{{seen}}"}),
    );
    a.stored(&b.execute(&request, json!({})));
    assert_eq!(a.api.paths(), ["/old", "/new-200"]);

    let run = a.post(&a.at("runs"), json!({"iterations": 1_000_000})).id();
    b.call(&format!("POST /runs/{run}/cancel"), json!({}), 200);
    assert_eq!(a.get(&format!("/runs/{run}"))["status"], "cancelled");
    let token = a.post(
        &format!("/workspaces/{}/tokens", a.workspace),
        json!({"name": "CI", "role": "viewer"}),
    );
    b.with_token(token["token"].str()).get("/me");
    a.delete(&format!("/tokens/{}", token.id()));
    b.with_token(token["token"].str())
        .call("GET /me", Value::Null, 401);
}
