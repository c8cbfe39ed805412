//! A broken file names its path and its line, and nothing changes.

use super::*;

fn refusal_of(world: &World, path: &str, text: &str) -> String {
    let shop = Checkout::pulled(world, "shop");
    shop.write("requests/fine.yaml", "key: taken\n");
    shop.write(path, text);

    let refusal = shop.push("").refusal();
    assert_eq!(request_names(world), json!([]));
    shop.delete("");
    refusal.trim_start_matches("shop: ").to_owned()
}

#[test]
fn a_broken_request_is_refused_with_its_line() {
    let world = World::new();
    let quotes = "line 2: Put quotes around a value that starts with `{{`.";
    let cases = [
        case(
            "a placeholder before text",
            "name: A\nurl: {{base}}/x\n",
            quotes,
        ),
        case("a placeholder alone", "name: A\nurl: {{base}}\n", quotes),
        case(
            "a misspelt field",
            "headers:\n  - name: A\n    valeu: b\n",
            "line 3: `valeu` is not a known field here.",
        ),
        case(
            "an id",
            "name: A\nfolderId: x\n",
            "line 2: `folderId` is not a known field here.",
        ),
        case(
            "a field twice",
            "url: a\n\nurl: b\n",
            "line 3: Line 1 has given this field already.",
        ),
        case(
            "rows as an object",
            "\nheaders:\n  Accept: x\n",
            "line 2: This must be a list, each item of which starts with `- `.",
        ),
        case(
            "a word for a number",
            "settings:\n  timeoutMs: long\n",
            "line 2: This must be a number.",
        ),
        case(
            "a number out of range",
            "\nsettings:\n  timeoutMs: 0\n",
            "line 3: `settings.timeoutMs` must be from 1 to 600000.",
        ),
        case(
            "a merge",
            "name: A\n<<<<<<< HEAD\nurl: a\n=======\nurl: b\n>>>>>>> b\n",
            "line 2: A git merge is unfinished here.",
        ),
        case(
            "a missing upload",
            "body:\n  type: file\n  upload: ../../x\n",
            "line 3: There is no file `../../x` in files/.",
        ),
        case(
            "a copied key",
            "\nkey: taken\n",
            "line 2: requests/fine.yaml has the same `key`. Remove it from the file that is a copy.",
        ),
        case(
            "a variable twice",
            "variables:\n  - name: a\n  - name: A\n",
            "line 3: `A` is defined twice here, ignoring case.",
        ),
    ];
    check_cases(cases, |text, message| {
        assert_eq!(
            refusal_of(&world, "requests/x.yaml", text),
            format!("requests/x.yaml, {message}")
        );
    });
}

#[test]
fn a_newer_version_is_refused_before_its_fields() {
    let world = World::new();
    assert_eq!(
        refusal_of(&world, "hushpost.yaml", "novelty: 1\nhushpost: 2\n"),
        "hushpost.yaml, line 2: The files have version 2, and this hushpost reads up to version 1. Upgrade it."
    );
}

#[test]
fn a_secrets_value_is_refused_with_advice_and_is_not_repeated() {
    let world = World::new();
    let cases = [
        case(
            "a variable",
            "variables:\n  - name: key\n    secret: yes\n    value: VALUE\n",
            "line 4: `key` is a secret, so remove its `value`.",
        ),
        case(
            "an auth",
            "\nauth: {type: bearer, token: VALUE}\n",
            "line 2: `auth` holds a credential.",
        ),
        case(
            "a header",
            "\n\nheaders: [{name: Authorization, value: Bearer VALUE}]\n",
            "line 3: `headers` holds a credential.",
        ),
        case(
            "a URL",
            "url: http://me:VALUE@example.test\n",
            "line 1: `url` holds a credential.",
        ),
    ];

    check_cases(cases, |text, start| {
        let refusal = refusal_of(&world, "requests/x.yaml", &text.replace("VALUE", CANARY));
        assert!(
            refusal.starts_with(&format!("requests/x.yaml, {start}")),
            "{refusal}"
        );
        assert!(
            refusal.ends_with("If this one was ever committed, replace it."),
            "{refusal}"
        );
    });
    world.assert_nowhere(CANARY);
}

#[test]
fn a_folder_that_holds_no_project_is_wrong_use() {
    let world = World::new();
    assert_eq!(
        Checkout::empty(&world, "nowhere").diff().refusal(),
        "there is no nowhere/hushpost.yaml"
    );
}

#[test]
fn the_api_takes_no_path_that_leads_outside() {
    let world = World::new();
    let body = json!({"folder": { "requests/../../x.yaml": ""}});
    let refusal = world.refused(&format!("POST {}", world.at("push")), body, 400);
    assert!(
        refusal.ends_with("with no path that leads outside."),
        "{refusal}"
    );
}

#[test]
fn an_emptied_project_file_is_refused() {
    let world = World::new();
    assert_eq!(
        refusal_of(&world, "hushpost.yaml", ""),
        "hushpost.yaml, line 1: The file is empty. It needs at least the project's `name`."
    );
}
