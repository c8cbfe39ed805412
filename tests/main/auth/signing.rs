//! What the tests of HMAC and JWT auth share.
//!
//! Node, which builds the web client, makes their keys and checks their signatures. So no key is
//! kept in the repository, and the server's own libraries do not vouch for themselves.

use std::process::Command;

use crate::support::*;

/// What an expression gives, which may use `crypto` and `given`.
#[track_caller]
pub fn in_node(expression: &str, given: Value) -> Value {
    let script = format!(
        "const given = JSON.parse(process.argv[1]);
         const answer = (crypto) => {expression};
         console.log(JSON.stringify(answer(require('node:crypto'))));"
    );
    let mut node = Command::new("node");
    node.args(["--eval", &script, &given.to_string()]);

    let output = node.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn hmac_of(message: &str, algorithm: &str, encoding: &str) -> String {
    let given = json!({
        "key": SECRET,
        "message": message,
        "algorithm": algorithm,
        "encoding": encoding,
    });
    let expression = "crypto.createHmac(given.algorithm, given.key).update(given.message).digest(given.encoding)";
    in_node(expression, given).str().to_owned()
}

/// The secret `key` is bound to the world's API. Every test signs with it.
pub fn world_with_a_bound_key() -> World {
    let world = World::new();
    world.bound_secret(&world.staging, "key", SECRET, &world.api.url);
    world
}

/// The execution was blocked with this code and message.
#[track_caller]
pub fn assert_blocked(execution: &Value, code: &str, message: &str) {
    assert_eq!(
        execution.ending(),
        ("blocked", code),
        "{}",
        execution["error"]
    );
    assert_eq!(execution.error_message(), message);
}
