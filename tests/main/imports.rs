//! Storing files. Each format's reader has its own tests in src/formats.

use crate::support::*;

fn send_all(w: &World, imported: &Value) {
    for request in w
        .items(&format!(
            "/projects/{}/requests",
            imported["projectId"].str()
        ))
        .list()
    {
        let execution = w.execute(&request.id(), json!({}));
        assert_eq!(execution["outcome"], "completed", "{}", execution["error"]);
    }
}

fn orders() -> String {
    let url = json!({"raw": "{{base}}/u/:id?q=a%20b", "variable": [{"key": "id", "value": "{{user id}}/x"}]});
    let pre = json!([{"listen": "prerequest", "script": {"exec": ["pm.variables.set('seen', pm.variables.get('user id'))"]}}]);
    collection(json!({
        "item": [
            {"name": "Users", "item": [{"name": "Inherits", "request": {"url": url}}]},
            {"name": "Open", "event": pre, "request": {"url": "{{base}}/open/{{seen}}", "auth": {"type": "noauth"}}},
        ],
        "auth": {"type": "bearer", "bearer": [{"key": "token", "value": CANARY}]},
        "variable": [{"key": "user id", "value": 7}],
    }))
}

fn sent(w: &World) -> Vec<String> {
    w.api
        .seen()
        .iter()
        .map(|seen| {
            format!(
                "{} {}",
                seen.target,
                seen.header("Authorization").replace(CANARY, "T")
            )
        })
        .collect()
}

#[test]
fn a_collection_sends_what_postman_would_in_any_encoding() {
    let w = World::new();
    let utf16: Vec<u8> = format!("\u{FEFF}{}\r\n", orders())
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let imported = w.import("name=Mine", utf16);
    send_all(&w, &imported);
    assert_eq!(sent(&w), ["/u/7/x?q=a%20b Bearer T", "/open/7 "]);
    assert_eq!(
        w.get(&format!("/projects/{}", imported["projectId"].str()))["name"],
        "Mine"
    );
    assert_has(&imported["warnings"].to_string(), "user id");
    w.assert_nowhere(CANARY);
}

#[test]
fn into_a_project_a_collection_is_a_folder_and_its_credential_takes_a_free_name() {
    let w = World::new();
    w.secret(&w.staging, "authToken", "fake-other-token");
    let into = format!("projectId={}", w.project);
    assert_eq!(w.import(&into, orders())["projectId"], w.project);
    w.import(&into, format!("curl {}/pasted", w.api.url));
    assert_eq!(
        w.items(&w.at("folders")).each("name"),
        json!(["Orders", "Users"])
    );
    assert_eq!(
        w.run(json!({"projectEnvironmentId": w.staging}))["status"],
        "passed"
    );
    assert_eq!(
        sent(&w),
        ["/u/7/x?q=a%20b Bearer T", "/open/7 ", "/pasted "]
    );
}

#[test]
fn every_format_is_told_from_its_bytes() {
    let w = World::new();
    let url = &w.api.url;
    let har = json!({"log": {"version": "1.2", "entries": [{"request": {"method": "GET", "url": format!("{url}/har"), "headers": []}}]}});
    let insomnia = json!({"_type": "export", "__export_format": 4, "resources": [
        {"_id": "w", "_type": "workspace", "name": "W"},
        {"_id": "r", "_type": "request", "parentId": "w", "name": "R", "method": "GET", "url": "{{ _.base }}/insomnia"},
    ]});
    let files = [
        ("curl", format!("curl -sS '{url}/curl'")),
        (
            "http",
            format!("@host = {url}\n\n### One\nGET {{{{host}}}}/http\n"),
        ),
        ("har", har.to_string()),
        ("insomnia", insomnia.to_string()),
        (
            "openapi",
            format!(
                "openapi: 3.0.3\ninfo: {{title: T}}\nservers: [{{url: '{url}'}}]\npaths: {{/openapi: {{get: {{}}}}}}"
            ),
        ),
    ];
    for (format, file) in files {
        let imported = w.import("", file);
        assert_eq!(
            (imported["format"].str(), &imported["requests"]),
            (format, &json!(1))
        );
        send_all(&w, &imported);
        assert_eq!(w.api.last().path(), format!("/{format}"));
    }
}

#[test]
fn an_environment_goes_to_the_workspace_or_a_project_by_command() {
    let w = World::new();
    w.home
        .write("a.env", format!("PIN=0042\r\nAPI_TOKEN={CANARY}\r\n"));
    w.cli("import a.env --workspace Acme --name Both", &[])
        .exits(0);
    assert_has(
        &w.cli(
            "import a.env --workspace Acme --project Shop --name Both",
            &[],
        )
        .exits(0)
        .err,
        "API_TOKEN",
    );
    for owner in [
        format!("/workspaces/{}/environments", w.workspace),
        w.at("environments"),
    ] {
        let variables = w.items(&format!(
            "/scopes/{}/variables",
            w.items(&owner).named("Both").id()
        ));
        assert_eq!(variables.each("value"), json!(["0042", MASK]));
    }
}

#[test]
fn a_bad_file_names_its_fault_and_creates_nothing() {
    let w = World::new();
    let line = format!("POST /api/v1/workspaces/{}/import", w.workspace);
    let cut = format!("{{\n\"info\": {{}},\n\"item\": [{CANARY}");
    for (file, status, cause) in [
        (cut.into_bytes(), 400, "line 3"),
        (b" \r\n".to_vec(), 400, "empty"),
        (b"\x89PNG\r\n\x1a\n".to_vec(), 400, "line 1"),
        (vec![b' '; (64 << 20) + 1], 413, "64 MiB"),
    ] {
        let answer = w.raw(&line, &[], file);
        assert_eq!(answer.status, status);
        assert_has(&answer.text(), cause);
    }
    assert_eq!(
        w.items(&format!("/workspaces/{}/projects", w.workspace))
            .list()
            .len(),
        1
    );
    w.assert_nowhere(CANARY);
}
