//! `hushpost send` with a saved request: its inputs, and its approval.

use crate::support::*;

fn input(name: &str) -> Value {
    json!({"name": name, "value": "", "input": true})
}

#[test]
fn inputs_fill_their_places() {
    let world = World::new();
    let orders = world.folder(json!({"name": "Orders"}));
    world.request(json!({
        "name": "Change",
        "folderId": orders,
        "method": "PUT",
        "url": "{{base}}/orders/:id",
        "path": [input("id")],
        "query": [input("filter.label")],
        "headers": [input("X-Trace")],
        "body": {"type": "json", "text": "{}", "input": true},
    }));
    world.home.write("order.json", r#"{"total":1.10}"#);
    let runner = world.member("runner");

    let line = "send Acme/Shop/Orders/Change --input path.id=42 --input query.filter.label=a=b \
        --input query.filter.label=@c --input headers.X-Trace=t1 --input body=@order.json";
    let ran = world.cli(line, &[("HUSHPOST_TOKEN", &runner.token)]);

    assert_eq!(ran.exits(0).out, r#"{"ok":true}"#);
    let seen = world.api.last();
    assert_eq!(
        seen.target,
        "/orders/42?filter.label=a%3Db&filter.label=%40c"
    );
    assert_eq!(seen.header("X-Trace"), "t1");
    assert_eq!(seen.text(), r#"{"total":1.10}"#);
}

#[test]
fn an_input_that_is_not_declared_is_refused_by_name() {
    let world = World::new();
    world.request(json!({}));

    let ran = world.cli("send Acme/Shop/R --input query.account=theirs", &[]);

    assert_has(&ran.exits(1).err, "account");
    world.api.assert_untouched();
}

#[test]
fn what_scripts_and_tests_say_goes_to_standard_error() {
    let world = World::new();
    let script =
        "console.log('seen'); pm.test('is paid', () => { throw new Error('It is open.'); });";
    world.request(json!({"scripts": {"post": script}}));

    let ran = world.cli("send Acme/Shop/R", &[]).exits(0);

    assert_eq!(ran.out, r#"{"ok":true}"#);
    assert_eq!(
        ran.err,
        "console: seen\nwarning: The test `is paid` failed. It is open.\n"
    );
}
