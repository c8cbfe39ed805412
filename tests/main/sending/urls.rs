//! Building the URL.

use crate::support::*;

/// A value that needs encoding in any part of a URL.
const AWKWARD: &str = "a+b&%41 #é";

#[test]
fn values_are_encoded_once_and_typed_text_is_left_alone() {
    let world = World::new();
    world.var(&world.project, "v", AWKWARD);
    world.var(&world.project, "search", "/s?n={{v}}&m=1");

    let cases = [
        case(
            "query rows",
            json!({"query": rows(&[("at", "09:00+05:30"), ("like", "%cafe%"), ("at", "c#&go")])}),
            "/x?at=09%3A00%2B05%3A30&like=%25cafe%25&at=c%23%26go",
        ),
        case(
            "a typed query, a fragment and empty rows",
            json!({
                "url": "{{base}}/s?q=red+shoes&a=%41#{{top}}",
                "query": rows(&[("b", ""), ("", "")]),
            }),
            "/s?q=red+shoes&a=%41&b=",
        ),
        case(
            "path rows, one of them unused",
            json!({
                "url": " {{base}}/f/:name/$meta/:id.json ",
                "path": rows(&[("name", "x/y#z"), ("id", "7"), ("no", "{{no}}")]),
            }),
            "/f/x%2Fy%23z/$meta/7.json",
        ),
        case(
            "a value in a typed query",
            json!({"url": "{{base}}/a b%20é?u={{v}}"}),
            "/a%20b%20%C3%A9?u=a%2Bb%26%2541%20%23%C3%A9",
        ),
        case(
            "a value in the query of another value",
            json!({"url": "{{base}}{{search}}"}),
            "/s?n=a%2Bb%26%2541%20%23%C3%A9&m=1",
        ),
        case(
            "rows that are not to be encoded",
            json!({
                "query": [
                    {"name": "a", "value": "%41+b", "encode": false},
                    {"name": "flag", "encode": false},
                ],
            }),
            "/x?a=%41+b&flag",
        ),
        case(
            "no scheme",
            json!({"url": format!("{}/bare", world.api.authority())}),
            "/bare",
        ),
    ];
    check_cases(cases, |fields, target| {
        let execution = world.send(fields);
        assert_eq!(world.api.last().target, target);
        let url = format!("{}{target}", world.api.url);
        assert_eq!(execution["request"]["url"], url);
    });
}

#[test]
fn an_api_key_in_the_query_is_encoded_and_shown_masked() {
    let world = World::new();
    world.var(&world.project, "v", AWKWARD);

    let auth = json!({"type": "apiKey", "name": "k", "value": "{{v}}", "in": "query"});
    let execution = world.send(json!({"auth": auth}));

    assert_eq!(world.api.last().target, "/x?k=a%2Bb%26%2541%20%23%C3%A9");
    let shown = format!("{}/x?k={MASK}", world.api.url);
    assert_eq!(execution["request"]["url"], shown);
}
