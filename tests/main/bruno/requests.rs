//! What a run of a folder sends.

use super::{Shop, block};
use crate::support::*;

#[test]
fn headers_auth_and_variables_come_from_the_folders_around_a_request() {
    let shop = Shop::new();
    shop.write_environment("a: environment\nb: environment");
    let collection = [
        block("headers", "X-Outer: collection\nX-Both: collection"),
        block("auth", "mode: bearer"),
        block("auth:bearer", "token: fake-token-31"),
        block("vars:pre-request", "a: collection\nc: collection"),
    ];
    let folder = [
        block("headers", "x-both: folder"),
        block("auth", "mode: none"),
        block("vars:pre-request", "b: folder"),
    ];
    shop.write("collection.bru", &collection.concat());
    shop.write("orders/folder.bru", &folder.concat());
    let typed = block("headers", "Authorization: fake-replaced");
    shop.write_get("orders/list.bru", "/{{a}}/{{b}}/{{c}}", &[typed]);

    shop.run().exits(0);

    let seen = shop.api.last();
    assert_eq!(seen.target, "/environment/folder/collection");
    assert_eq!(seen.header("X-Outer"), "collection");
    assert_eq!(seen.all("X-Both"), ["folder"]);
    assert_eq!(seen.all("Authorization"), ["Bearer fake-token-31"]);
}

#[test]
fn a_query_is_encoded_only_if_the_setting_says_so() {
    let shop = Shop::new();
    let setting = block("settings", "encodeUrl: true");
    shop.write_get("a.bru", "/?q=a+b%21&flag", &[]);
    shop.write_get("b.bru", "/?q=a+b%21&flag", &[setting]);

    shop.run().exits(0);

    let seen = shop.api.seen();
    assert_eq!(seen[0].target, "/?q=a+b%21&flag");
    assert_eq!(seen[1].target, "/?q=a%2Bb%2521&flag");
}

#[test]
fn a_yaml_request_sends_a_file_of_the_folder() {
    let shop = Shop::new();
    shop.write("opencollection.yml", "opencollection: 1.0.0");
    let environment = format!("variables: [{{name: host, value: '{}'}}]", shop.api.url);
    shop.write("environments/Local.yml", &environment);
    shop.write("files/stock.csv", "sku\nA1\n");
    let request = "
http:
  method: PUT
  url: '{{host}}/stock'
  body:
    type: file
    data: [{filePath: files/stock.csv, contentType: text/x-stock, selected: true}]
";
    shop.write("orders/put.yml", request);

    shop.run().exits(0);

    let seen = shop.api.last();
    assert_eq!(seen.text(), "sku\nA1\n");
    assert_eq!(seen.header("Content-Type"), "text/x-stock");
}

#[test]
fn the_env_file_wins_over_the_process_and_both_are_secret() {
    let shop = Shop::new();
    shop.write(".env", "A=fake-from-file\n");
    shop.write_get("r.bru", "/{{process.env.A}}/{{process.env.B}}", &[]);

    let process = [("A", "fake-unused"), ("B", CANARY)];
    let ran = shop.home.cli("run shop -e Local", &process).exits(0);

    assert_eq!(shop.api.paths(), [format!("/fake-from-file/{CANARY}")]);
    assert_has(&ran.out, &format!("/{MASK}/{MASK}"));
}

#[test]
fn a_broken_file_is_named_and_nothing_is_sent() {
    let shop = Shop::new();
    shop.write_get("a.bru", "/", &[]);
    shop.write("orders/b.bru", "get {\n  url\n}\n");

    assert_eq!(
        shop.run().refusal(),
        "shop: orders/b.bru: Line 2 is not `name: value`."
    );
    shop.api.assert_untouched();
}
