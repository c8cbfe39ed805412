//! Where a document comes from, and that what was shown is what is applied.

use super::*;

fn serve(world: &World, paths: Value) -> String {
    let document = spec(world, json!({"servers": [{"url": "/v1"}], "paths": paths}));
    world.api.on("/docs/openapi.json", Reply::json(document));
    format!("{}/docs/openapi.json", world.api.url)
}

#[test]
fn the_command_line_imports_and_updates_from_a_url() {
    let world = World::new();
    let url = serve(
        &world,
        json!({"/pets": get("listPets"), "/vets": get("listVets")}),
    );
    world
        .cli(&format!("import {url} --workspace Acme"), &[])
        .exits(0);

    serve(
        &world,
        json!({"/v2/pets": get("listPets"), "/toys": get("listToys")}),
    );
    let line = format!("import {url} --workspace Acme --project Pets --update");
    let changes =
        "added: request listToys\nchanged: request listPets (url)\ndeprecated: request listVets\n";
    let counts = "Pets: 1 added, 1 changed, 1 deprecated.\n";
    assert_eq!(
        world.cli(&format!("{line} --dry-run"), &[]).exits(0).out,
        format!("{changes}Would update {counts}")
    );
    assert_eq!(
        world.cli(&line, &[]).exits(0).out,
        format!("{changes}Updated {counts}")
    );

    world.api.take_seen();
    world.cli("run Acme/Pets/listPets", &[]).exits(0);
    assert_eq!(world.api.paths(), ["/v1/v2/pets"]);
}

#[test]
fn an_address_is_remembered_unless_it_may_hold_a_credential() {
    let world = World::new();
    let url = serve(&world, json!({"/pets": get("listPets")}));
    let route = world.at("sync");

    world.call(&format!("POST {route}?url={url}"), Value::Null, 200);
    assert_eq!(world.get(&route)["url"], url);

    world.call(
        &format!("POST {route}?url={url}%3Ftoken%3D{CANARY}"),
        Value::Null,
        200,
    );
    assert_eq!(world.get(&route)["url"], Value::Null);
    world.assert_nowhere(CANARY);
}

#[test]
fn a_url_is_fetched_under_the_egress_rules() {
    let world = World::with(&["--deny-net", "127.0.0.0/8"], &[]);
    let url = serve(&world, json!({}));

    for route in [world.at("sync"), world.in_workspace("import")] {
        let refusal = world.refused(&format!("POST {route}?url={url}"), Value::Null, 400);
        assert!(
            refusal.starts_with("The URL cannot be fetched."),
            "{refusal}"
        );
    }
    world.api.assert_untouched();
}

#[test]
fn a_comparison_that_is_out_of_date_is_not_applied() {
    let world = World::new();
    let follower = Follower::imported(&world, json!({"paths": {"/pets": get("listPets")}}));
    let newer = json!({"paths": {"/v2/pets": get("listPets")}});
    let digest = follower.sync("dryRun=true", newer.clone())["digest"].clone();
    let line = format!(
        "POST /projects/{}/sync?digest={}",
        follower.project,
        digest.str()
    );

    let other = json!({"paths": {"/v3/pets": get("listPets")}});
    world.refused(&line, spec(&world, other), 409);

    follower.edit("listPets", json!({"method": "PUT"}));
    world.refused(&line, spec(&world, newer.clone()), 409);

    follower.edit("listPets", json!({"method": "GET"}));
    world.call(&line, spec(&world, newer), 200);
}

#[test]
fn another_format_is_refused() {
    let world = World::new();
    let answer = world.answer(
        &format!("POST {}", world.at("sync")),
        collection(json!({"item": []})),
    );
    assert_eq!(answer.status, 400);
    assert!(answer.text().contains("not an OpenAPI or Swagger document"));
}
