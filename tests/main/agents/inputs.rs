//! Inputs: the parts of a request that its caller may fill in.

use crate::support::*;

fn giving(inputs: Value) -> Value {
    json!({"inputs": inputs})
}

fn order_request(world: &World) -> String {
    world.request(json!({
        "method": "POST",
        "url": "{{base}}/orders/:id",
        "path": [input("id", json!({"value": "1"}))],
        "query": [
            input("state", json!({"enabled": false})),
            {"name": "account", "value": "ours"},
            input("label", json!({"value": "old"})),
            input("label", json!({"value": "older"})),
        ],
        "headers": [input("X-Trace", json!({"value": "saved"}))],
        "body": {"type": "json", "text": r#"{"saved": true}"#, "input": true},
    }))
}

#[test]
fn each_input_fills_its_place_and_is_kept_in_history() {
    let world = World::new();
    let body: Value = serde_json::from_str(r#"{"price": 1.10, "note": "a // \"b\""}"#).unwrap();
    let inputs = json!({
        "path": {"id": "a/b c"},
        "query": {"state": "open & paid", "label": ["x", 2, true]},
        "headers": {"x-trace": "t1"},
        "body": body,
    });

    let execution = world
        .member("runner")
        .execute(&order_request(&world), giving(inputs));

    let seen = world.api.last();
    let target =
        "/orders/a%2Fb%20c?state=open%20%26%20paid&account=ours&label=x&label=2&label=true";
    assert_eq!(seen.target, target);
    assert_eq!(seen.all("X-Trace"), ["t1"]);
    assert_eq!(seen.text(), r#"{"price":1.10,"note":"a // \"b\""}"#);
    let stored = &world.stored(&execution)["request"];
    assert_eq!(stored["url"], format!("{}{target}", world.api.url));
    assert_eq!(stored["body"], seen.text());
}

#[test]
fn what_is_not_given_keeps_its_saved_value() {
    let world = World::new();
    let inputs = json!({"query": {"state": null}, "body": null});

    world.execute(&order_request(&world), giving(inputs));

    let seen = world.api.last();
    assert_eq!(seen.target, "/orders/1?account=ours&label=old&label=older");
    assert_eq!(seen.text(), r#"{"saved": true}"#);
}

#[test]
fn a_form_and_a_multipart_body_take_inputs() {
    let world = World::new();
    let fields = json!([input("note", json!({"encode": false})), {"name": "fixed", "value": "1"}]);
    let call = giving(json!({"form": {"note": "a&fixed={{base}}"}}));
    let with_body =
        |kind| world.request(json!({"method": "POST", "body": {"type": kind, "fields": fields}}));

    world.execute(&with_body("form"), call.clone());
    assert_eq!(
        world.api.last().form(),
        json!([["note", "a&fixed={{base}}"], ["fixed", "1"]])
    );

    world.execute(&with_body("multipart"), call);
    assert!(
        world
            .api
            .last()
            .text()
            .contains("name=\"note\"\r\n\r\na&fixed={{base}}\r\n")
    );
}

#[test]
fn no_placeholder_in_an_input_is_filled_even_past_a_script() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let text = r"{{key}} {{base}} {{$uuid}} {{\key}}";
    let inputs = json!({"query": {"state": text}, "headers": {"X-Trace": text}, "body": [text]});
    let touching = "pm.request.addHeader({key: 'X-Added', value: '1'});
        pm.request.addQueryParams({key: 'added', value: '1'});";

    let cases = [
        case("with no script", "", ()),
        case("with a script that adds rows", touching, ()),
    ];
    check_cases(cases, |script, ()| {
        let request = order_request(&world);
        world.patch(
            &format!("/requests/{request}"),
            json!({"scripts": {"pre": script}}),
        );
        world.execute(&request, giving(inputs.clone()));

        let seen = world.api.take_seen().remove(0);
        assert_eq!(seen.query()[0], json!(["state", text]));
        assert_eq!(seen.header("X-Trace"), text);
        assert_eq!(seen.text(), json!([text]).to_string());
    });
}

#[test]
fn a_wrong_input_is_blocked_by_name_before_any_script_runs() {
    let world = World::new();
    let request = order_request(&world);
    let script = json!({"scripts": {"pre": "pm.sendRequest('{{base}}/by-script', () => {});"}});
    world.patch(&format!("/requests/{request}"), script);
    let offer = "It takes `path.id`, `query.state`, `query.label`, `headers.X-Trace`, `body`.";
    let no_segment = "The input `path.id` must be one segment of the path, which is neither empty nor made of dots.";

    let cases = [
        case("a row that is no input", json!({"query": {"account": "theirs"}}), format!("`query.account` is no input of this request. {offer}")),
        case("a form that is not there", json!({"form": {"a": 1}}), format!("`form.a` is no input of this request. {offer}")),
        case("an empty segment", json!({"path": {"id": ""}}), no_segment.into()),
        case("null", json!({"path": {"id": null}}), "The input `path.id` is required, and is empty.".into()),
case("dots", json!({"path": {"id": ".."}}), no_segment.into()),
        case("encoded dots", json!({"path": {"id": "%2e%2E"}}), no_segment.into()),
        case("dots between slashes", json!({"path": {"id": "1/../2"}}), no_segment.into()),
        case("two segments", json!({"path": {"id": [1, 2]}}), no_segment.into()),
        case("an object", json!({"query": {"state": {}}}), "The input `query.state` must be a text, a number, a boolean or a list of those.".into()),
        case("a long list", json!({"query": {"state": vec![0; 1001]}}), "The input `query.state` has more than 1000 items.".into()),
        case("a line break", json!({"headers": {"X-Trace": "a\r\nHost: b"}}), "The input `headers.X-Trace` holds a line break or another control character, which a header cannot.".into()),
        case("a header in two spellings", json!({"headers": {"X-Trace": "a", "x-trace": "b"}}), "The input `headers.x-trace` is given twice.".into()),
    ];
    check_cases(cases, |inputs, message| {
        let execution = world.execute(&request, giving(inputs.clone()));
        assert_eq!(execution.ending(), ("blocked", "invalid_input"));
        assert_eq!(execution.error_message(), message);
        assert_eq!(
            world.preview(&request, giving(inputs))["errors"][0],
            execution["error"]
        );
    });
    world.api.assert_untouched();
}

#[test]
fn text_fits_a_schema_if_it_spells_a_fitting_value() {
    let world = World::new();
    let integer = json!({"type": "integer", "maximum": 50});
    let letters = json!({"pattern": "^[a-z]+$"});
    let integers = json!({"type": "array", "items": {"type": "integer"}, "maxItems": 2});
    let cases = [
        case("an integer as text", (&integer, json!("42")), "completed"),
        case("an integer", (&integer, json!(42)), "completed"),
        case("too large a one", (&integer, json!("51")), "blocked"),
        case("words", (&integer, json!("42 or 1")), "blocked"),
        case(
            "a list for one integer",
            (&integer, json!([1, 2])),
            "blocked",
        ),
        case("an empty list", (&integer, json!([])), "blocked"),
        case("several words", (&letters, json!(["a", "b"])), "completed"),
        case("letters", (&letters, json!("true")), "completed"),
        case(
            "a number where a pattern is asked",
            (&letters, json!(-1)),
            "blocked",
        ),
        case(
            "a list where a pattern is asked",
            (&letters, json!(["a", "B"])),
            "blocked",
        ),
        case("a list", (&integers, json!(["1", 2])), "completed"),
        case("one item for a list", (&integers, json!("1")), "completed"),
        case(
            "a text that spells a list",
            (&integers, json!("[1]")),
            "blocked",
        ),
        case("too long a list", (&integers, json!([1, 2, 3])), "blocked"),
    ];
    check_cases(cases, |(schema, value), outcome| {
        let request = world.request(json!({"query": [input("v", json!({"schema": schema}))]}));
        let execution = world.execute(&request, giving(json!({"query": {"v": value}})));
        assert_eq!(execution["outcome"], outcome, "{}", execution["error"]);
    });
}

#[test]
fn a_body_is_held_against_its_schema_as_it_is() {
    let world = World::new();
    let schema = json!({"properties": {"count": {"type": "integer"}}});
    let body = json!({"type": "json", "text": "{}", "input": true, "schema": schema});
    let request = world.request(json!({"method": "POST", "body": body}));

    let execution = world.execute(&request, giving(json!({"body": {"count": "2"}})));

    assert_eq!(
        execution.error_message(),
        r#"The input `body` does not fit its schema at /count: value is not of type "integer"."#
    );
    assert_eq!(execution["error"]["names"], json!(["body"]));
    world.api.assert_untouched();
}

#[test]
fn a_required_input_with_no_value_blocks_an_execution_and_a_run() {
    let world = World::new();
    let request = world.request(json!({
        "url": "{{base}}/orders/:id",
        "path": [input("id", json!({}))],
        "query": [input("since", json!({"required": true, "value": "1", "enabled": false}))],
    }));

    let execution = world.execute(&request, json!({}));
    assert_eq!(
        execution.error_message(),
        "The inputs `path.id`, `query.since` are required, and have no value."
    );
    assert_eq!(world.run(json!({}))["status"], "failed");
    world.api.assert_untouched();
}

#[test]
fn an_input_cannot_choose_the_host() {
    let world = World::new();
    let other = Mock::start();
    let cases = [
        case(
            "as a path row",
            (
                json!({"url": "http://:host/x", "path": [input("host", json!({}))]}),
                json!({"path": {"host": "localhost"}}),
            ),
            (),
        ),
        case(
            "as a header",
            (
                json!({"headers": [input("Host", json!({}))]}),
                json!({"headers": {"Host": other.authority()}}),
            ),
            (),
        ),
    ];
    check_cases(cases, |(fields, inputs), ()| {
        let execution = world
            .member("runner")
            .execute(&world.request(fields), giving(inputs));
        assert_eq!(execution.ending(), ("blocked", "host_not_allowed"));
    });
    world.api.assert_untouched();
}

#[test]
fn the_fingerprint_covers_the_inputs() {
    let world = World::new();
    let request = order_request(&world);
    let shown = world.preview(&request, giving(json!({"path": {"id": "2"}})));
    let call = |id: &str| json!({"inputs": {"path": {"id": id}}, "expect": shown["fingerprint"]});

    world.refused(&format!("POST /requests/{request}/execute"), call("3"), 412);
    assert_eq!(world.execute(&request, call("2"))["outcome"], "completed");
}

#[test]
fn a_schema_that_is_none_is_refused_when_it_is_saved() {
    let world = World::new();
    let fields = json!({"name": "R", "query": [input("v", json!({"schema": "integer"}))]});
    assert_eq!(
        world.refused(&format!("POST {}", world.at("requests")), fields, 400),
        r#"The `schema` of the input `query.v` must be a JSON Schema, such as {"type": "integer"}."#
    );
}

#[test]
fn lists_that_add_up_to_too_many_headers_block_the_send() {
    let world = World::new();
    let mut declared = Vec::new();
    let mut given = json!({});
    for number in 0..25 {
        let name = format!("X-List-{number}");
        declared.push(input(&name, json!({})));
        given[name] = json!(vec![0; 1000]);
    }
    let request = world.request(json!({"headers": declared}));

    let execution = world.execute(&request, giving(json!({"headers": given})));

    assert_eq!(execution.ending(), ("blocked", "invalid_header"));
    assert_eq!(
        execution.error_message(),
        "With those that it inherits and those of its inputs, the request has more than 10000 \
         headers."
    );
    world.api.assert_untouched();
}
