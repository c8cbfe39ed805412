//! Captures and assertions that read XML.

use crate::support::*;

const ORDER: &str = r#"<?xml version="1.0" encoding="ISO-8859-1"?>
<s:Envelope xmlns:s="urn:soap"><s:Body>
  <order id="7"><item>Tea &amp; cake</item><item><![CDATA[<b>]]></item><total>19.90</total></order>
  <note xmlns="urn:notes">one<br/>two</note>
</s:Body></s:Envelope>"#;

fn captured(world: &World, expr: &str) -> Value {
    let captures = json!([{"name": "found", "from": "xml", "expr": expr}]);
    world.send(json!({"captures": captures}))
}

#[test]
fn a_path_gives_the_text_of_its_first_match() {
    let world = World::new();
    world.api.on("/x", Reply::bytes(format!("\u{feff}{ORDER}")));
    let cases = [
        case("the first of two", "//item", "Tea & cake"),
        case("character data", "//item[2]", "<b>"),
        case(
            "an attribute under a prefix",
            "/s:Envelope/s:Body/order/@id",
            "7",
        ),
        case("every digit", "//total", "19.90"),
        case("a count", "count(//item)", "2"),
        case(
            "a default namespace",
            "//*[local-name()='note' and namespace-uri()='urn:notes']/text()[2]",
            "two",
        ),
    ];
    check_cases(cases, |expr, text| {
        assert_eq!(captured(&world, expr)["outputs"][0]["value"], text);
    });
}

#[test]
fn what_is_not_found_says_why() {
    let world = World::new();
    let cases = [
        case("no match", ORDER, "nothing in the body is at that path"),
        case("JSON", "{}", "the body is not XML"),
    ];
    check_cases(cases, |body, cause| {
        world.api.on("/x", Reply::bytes(body));
        assert_has(
            captured(&world, "//price")["warnings"][0]["message"].str(),
            cause,
        );
    });
}

#[test]
fn an_entity_reads_no_file() {
    let world = World::new();
    world.home.write("private.txt", CANARY);
    let path = world.home.path("private.txt");
    let body = format!(
        r#"<!DOCTYPE a [<!ENTITY e SYSTEM "file://{}">]><a>&e;</a>"#,
        path.display()
    );
    world.api.on("/x", Reply::bytes(body));
    assert_absent(CANARY, &captured(&world, "/a"));
}

#[test]
fn an_assertion_compares_the_text_with_a_number() {
    let world = World::new();
    world.api.on("/x", Reply::bytes(ORDER));
    let assertion = |op: &str, value: Value| json!({"from": "xml", "expr": "//order/@id", "op": op, "value": value});
    let assertions = [assertion("eq", json!(7)), assertion("gt", json!(7))];

    let execution = world.send(json!({"assertions": assertions}));
    assert_eq!(execution["assertions"].each("passed"), json!([true, false]));
}

#[test]
fn a_broken_path_is_refused_on_save() {
    let world = World::new();
    let fields = json!({"name": "A", "captures": [{"name": "a", "from": "xml", "expr": "//a["}]});
    assert_eq!(
        world.refused(&format!("POST {}", world.at("requests")), fields, 400),
        "`captures[0].expr` is not an XPath such as /order/item[1]/@id."
    );
}
