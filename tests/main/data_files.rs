//! A run's data file gives every row that its author wrote, or is refused.

use crate::support::*;

const WHOLE: &str = "sku,name\nA,\"Acme\nLtd\"\nB,Beta\nC,Gamma\n";
const UNCLOSED: &str = "sku,name\nA,\"Acme Ltd\nB,Beta\nC,Gamma\n";
const UNCLOSED_MESSAGE: &str = "Line 2 of the data file opens a quote that is never closed.";

#[test]
fn a_value_of_two_lines_is_one_row() {
    let home = Home::sqlite();
    let api = Mock::start();
    home.write("order.http", format!("GET {}/{{{{sku}}}}", api.url));
    home.write("rows.csv", WHOLE);

    home.cli("run order.http -d rows.csv", &[]).exits(0);

    assert_eq!(api.paths(), ["/A", "/B", "/C"]);
}

#[test]
fn the_command_line_refuses_an_unclosed_quote_and_sends_nothing() {
    let home = Home::sqlite();
    let api = Mock::start();
    home.write("order.http", format!("GET {}/{{{{sku}}}}", api.url));
    home.write("rows.csv", UNCLOSED);

    let ran = home.cli("run order.http -d rows.csv", &[]).exits(2);

    assert_eq!(ran.err, format!("hushpost: rows.csv: {UNCLOSED_MESSAGE}\n"));
    api.assert_untouched();
}

#[test]
fn the_api_refuses_an_unclosed_quote() {
    let world = World::new();
    world.request(json!({}));

    let route = format!("POST {}", world.at("runs"));
    let problem = world.call(&route, json!({"dataText": UNCLOSED}), 400);

    assert_eq!(problem["detail"], UNCLOSED_MESSAGE);
}

#[test]
fn a_run_on_a_server_warns_of_a_short_row() {
    let world = World::new();
    world.request(json!({}));

    let run = world.run(json!({"dataText": "sku,name\nA\n"}));

    assert_eq!(run["status"], "passed");
    assert_eq!(run["warnings"].each("code"), json!(["short_row"]));
}
