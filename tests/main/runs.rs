//! Runs on a server, `hushpost run`, and its reports.

use crate::support::*;

fn expects_status(status: u16) -> Value {
    json!([{"from": "status", "op": "eq", "value": status}])
}

/// Saves a request for `/u/{{id}}` in a folder and one for `/last` after it. Returns the folder.
fn save_two_requests(world: &World) -> String {
    let folder = world.folder(json!({"name": "Users"}));
    world.request(json!({"url": "{{base}}/last"}));
    world.request(json!({
        "folderId": folder,
        "url": "{{base}}/u/{{id}}",
        "assertions": expects_status(200),
    }));
    folder
}

#[test]
fn a_run_goes_through_rows_in_tree_order_and_stores_no_row() {
    let world = World::new();
    save_two_requests(&world);

    let run = world.run(json!({"data": [{"id": CANARY}, {"id": 2}]}));

    assert_eq!(run["status"], "passed");
    assert_eq!(run["counts"]["executions"], 4);
    assert_eq!(run["counts"]["assertions"], 2);
    let first_path = format!("/u/{CANARY}");
    assert_eq!(world.api.paths(), [&first_path, "/last", "/u/2", "/last"]);
    let executions = world.items(&format!("/runs/{}/executions", run.id()));
    assert_eq!(executions.each("iteration"), json!([0, 0, 1, 1]));
    world.assert_nowhere(CANARY);
}

#[test]
fn bail_ends_a_run_at_its_first_failure() {
    let world = World::new();
    let folder = save_two_requests(&world);
    world.api.on("/u/1", Reply::bytes("").status(500));

    let data = json!([{"id": 1}, {"id": 2}]);
    let run = world.run(json!({"folderId": folder, "data": data, "bail": true}));

    assert_eq!(run["status"], "failed");
    assert_eq!(run["counts"]["executions"], 1);
    assert_eq!(world.api.paths(), ["/u/1"]);
}

#[test]
fn an_endless_loop_can_be_cancelled() {
    let world = World::new();
    world.request(json!({"scripts": {"post": "pm.execution.setNextRequest('R')"}}));
    let run = format!("/runs/{}", world.post(&world.at("runs"), json!({})).id());
    world.api.wait_for_requests(4);
    assert_eq!(world.get(&format!("{run}?waitMs=1"))["status"], "running");

    let cancelled = world.call(&format!("POST {run}/cancel"), json!({}), 200);

    assert_eq!(cancelled["status"], "cancelled");
    eventually(|| world.get(&run)["counts"]["executions"] == world.api.seen().len());
    assert_eq!(world.get(&run)["status"], "cancelled");
}

#[test]
fn the_wait_for_a_run_has_a_limit() {
    let world = World::new();
    world.request(json!({}));
    let line = format!("GET /runs/{}?waitMs=30001", world.run(json!({})).id());
    let refusal = world.refused(&line, Value::Null, 400);
    assert_eq!(refusal, "`waitMs` must be at most 30000.");
}

/// A project for the command to run, as a runner. `Good`, in the folder `A/B c`, goes to
/// `/{{at}}`, which the environment Live defines. `Bad` fails its assertion.
struct Project {
    world: World,
    runner: Client,
}

impl Project {
    fn new() -> Self {
        let world = World::new();
        let live = world.create_named(&world.at("environments"), "Live");
        world.var(&live, "at", "live");
        let folder = world.folder(json!({"name": "A/B c"}));
        world.request(json!({"name": "Good", "url": "{{base}}/{{at}}", "folderId": folder}));
        world.request(json!({"name": "Bad", "assertions": expects_status(201)}));

        let runner = world.member("runner");
        Self { world, runner }
    }

    fn run(&self, arguments: &str) -> Ran {
        let env = [("HUSHPOST_TOKEN", &*self.runner.token), ("at", CANARY)];
        self.world.cli(&format!("run {arguments}"), &env)
    }
}

#[test]
fn the_command_picks_its_target_and_values() {
    let project = Project::new();
    let cases = [
        case(
            "a request by its path, under an environment",
            "Acme/Shop/A/B~c/Good -e Live",
            "/live".to_owned(),
        ),
        case(
            "a folder by its name, with a value",
            "Acme/Shop --folder A/B~c --env-var at=a=b",
            "/a=b".to_owned(),
        ),
        case(
            "a request by its name, with a secret",
            "Acme/Shop --folder Good --secret at",
            format!("/{CANARY}"),
        ),
    ];
    check_cases(cases, |arguments, path| {
        project.world.api.take_seen();
        let ran = project.run(arguments).exits(0);
        assert_has(&ran.out, "Passed in");
        assert_eq!(project.world.api.paths(), [path]);
    });
    project.world.assert_nowhere(CANARY);
}

#[test]
fn a_failed_assertion_is_printed_and_exits_with_1() {
    let project = Project::new();
    let ran = project.run("Acme/Shop/Bad").exits(1);
    assert_has_line(&ran.out, "✗ status eq 201: Expected 200 to equal 201.");
    assert_eq!(project.world.api.paths(), ["/x"]);
}

#[test]
fn wrong_use_exits_with_2_and_sends_nothing() {
    let project = Project::new();
    let home = &project.world.home;
    home.write("ragged.csv", "a,b\n1,2\n\n1,2,3\n");

    let cases = [
        case(
            "an unknown project",
            "Acme/Nope",
            "no workspace/project matches `Acme/Nope`. There are: Acme/Shop",
        ),
        case(
            "an unknown request",
            "Acme/Shop/Nope",
            "no folder or request matches `Nope`. There are: A/B c, Bad",
        ),
        case(
            "an unknown environment",
            "Acme/Shop -e Nope",
            "no environment matches `Nope`. There are: Staging, Live, Shared",
        ),
        case(
            "a secret with no value",
            "Acme/Shop --secret UNSET",
            "--secret UNSET: UNSET is not set",
        ),
        case(
            "a row with too many cells",
            "Acme/Shop -d ragged.csv",
            "ragged.csv: Line 4 of the data file has 3 value(s), and its header row names 2.",
        ),
        case(
            "no iterations",
            "Acme/Shop -n 0",
            "the server answered 400 Bad Request. `iterations` must be from 1 to 1000000.",
        ),
        case(
            "a report inside a file",
            "Acme/Shop --reporter-json-export ragged.csv/out.json",
            "cannot write ragged.csv/out.json: File exists (os error 17)",
        ),
    ];
    check_cases(cases, |arguments, message| {
        assert_eq!(project.run(arguments).refusal(), message);
    });
    project.world.api.assert_untouched();
}

#[test]
fn reports_count_results_hold_no_secret_and_keep_users_text_as_text() {
    let world = World::with(&[], &[("RUST_LOG", "trace")]);
    world.secret(&world.staging, "key", SECRET);
    world.api.on_each("/x", |seen| {
        Reply::json(json!({"saw": seen.header("X-Key"), "page": "<script>x</script>"}))
    });
    let script = r"const key = pm.environment.get('key');
        console.log(key, btoa(key), '\x1b[2J\n::error::x');
        pm.test(key + ' <b>]]>\0', () => pm.expect(pm.response.json().saw).to.equal('other'));";
    world.request(json!({
        "name": "Get <user>",
        "headers": rows(&[("X-Key", "{{key}}")]),
        "scripts": {"post": script},
    }));
    world.request(json!({"name": "Down", "url": CLOSED.to_owned() + "/{{key}}"}));

    let line = "run Acme/Shop --verbose -r cli,json,junit,html --reporter-junit-export out/r.xml";
    let ran = world.cli(line, &[]).exits(1);

    assert_no_control_characters(&ran.out);
    for line in ran.out.lines() {
        assert!(!line.trim().starts_with("::"), "a CI command: {line}");
    }

    let report: Value = serde_json::from_str(&world.home.read("hushpost-report.json")).unwrap();
    let run = &report["run"];
    let one_failed_of = |total: u32| json!({"total": total, "pending": 0, "failed": 1});
    assert_eq!(run["stats"]["assertions"], one_failed_of(1));
    assert_eq!(run["stats"]["requests"], one_failed_of(2));
    assert_eq!(run["executions"][0]["response"].body()["saw"], MASK);

    let junit = world.home.read("out/r.xml");
    assert_eq!(junit.matches("<failure").count(), 1);
    assert_eq!(junit.matches("<error").count(), 1);

    for markup in [junit, world.home.read("hushpost-report.html")] {
        assert_has(&markup, "Get &lt;user&gt;");
        assert_absent("<script>", &markup);
        assert_no_control_characters(&markup);
    }

    // The reports are in the directory that this searches.
    world.assert_nowhere(CANARY);
}

#[track_caller]
fn assert_no_control_characters(text: &str) {
    assert!(!text.contains(['\x1b', '\0']), "{text:?}");
}
