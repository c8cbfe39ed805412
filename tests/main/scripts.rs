//! Scripts in the pipeline. sandbox/tests covers Postman's API itself.

use crate::support::*;

fn logged(execution: &Value) -> Value {
    execution["console"].each("text")
}

#[test]
fn scripts_run_from_the_project_down_and_resolution_follows_them() {
    let w = World::new();
    let scripts = |name: &str| {
        let pre = format!(
            "const own = '{name}'; {} trail.push(own); pm.variables.set('trail', trail.join(''))",
            if name == "p" { "const trail = [];" } else { "" }
        );
        json!({"pre": pre, "post": format!("console.log('{name}')")})
    };
    w.patch(
        &format!("/projects/{}", w.project),
        json!({"scripts": scripts("p")}),
    );
    let outer = w.folder(json!({"name": "Outer", "scripts": scripts("o")}));
    let inner = w.folder(json!({"name": "Inner", "parentId": outer, "scripts": scripts("i")}));
    let execution =
        w.send(json!({"url": "{{base}}/{{trail}}", "folderId": inner, "scripts": scripts("r")}));
    assert_eq!(w.api.paths(), ["/poir"]);
    assert_eq!(logged(&execution), json!(["p", "o", "i", "r"]));
    assert_eq!(
        execution["scripts"],
        json!({"pre": 4, "post": 4, "requests": 0})
    );
}

#[test]
fn a_script_writes_the_callers_outputs_and_never_a_saved_variable() {
    let w = World::new();
    let saved = w.var(&w.staging, "n", "saved");
    w.send(json!({"scripts": {"post": "pm.environment.set('n', 'mine'); globalThis.left = 1"}}));
    let request = w
        .request(json!({"url": "{{base}}/{{n}}", "scripts": {"post": "console.log(typeof left)"}}));
    assert_eq!(
        logged(&w.execute(&request, json!({}))),
        json!(["undefined"])
    );
    w.member("runner").execute(&request, json!({}));
    assert_eq!(w.api.paths(), ["/x", "/mine", "/saved"]);
    assert_eq!(w.get(&format!("/variables/{saved}"))["value"], "saved");
}

#[test]
fn a_script_that_goes_wrong_fails_its_own_execution_and_keeps_the_response() {
    let w = World::new();
    for (source, cause) in [
        (
            "\nthrow new Error('no')",
            "post-response script of R failed at line 2",
        ),
        ("(function f() { f() })()", "stack"),
        (
            "const a = []; for (;;) a.push('x'.repeat(1e6) + a.length)",
            "memory",
        ),
        ("for (;;) {}", "5 s"),
        ("require('fs')", "fs"),
    ] {
        let execution = w.attempt(json!({"scripts": {"post": source}}));
        assert_eq!(
            (execution.ending(), &execution["response"]["status"]),
            (("failed", "script"), &json!(200))
        );
        assert_has(execution["error"]["message"].str(), cause);
    }
    let test = "pm.test('ok', () => pm.response.to.have.status(200)); pm.test('no', () => pm.response.to.have.status(1))";
    assert_eq!(
        w.send(json!({"scripts": {"post": test}}))["assertions"].each("passed"),
        json!([true, false])
    );
}

#[test]
fn a_scripts_own_requests_obey_egress_and_a_limit() {
    let w = World::with(&["--deny-net", "127.0.0.2/32"], &[]);
    let denied = w.api.url.replace("127.0.0.1", "127.0.0.2");
    let pre = format!(
        "pm.sendRequest('{denied}', (error) => console.log(String(error)));\n\
         pm.sendRequest('{{{{base}}}}/token', (_, reply) => pm.variables.set('ok', reply.json().ok))"
    );
    assert_has(
        logged(&w.send(json!({"url": "{{base}}/{{ok}}", "scripts": {"pre": pre}})))[0].str(),
        "egress_denied",
    );
    assert_eq!(w.api.paths(), ["/token", "/true"]);

    w.attempt(json!({"scripts": {"pre": "for (let i = 0; i < 30; i++) pm.sendRequest('{{base}}/many', () => {})"}}));
    assert_eq!(
        w.api.paths().iter().filter(|path| *path == "/many").count(),
        20
    );
}

#[test]
fn slow_targets_keep_no_worker_that_no_later_script_needs() {
    let w = World::new();
    let release = w.api.hold("/slow", Reply::bytes(""));
    let slow = w.request(json!({"url": "{{base}}/slow", "scripts": {"pre": "1"}}));
    std::thread::scope(|scope| {
        for sent in 1..=70 {
            scope.spawn(|| w.execute(&slow, json!({})));
            eventually(|| w.api.seen().len() == sent);
        }
        assert_eq!(
            logged(&w.send(json!({"scripts": {"pre": "a = 1", "post": "console.log(a)"}}))),
            json!(["1"])
        );
        drop(release);
    });
}
