//! The flags and reports of a file's run that scripts written for newman rely on.

use crate::support::*;

fn one_request(url: &str, test: &str) -> Value {
    let event = json!([{"listen": "test", "script": {"exec": [test]}}]);
    json!({"name": "R", "request": url, "event": event})
}

fn collection_of(item: Value) -> String {
    json!({"info": {"name": "Shop"}, "item": [item]}).to_string()
}

fn read_json(home: &Home, name: &str) -> Value {
    serde_json::from_str(&home.read(name)).unwrap()
}

#[test]
fn the_environment_and_the_globals_are_exported_without_their_secrets() {
    let home = Home::sqlite();
    let api = Mock::start();
    let script = "pm.environment.set('order id', 'o-17');
        pm.environment.set('copy', 'x' + pm.environment.get('KEY'));
        pm.globals.set('n', 'two');
        pm.collectionVariables.set('c', '1');
        pm.test('fails', () => pm.expect(1).to.equal(2));";
    home.write("c.json", collection_of(one_request(&api.url, script)));
    let values = json!([
        {"key": "order id", "value": "old"},
        {"key": "off", "value": "{{a}}", "enabled": false},
        {"key": "link", "value": format!("/?k={CANARY}")},
    ]);
    home.write(
        "e.json",
        json!({"name": "Staging", "values": values}).to_string(),
    );

    let exports = "--export-environment out/e.json --export-globals g.json";
    let line = format!("run c.json -e e.json --secret KEY --global-var n=one {exports}");
    let ran = home.cli(&line, &[("KEY", CANARY)]).exits(1);

    let secret = |key| json!({"key": key, "value": "", "type": "secret", "enabled": true});
    let plain = |key, value, enabled| json!({"key": key, "value": value, "type": "any", "enabled": enabled});
    let environment = read_json(&home, "out/e.json");
    assert_eq!(environment["name"], "Staging");
    assert_eq!(
        environment["values"],
        json!([
            secret("KEY"),
            secret("copy"),
            secret("link"),
            plain("off", "{{a}}", false),
            plain("order id", "o-17", true),
        ])
    );
    assert_eq!(
        read_json(&home, "g.json")["values"],
        json!([plain("n", "two", true)])
    );
    assert_has(
        &ran.err,
        "out/e.json holds no value for the secrets `KEY`, `copy`, `link`.",
    );
}

#[test]
fn an_export_does_not_wipe_the_secrets_of_the_file_that_it_came_from() {
    let home = Home::sqlite();
    let api = Mock::start();
    home.write("c.json", collection_of(one_request(&api.url, "")));
    let file = json!({"values": [{"key": "apiKey", "value": CANARY}]}).to_string();
    home.write("e.json", &file);

    let ran = home.cli("run c.json -e e.json --export-environment ./e.json", &[]);

    assert_has(&ran.refusal(), "holds secrets, which an export leaves out");
    assert_eq!(home.read("e.json"), file);
    api.assert_untouched();
}

#[test]
fn the_collection_and_what_goes_with_it_may_be_urls() {
    let home = Home::sqlite();
    let api = Mock::start();
    let url = &api.url;
    let test = "pm.test('n', () => pm.response.to.have.status(pm.iterationData.get('d')))";
    let item = one_request(&[url, "/{{e}}/{{g}}/{{d}}"].concat(), test);
    api.on("/moved", Reply::redirect(302, "/c"));
    api.on("/c", Reply::bytes(collection_of(item)));
    api.on(
        "/e",
        Reply::json(json!({"values": [{"key": "e", "value": "1"}]})),
    );
    api.on(
        "/g",
        Reply::json(json!({"values": [{"key": "g", "value": "2"}]})),
    );
    api.on("/d", Reply::bytes("d\n200\n"));

    let line = format!("run {url}/moved -e {url}/e -g {url}/g -d {url}/d");
    home.cli(&line, &[]).exits(0);

    assert_eq!(api.last().path(), "/1/2/200");
}

#[test]
fn a_url_is_fetched_under_the_egress_rules() {
    let home = Home::sqlite();
    let api = Mock::start();

    let line = format!("run {}/c --deny-net 127.0.0.0/8", api.url);
    assert_has(&home.cli(&line, &[]).refusal(), "cannot fetch");

    api.assert_untouched();
}

#[test]
fn a_refused_fetch_names_the_status_and_not_the_query() {
    let home = Home::sqlite();
    let api = Mock::start();
    api.on("/c", Reply::bytes("no").status(404));

    let ran = home
        .cli(&format!("run {}/c?apikey={CANARY}", api.url), &[])
        .exits(2);

    let expected = format!(
        "hushpost: cannot fetch {}/c: The answer has the status 404.\n",
        api.url
    );
    assert_eq!(ran.err, expected);
}

#[test]
fn a_fetched_collection_reads_no_file_unless_a_folder_is_given() {
    let home = Home::sqlite();
    let api = Mock::start();
    let body = json!({"mode": "file", "file": {"src": "note.txt"}});
    let request = json!({"method": "PUT", "url": format!("{}/up", api.url), "body": body});
    api.on(
        "/c",
        Reply::bytes(collection_of(json!({"request": request}))),
    );
    home.write("note.txt", "mine");

    home.cli(&format!("run {}/c", api.url), &[]).exits(1);
    assert_eq!(api.paths(), ["/c"]);

    home.cli(&format!("run {}/c --working-dir .", api.url), &[])
        .exits(0);
    assert_eq!(api.last().text(), "mine");
}

#[test]
fn a_client_certificate_goes_with_requests_and_with_those_of_scripts() {
    let home = Home::sqlite();
    let tls = Tls::new();
    let url = tls.serve_certified_clients();
    let identity = tls.issue();
    home.write("ca.pem", tls.authority.pem());
    home.write("cert.pem", identity.certificate.pem());
    home.write("key.pem", identity.key.serialize_pem());
    let test = format!(
        "pm.sendRequest('{url}', (error) => pm.test('sent', () => pm.expect(error).to.be.null))"
    );
    home.write("c.json", collection_of(one_request(&url, &test)));
    let run = |flags: &str| home.cli(&format!("run c.json --ca-cert ca.pem{flags}"), &[]);

    run("").exits(1);
    run(" --ssl-client-cert cert.pem --ssl-client-key key.pem").exits(0);
    assert_has(
        &run(" --ssl-client-cert cert.pem").refusal(),
        "the client key is not a private key in PEM",
    );
}

#[test]
fn the_json_report_has_a_failures_parent_and_the_masked_bytes_of_a_response() {
    let home = Home::sqlite();
    let api = Mock::start();
    api.on("/a", Reply::bytes(format!("é {CANARY}")));
    let failing = one_request(&format!("{}/a", api.url), "tests.no = false");
    home.write(
        "c.json",
        collection_of(json!({"name": "Carts", "item": [failing]})),
    );

    home.cli("run c.json -r json --secret KEY", &[("KEY", CANARY)])
        .exits(1);

    let run = &read_json(&home, "hushpost-report.json")["run"];
    assert_eq!(run["failures"][0]["parent"]["name"], "Carts");
    assert_eq!(
        run["executions"][0]["response"]["stream"],
        json!({"type": "Buffer", "data": "é ********".as_bytes()})
    );
}

#[test]
fn an_http_file_gets_integers_in_its_range() {
    let home = Home::sqlite();
    let api = Mock::start();
    home.write("a.http", ["GET ", &api.url, "/{{$randomInt 5 7}}"].concat());

    home.cli("run a.http -n 60", &[]).exits(0);

    let mut paths = api.paths();
    paths.sort();
    paths.dedup();
    assert_eq!(paths, ["/5", "/6"]);
}
