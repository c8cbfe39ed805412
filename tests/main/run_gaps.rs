//! A run of a file does not pass over what could not be read.

use crate::support::*;

fn refusal_for(file: &str, place: &str) -> String {
    format!(
        "hushpost: {file}: a request or an assertion of `{place}` cannot be run, so a pass would \
         be untrue. Remove it, or choose other requests with --folder"
    )
}

fn write_collection_with_websocket(home: &Home, api: &Mock) {
    let items = json!([
        {"name": "Health", "request": format!("{}/health", api.url)},
        {"name": "Live", "item": [{"name": "Feed", "request": "ws://127.0.0.1/feed"}]},
    ]);
    home.write("c.json", collection(json!({"item": items})));
}

#[test]
fn a_request_that_is_left_out_refuses_the_run() {
    let home = Home::sqlite();
    let api = Mock::start();
    write_collection_with_websocket(&home, &api);

    let ran = home.cli("run c.json", &[]).exits(2);

    assert_has_line(&ran.err, &refusal_for("c.json", "Live / Feed"));
    api.assert_untouched();
}

#[test]
fn a_chosen_folder_that_holds_it_refuses_the_run() {
    let home = Home::sqlite();
    let api = Mock::start();
    write_collection_with_websocket(&home, &api);

    let ran = home.cli("run c.json --folder Health --folder Live", &[]);

    assert_has_line(&ran.exits(2).err, &refusal_for("c.json", "Live / Feed"));
    api.assert_untouched();
}

#[test]
fn the_requests_around_it_can_be_chosen() {
    let home = Home::sqlite();
    let api = Mock::start();
    write_collection_with_websocket(&home, &api);

    home.cli("run c.json --folder Health", &[]).exits(0);

    assert_eq!(api.paths(), ["/health"]);
}

#[test]
fn a_file_with_no_request_is_refused() {
    let home = Home::sqlite();
    let items = json!([{"name": "Empty", "item": []}]);
    home.write("c.json", collection(json!({"item": items})));

    let ran = home.cli("run c.json", &[]).exits(2);

    assert_eq!(ran.err, "hushpost: There is no request to run.\n");
}
