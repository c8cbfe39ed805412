//! `hushpost run` of a file, with no server.

use std::sync::Arc;

use crate::support::*;

/// The `event` of a Postman item that has a script after its response.
fn script_after(source: &str) -> Value {
    json!([{"listen": "test", "script": {"exec": [source]}}])
}

/// Postman variables that all have the same value.
fn variables(names: &[&str], value: &str) -> Value {
    names
        .iter()
        .map(|name| json!({"key": name, "value": value}))
        .collect()
}

fn environment_file(values: Value) -> String {
    json!({"name": "Staging", "values": values}).to_string()
}

#[test]
fn newmans_flags_give_newmans_precedence_and_only_the_report_is_written() {
    let home = Home::sqlite();
    let api = Mock::start();
    api.on_each("/login", |seen| {
        Reply::json(json!({"next": "set", "saw": seen.header("X-Key")}))
    });
    let set_and_jump = "pm.environment.set('d', pm.response.json().next);
        pm.execution.setNextRequest('Me');";
    let items = json!([
        {
            "name": "Login",
            "request": {"url": "{{host}}/login", "header": [{"key": "X-Key", "value": "{{KEY}}"}]},
            "event": script_after(set_and_jump),
        },
        {"name": "Skipped", "request": "{{host}}/skipped"},
        {
            "name": "Me",
            "request": "{{host}}/{{a}}/{{b}}/{{c c}}/{{d}}/{{e}}",
            "event": script_after("tests.ok = responseCode.code === 200"),
        },
    ]);
    let globals = variables(&["a", "b", "c c", "d", "e"], "global");
    let own = variables(&["b", "c c", "d", "e"], "collection");
    let environment = variables(&["c c", "d", "e"], "environment");
    let file = collection(json!({"item": items, "variable": own}));
    home.write("g.json", environment_file(globals));
    home.write("c.json", file);
    home.write("e.json", environment_file(environment));
    home.write("d.csv", "\u{FEFF}e;unused\r\n0042;\r\n\r\n2;\r\n");

    let files = "c.json -g g.json -e e.json -d d.csv";
    let values = format!("--env-var host={} --env-var d=flag --secret KEY", api.url);
    let line = format!("run {files} {values} -r cli,json");
    let ran = home.cli(&line, &[("KEY", CANARY)]).exits(0);

    let expected_paths = [
        "/login",
        "/global/collection/environment/set/0042",
        "/login",
        "/global/collection/environment/set/2",
    ];
    assert_eq!(api.paths(), expected_paths);
    assert_eq!(api.seen()[0].header("X-Key"), CANARY);

    let report: Value = serde_json::from_str(&home.read("hushpost-report.json")).unwrap();
    let stats = &report["run"]["stats"];
    assert_eq!(stats["iterations"]["total"], 2);
    assert_eq!(stats["requests"]["total"], 4);
    assert_eq!(stats["testScripts"]["total"], 4);
    assert_eq!(stats["assertions"]["total"], 2);

    let files_now = std::fs::read_dir(home.path("")).unwrap().count();
    assert_eq!(files_now, 5, "the four inputs and the report");
    assert!(!holds(&home.disk(), CANARY));
    assert_absent(CANARY, &ran.out);
}

/// A home with c.json: a request with an unresolved name, and then the folder F with a sound one.
fn home_with_a_broken_first_request(api: &Mock) -> Arc<Home> {
    let broken = json!({"name": "Broken", "request": api.url.clone() + "/{{nope}}"});
    let inner = json!({"name": "Inner", "request": api.url.clone() + "/inner"});
    let items = json!([broken, {"name": "F", "item": [inner]}]);

    let home = Home::sqlite();
    home.write("c.json", collection(json!({"item": items})));
    home
}

#[test]
fn an_unresolved_name_fails_its_request_and_bail_stops_there() {
    let api = Mock::start();
    let home = home_with_a_broken_first_request(&api);
    let ran = home.cli("run c.json --bail", &[]).exits(1);
    assert_has_line(
        &ran.out,
        "✗ unresolved_variable: `{{nope}}` in the url is unresolved. Define it, or give \
         an override.",
    );
    api.assert_untouched();
}

#[test]
fn the_exit_code_can_be_suppressed() {
    let api = Mock::start();
    let home = home_with_a_broken_first_request(&api);
    home.cli("run c.json -x", &[]).exits(0);
    assert_eq!(api.paths(), ["/inner"]);
}

#[test]
fn one_folder_can_be_run_twice_in_silence() {
    let api = Mock::start();
    let home = home_with_a_broken_first_request(&api);
    let ran = home.cli("run c.json --folder F -n 2 --silent", &[]);
    assert_eq!(ran.exits(0).out, "");
    assert_eq!(api.paths(), ["/inner", "/inner"]);
}

#[test]
fn what_is_not_there_is_wrong_use() {
    let api = Mock::start();
    let home = home_with_a_broken_first_request(&api);
    let cases = [
        case(
            "a folder",
            "run c.json --folder G",
            "The file has no folder or request named `G`.",
        ),
        case(
            "the collection",
            "run none.json",
            "cannot read none.json: No such file or directory (os error 2)",
        ),
        case(
            "an environment",
            "run c.json -e none.json",
            "none.json is neither a file nor an environment of the collection",
        ),
    ];
    check_cases(cases, |line, message| {
        assert_eq!(home.cli(line, &[]).refusal(), message);
    });
    api.assert_untouched();
}

#[test]
fn an_upload_is_read_from_the_collections_folder_and_nowhere_else() {
    let home = Home::sqlite();
    let api = Mock::start();
    home.write("outside.txt", CANARY);
    home.write("suite/files/a.txt", "inside");
    let put = |path: &str| {
        let body = json!({"mode": "file", "file": {"src": path}});
        json!({"name": "Put", "request": {"method": "PUT", "url": api.url, "body": body}})
    };
    let absolute = home.path("outside.txt");
    let items = [
        put("files/a.txt"),
        put("../outside.txt"),
        put(absolute.to_str().unwrap()),
    ];
    home.write("suite/c.json", collection(json!({"item": items})));

    let ran = home.cli("run suite/c.json", &[]).exits(1);

    assert_has(
        &ran.err,
        "../outside.txt is outside the collection's folder. See --working-dir",
    );
    let bodies: Vec<_> = api.seen().iter().map(Seen::text).collect();
    assert_eq!(bodies, ["inside"]);
}

#[test]
fn a_report_shows_data_rows_but_masks_what_is_named_like_a_credential() {
    let home = Home::sqlite();
    let api = Mock::start();
    let issued = json!({"a": "fake-issued-1", "b": "fake-issued-2"});
    api.on("/first-customer", Reply::json(issued));
    let script = "const {a, b} = pm.response.json();
        pm.environment.set('jwt', a);
        pm.variables.set('apiKey', b);
        pm.test(JSON.stringify([pm.iterationData.toObject(), a, b]), () => {});";
    let item = json!({
        "name": "A",
        "request": api.url.clone() + "/{{user}}",
        "event": script_after(script),
    });
    home.write("c.json", collection(json!({"item": [item]})));
    home.write("d.csv", format!("user,password\nfirst-customer,{CANARY}\n"));

    let ran = home.cli("run c.json -d d.csv", &[]).exits(0);

    assert_has(&ran.out, &format!("GET {}/first-customer ", api.url));
    assert_has(
        &ran.out,
        r#"[{"user":"first-customer","password":"********"},"********","********"]"#,
    );
}

#[test]
fn a_name_with_no_value_goes_out_only_when_that_is_allowed() {
    let home = Home::sqlite();
    let api = Mock::start();
    let request = json!({
        "url": format!("{}/{{{{a}}}}?q={{{{b}}}}", api.url),
        "header": [{"key": "Note", "value": "{{c{{n}}}}"}],
    });
    let items = json!([{"name": "R", "request": request}]);
    home.write(
        "c.json",
        collection(json!({"item": items, "variable": variables(&["n"], "2")})),
    );

    home.cli("run c.json", &[]).exits(1);
    api.assert_untouched();

    let ran = home.cli("run c.json --allow-unresolved", &[]).exits(0);
    assert_eq!(api.last().target, "/%7B%7Ba%7D%7D?q={{b}}");
    assert_eq!(api.last().header("Note"), "{{c2}}");
    assert!(
        ran.out
            .contains("`{{b}}` is unresolved, and is sent as text."),
        "{ran:?}"
    );
}

#[test]
fn what_a_script_unset_falls_to_the_next_scope_and_is_not_exported() {
    let home = Home::sqlite();
    let api = Mock::start();
    let url = format!("{}/{{{{a}}}}", api.url);
    let items = json!([
        {"name": "First", "request": url, "event": script_after("pm.environment.unset('a')")},
        {"name": "Second", "request": url},
    ]);
    home.write(
        "c.json",
        collection(json!({"item": items, "variable": variables(&["a"], "collection")})),
    );
    home.write(
        "e.json",
        environment_file(variables(&["a", "b"], "environment")),
    );

    home.cli("run c.json -e e.json --export-environment left.json", &[])
        .exits(0);

    assert_eq!(api.paths(), ["/environment", "/collection"]);
    let left: Value = serde_json::from_str(&home.read("left.json")).unwrap();
    assert_eq!(left["values"].each("key"), json!(["b"]));
}

#[test]
fn of_two_environments_the_one_that_is_wrong_is_named() {
    let home = Home::sqlite();
    let environments = json!([{"name": "Staging"}, {"name": "Live"}]);
    let items = json!([{"name": "R", "url": CLOSED}]);
    let project = json!({"name": "Shop", "items": items});
    let file = json!({"hushpost": 1, "environments": environments, "project": project});
    home.write("c.json", file.to_string());

    let cases = [
        case(
            "a missing file",
            "run c.json -e Staging -e none.json",
            "none.json is neither a file nor an environment of the collection",
        ),
        case(
            "two of its own",
            "run c.json -e Staging -e Live",
            "-e can name only one of the collection's own environments",
        ),
    ];
    check_cases(cases, |line, message| {
        assert_eq!(home.cli(line, &[]).refusal(), message);
    });
}
