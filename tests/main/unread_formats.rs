//! A file in a format that hushpost does not read is refused whole, whatever its name.

use crate::support::*;

const HURL_MESSAGE: &str = "Line 2 shows that this is a Hurl file. That format is not read.";
const BRUNO_MESSAGE: &str = "This is one of Bruno's files, which is not read alone. Give the \
                             collection's folder, which holds bruno.json or opencollection.yml.";

/// Runs a file in which `URL` stands for a mock, and expects this refusal and no request.
#[track_caller]
fn assert_run_is_refused(name: &str, file: &str, message: &str) {
    let home = Home::sqlite();
    let api = Mock::start();
    home.write(name, file.replace("URL", &api.url));

    let ran = home.cli(&format!("run {name}"), &[]).exits(2);

    assert_eq!(ran.err, format!("hushpost: {name}: {message}\n"));
    api.assert_untouched();
}

#[test]
fn a_hurl_file_is_not_run() {
    assert_run_is_refused("x.hurl", "GET URL/x\nHTTP 200\n", HURL_MESSAGE);
}

#[test]
fn a_hurl_file_named_like_an_http_file_is_not_run() {
    assert_run_is_refused("x.http", "GET URL/x\n[Query]\nq: 1\n", HURL_MESSAGE);
}

#[test]
fn a_bru_file_is_not_run_alone() {
    let file = "meta {\n  name: Ping\n}\n\nget {\n  url: URL/x\n}\n";
    assert_run_is_refused("ping.bru", file, BRUNO_MESSAGE);
}

#[test]
fn brunos_collection_files_are_not_run_alone() {
    let json = r#"{"version": "1", "name": "Shop", "type": "collection"}"#;
    assert_run_is_refused("bruno.json", json, BRUNO_MESSAGE);
    assert_run_is_refused("shop.yml", "opencollection: 1.0.0\n", BRUNO_MESSAGE);
}

#[test]
fn a_hurl_file_is_not_imported() {
    let world = World::new();
    let route = format!("POST /api/v1/workspaces/{}/import", world.workspace);

    let answer = world.raw(&route, &[], "GET http://h.test/x\nHTTP 200\n");

    assert_eq!(answer.status, 400);
    assert_eq!(answer.json()["detail"], HURL_MESSAGE);
}

#[test]
fn a_run_of_an_http_file_says_which_assertions_it_does_not_check() {
    let home = Home::sqlite();
    let api = Mock::start();
    home.write("x.http", format!("GET {}/x\n\n?? status == 204\n", api.url));

    let ran = home.cli("run x.http --silent", &[]).exits(0);

    assert_eq!(api.paths(), ["/x"]);
    assert_eq!(
        ran.err,
        "warning: Line 1: its script, assertion or response file is left out, apart from the \
         values that it keeps. A run does not check what it expects.\n"
    );
}
