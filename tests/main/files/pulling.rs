//! What a pull writes, and how little it touches.

use super::*;

#[test]
fn a_request_is_one_file_with_no_defaults() {
    let world = World::new();
    let folder = world.folder(json!({"name": "Orders"}));
    let request = world.request(json!({
        "name": "Create an order",
        "folderId": folder,
        "method": "POST",
        "headers": [{"name": "X-Pin", "value": "0042"}, {"name": "X-Off", "enabled": false}],
        "body": {"type": "json", "text": "{\n  \"n\": 1\n}"},
        "captures": [{"name": "token", "from": "json", "expr": "$.token"}],
        "assertions": [{"from": "status", "op": "eq", "value": 201}],
    }));
    world.secret(&request, "key", CANARY);

    let shop = Checkout::pulled(&world, "shop");

    let text = shop.read("requests/orders/create-an-order.yaml");
    let key_line = text.lines().nth(1).unwrap();
    let expected = format!(
        "name: Create an order\n{key_line}\nposition: 10\nenvironment: staging\nworkspaceEnvironment: Shared\n\
         method: POST\nurl: '{{{{base}}}}/x'\n\
         headers:\n  - name: X-Pin\n    value: '0042'\n  - name: X-Off\n    enabled: false\n\
         body:\n  type: json\n  text: |-\n    {{\n      \"n\": 1\n    }}\n\
         captures:\n  - name: token\n    from: json\n    expr: $.token\n\
         assertions:\n  - from: status\n    op: eq\n    value: 201\n\
         variables:\n  - name: key\n    secret: true\n"
    );
    assert_eq!(text, expected);
    assert_eq!(shop.read("hushpost.yaml"), "hushpost: 1\nname: Shop\n");
    assert_eq!(shop.read(".hushpost/.gitignore"), "*\n");
    world.assert_nowhere(CANARY);
}

#[test]
fn file_names_are_portable_and_differ_by_more_than_case() {
    let world = World::new();
    for name in ["Ping", "PING", "../../etc", "NUL", "_folder", "Größe", "?"] {
        request_named(&world, name);
    }

    let mut paths = Checkout::pulled(&world, "shop").paths();

    paths.retain(|path| path.starts_with("requests/"));
    let twin = paths.remove(4);
    assert!(twin.starts_with("requests/ping-"), "{twin}");
    let stems = ["etc", "folder", "grosse", "nul-request", "ping", "request"];
    assert_eq!(paths, stems.map(|stem| format!("requests/{stem}.yaml")));
}

#[test]
fn adding_or_moving_a_request_touches_only_its_own_file() {
    let world = World::new();
    let folder = world.folder(json!({"name": "Orders"}));
    let [first, _, _] = ["A", "B", "C"].map(|name| request_named(&world, name));
    let shop = Checkout::pulled(&world, "shop");

    world.request(json!({"name": "New", "position": 2}));
    assert_eq!(shop.touched_by_pull(), ["requests/new.yaml"]);

    edit_request(&world, &first, json!({"position": 4}));
    assert_eq!(shop.touched_by_pull(), ["requests/a.yaml"]);

    edit_request(&world, &first, json!({"folderId": folder}));
    assert_eq!(
        shop.touched_by_pull(),
        ["requests/a.yaml", "requests/orders/a.yaml"]
    );
    shop.diff().exits(0);
}

#[test]
fn comments_stay_in_a_file_that_changes_and_moves() {
    let world = World::new();
    let request = request_named(&world, "Ping");
    let shop = Checkout::pulled(&world, "shop");
    shop.edit(
        "requests/ping.yaml",
        "method: GET",
        "# Ask first.\nmethod: GET # never POST",
    );

    edit_request(
        &world,
        &request,
        json!({"name": "Pong", "url": "{{base}}/y"}),
    );
    shop.pull("").exits(0);

    let text = shop.read("requests/pong.yaml");
    assert!(
        text.ends_with("# Ask first.\nmethod: GET # never POST\nurl: '{{base}}/y'\n"),
        "{text}"
    );
}

#[test]
fn a_deleted_folder_takes_only_its_own_files() {
    let world = World::new();
    let folder = world.folder(json!({"name": "Orders"}));
    world.request(json!({"folderId": folder}));
    let shop = Checkout::pulled(&world, "shop");
    shop.write("requests/orders/NOTES", "Ours.");

    world.delete(&format!("/folders/{folder}"));

    assert_eq!(
        shop.touched_by_pull(),
        ["requests/orders/_folder.yaml", "requests/orders/r.yaml"]
    );
}

#[test]
fn a_viewer_can_pull_and_a_limited_caller_cannot() {
    let world = World::new();
    let request = request_named(&world, "Ping");
    let pull_as =
        |client: Client| world.cli("pull Acme/Shop shop", &[("HUSHPOST_TOKEN", &client.token)]);

    pull_as(world.member("viewer")).exits(0);

    assert_eq!(
        pull_as(world.limited(json!({"scopeIds": [request]}))).refusal(),
        "shop: the server answered 403 Forbidden. Your limits hide a part of the project, so it cannot be kept as files."
    );
}

#[cfg(unix)]
#[test]
fn no_link_is_followed() {
    let world = World::new();
    request_named(&world, "Ping");
    world.home.write("outside/keep", "");

    for linked in ["requests", ".hushpost"] {
        let link = world.home.path("shop").join(linked);
        fs::create_dir_all(world.home.path("shop")).unwrap();
        std::os::unix::fs::symlink(world.home.path("outside"), &link).unwrap();

        let refusal = Checkout::empty(&world, "shop").pull("").refusal();

        assert!(
            refusal.starts_with(&format!("shop/{linked} is a link")),
            "{refusal}"
        );
        assert_eq!(Checkout::empty(&world, "outside").paths(), ["keep"]);
        fs::remove_file(link).unwrap();
    }
}
