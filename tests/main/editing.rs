use crate::support::*;

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let w = World::new();
    let path = format!("/requests/{}", w.request(json!({})));
    let before = w.get(&path);
    for (patch, cause) in [
        (json!({"nmae": "x"}), "nmae"),
        (json!({"name": " "}), "`name`"),
        (json!({"name": "a\u{0}b"}), "control"),
        (json!({"name": "x".repeat(257)}), "256"),
        (json!({"method": "GET /"}), "`method`"),
        (
            json!({"headers": [{"name": "a", "value": 7}]}),
            "headers[0].value",
        ),
        (json!({"body": {"type": "none", "txet": ""}}), "txet"),
        (json!({"settings": {"timeoutMs": 0}}), "timeoutMs"),
        (
            json!({"captures": [{"name": "a", "from": "json", "expr": "a.b"}]}),
            "JSONPath",
        ),
        (
            json!({"captures": [{"name": "a", "from": "regex", "expr": "("}]}),
            "unclosed group",
        ),
        (json!({"folderId": w.staging}), "`folderId`"),
        (
            json!({"projectEnvironmentId": w.shared}),
            "`projectEnvironmentId`",
        ),
    ] {
        let detail = w.refused(&format!("PATCH {path}"), patch, 400);
        assert!(detail.contains(cause), "{detail}");
    }
    w.refused(
        &format!("PATCH {path}"),
        json!({"folderId": uuid::Uuid::now_v7()}),
        404,
    );
    for (body, status) in [
        (b"[1]".to_vec(), 400),
        (b"{\"name\": \"\xFF\"}".to_vec(), 400),
        (b"[".repeat(99_999), 400),
        (vec![b' '; 17 << 20], 413),
    ] {
        let answer = w.raw(&format!("PATCH /api/v1{path}"), &[], body);
        assert_eq!(
            (answer.status, answer.header("content-type")),
            (status, "application/problem+json")
        );
    }
    assert_eq!(w.get(&path), before);
    for missing in [
        "/requests/x".into(),
        format!("/requests/{}", w.project),
        "/nothing".into(),
    ] {
        w.refused(&format!("GET {missing}"), Value::Null, 404);
    }
}

#[test]
fn what_was_read_can_be_sent_back_but_not_over_a_newer_change() {
    let w = World::new();
    let path = format!(
        "/requests/{}",
        w.request(json!({"description": "a\u{0}b", "query": rows(&[("a", "\u{0}")])}))
    );
    let read = w.raw(&format!("GET /api/v1{path}"), &[], "");
    let save = || {
        w.raw(
            &format!("PATCH /api/v1{path}"),
            &[("If-Match", read.header("etag"))],
            [b"\xEF\xBB\xBF", &read.body[..]].concat(),
        )
    };
    let saved = save().json();
    assert_eq!(
        (&saved["revision"], &saved["query"], &saved),
        (&json!(2), &read.json()["query"], &w.get(&path))
    );
    assert_eq!(
        (
            save().status,
            w.raw(
                &format!("DELETE /api/v1{path}"),
                &[("If-Match", "\"1\"")],
                ""
            )
            .status
        ),
        (412, 412)
    );
}

#[test]
fn variable_names_are_unique_in_a_scope_ignoring_case() {
    let w = World::new();
    let line = format!("POST /scopes/{}/variables", w.project);
    let create = |name| {
        w.raw(
            &line.replace(' ', " /api/v1"),
            &[],
            json!({"name": name, "value": "\u{0}"}).to_string(),
        )
        .status
    };
    let mut statuses = std::thread::scope(|scope| {
        ["a", "A", "a", "A"]
            .map(|name| scope.spawn(move || create(name)))
            .map(|it| it.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [201, 409, 409, 409]);
    w.refused(
        &format!("PATCH /variables/{}", w.var(&w.project, "b", "")),
        json!({"name": "A"}),
        409,
    );
    w.refused(
        &line,
        json!({"name": "big", "value": "x".repeat((1 << 20) + 1)}),
        400,
    );
}

#[test]
fn requests_are_listed_in_tree_order_and_can_be_moved() {
    let w = World::new();
    let a = w.request(json!({"name": "a"}));
    let folder = w.folder(json!({"name": "F"}));
    let c = w.request(json!({"name": "c"}));
    w.request(json!({"name": "b", "folderId": folder}));
    let moved = |id: &str, patch, want: Value| {
        w.patch(&format!("/requests/{id}"), patch);
        assert_eq!(w.items(&w.at("requests")).each("name"), want);
    };
    moved(&a, json!({}), json!(["a", "b", "c"]));
    moved(&a, json!({"position": 2}), json!(["b", "c", "a"]));
    moved(&a, json!({"folderId": folder}), json!(["b", "a", "c"]));
    moved(
        &c,
        json!({"folderId": folder, "position": 1}),
        json!(["b", "c", "a"]),
    );
    assert_eq!(w.get(&format!("/scopes/{folder}/usage"))["requests"], 3);
    w.delete(&format!("/folders/{folder}"));
    assert_eq!(w.items(&w.at("requests")), json!([]));
}

#[test]
fn folders_nest_32_deep_and_never_inside_themselves() {
    let w = World::new();
    let top = w.folder(json!({"name": "F"}));
    let deepest = (1..32).fold(top.clone(), |parent, _| {
        w.folder(json!({"name": "F", "parentId": parent}))
    });
    assert!(
        w.refused(
            &format!("POST {}", w.at("folders")),
            json!({"name": "F", "parentId": deepest}),
            400
        )
        .contains("32")
    );
    assert!(
        w.refused(
            &format!("PATCH /folders/{top}"),
            json!({"parentId": deepest}),
            400
        )
        .contains("itself")
    );
    w.refused(
        &format!("PATCH /folders/{top}"),
        json!({"parentId": w.folder(json!({"name": "Other"}))}),
        400,
    );
}

#[test]
fn deleting_an_environment_clears_it_from_requests() {
    let w = World::new();
    let request = w.request(json!({}));
    assert_eq!(
        w.get(&format!("/scopes/{}/usage", w.shared))["selectedBy"].each("id"),
        json!([request])
    );
    w.delete(&format!("/environments/{}", w.shared));
    let saved = w.get(&format!("/requests/{request}"));
    assert_eq!(
        (
            &saved["workspaceEnvironmentId"],
            saved["projectEnvironmentId"].str()
        ),
        (&Value::Null, &*w.staging)
    );
}
