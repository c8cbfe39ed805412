//! A folder on a server.

use super::{Shop, block};
use crate::support::*;

/// Login saves a token, which Me sends. The environment has an empty one.
fn shop_with_login() -> Shop {
    let shop = Shop::new();
    shop.api.on("/login", Reply::json(json!({"token": CANARY})));
    shop.write_environment("token:");

    let save = block(
        "script:post-response",
        "bru.setVar('token', res.body.token);",
    );
    shop.write_get("Login.bru", "/login", &[save]);
    shop.write_get("Me.bru", "/me", &[block("headers", "X-Token: {{token}}")]);
    shop
}

#[test]
fn a_runtime_variable_lasts_from_one_send_to_the_next_and_is_masked() {
    let world = World::new();
    let shop = shop_with_login();
    shop.import_into(&world).exits(0);
    let project = world
        .items(&world.in_workspace("projects"))
        .named("Bruno")
        .id();
    let requests = world.items(&format!("/projects/{project}/requests"));
    let local = world.items(&format!("/projects/{project}/environments"))[0].id();

    let call = json!({"projectEnvironmentId": local});
    world.execute(&requests.named("Login").id(), call.clone());
    let execution = world.execute(&requests.named("Me").id(), call);

    assert_eq!(shop.api.last().header("X-Token"), CANARY);
    assert_eq!(execution["request"].header("X-Token"), MASK);
}

#[test]
fn scripts_work_after_an_export() {
    let world = World::new();
    let shop = shop_with_login();
    shop.import_into(&world).exits(0);
    let exported = world.cli("export Acme/Bruno", &[]).exits(0).out;
    shop.home.write("export.json", exported);

    shop.home.cli("run export.json -e Local", &[]).exits(0);

    assert_eq!(shop.api.last().header("X-Token"), CANARY);
}

#[test]
fn a_broken_file_imports_nothing() {
    let world = World::new();
    let shop = shop_with_login();
    shop.write("z.bru", "docs {\n");

    let refusal = shop.import_into(&world).refusal();

    assert_has(
        &refusal,
        "z.bru: Line 1 opens a block that has no `}` at the start of a line.",
    );
    let projects = world.items(&world.in_workspace("projects"));
    assert_eq!(projects.each("name"), json!(["Shop"]));
}

#[test]
fn other_scripts_do_not_see_brunos_names() {
    let world = World::new();
    let own = "// @bruno tests\ntest('own', () => expect(res.status).to.equal(200));";
    world.edit_project(json!({"scripts": {"post": own}}));
    let other = "pm.test(`${typeof bru} ${typeof res} ${typeof test}`, () => {});";

    let execution = world.send(json!({"scripts": {"post": other}}));

    let names = json!(["own", "undefined undefined undefined"]);
    assert_eq!(execution["assertions"].each("name"), names);
    assert_eq!(execution["assertions"].each("passed"), json!([true, true]));
}
