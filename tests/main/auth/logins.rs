//! Captures that log in by themselves.

use crate::support::*;

#[test]
fn an_auto_capture_logs_in_once_and_again_when_its_token_is_gone() {
    let world = World::new();
    let reply = Reply::json(json!({"token": CANARY}));
    world.api.on("/login", reply);
    let login = world.request(json!({
        "url": "{{base}}/login",
        "captures": [
            {"name": "token", "from": "json", "expr": "$.token", "secret": true, "auto": true},
        ],
    }));
    let request = world.request(json!({"auth": {"type": "bearer", "token": "{{token}}"}}));

    world.execute(&request, json!({}));
    world.execute(&request, json!({}));
    world.delete(&world.at("outputs"));
    world.execute(&request, json!({}));

    assert_eq!(world.api.paths(), ["/login", "/x", "/x", "/login", "/x"]);
    let seen = world.api.last();
    assert_eq!(seen.header("Authorization"), format!("Bearer {CANARY}"));
    let logins = world.items(&format!("/requests/{login}/executions"));
    assert_eq!(logins.list().len(), 2);
    world.assert_nowhere(CANARY);
}
