//! A gateway is listed, changed, versioned, copied and deleted like other things.

use super::{Scene, refusal};
use crate::support::*;

#[test]
fn it_has_a_base_url_and_versions() {
    let scene = Scene::new("any");
    let world = &scene.world;
    let path = format!("/gateways/{}", scene.gateway);
    let read = world.get(&path);
    assert_eq!(
        read["baseUrl"],
        format!("{}/gateway/{}", world.url, scene.gateway)
    );

    world.patch(&path, merged(read, json!({"allow": "saved"})));
    assert_eq!(scene.call("GET /x").status, 403);

    world.call(
        &format!("POST /scopes/{}/versions/1/restore", scene.gateway),
        Value::Null,
        200,
    );
    assert_eq!(scene.call("GET /x").status, 200);
}

#[test]
fn it_goes_to_the_bin_with_its_folder_and_takes_no_place_in_it() {
    let scene = Scene::new("any");
    let world = &scene.world;
    let folder = world.folder(json!({"name": "Orders"}));
    scene.edit_gateway(json!({"folderId": folder}));
    let request = world.request(json!({"folderId": folder}));
    assert_eq!(world.get(&format!("/requests/{request}"))["position"], 0);

    let usage = world.get(&format!("/scopes/{folder}/usage"));
    assert_eq!(usage["gateways"], 1);

    world.delete(&format!("/folders/{folder}"));
    assert_eq!(refusal(&scene.call("GET /x")), (404, "not_found"));

    world.restore(&folder);
    assert_eq!(scene.call("GET /x").status, 200);
}

#[test]
fn a_copy_of_its_project_has_one_of_its_own() {
    let world = Scene::new("any").world;

    let copy = world.post(&world.at("duplicate"), json!({})).id();

    let environments = world.items(&format!("/projects/{copy}/environments"));
    let gateways = world.items(&format!("/projects/{copy}/gateways"));
    assert_eq!(
        gateways.each("projectEnvironmentId"),
        environments.each("id")
    );
    assert_eq!(
        world.import("", world.download(&world.at("export")).body)["requests"],
        0
    );
}

#[test]
fn without_its_environment_it_passes_nothing_on() {
    let scene = Scene::new("any");
    let world = &scene.world;

    world.delete(&format!("/environments/{}", world.shared));
    assert_eq!(refusal(&scene.call("GET /x")), (403, "environment_deleted"));

    scene.edit_gateway(json!({"workspaceEnvironmentId": null}));
    assert_eq!(scene.call("GET /x").status, 200);
}

#[test]
fn a_wrong_one_is_refused() {
    let world = World::new();
    let cases = [
        case(
            "no URL",
            json!({}),
            "`url` is required, such as {{baseUrl}}.",
        ),
        case(
            "a typed password",
            json!({"url": "https://user:fake-password@example.test"}),
            "`url` holds a password, which every member could read. Save it as a secret, and use its placeholder.",
        ),
        case(
            "an environment for a folder",
            json!({"url": "{{base}}", "folderId": world.staging}),
            "`folderId` must be the id of a folder of this project.",
        ),
    ];
    check_cases(cases, |fields, detail| {
        let body = merged(json!({"name": "G"}), fields);
        assert_eq!(
            world.refused(&format!("POST {}", world.at("gateways")), body, 400),
            detail
        );
    });
}
