//! Requests that are sent without being saved.

use crate::support::*;

#[test]
fn a_draft_is_sent_as_if_it_stood_in_a_folder() {
    let world = World::new();
    world.bound_secret(&world.staging, "key", CANARY, &world.api.url);
    let folder =
        world.folder(json!({"name": "Orders", "auth": {"type": "bearer", "token": "{{key}}"}}));
    world.var(&folder, "page", "3");
    let editor = world.member("editor");
    let mut call = world.in_environments(json!({"draft": {"url": "{{base}}/x?page={{page}}"}}));

    let preview = editor.call(&format!("POST /scopes/{folder}/preview"), call.clone(), 200);
    call["expect"] = preview["fingerprint"].clone();
    let execution = editor.post(&format!("/scopes/{folder}/execute"), call);

    let seen = world.api.last();
    assert_eq!(seen.target, "/x?page=3");
    assert_eq!(seen.header("Authorization"), format!("Bearer {CANARY}"));
    let stored = world.stored(&execution);
    assert_eq!(stored["requestId"], folder);
    assert_eq!(stored["requestName"], "Unsaved request");
    assert_eq!(world.items(&world.at("requests")), json!([]));
    world.assert_nowhere(CANARY);
}

#[test]
fn a_call_that_makes_no_request_is_refused() {
    let world = World::new();
    let cases = [
        case(
            "no draft",
            (&world.project, json!({})),
            "`draft` is required: the request's fields.",
        ),
        case(
            "an environment",
            (&world.staging, json!({"draft": {}})),
            "An unsaved request stands in a project or a folder.",
        ),
        case(
            "a bad method",
            (&world.project, json!({"draft": {"method": "A B"}})),
            "`method` must be one word, such as GET or PROPFIND.",
        ),
    ];
    check_cases(cases, |(scope, call), detail| {
        assert_eq!(
            world.refused(&format!("POST /scopes/{scope}/execute"), call, 400),
            detail
        );
    });
}
