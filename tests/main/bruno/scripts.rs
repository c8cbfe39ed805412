//! Scripts and assertions in a run of a folder.

use super::{Shop, block};
use crate::support::*;

/// For each operator, an assertion that holds and one that does not.
const OPERATORS: [(&str, &str); 28] = [
    ("res.body.n: eq {{three}}", "res.body.digits: eq 42"),
    ("res.body.missing: neq 1", "res.body.n: neq 3"),
    ("res.body.n: gt 2", "res.body.digits: gt 2"),
    ("res.body.n: gte 3", "res.body.n: gte 4"),
    ("res.body.n: lt 4", "res.body.n: lt 3"),
    ("res.body.n: lte 3", "res.body.n: lte 2"),
    ("res.status: in [200, 201]", "res.status: in 400, 500"),
    ("res.status: notIn 400", "res.status: notIn 200"),
    ("res.status: between 200, 299", "res.status: between 1, 2"),
    ("res.body.s: contains ea", "res.body.s: contains x"),
    ("res.body.s: notContains x", "res.body.s: notContains ea"),
    ("res('items.id'): length 2", "res.body.items: length 3"),
    ("res.body.s: matches /^t/", "res.body.missing: matches d"),
    ("res.body.s: notMatches ^e", "res.body.s: notMatches ^t"),
    ("res.body.s: startsWith te", "res.body.s: startsWith ea"),
    ("res.body.s: endsWith ea", "res.body.s: endsWith te"),
    ("res.body['none']: isEmpty", "res.body.items: isEmpty"),
    ("res.body.items: isNotEmpty", "res.body.none: isNotEmpty"),
    ("res.body['nil']: isNull", "res.body['n']: isNull"),
    ("res.body.missing: isUndefined", "res.body.nil: isUndefined"),
    ("res.body['nil']: isDefined", "res.body['x']: isDefined"),
    ("res.body['yes']: isTruthy", "res.body['n']: isTruthy"),
    ("!res.body.yes: isFalsy", "res.body['nil']: isFalsy"),
    ("res.body: isJson", "res.body.s: isJson"),
    ("res.status: isNumber", "res.body['digits']: isNumber"),
    ("host: isString", "res.status: isString"),
    ("res.body['yes']: isBoolean", "res.status: isBoolean"),
    ("res.body['items']: isArray", "res.body: isArray"),
];

fn shop_with_data() -> Shop {
    let shop = Shop::new();
    let data = json!({
        "s": "tea", "n": 3, "digits": "42", "yes": true, "nil": null, "none": [],
        "items": [{"id": 1}, {"id": 2}],
    });
    shop.api.on("/data", Reply::json(data));
    shop
}

/// Whether each check of one request passed.
fn results_of(assertions: &[&str]) -> Vec<bool> {
    let shop = shop_with_data();
    shop.write_environment("three: 3");
    shop.write_get("r.bru", "/data", &[block("assert", &assertions.join("\n"))]);

    shop.home.cli(
        "run shop -e Local -r json --reporter-json-export report.json",
        &[],
    );

    let report: Value = serde_json::from_str(&shop.home.read("report.json")).unwrap();
    let results = report["run"]["executions"][0]["assertions"].list();
    results
        .iter()
        .map(|result| result["error"].is_null())
        .collect()
}

#[test]
fn each_operator_passes_what_bruno_passes() {
    assert_eq!(results_of(&OPERATORS.map(|(holds, _)| holds)), [true; 28]);
}

#[test]
fn each_operator_fails_what_bruno_fails() {
    assert_eq!(results_of(&OPERATORS.map(|(_, fails)| fails)), [false; 28]);
}

/// The order in which the scripts around one request run, given the members of bruno.json.
fn order_of_scripts(root: Value) -> String {
    let shop = Shop::new();
    shop.write("bruno.json", &root.to_string());
    let scripts = |scope: &str| {
        let note = |part: &str| {
            format!(
                "const res = '{scope}-{part}/';\nbru.setVar('log', (bru.getVar('log') ?? '') + res);"
            )
        };
        block("script:post-response", &note("post")) + &block("tests", &note("tests"))
    };
    shop.write("a/folder.bru", &scripts("folder"));
    shop.write_get("a/r.bru", "/", &[scripts("request")]);
    shop.write_get("last.bru", "/{{log}}", &[]);

    shop.run().exits(0);
    shop.api.last().target
}

#[test]
fn scripts_after_a_response_run_from_the_request_outwards() {
    let expected = "/request-post/folder-post/request-tests/folder-tests/";
    assert_eq!(order_of_scripts(json!({})), expected);
}

#[test]
fn the_sequential_flow_runs_them_inwards() {
    let expected = "/folder-post/request-post/folder-tests/request-tests/";
    assert_eq!(
        order_of_scripts(json!({"scripts": {"flow": "sequential"}})),
        expected
    );
}

#[test]
fn a_script_changes_the_request_and_sends_its_own() {
    let shop = shop_with_data();
    let script = "const { data } = await require('axios').get(bru.getEnvVar('host') + '/data');
        req.setUrl(req.getUrl() + '?s=' + data.s);
        req.setMethod('PUT');
        req.setHeader('X-Type', req.getHeader('content-type'));
        req.setBody({ ...req.getBody(), n: data.n });";
    let blocks = [
        block("post", "url: {{host}}/orders\nbody: json"),
        block("body:json", r#"{"a": 1}"#),
        block("script:pre-request", script),
    ];
    shop.write("r.bru", &blocks.concat());

    shop.run().exits(0);

    let seen = shop.api.last();
    assert_eq!(seen.method, "PUT");
    assert_eq!(seen.target, "/orders?s=tea");
    assert_eq!(seen.header("X-Type"), "application/json");
    assert_eq!(seen.text(), r#"{"a":1,"n":3}"#);
}

#[test]
fn variables_keep_their_types_and_their_stores() {
    let shop = shop_with_data();
    shop.write_environment("@number\ncount: 300\ncode: 0042");
    let tests = "test('stores', () => {
          expect(bru.getEnvVar('count')).to.equal(300);
          expect(bru.getVar('code')).to.be.undefined;
          bru.setVar('code', 'runtime');
          expect(bru.getEnvVar('code')).to.equal('0042');
          expect(bru.interpolate('{{code}}')).to.equal('runtime');
          bru.deleteVar('code');
        });";
    let capture = block("vars:post-response", "item: res.body.items[1]");
    shop.write_get("a.bru", "/data", &[capture, block("tests", tests)]);
    shop.write_get("b.bru", "/{{item.id}}/{{code}}", &[]);

    let ran = shop.run().exits(0);

    assert_has(&ran.out, "✓ stores");
    assert_eq!(shop.api.last().target, "/2/0042");
}

#[test]
fn what_is_not_supported_is_named_before_the_run_and_fails_it() {
    let shop = Shop::new();
    let script = block("script:pre-request", "1;\nawait bru.runRequest('login');");
    shop.write_get("r.bru", "/", &[script]);

    let ran = shop.run().exits(1);

    assert_has(&ran.err, "r: `bru.runRequest` is not supported.");
    assert_has(
        &ran.out,
        "bru.runRequest is not supported in hushpost scripts.",
    );
    assert_has(&ran.out, "line 3");
    shop.api.assert_untouched();
}
