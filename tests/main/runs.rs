//! Runs on a server, `hushpost run`, and its reports.

use crate::support::*;

fn expects(status: u16) -> Value {
    json!([{"from": "status", "op": "eq", "value": status}])
}

#[test]
fn a_run_goes_through_rows_in_tree_order_and_stores_no_row() {
    let w = World::new();
    let folder = w.folder(json!({"name": "Users"}));
    w.request(json!({"url": "{{base}}/last"}));
    w.request(json!({"url": "{{base}}/u/{{id}}", "folderId": folder, "assertions": expects(200)}));
    let run = w.run(json!({"data": [{"id": CANARY}, {"id": 2}]}));
    assert_eq!(
        (
            run["status"].str(),
            &run["counts"]["executions"],
            &run["counts"]["assertions"]
        ),
        ("passed", &json!(4), &json!(2))
    );
    assert_eq!(
        w.api.paths(),
        [&*format!("/u/{CANARY}"), "/last", "/u/2", "/last"]
    );
    assert_eq!(
        w.items(&format!("/runs/{}/executions", run.id()))
            .each("iteration"),
        json!([0, 0, 1, 1])
    );
    w.assert_nowhere(CANARY);

    w.api.on("/u/1", Reply::bytes("").status(500));
    let run = w.run(json!({"folderId": folder, "data": [{"id": 1}, {"id": 2}], "bail": true}));
    assert_eq!(
        (run["status"].str(), &run["counts"]["executions"]),
        ("failed", &json!(1))
    );
}

#[test]
fn an_endless_loop_can_be_cancelled() {
    let w = World::new();
    w.request(json!({"scripts": {"post": "pm.execution.setNextRequest('R')"}}));
    let run = w.post(&w.at("runs"), json!({})).id();
    eventually(|| w.api.seen().len() > 3);
    assert_eq!(w.get(&format!("/runs/{run}?waitMs=1"))["status"], "running");
    w.call(&format!("GET /runs/{run}?waitMs=30001"), Value::Null, 400);
    assert_eq!(
        w.call(&format!("POST /runs/{run}/cancel"), json!({}), 200)["status"],
        "cancelled"
    );
    eventually(|| w.get(&format!("/runs/{run}"))["counts"]["executions"] == w.api.seen().len());
    assert_eq!(w.get(&format!("/runs/{run}"))["status"], "cancelled");
}

#[test]
fn the_command_picks_its_target_and_exits_by_the_contract() {
    let w = World::new();
    w.var(
        &w.post(&w.at("environments"), json!({"name": "Live"})).id(),
        "at",
        "live",
    );
    let folder = w.folder(json!({"name": "A/B c"}));
    w.request(json!({"name": "Good", "url": "{{base}}/{{at}}", "folderId": folder}));
    w.request(json!({"name": "Bad", "assertions": expects(201)}));
    let runner = w.member("runner").token;
    let run = |line: &str| {
        w.cli(
            &format!("run {line}"),
            &[("HUSHPOST_TOKEN", &runner), ("at", "hidden")],
        )
    };
    assert_has(
        &run("Acme/Shop/A/B~c/Good -e Live").exits(0).out,
        "Passed in",
    );
    run("Acme/Shop --folder A/B~c --env-var at=a=b").exits(0);
    assert!(
        !run("Acme/Shop --folder Good --secret at")
            .exits(0)
            .out
            .contains("hidden")
    );
    assert_has(&run("Acme/Shop/Bad").exits(1).out, "status eq 201");
    assert_eq!(w.api.paths(), ["/live", "/a=b", "/hidden", "/x"]);

    w.home.write("ragged.csv", "a,b\n1,2\n\n1,2,3\n");
    for (line, cause) in [
        ("Acme/Nope", "There are: Acme/Shop"),
        ("Acme/Shop/Nope", "no folder or request"),
        ("Acme/Shop -e Nope", "no environment"),
        ("Acme/Shop --secret UNSET", "UNSET is not set"),
        ("Acme/Shop -d ragged.csv", "4"),
        ("Acme/Shop -n 0", "iterations"),
        (
            "Acme/Shop --reporter-json-export ragged.csv/out.json",
            "cannot write",
        ),
    ] {
        assert_has(&run(line).exits(2).err, cause);
    }
    assert_eq!(w.api.seen().len(), 4);
}

#[test]
fn reports_hold_no_secret_and_keep_users_text_as_text() {
    let w = World::with(&[], &[("RUST_LOG", "trace")]);
    w.secret(&w.staging, "key", SECRET);
    w.api.on_each("/x", |seen| {
        Reply::json(json!({"saw": seen.header("X-Key"), "page": "<script>x</script>"}))
    });
    let post = "const key = pm.environment.get('key'); console.log(key, btoa(key), '\\x1b[2J\\n::error::x');\
        pm.test(key + ' <b>]]>\\0', () => pm.expect(pm.response.json().saw).to.equal('other'))";
    w.request(json!({"name": "Get <user>", "headers": rows(&[("X-Key", "{{key}}")]), "scripts": {"post": post}}));
    w.request(json!({"name": "Down", "url": format!("{CLOSED}/{{{{key}}}}")}));
    let ran = w
        .cli(
            "run Acme/Shop --verbose -r cli,json,junit,html --reporter-junit-export out/r.xml",
            &[],
        )
        .exits(1);
    assert!(
        !ran.out.contains(['\x1b', '\0'])
            && !ran.out.lines().any(|line| line.trim().starts_with("::")),
        "{}",
        ran.out
    );

    let report: Value = serde_json::from_str(&w.home.read("hushpost-report.json")).unwrap();
    assert_eq!(
        report["run"]["stats"]["assertions"],
        json!({"total": 1, "pending": 0, "failed": 1})
    );
    assert_eq!(
        report["run"]["stats"]["requests"],
        json!({"total": 2, "pending": 0, "failed": 1})
    );
    assert_eq!(
        report["run"]["executions"][0]["response"].body()["saw"],
        MASK
    );
    let (xml, html) = (
        w.home.read("out/r.xml"),
        w.home.read("hushpost-report.html"),
    );
    assert_eq!(
        (
            xml.matches("<failure").count(),
            xml.matches("<error").count()
        ),
        (1, 1)
    );
    for text in [xml, html] {
        assert_has(&text, "Get &lt;user&gt;");
        assert!(!text.contains("<script>") && !text.contains(['\x1b', '\0']));
    }
    // The reports are in the directory that this searches.
    w.assert_nowhere(CANARY);
}
