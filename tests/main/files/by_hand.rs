//! Files that no pull has written.

use super::*;

#[test]
fn yaml_as_people_type_it_keeps_its_text() {
    let world = World::new();
    let shop = Checkout::empty(&world, "shop");
    shop.write("hushpost.yaml", "\u{FEFF}# Ours\r\nname: Shop\r\n");
    shop.write(
        "requests/Ping.YML",
        "\u{FEFF}---\r\nname: 1.10\r\nquery:\r\n- {name: a, value: no}\r\n- {name: b, value: 0042}  # a pin\r\n\
         - {name: c, value: 2026-01-02}\r\n- {name: d, value: true}\r\n- {name: e, value: null, enabled: no}\r\n\
         - name: f\r\n  value:\r\nheaders:\r\nsettings:\r\n  httpVersion: 1.1\r\n\
         body:\r\n  type: text\r\n  text: |\r\n    one\r\n    two\r\n\
         assertions:\r\n- {from: status, op: eq, value: 200}\r\n- {from: body, op: eq, value: 0042}\r\n",
    );

    shop.push("").exits(0);

    let request = &world.items(&world.at("requests"))[0];
    assert_eq!(request["name"], "1.10");
    assert_eq!(
        request["query"].each("value"),
        json!(["no", "0042", "2026-01-02", "true", "null", ""])
    );
    assert_eq!(request["query"][4]["enabled"], false);
    assert_eq!(request["settings"]["httpVersion"], "1.1");
    assert_eq!(request["body"]["text"], "one\ntwo\n");
    assert_eq!(request["assertions"].each("value"), json!([200, "0042"]));
}

#[test]
fn a_file_with_no_key_is_matched_by_its_path_and_left_alone() {
    let world = World::new();
    let shop = Checkout::pulled(&world, "shop");
    shop.write("requests/orders/list.yaml", "url: '{{base}}/x'\n");
    shop.push("").exits(0);
    let request = world.items(&world.at("requests"))[0].id();

    shop.edit(
        "requests/orders/list.yaml",
        "url:",
        "name: All orders\nurl:",
    );
    shop.cloned("ci").push("").exits(0);
    assert_eq!(saved(&world, &request)["name"], "All orders");

    let folder = world.items(&world.at("folders")).named("orders").id();
    world.request(json!({"name": "Add", "folderId": folder}));
    assert_eq!(shop.touched_by_pull(), ["requests/orders/add.yaml"]);
    shop.diff().exits(0);
}

#[test]
fn a_folder_runs_with_no_server_and_imports_as_a_new_project() {
    let world = World::new();
    let shop = Checkout::empty(&world, "shop");
    shop.write("hushpost.yaml", "name: Files\nauth: {type: bearer, token: '{{key}}'}\nvariables: [{name: key, secret: true}]\n");
    shop.write(
        "environments/local.yaml",
        format!("variables: [{{name: host, value: '{}'}}]\n", world.api.url),
    );
    shop.write("requests/a.yaml", "position: 2\nurl: '{{host}}/second'\n");
    shop.write(
        "requests/b.yaml",
        "position: 1\nmethod: PUT\nurl: '{{host}}/first'\nbody: {type: file, upload: a.txt}\n",
    );
    shop.write("files/a.txt", "hello");

    let no_server = [("HUSHPOST_URL", "http://127.0.0.1:1"), ("key", CANARY)];
    world
        .cli("run shop -e local --secret key", &no_server)
        .exits(0);

    assert_eq!(world.api.paths(), ["/first", "/second"]);
    let first = &world.api.seen()[0];
    assert_eq!(first.text(), "hello");
    assert_eq!(first.header("Content-Type"), "text/plain");
    assert_eq!(first.header("Authorization"), format!("Bearer {CANARY}"));

    world.cli("import shop --workspace Acme", &[]).exits(0);
    world.cli("diff shop Acme/Files", &[]).exits(0);
    world.assert_nowhere(CANARY);
}

#[test]
fn a_file_with_no_key_can_be_moved_while_its_name_stays() {
    let world = World::new();
    let shop = Checkout::pulled(&world, "shop");
    shop.write("requests/list.yaml", "name: All orders\n");
    shop.push("").exits(0);
    let before = world.items(&world.at("requests"));

    shop.rename("requests/list.yaml", "requests/orders/all.yaml");
    shop.push("").exits(0);

    assert_eq!(
        world.items(&world.at("requests")).each("id"),
        before.each("id")
    );
}
