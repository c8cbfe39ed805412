//! `hushpost run` of a file, with no server.

use crate::support::*;

fn after(source: &str) -> Value {
    json!([{"listen": "test", "script": {"exec": [source]}}])
}

fn values(pairs: Value) -> String {
    json!({"name": "Staging", "values": pairs}).to_string()
}

#[test]
fn newmans_flags_give_newmans_precedence_and_only_the_report_is_written() {
    let (home, api) = (Home::sqlite(), Mock::start());
    api.on_each("/login", |seen| {
        Reply::json(json!({"next": "set", "saw": seen.header("X-Key")}))
    });
    let script =
        "pm.environment.set('d', pm.response.json().next); pm.execution.setNextRequest('Me')";
    let item = json!([
        {"name": "Login", "event": after(script), "request": {"url": "{{host}}/login", "header": [{"key": "X-Key", "value": "{{KEY}}"}]}},
        {"name": "Skipped", "request": "{{host}}/skipped"},
        {"name": "Me", "request": "{{host}}/{{a}}/{{b}}/{{c c}}/{{d}}/{{e}}", "event": after("tests.ok = responseCode.code === 200")},
    ]);
    let all = |value: &str, from: usize| {
        ["a", "b", "c c", "d", "e"][from..]
            .iter()
            .map(|key| json!({"key": key, "value": value}))
            .collect()
    };
    home.write("g.json", values(all("global", 0)));
    home.write(
        "c.json",
        collection(json!({"item": item, "variable": all("collection", 1)})),
    );
    home.write("e.json", values(all("environment", 2)));
    home.write("d.csv", "\u{FEFF}e;unused\r\n0042;\r\n\r\n2;\r\n");
    let line = format!(
        "run c.json -g g.json -e e.json -d d.csv --env-var host={} --env-var d=flag --secret KEY -r cli,json",
        api.url
    );
    let ran = home.cli(&line, &[("KEY", CANARY)]).exits(0);
    let me = |row| format!("/global/collection/environment/set/{row}");
    assert_eq!(api.paths(), ["/login", &me("0042"), "/login", &me("2")]);
    assert_eq!(api.seen()[0].header("X-Key"), CANARY);

    let report: Value = serde_json::from_str(&home.read("hushpost-report.json")).unwrap();
    let totals = ["iterations", "requests", "testScripts", "assertions"]
        .map(|it| report["run"]["stats"][it]["total"].clone());
    assert_eq!(totals, [2, 4, 4, 2]);
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 5);
    assert!(!holds(&home.disk(), CANARY) && !ran.out.contains(CANARY));
}

#[test]
fn an_unresolved_name_fails_its_request_and_bail_stops_there() {
    let (home, api) = (Home::sqlite(), Mock::start());
    let request = |name: &str| json!({"name": name, "request": format!("{}/{name}", api.url)});
    home.write(
        "c.json",
        collection(
            json!({"item": [request("{{nope}}"), {"name": "F", "item": [request("inner")]}]}),
        ),
    );
    assert_has(
        &home.cli("run c.json --bail", &[]).exits(1).out,
        "unresolved_variable",
    );
    assert!(api.seen().is_empty());
    home.cli("run c.json -x", &[]).exits(0);
    assert_eq!(
        home.cli("run c.json --folder F -n 2 --silent", &[])
            .exits(0)
            .out,
        ""
    );
    assert_eq!(api.paths(), ["/inner"; 3]);
    for (line, cause) in [
        ("c.json --folder G", "`G`"),
        ("none.json", "cannot read none.json"),
        ("c.json -e none.json", "none.json"),
    ] {
        assert_has(&home.cli(&format!("run {line}"), &[]).exits(2).err, cause);
    }
}

#[test]
fn an_upload_is_read_from_the_collections_folder_and_nowhere_else() {
    let (home, api) = (Home::sqlite(), Mock::start());
    home.write("outside.txt", CANARY);
    home.write("suite/files/a.txt", "inside");
    let put = |path: Value| json!({"name": "Put", "request": {"method": "PUT", "url": api.url, "body": {"mode": "file", "file": {"src": path}}}});
    let item = [
        json!("files/a.txt"),
        json!("../outside.txt"),
        json!(home.path("outside.txt")),
    ]
    .map(put);
    home.write("suite/c.json", collection(json!({"item": item})));
    assert_has(
        &home.cli("run suite/c.json", &[]).exits(1).err,
        "outside the collection's folder",
    );
    assert_eq!(
        api.seen().iter().map(Seen::text).collect::<Vec<_>>(),
        ["inside"]
    );
}

#[test]
fn a_report_shows_data_rows_but_masks_what_is_named_like_a_credential() {
    let (home, api) = (Home::sqlite(), Mock::start());
    api.on_each("/first-customer", |_| {
        Reply::json(json!({"a": "fake-issued-1", "b": "fake-issued-2"}))
    });
    let script = "const {a, b} = pm.response.json(); pm.environment.set('jwt', a); pm.variables.set('apiKey', b);
                  pm.test(JSON.stringify([pm.iterationData.toObject(), a, b]), () => {})";
    let item = json!([{"name": "A", "request": format!("{}/{{{{user}}}}", api.url), "event": after(script)}]);
    home.write("c.json", collection(json!({"item": item})));
    home.write("d.csv", format!("user,password\nfirst-customer,{CANARY}\n"));
    let out = home.cli("run c.json -d d.csv", &[]).exits(0).out;
    assert_has(&out, &format!("{}/first-customer ", api.url));
    assert_has(
        &out,
        r#"[{"user":"first-customer","password":"********"},"********","********"]"#,
    );
}
