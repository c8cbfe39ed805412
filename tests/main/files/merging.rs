//! Changes on both sides.

use super::*;

const PING: &str = "requests/ping.yaml";

#[test]
fn changes_to_different_rows_and_members_are_all_kept() {
    let world = World::new();
    let request =
        world.request(json!({"name": "Ping", "headers": rows(&[("A", "a1"), ("B", "b1")])}));
    let shop = Checkout::pulled(&world, "shop");

    shop.edit(PING, "value: a1", "value: a2\n  - name: Mine\n    value: m");
    let theirs =
        json!([{"name": "A", "value": "a1", "description": "D"}, {"name": "Theirs", "value": "t"}]);
    edit_request(&world, &request, json!({"headers": theirs}));
    shop.push("").exits(0);

    let headers = &saved(&world, &request)["headers"];
    assert_eq!(headers.each("value"), json!(["a2", "t", "m"]));
    assert_eq!(headers[0]["description"], "D");
    shop.pull("").exits(0);
    shop.diff().exits(0);
}

#[test]
fn a_conflict_changes_nothing_until_it_is_forced() {
    let world = World::new();
    let request = request_named(&world, "Ping");
    let shop = Checkout::pulled(&world, "shop");
    shop.edit(PING, "/x", "/mine");
    shop.write("requests/new.yaml", "");
    edit_request(
        &world,
        &request,
        json!({"url": "{{base}}/theirs", "method": "PUT"}),
    );
    let before = shop.files();

    assert_eq!(
        shop.push("").exits(1).out,
        "- the project\n+ the files\nconflict: request Ping\n  url\n    - {{base}}/theirs\n    + {{base}}/mine\n"
    );
    shop.pull("").exits(1);
    assert_eq!(request_names(&world), json!(["Ping"]));
    assert_eq!(shop.files(), before);

    shop.pull("--force").exits(0);
    assert_has(&shop.read(PING), "method: PUT\nurl: '{{base}}/theirs'");
    assert_eq!(
        shop.diff().exits(1).out,
        "- the project\n+ the files\nonly in the files: request new\n"
    );
}

#[test]
fn deleting_what_the_other_side_has_changed_is_a_conflict() {
    let world = World::new();
    let request = request_named(&world, "Ping");
    let deleting = Checkout::pulled(&world, "deleting");
    deleting.delete(PING);
    edit_request(&world, &request, json!({"method": "PUT"}));
    deleting.push("").exits(1);

    let editing = Checkout::pulled(&world, "editing");
    editing.edit(PING, "/x", "/y");
    world.delete(&format!("/requests/{request}"));
    editing.pull("").exits(1);
    editing.push("").exits(1);

    editing.push("--force").exits(0);
    assert_eq!(
        world.items(&world.at("requests")).each("url"),
        json!(["{{base}}/y"])
    );
    editing.diff().exits(0);
}

#[test]
fn a_folder_is_not_removed_with_what_someone_has_put_into_it() {
    let world = World::new();
    let folder = world.folder(json!({"name": "Orders"}));
    let shop = Checkout::pulled(&world, "shop");
    shop.delete("requests/orders");
    world.request(json!({"name": "New", "folderId": folder}));

    let conflicts = shop.push("").exits(1).out;
    assert_has(&conflicts, "conflict: folder Orders\n  exists");
    shop.push("--force").exits(0);
    assert_eq!(request_names(&world), json!(["New"]));
}

#[test]
fn folders_that_were_moved_into_each_other_are_a_conflict() {
    let world = World::new();
    let outer = world.folder(json!({"name": "A"}));
    let inner = world.folder(json!({"name": "B"}));
    let shop = Checkout::pulled(&world, "shop");
    shop.rename("requests/b/_folder.yaml", "requests/a/b/_folder.yaml");
    world.patch(&format!("/folders/{outer}"), json!({"parentId": inner}));

    shop.push("").exits(1);
    shop.push("--force").exits(0);

    assert_eq!(
        world.items(&world.at("folders")).each("parentId"),
        json!([null, outer])
    );
}

#[test]
fn a_fresh_clone_pushes_only_what_differs_from_the_last_push() {
    let world = World::new();
    let ping = request_named(&world, "Ping");
    request_named(&world, "Old");
    let shop = Checkout::pulled(&world, "shop");
    shop.push("").exits(0);
    edit_request(&world, &ping, json!({"method": "PUT"}));
    request_named(&world, "From the web");

    let ci = shop.cloned("ci");
    ci.edit(PING, "/x", "/y");
    ci.delete("requests/old.yaml");
    ci.push("").exits(0);

    assert_eq!(request_names(&world), json!(["Ping", "From the web"]));
    assert_eq!(saved(&world, &ping)["method"], "PUT");
    assert_eq!(saved(&world, &ping)["url"], "{{base}}/y");
}

#[test]
fn with_no_base_the_files_win_and_nothing_is_removed() {
    let world = World::new();
    let ping = request_named(&world, "Ping");
    let clone = Checkout::pulled(&world, "shop").cloned("clone");
    edit_request(&world, &ping, json!({"method": "PUT"}));
    request_named(&world, "From the web");
    world.var(&world.project, "region", "eu");

    clone.push("").exits(0);

    assert_eq!(saved(&world, &ping)["method"], "GET");
    assert_eq!(request_names(&world), json!(["Ping", "From the web"]));
    assert_eq!(
        world.variables(&world.project).each("name"),
        json!(["region"])
    );
}

#[test]
fn a_pull_with_no_base_keeps_the_files_until_it_is_forced() {
    let world = World::new();
    let ping = request_named(&world, "Ping");
    let clone = Checkout::pulled(&world, "shop").cloned("clone");
    edit_request(&world, &ping, json!({"method": "PUT"}));

    let warned = clone.pull("").exits(0).err;
    assert_has(
        &warned,
        "In `method` of the request Ping, nothing tells whose value is newer",
    );
    assert_has(&clone.read(PING), "method: GET");

    clone.pull("--force").exits(0);
    clone.diff().exits(0);
}

#[test]
fn a_change_that_came_through_git_is_not_pushed_again() {
    let world = World::new();
    let ping = request_named(&world, "Ping");
    let first = Checkout::pulled(&world, "first");
    let second = Checkout::pulled(&world, "second");
    first.edit(PING, "/x", "/pushed");
    first.push("").exits(0);
    edit_request(&world, &ping, json!({"url": "{{base}}/newer"}));

    second.take_files_of(&first);
    second.push("").exits(0);

    assert_eq!(saved(&world, &ping)["url"], "{{base}}/newer");
}

#[test]
fn two_copies_that_change_one_field_conflict() {
    let world = World::new();
    request_named(&world, "Ping");
    let first = Checkout::pulled(&world, "first");
    let second = Checkout::pulled(&world, "second");
    first.edit(PING, "/x", "/first");
    second.edit(PING, "/x", "/second");

    first.push("").exits(0);
    second.push("").exits(1);
}

#[test]
fn going_back_to_the_last_push_takes_force() {
    let world = World::new();
    let ping = request_named(&world, "Ping");
    let shop = Checkout::pulled(&world, "shop");
    shop.push("").exits(0);
    edit_request(&world, &ping, json!({"method": "PUT"}));
    shop.pull("").exits(0);
    shop.edit(PING, "PUT", "GET");

    let warned = shop.push("").exits(0).err;
    assert_has(
        &warned,
        "In `method` of the request Ping, the files have gone back",
    );
    assert_eq!(saved(&world, &ping)["method"], "PUT");

    shop.push("--force").exits(0);
    assert_eq!(saved(&world, &ping)["method"], "GET");
}

#[test]
fn requests_that_two_copies_add_end_in_one_order() {
    let world = World::new();
    let first = Checkout::pulled(&world, "first");
    let second = Checkout::pulled(&world, "second");
    first.write("requests/z.yaml", "");
    second.write("requests/a.yaml", "");
    first.push("").exits(0);
    second.push("").exits(0);

    second.take_files_of(&first);
    second.push("").exits(0);

    assert_eq!(request_names(&world), json!(["a", "z"]));
    second.diff().exits(0);
}

#[test]
fn a_thing_that_both_sides_have_made_under_one_name_is_a_conflict() {
    let world = World::new();
    let shop = Checkout::pulled(&world, "shop");
    world.post(
        &world.at("environments"),
        json!({"name": "Live", "protected": true}),
    );
    shop.write("environments/live.yaml", "name: Live\n");

    let conflicts = shop.push("").exits(1).out;
    assert_has(&conflicts, "conflict: environment Live\n  protected");
}

#[test]
fn a_checkout_from_before_a_pull_removes_nothing_unless_it_is_forced() {
    let world = World::new();
    let shop = Checkout::pulled(&world, "shop");
    shop.push("").exits(0);
    request_named(&world, "Ping");
    shop.pull("").exits(0);
    shop.delete(PING);

    let warned = shop.push("").exits(0).err;
    assert_has(&warned, "For the request Ping, whose file is missing");
    assert_eq!(request_names(&world), json!(["Ping"]));

    shop.push("--force").exits(0);
    assert_eq!(request_names(&world), json!([]));
}

#[test]
fn an_edit_never_lands_on_another_row_of_its_name() {
    let world = World::new();
    let request = world
        .request(json!({"name": "Ping", "query": rows(&[("t", "a"), ("t", "b"), ("t", "c")])}));
    let shop = Checkout::pulled(&world, "shop");
    edit_request(
        &world,
        &request,
        json!({"query": rows(&[("t", "b"), ("t", "c")])}),
    );
    shop.edit(PING, "value: b", "value: b\n    enabled: false");

    let conflicts = shop.push("").exits(1).out;
    assert_has(&conflicts, "conflict: request Ping\n  query\n");
}

#[test]
fn a_push_says_what_it_has_kept_and_can_overwrite_that() {
    let world = World::new();
    let ping = request_named(&world, "Ping");
    let shop = Checkout::pulled(&world, "shop");
    edit_request(&world, &ping, json!({"method": "PUT"}));
    request_named(&world, "From the web");

    assert_eq!(
        shop.push("--force").exits(0).err,
        "Things with changes in the project that are not in the files: 2. They stay, and `hushpost diff` shows them.\n"
    );

    shop.push("--overwrite").exits(0);
    assert_eq!(
        world.items(&world.at("requests")).each("method"),
        json!(["GET"])
    );
}
