//! A push is an edit like any other.

use super::*;

#[test]
fn an_edit_keeps_the_id_and_the_secrets_and_makes_one_version() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let request = world.request(json!({"name": "Ping", "headers": rows(&[("X-Key", "{{key}}")])}));
    let other = request_named(&world, "Other");
    let shop = Checkout::pulled(&world, "shop");
    shop.edit("requests/ping.yaml", "/x", "/y");
    shop.edit(
        "environments/staging.yaml",
        "secret: true",
        "secret: true\n    description: Ours",
    );

    assert_eq!(
        shop.diff().exits(1).out,
        "- the project\n+ the files\n\
         differs: environment Staging\n  variables.key.description\n    - (not set)\n    + Ours\n\
         differs: request Ping\n  url\n    - {{base}}/x\n    + {{base}}/y\n"
    );
    shop.push("").exits(0);

    world.execute(&request, json!({}));
    assert_eq!(world.api.last().path(), "/y");
    assert_eq!(world.api.last().header("X-Key"), CANARY);
    assert_eq!(saved(&world, &request)["revision"], 2);
    assert_eq!(saved(&world, &other)["revision"], 1);
    shop.diff().exits(0);
}

#[test]
fn a_dry_run_changes_nothing_on_either_side() {
    let world = World::new();
    let request = request_named(&world, "Ping");
    let shop = Checkout::pulled(&world, "shop");
    shop.edit("requests/ping.yaml", "/x", "/y");

    let said = shop.push("--dry-run").exits(0).out;

    assert_eq!(
        said,
        "changed: request Ping (url)\nWould push to Shop: 0 added, 1 changed, 0 removed.\n"
    );
    assert_eq!(saved(&world, &request)["url"], "{{base}}/x");
    shop.push("").exits(0);
    assert_eq!(saved(&world, &request)["url"], "{{base}}/y");
}

#[test]
fn what_is_removed_can_be_restored_from_the_bin() {
    let world = World::new();
    let variable = world.secret(&world.project, "key", CANARY);
    let folder = world.folder(json!({"name": "Orders"}));
    world.request(json!({"name": "Gone", "folderId": folder}));
    let kept = world.request(json!({"name": "Kept", "folderId": folder}));
    let shop = Checkout::pulled(&world, "shop");

    shop.rename("requests/orders/kept.yaml", "requests/kept.yaml");
    shop.delete("requests/orders");
    shop.delete("environments/staging.yaml");
    shop.write("hushpost.yaml", "name: Shop\n");
    shop.push("").exits(0);

    assert_eq!(request_names(&world), json!(["Kept"]));
    assert_eq!(saved(&world, &kept)["position"], 0);
    assert_eq!(world.items(&world.in_workspace("bin")).list().len(), 3);

    for id in [&variable, &folder, &world.staging] {
        world.restore(id);
    }
    assert_eq!(request_names(&world), json!(["Gone", "Kept"]));
    assert_eq!(saved(&world, &kept)["projectEnvironmentId"], world.staging);
}

#[test]
fn siblings_stay_numbered_without_gaps() {
    let world = World::new();
    for name in ["A", "B", "C", "D"] {
        request_named(&world, name);
    }
    let shop = Checkout::pulled(&world, "shop");

    shop.edit("requests/d.yaml", "position: 40", "position: 1");
    shop.delete("requests/b.yaml");
    shop.write("requests/e.yaml", "position: 2.5\n");
    shop.push("").exits(0);

    let requests = world.items(&world.at("requests"));
    assert_eq!(requests.each("name"), json!(["D", "e", "A", "C"]));
    assert_eq!(requests.each("position"), json!([0, 1, 2, 3]));
    assert_eq!(requests.each("revision"), json!([2, 1, 1, 1]));
}

#[test]
fn an_editor_cannot_do_by_a_push_what_takes_an_owner() {
    let world = World::new();
    world.bound_secret(&world.staging, "key", CANARY, "api.example.test");
    let request = request_named(&world, "Ping");
    let editor = world.member("editor");
    let pulled = Checkout::pulled(&world, "pulled");

    let cases = [
        case(
            "another host",
            "    hosts: [other.example.test]\n",
            "Loosening a secret's binding without a new value",
        ),
        case(
            "no binding",
            "",
            "Loosening a secret's binding without a new value",
        ),
        case(
            "a ref",
            "    ref: vault://kv/data/app#key\n",
            "Setting `ref`",
        ),
    ];
    check_cases(cases, |lines, what| {
        let shop = pulled.cloned("shop");
        shop.edit("requests/ping.yaml", "/x", "/y");
        shop.write("requests/new.yaml", "");
        shop.edit(
            "environments/staging.yaml",
            "    hosts:\n      - api.example.test\n",
            lines,
        );

        assert_eq!(
            shop.push_as(&editor).refusal(),
            format!(
                "shop: the server answered 403 Forbidden. Staging: key: {what} takes the owner role. Yours here is editor."
            )
        );
        assert_eq!(request_names(&world), json!(["Ping"]));
        assert_eq!(saved(&world, &request)["revision"], 1);
    });
}

#[test]
fn a_file_does_not_replace_a_secret_by_a_plain_value() {
    let world = World::new();
    world.secret(&world.project, "key", CANARY);
    let shop = Checkout::pulled(&world, "shop");
    shop.edit("hushpost.yaml", "secret: true", "value: fake-typed");

    let refusal = shop.push("--force").refusal();

    assert!(
        refusal.contains("Shop: `key` is a secret in the project"),
        "{refusal}"
    );
    assert_eq!(world.variables(&world.project)[0]["secret"], true);
}

#[test]
fn a_value_that_becomes_secret_is_left_nowhere_on_the_server() {
    let world = World::new();
    world.var(&world.project, "pin", CANARY);
    let shop = Checkout::pulled(&world, "shop");
    shop.push("").exits(0);

    shop.edit("hushpost.yaml", &format!("value: {CANARY}"), "secret: true");
    shop.push("").exits(0);

    world.send(json!({"query": rows(&[("pin", "{{pin}}")])}));
    assert_eq!(world.api.last().query(), json!([["pin", CANARY]]));
    assert!(!holds(&world.home.disk(), CANARY));
}

#[test]
fn a_changed_upload_is_sent_and_the_old_one_is_kept_for_earlier_versions() {
    let world = World::new();
    let file = upload(&world, "name=Logo.png&contentType=image/png", b"\x89old");
    let request = world.request(json!({"method": "PUT", "body": {"type": "file", "fileId": file}}));
    let shop = Checkout::pulled(&world, "shop");

    shop.write("files/logo.png", b"\x89new");
    shop.push("").exits(0);

    world.execute(&request, json!({}));
    assert_eq!(world.api.last().body, b"\x89new");
    assert_eq!(shop.touched_by_pull(), [""; 0]);

    world.call(
        &format!("POST /scopes/{request}/versions/1/restore"),
        json!({}),
        200,
    );
    world.execute(&request, json!({}));
    assert_eq!(world.api.last().body, b"\x89old");
}

#[test]
fn a_name_that_the_workspace_lacks_is_pushed_once_it_has_it() {
    let world = World::new();
    let shop = Checkout::pulled(&world, "shop");
    shop.write("requests/ping.yaml", "workspaceEnvironment: Later\n");

    let warned = shop.push("").exits(0).err;
    assert!(
        warned.contains("The workspace has no environment Later"),
        "{warned}"
    );
    assert_eq!(shop.touched_by_pull(), [""; 0]);

    let later = world.create_named(&world.in_workspace("environments"), "Later");
    shop.push("").exits(0);
    assert_eq!(
        world.items(&world.at("requests"))[0]["workspaceEnvironmentId"],
        later
    );
}

#[test]
fn one_folder_keeps_two_projects_up_to_date() {
    let world = World::new();
    request_named(&world, "Ping");
    let shop = Checkout::pulled(&world, "shop");
    world.cli("push shop Acme/Copy", &[]).exits(0);
    let copy = world
        .items(&world.in_workspace("projects"))
        .named("Copy")
        .id();
    let before = world.items(&format!("/projects/{copy}/requests"));

    shop.edit("requests/ping.yaml", "name: Ping", "name: Pong");
    shop.rename("requests/ping.yaml", "requests/other.yaml");
    shop.cloned("ci");
    world.cli("push ci Acme/Copy", &[]).exits(0);

    let after = world.items(&format!("/projects/{copy}/requests"));
    assert_eq!(after.each("id"), before.each("id"));
    assert_eq!(after.each("name"), json!(["Pong"]));
    world.cli("diff ci Acme/Copy", &[]).exits(0);
}

#[test]
fn a_gateway_that_loses_its_environment_is_named() {
    let world = World::new();
    world.gateway(json!({}));
    let shop = Checkout::pulled(&world, "shop");
    shop.delete("environments/staging.yaml");

    assert_eq!(
        shop.push("--dry-run").exits(0).err,
        "warning: The gateway G loses its environment, and passes nothing on until it has another.\n"
    );
}
