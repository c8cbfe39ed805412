//! Saving, moving and deleting things, and what bad input is told.

use crate::support::*;

#[test]
fn a_bad_field_is_named_and_changes_nothing() {
    let world = World::new();
    let path = format!("/requests/{}", world.request(json!({})));
    let before = world.get(&path);

    let cases = [
        case(
            "an unknown field",
            json!({"nmae": "x"}),
            "`nmae` is wrong: unknown field `nmae`, expected one of `name`, `description`, \
             `folderId`, `position`, `method`, `url`, `path`, `query`, `headers`, `body`, `messages`, \
             `auth`, `workspaceEnvironmentId`, `projectEnvironmentId`, `captures`, \
             `assertions`, `scripts`, `clientCertificate`, `settings`, `operationId`, \
             `deprecated`, `examples`.",
        ),
        case(
            "a blank name",
            json!({"name": " "}),
            "`name` is required and cannot be blank.",
        ),
        case(
            "a control character in the name",
            json!({"name": "a\u{0}b"}),
            "`name` cannot hold control characters.",
        ),
        case(
            "a long name",
            json!({"name": "x".repeat(257)}),
            "`name` has more than 256 characters.",
        ),
        case(
            "a method of two words",
            json!({"method": "GET /"}),
            "`method` must be one word, such as GET or PROPFIND.",
        ),
        case(
            "a number for text",
            json!({"headers": [{"name": "a", "value": 7}]}),
            "`headers[0].value` is wrong: expected a string.",
        ),
        case(
            "an unknown field of the body",
            json!({"body": {"type": "none", "txet": ""}}),
            "`body` is wrong: unknown field `txet`, there are no fields.",
        ),
        case(
            "no time",
            json!({"settings": {"timeoutMs": 0}}),
            "`settings.timeoutMs` must be from 1 to 600000.",
        ),
        case(
            "a bad JSONPath",
            json!({"captures": [{"name": "a", "from": "json", "expr": "a.b"}]}),
            "`captures[0].expr` is not a JSONPath such as $.items[0].id: see character 1.",
        ),
        case(
            "a bad pattern",
            json!({"captures": [{"name": "a", "from": "regex", "expr": "("}]}),
            "`captures[0].expr` is not a valid regular expression: unclosed group.",
        ),
        case(
            "an environment for a folder",
            json!({"folderId": world.staging}),
            "`folderId` must be the id of a folder of this project.",
        ),
        case(
            "the workspace's environment for the project's",
            json!({"projectEnvironmentId": world.shared}),
            "`projectEnvironmentId` must be the id of an environment of this project.",
        ),
    ];
    check_cases(cases, |patch, message| {
        assert_eq!(world.refused(&format!("PATCH {path}"), patch, 400), message);
    });
    assert_eq!(world.get(&path), before);
}

#[test]
fn a_body_that_is_no_json_object_is_a_problem_and_changes_nothing() {
    let world = World::new();
    let path = format!("/requests/{}", world.request(json!({})));
    let before = world.get(&path);

    let cases = [
        case("a list", b"[1]".to_vec(), "The body must be a JSON object."),
        case(
            "not UTF-8",
            b"{\"name\": \"\xFF\"}".to_vec(),
            "The body is not valid JSON: invalid unicode code point at line 1 column 11.",
        ),
        case(
            "endless nesting",
            b"[".repeat(99_999),
            "The body is not valid JSON: recursion limit exceeded at line 1 column 128.",
        ),
    ];
    check_cases(cases, |body, message| {
        let answer = world.answer(&format!("PATCH {path}"), body);
        assert_eq!(answer.status, 400);
        assert_eq!(answer.header("Content-Type"), "application/problem+json");
        assert_eq!(answer.json()["detail"], message);
    });
    assert_eq!(world.get(&path), before);
}

#[test]
fn a_body_over_the_limit_is_a_problem() {
    let world = World::new();
    let line = format!("PATCH /requests/{}", world.request(json!({})));

    let answer = world.answer(&line, vec![b' '; 17 << 20]);

    assert_eq!(answer.status, 413);
    assert_eq!(answer.header("Content-Type"), "application/problem+json");
    assert_eq!(
        answer.json()["detail"],
        "The body is larger than the limit of 16 MiB."
    );
}

#[test]
fn what_does_not_exist_is_not_found() {
    let world = World::new();
    let cases = [
        case(
            "text that is no id",
            "GET /requests/x".to_owned(),
            "There is no such request.",
        ),
        case(
            "the id of another kind of thing",
            format!("GET /requests/{}", world.project),
            "There is no such request.",
        ),
        case(
            "an unknown route",
            "GET /nothing".to_owned(),
            "There is no such route.",
        ),
    ];
    check_cases(cases, |line, message| {
        assert_eq!(world.refused(&line, Value::Null, 404), message);
    });
}

#[test]
fn a_request_cannot_move_to_a_folder_that_does_not_exist() {
    let world = World::new();
    let line = format!("PATCH /requests/{}", world.request(json!({})));
    let refusal = world.refused(&line, json!({"folderId": uuid::Uuid::now_v7()}), 404);
    assert_eq!(refusal, "There is no such folder.");
}

#[test]
fn what_was_read_can_be_sent_back_even_behind_a_byte_order_mark() {
    let world = World::new();
    let fields = json!({"description": "a\u{0}b", "query": rows(&[("a", "\u{0}")])});
    let path = format!("/requests/{}", world.request(fields));
    let read = world.download(&path);

    let unchanged_since = [("If-Match", read.header("ETag"))];
    let body = format!("\u{FEFF}{}", read.text());
    let answer = world.raw(&format!("PATCH /api/v1{path}"), &unchanged_since, body);

    let saved = answer.json();
    assert_eq!(saved["revision"], 2);
    assert_eq!(saved["query"], read.json()["query"]);
    assert_eq!(saved, world.get(&path));
}

#[test]
fn a_write_over_a_newer_change_is_refused() {
    let world = World::new();
    let path = format!("/requests/{}", world.request(json!({})));
    world.patch(&path, json!({"name": "Newer"}));

    let stale = "Someone changed this since you read it. It is now at revision 2.";
    let cases = [
        case("an edit", "PATCH", stale),
        case("a delete", "DELETE", stale),
    ];
    check_cases(cases, |method, message| {
        let line = format!("{method} /api/v1{path}");
        let answer = world.raw(&line, &[("If-Match", "\"1\"")], "{}");
        assert_eq!(answer.status, 412);
        assert_eq!(answer.json()["detail"], message);
    });
}

#[test]
fn of_variables_that_race_for_a_name_in_any_case_one_is_made() {
    let world = World::new();
    let line = format!("POST /scopes/{}/variables", world.project);
    let create = |name: &str| {
        let fields = json!({"name": name, "value": "\u{0}"});
        world.answer(&line, fields.to_string()).status
    };

    let mut statuses = std::thread::scope(|scope| {
        let calls = ["a", "A", "a", "A"].map(|name| scope.spawn(move || create(name)));
        calls.map(|call| call.join().unwrap())
    });

    statuses.sort();
    assert_eq!(statuses, [201, 409, 409, 409]);
}

#[test]
fn a_variable_cannot_be_renamed_to_a_taken_name_in_another_case() {
    let world = World::new();
    world.var(&world.project, "a", "");
    let line = format!("PATCH /variables/{}", world.var(&world.project, "b", ""));
    let refusal = world.refused(&line, json!({"name": "A"}), 409);
    assert_eq!(refusal, "This scope already has `A`, ignoring case.");
}

#[test]
fn a_value_has_a_size_limit() {
    let world = World::new();
    let line = format!("POST /scopes/{}/variables", world.project);
    let fields = json!({"name": "big", "value": "x".repeat((1 << 20) + 1)});
    let refusal = world.refused(&line, fields, 400);
    assert_eq!(refusal, "`value` is larger than the limit of 1 MiB.");
}

#[test]
fn requests_are_listed_in_tree_order_and_can_be_moved() {
    let world = World::new();
    let a = format!("/requests/{}", world.request(json!({"name": "a"})));
    let folder = world.folder(json!({"name": "F"}));
    let c = format!("/requests/{}", world.request(json!({"name": "c"})));
    world.request(json!({"name": "b", "folderId": folder}));
    let order = || world.items(&world.at("requests")).each("name");

    world.patch(&a, json!({}));
    assert_eq!(order(), json!(["a", "b", "c"]));

    world.patch(&a, json!({"position": 2}));
    assert_eq!(order(), json!(["b", "c", "a"]));

    world.patch(&a, json!({"folderId": folder}));
    assert_eq!(order(), json!(["b", "a", "c"]));

    world.patch(&c, json!({"folderId": folder, "position": 1}));
    assert_eq!(order(), json!(["b", "c", "a"]));
}

#[test]
fn a_folder_counts_its_requests_and_is_deleted_with_them() {
    let world = World::new();
    let folder = world.folder(json!({"name": "F"}));
    world.request(json!({"folderId": folder}));
    world.request(json!({"folderId": folder}));
    assert_eq!(world.get(&format!("/scopes/{folder}/usage"))["requests"], 2);

    world.delete(&format!("/folders/{folder}"));
    assert_eq!(world.items(&world.at("requests")), json!([]));
}

#[test]
fn folders_nest_32_deep_and_never_inside_themselves() {
    let world = World::new();
    let top = world.folder(json!({"name": "F"}));
    let mut deepest = top.clone();
    for _ in 1..32 {
        deepest = world.folder(json!({"name": "F", "parentId": deepest}));
    }
    let other = world.folder(json!({"name": "Other"}));

    let too_deep = "`parentId` would nest a folder more than 32 deep.";
    let line = format!("POST {}", world.at("folders"));
    let one_more = json!({"name": "F", "parentId": deepest});
    assert_eq!(world.refused(&line, one_more, 400), too_deep);

    let cases = [
        case("moving the chain down", other, too_deep),
        case(
            "moving the chain into itself",
            deepest,
            "`parentId` would put this folder inside itself.",
        ),
    ];
    check_cases(cases, |parent, message| {
        let line = format!("PATCH /folders/{top}");
        let refusal = world.refused(&line, json!({"parentId": parent}), 400);
        assert_eq!(refusal, message);
    });
}

#[test]
fn deleting_an_environment_clears_it_from_requests() {
    let world = World::new();
    let request = world.request(json!({}));
    let usage = world.get(&format!("/scopes/{}/usage", world.shared));
    assert_eq!(usage["selectedBy"].each("id"), json!([request]));

    world.delete(&format!("/environments/{}", world.shared));

    let saved = world.get(&format!("/requests/{request}"));
    assert_eq!(saved["workspaceEnvironmentId"], Value::Null);
    assert_eq!(saved["projectEnvironmentId"], world.staging);
}

#[test]
fn a_brief_list_of_requests_has_no_long_texts() {
    let world = World::new();
    let long = "a long text";
    world.request(json!({
        "description": long,
        "query": [input("a", json!({"description": long, "schema": {"title": long}}))],
        "body": {"type": "text", "text": long},
        "examples": [{"name": "Fine", "status": 200, "body": long}],
    }));

    let brief = world.items(&world.at("requests?brief=true"));
    assert_eq!(brief[0]["query"].each("name"), json!(["a"]));
    assert_absent(long, &brief);
    assert_eq!(world.items(&world.at("requests"))[0]["description"], long);
}
