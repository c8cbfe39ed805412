//! Scripts in the pipeline. sandbox/tests covers Postman's API itself.

use crate::support::*;

fn logged(execution: &Value) -> Value {
    execution["console"].each("text")
}

/// Scripts that add their letter to the variable `trail` before the send, and log it after.
fn scripts_that_leave(letter: &str) -> Value {
    let pre = format!(
        "const own = '{letter}';
         trail.push(own);
         pm.variables.set('trail', trail.join(''));"
    );
    json!({"pre": pre, "post": format!("console.log('{letter}')")})
}

#[test]
fn scripts_run_from_the_project_down_and_resolution_follows_them() {
    let world = World::new();
    let mut first = scripts_that_leave("p");
    first["pre"] = json!(format!("const trail = []; {}", first["pre"].str()));
    world.edit_project(json!({"scripts": first}));
    let outer = world.folder(json!({"name": "Outer", "scripts": scripts_that_leave("o")}));
    let inner = world.folder(json!({
        "name": "Inner",
        "parentId": outer,
        "scripts": scripts_that_leave("i"),
    }));

    let execution = world.send(json!({
        "folderId": inner,
        "url": "{{base}}/{{trail}}",
        "scripts": scripts_that_leave("r"),
    }));

    assert_eq!(world.api.paths(), ["/poir"]);
    assert_eq!(logged(&execution), json!(["p", "o", "i", "r"]));
    let counts = json!({"pre": 4, "post": 4, "requests": 0});
    assert_eq!(execution["scripts"], counts);
}

#[test]
fn a_script_writes_the_callers_outputs_and_never_a_saved_variable() {
    let world = World::new();
    let saved = world.var(&world.staging, "n", "saved");
    world.send(json!({"scripts": {"post": "pm.environment.set('n', 'mine')"}}));

    let request = world.request(json!({"url": "{{base}}/{{n}}"}));
    world.execute(&request, json!({}));
    world.member("runner").execute(&request, json!({}));

    assert_eq!(world.api.paths(), ["/x", "/mine", "/saved"]);
    assert_eq!(world.get(&format!("/variables/{saved}"))["value"], "saved");
}

#[test]
fn a_global_does_not_outlive_its_execution() {
    let world = World::new();
    world.send(json!({"scripts": {"post": "globalThis.left = 1"}}));
    let execution = world.send(json!({"scripts": {"post": "console.log(typeof left)"}}));
    assert_eq!(logged(&execution), json!(["undefined"]));
}

#[test]
fn a_script_that_goes_wrong_fails_its_own_execution_and_keeps_the_response() {
    let world = World::new();
    let cases = [
        case("a throw", "\nthrow new Error('no')", "line 2: Error: no"),
        case(
            "endless recursion",
            "(function f() { f() })()",
            "line 1: RangeError: Maximum call stack size exceeded",
        ),
        case(
            "endless allocation",
            "const a = []; for (;;) a.push('x'.repeat(1e6) + a.length)",
            "line 1: out of memory",
        ),
        case(
            "an endless loop",
            "for (;;) {}",
            "line 1: it computed for more than 5 s",
        ),
        case(
            "a module of Node's",
            "require('fs')",
            "line 1: Error: The library \"fs\" is not supported in hushpost scripts.",
        ),
    ];
    check_cases(cases, |source, cause| {
        let execution = world.attempt(json!({"scripts": {"post": source}}));
        assert_eq!(execution.ending(), ("failed", "script"));
        assert_eq!(execution["response"]["status"], 200);
        let message = format!("The post-response script of R failed at {cause}");
        assert_eq!(execution.error_message(), message);
    });

    let next = world.send(json!({"scripts": {"post": "console.log('sound')"}}));
    assert_eq!(logged(&next), json!(["sound"]));
}

#[test]
fn a_failed_test_is_a_result_and_not_an_error() {
    let world = World::new();
    let script = "pm.test('ok', () => pm.response.to.have.status(200));
        pm.test('no', () => pm.response.to.have.status(1));";
    let execution = world.send(json!({"scripts": {"post": script}}));
    assert_eq!(execution["assertions"].each("passed"), json!([true, false]));
}

#[test]
fn a_scripts_own_request_can_give_the_request_a_value() {
    let world = World::new();
    let script = "pm.sendRequest('{{base}}/first', (_, reply) => {
        pm.variables.set('ok', reply.json().ok);
    })";
    world.send(json!({"url": "{{base}}/{{ok}}", "scripts": {"pre": script}}));
    assert_eq!(world.api.paths(), ["/first", "/true"]);
}

#[test]
fn a_scripts_own_request_obeys_the_egress_rules() {
    let world = World::with(&["--deny-net", "127.0.0.2/32"], &[]);
    let script = "pm.sendRequest('http://127.0.0.2:0', (error) => console.log(String(error)))";
    let execution = world.send(json!({"scripts": {"pre": script}}));
    let error = "Error: egress_denied: The host's address is in a range that the operator denied \
        with --deny-net.";
    assert_eq!(logged(&execution), json!([error]));
}

#[test]
fn slow_targets_keep_no_worker_that_no_later_script_needs() {
    let world = World::new();
    let held = world.api.hold("/slow", Reply::bytes(""));
    let slow = world.request(json!({"url": "{{base}}/slow", "scripts": {"pre": "1"}}));
    let more_than_there_are_workers = 70;

    let execution = std::thread::scope(|scope| {
        for sent in 1..=more_than_there_are_workers {
            scope.spawn(|| world.execute(&slow, json!({})));
            world.api.wait_for_requests(sent);
        }
        let scripts = json!({"pre": "a = 1", "post": "console.log(a)"});
        let execution = world.send(json!({"scripts": scripts}));
        drop(held);
        execution
    });

    assert_eq!(logged(&execution), json!(["1"]));
}
