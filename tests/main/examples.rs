//! The example responses that are saved with a request.

use crate::support::*;

#[test]
fn a_save_masks_the_credentials_in_an_example() {
    let world = World::new();
    let example = json!({
        "headers": [{"name": "Set-Cookie", "value": format!("s={CANARY}")}],
        "body": json!({"access_token": CANARY}).to_string(),
    });

    let request = world.request(json!({"examples": [example]}));

    let saved = &world.get(&format!("/requests/{request}"))["examples"][0];
    assert_eq!(saved["body"], r#"{"access_token":"********"}"#);
    world.assert_nowhere(CANARY);
}

#[test]
fn too_many_examples_are_refused() {
    let world = World::new();
    let line = format!("POST {}", world.at("requests"));

    let fields = json!({"name": "A", "examples": vec![json!({}); 101]});

    assert_eq!(
        world.refused(&line, fields, 400),
        "`examples` has more than 100 items."
    );
}
