//! Writes that need a confirmation or a person.

use std::thread;

use super::{Scene, refusal};
use crate::support::*;

const CONFIRM: [(&str, &str); 1] = [("Hushpost-Confirm", "true")];

fn protected_scene() -> Scene {
    let scene = Scene::new("any");
    scene.world.edit_staging(json!({"protected": true}));
    scene
}

fn pending(world: &World) -> Value {
    let path = world.in_workspace("approvals?status=pending");
    eventually(|| !world.items(&path).list().is_empty());
    world.get(&format!("/approvals/{}", world.items(&path)[0].id()))
}

#[test]
fn an_unlimited_caller_confirms_a_protected_write_with_a_header() {
    let scene = protected_scene();
    assert_eq!(scene.call("GET /x").status, 200);

    let refused = scene.call("POST /x");
    assert_eq!(refusal(&refused), (403, "confirmation_required"));
    assert_eq!(
        refused.json()["detail"],
        "Staging is protected, so a POST needs confirmation. Add the header `Hushpost-Confirm: true`."
    );

    assert_eq!(
        scene
            .runner
            .raw(&scene.through("POST /x"), &CONFIRM, "")
            .status,
        200
    );
    assert_eq!(scene.world.api.seen().len(), 2);
}

#[test]
fn a_limited_callers_protected_write_waits_for_a_person() {
    let scene = protected_scene();
    let world = &scene.world;
    let agent = world.limited(json!({"gatewayIds": [scene.gateway]}));
    let approver = world.person("sam", "editor").browser;

    let cases = [
        case("approved", "approve", (200, "")),
        case("denied", "deny", (403, "not_allowed")),
    ];
    check_cases(cases, |decision, expected| {
        let answer = thread::scope(|scope| {
            let calling = scope.spawn(|| {
                agent.raw(
                    &scene.through("POST /refunds?order=7"),
                    &CONFIRM,
                    "all of it",
                )
            });
            let approval = pending(world);
            assert_eq!(
                approval["request"]["url"],
                format!("{}/refunds?order=7", world.api.url)
            );
            assert_eq!(approval["request"]["body"], "all of it");
            assert_eq!(approval["gatewayId"], json!(scene.gateway));
            world.api.assert_untouched();

            approver.call(
                &format!("POST /approvals/{}/{decision}", approval.id()),
                Value::Null,
                200,
            );
            calling.join().unwrap()
        });
        assert_eq!(refusal(&answer), expected);
        assert_eq!(
            world.api.take_seen().len(),
            usize::from(decision == "approve")
        );
    });
}

#[test]
fn a_caller_who_gave_up_sends_nothing_and_an_identical_retry_uses_the_approval() {
    let scene = Scene::new("any");
    let world = &scene.world;
    let agent = world.limited(json!({"gatewayIds": [scene.gateway], "approval": "writes"}));
    let line = scene.through("DELETE /orders/7");

    let connection = agent.begin_as_typed(&line);
    let approval = pending(world).id();
    drop(connection);
    world.logged_line("status=499");
    let approver = world.person("sam", "editor").browser;
    approver.call(
        &format!("POST /approvals/{approval}/approve"),
        Value::Null,
        200,
    );
    world.api.assert_untouched();

    assert_eq!(agent.status_as_typed(&line), "HTTP/1.1 200 OK");
    assert_eq!(
        world.get(&format!("/approvals/{approval}"))["status"],
        "used"
    );
}
