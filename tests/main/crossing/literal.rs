//! Inputs and calls to a gateway put text straight into a place. It stays text, whoever gave it.

use super::{CALLS_FOR_THE_SECRET, holds_the_secret};
use crate::support::*;

/// Sends the text in the path, the query, a header and the body at once.
type Sending = fn(&World, &Client, &str, &str);

fn as_inputs(world: &World, client: &Client, _gateway: &str, text: &str) {
    let request = world.request(json!({
        "method": "POST",
        "url": "{{base}}/items/:id",
        "path": [input("id", json!({}))],
        "query": [input("v", json!({}))],
        "headers": [input("X-Text", json!({}))],
        "body": {"type": "json", "input": true},
    }));
    let inputs = json!({"path": {"id": text}, "query": {"v": text}, "headers": {"X-Text": text}, "body": text});
    client.execute(&request, json!({"inputs": inputs}));
}

fn through_the_gateway(_world: &World, client: &Client, gateway: &str, text: &str) {
    let line = format!("POST /gateway/{gateway}/items/{text}?v={text}");
    client.raw(&line, &[("X-Text", text)], json!(text).to_string());
}

#[test]
fn no_role_can_call_for_a_secret_with_it() {
    let world = World::new();
    world.secret(&world.workspace, "key", CANARY);
    world.var(&world.workspace, "wrapped", "v1-{{key}}");
    let gateway = world.gateway(json!({"allow": "any"}));
    let callers = [
        (
            "a limited runner",
            world.limited(json!({"gatewayIds": [gateway]})),
        ),
        ("a runner", world.member("runner")),
        ("an editor", world.member("editor")),
        ("an owner", world.member("owner")),
    ];
    let ways: [(&str, Sending); 2] = [("inputs", as_inputs), ("the gateway", through_the_gateway)];

    let mut cases = Vec::new();
    for (who, client) in &callers {
        for (way, send) in ways {
            for text in CALLS_FOR_THE_SECRET {
                cases.push(case(
                    format!("{text} by {way}, as {who}"),
                    (client, send),
                    text,
                ));
            }
        }
    }
    check_cases(cases, |(client, send), text| {
        send(&world, client, &gateway, text);

        let [seen] = world.api.take_seen().try_into().unwrap();
        assert!(!holds_the_secret(&seen), "{seen:?}");
        assert_eq!(seen.query(), json!([["v", text]]));
        assert_eq!(seen.header("X-Text"), text);
        assert_eq!(seen.text(), json!(text).to_string());
    });
}
