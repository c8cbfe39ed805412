use std::io::Write;

use async_compression::tokio::bufread::{
    BrotliEncoder, DeflateEncoder, GzipEncoder, ZlibEncoder, ZstdEncoder,
};
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::support::*;

#[test]
fn values_are_encoded_once_and_typed_text_is_left_alone() {
    let w = World::new();
    w.var(&w.project, "v", "a+b&%41 #é");
    w.var(&w.project, "search", "/s?n={{v}}&m=1");
    for (fields, target) in [
        (
            json!({"query": rows(&[("at", "09:00+05:30"), ("like", "%cafe%"), ("at", "c#&go")])}),
            "/x?at=09%3A00%2B05%3A30&like=%25cafe%25&at=c%23%26go",
        ),
        (
            json!({"url": "{{base}}/s?q=red+shoes&a=%41#{{top}}", "query": rows(&[("b", ""), ("", "")])}),
            "/s?q=red+shoes&a=%41&b=",
        ),
        (
            json!({"url": " {{base}}/f/:name/$meta/:id.json ", "path": rows(&[("name", "x/y#z"), ("id", "7"), ("no", "{{no}}")])}),
            "/f/x%2Fy%23z/$meta/7.json",
        ),
        (
            json!({"url": "{{base}}/a b%20é?u={{v}}"}),
            "/a%20b%20%C3%A9?u=a%2Bb%26%2541%20%23%C3%A9",
        ),
        (
            json!({"url": "{{base}}{{search}}"}),
            "/s?n=a%2Bb%26%2541%20%23%C3%A9&m=1",
        ),
        (
            json!({"query": [{"name": "a", "value": "%41+b", "encode": false}, {"name": "flag", "encode": false}]}),
            "/x?a=%41+b&flag",
        ),
        (json!({"url": format!("{}/bare", &w.api.url[7..])}), "/bare"),
        (
            json!({"auth": {"type": "apiKey", "name": "k", "value": "{{v}}", "in": "query"}}),
            "/x?k=a%2Bb%26%2541%20%23%C3%A9",
        ),
    ] {
        let shown = w.send(fields)["request"]["url"].str().to_owned();
        assert_eq!(w.api.last().target, target);
        assert!(
            shown == format!("{}{target}", w.api.url) || shown.ends_with("?k=********"),
            "{shown}"
        );
    }
}

#[test]
fn bodies_arrive_as_typed() {
    let w = World::new();
    w.var(&w.project, "s", "27\" wide");
    w.var(&w.project, "part", r#"{"in":"{{s}}"}"#);
    let text = "{\"size\":\"{{s}}\", \"p\":1.10,\"id\":9007199254740993,/* {{a}} */\"o\":{{part}},\"u\":\"http://a.test/b\"} // {{old}}";
    w.send(json!({"method": "POST", "body": {"type": "json", "text": text}}));
    let want = r#"{"size":"27\" wide", "p":1.10,"id":9007199254740993,"o":{"in":"27\" wide"},"u":"http://a.test/b"} "#;
    assert_eq!(
        (&*w.api.last().text(), w.api.last().header("Content-Type")),
        (want, "application/json")
    );

    w.send(json!({"method": "PATCH", "body": {"type": "form", "fields": rows(&[("a", "{{s}}&+"), ("a", "2")])}}));
    assert_eq!(
        w.api.last().form(),
        json!([["a", "27\" wide&+"], ["a", "2"]])
    );

    let headers = rows(&[
        ("content-type", "text/csv"),
        ("Content-Length", "1"),
        ("X-A", "é"),
        ("X-A", "2"),
    ]);
    w.send(json!({"method": "REPORT", "headers": headers, "body": {"type": "text", "text": "{{s}} {{\\s}}"}}));
    let seen = w.api.last();
    assert_eq!(
        (&*seen.text(), seen.all("Content-Type"), seen.all("X-A")),
        ("27\" wide {{s}}", vec!["text/csv"], vec!["é", "2"])
    );
}

#[test]
fn auth_is_inherited_and_a_typed_header_replaces_it() {
    let w = World::new();
    w.patch(
        &format!("/projects/{}", w.project),
        json!({"auth": {"type": "basic", "username": "zoë", "password": "p€:1"}}),
    );
    let folder = w.folder(json!({"name": "F"}));
    let with_login = w.api.url.replace("//", "//ada:{{pass}}@");
    w.var(&w.project, "pass", "1/2@3");
    for (fields, want) in [
        (json!({"folderId": folder}), vec!["Basic em/Dqzpw4oKsOjE="]),
        (json!({"auth": {"type": "none"}}), vec![]),
        (
            json!({"headers": rows(&[("authorization", "Token fake")])}),
            vec!["Token fake"],
        ),
        (
            json!({"url": with_login, "auth": {"type": "none"}}),
            vec!["Basic YWRhOjEvMkAz"],
        ),
        (
            json!({"url": with_login, "auth": {"type": "bearer", "token": "fake"}}),
            vec!["Bearer fake"],
        ),
    ] {
        w.send(fields);
        assert_eq!(w.api.last().all("Authorization"), want);
    }
}

#[test]
fn what_cannot_be_sent_is_blocked() {
    let w = World::new();
    w.var(&w.project, "two", "a\r\nX-Admin: yes");
    for (fields, code) in [
        (json!({"url": ""}), "invalid_url"),
        (json!({"url": "file:///etc/hosts"}), "invalid_url"),
        (json!({"url": "http://127.0.0.1:99999"}), "invalid_url"),
        (
            json!({"url": "{{base}}/a/:p/b", "path": rows(&[("p", "..")])}),
            "invalid_url",
        ),
        (
            json!({"headers": rows(&[("Bad Name", "x")])}),
            "invalid_header",
        ),
        (
            json!({"auth": {"type": "bearer", "token": "{{two}}"}}),
            "invalid_header",
        ),
    ] {
        assert_eq!(w.attempt(fields).ending(), ("blocked", code));
    }
    assert_eq!(
        w.attempt(json!({"headers": rows(&[("A", "{{two}}")])}))["error"]["names"],
        json!(["two"])
    );
    assert!(w.api.seen().is_empty());
}

fn packed(mut encoder: impl AsyncRead + Unpin) -> Vec<u8> {
    let mut out = Vec::new();
    tokio_test::assert_ok!(tokio_test::block_on(encoder.read_to_end(&mut out)));
    out
}

#[test]
fn compressed_responses_are_unpacked_before_redaction() {
    let w = World::new();
    w.secret(&w.staging, "key", CANARY);
    let text = format!("the key is {CANARY}");
    let text = text.as_bytes();
    for (coding, bytes) in [
        ("gzip", packed(GzipEncoder::new(text))),
        ("deflate", packed(ZlibEncoder::new(text))),
        ("deflate", packed(DeflateEncoder::new(text))),
        ("zstd", packed(ZstdEncoder::new(text))),
        (
            "GZIP, br",
            packed(BrotliEncoder::new(&*packed(GzipEncoder::new(text)))),
        ),
    ] {
        w.api
            .on("/x", Reply::bytes(bytes).header("Content-Encoding", coding));
        let response = &w.send(json!({}))["response"];
        assert_eq!(
            (response["body"].str(), response.header("Content-Encoding")),
            ("the key is ********", coding)
        );
    }
}

#[test]
fn a_bomb_and_an_endless_body_are_cut_at_the_limit() {
    let w = World::with(&["--max-response", "1KiB"], &[]);
    let member = packed(GzipEncoder::new(&*vec![b'a'; 1 << 20]));
    w.api.on(
        "/bomb",
        Reply::bytes(member.repeat(4096)).header("Content-Encoding", "gzip"),
    );
    w.api.on_socket("/endless", |_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        while stream.write_all(&[b'a'; 4096]).is_ok() {}
    });
    for path in ["bomb", "endless"] {
        let response = &w.send(json!({"url": format!("{{{{base}}}}/{path}")}))["response"];
        assert_eq!(
            (response["body"].str(), &response["truncated"]),
            (&*"a".repeat(1024), &json!(true))
        );
    }
}

#[test]
fn charsets_are_decoded_and_bytes_are_kept() {
    let w = World::new();
    let every_byte: Vec<u8> = (0..=255).collect();
    for (media, bytes, encoding, download) in [
        (
            "text/plain; charset=iso-8859-1",
            &b"caf\xE9"[..],
            "text",
            "café".as_bytes(),
        ),
        ("text/plain; charset=bogus", b"plain", "text", b"plain"),
        (
            "text/plain; charset=utf-8",
            &every_byte,
            "base64",
            &every_byte,
        ),
    ] {
        w.api
            .on("/x", Reply::bytes(bytes).header("Content-Type", media));
        let execution = w.send(json!({}));
        assert_eq!(execution["response"]["bodyEncoding"], encoding);
        assert_eq!(
            w.raw(
                &format!("GET /api/v1/executions/{}/body", execution.id()),
                &[],
                ""
            )
            .body,
            download
        );
    }
}

#[test]
fn a_target_that_misbehaves_fails_its_own_execution() {
    let w = World::new();
    let _hang = w.api.hold("/hang", Reply::bytes(""));
    w.api.on_socket("/reset", |_, _| {});
    w.api.on_socket("/noise", |_, stream| {
        stream.write_all(b"\x00\x01 not http\r\n\r\n").unwrap()
    });
    w.api.on_socket("/short", |_, stream| {
        stream
            .write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nab")
            .unwrap()
    });
    w.api.on_socket("/drip", |_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        while stream.write_all(b"a").is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    });
    w.api.on(
        "/corrupt",
        Reply::bytes("not gzip").header("Content-Encoding", "gzip"),
    );
    for path in ["reset", "noise", "short", "corrupt"] {
        assert_eq!(
            w.attempt(json!({"url": format!("{{{{base}}}}/{path}")}))
                .ending(),
            ("failed", "protocol"),
            "{path}"
        );
    }
    for path in ["hang", "drip"] {
        let fields = json!({"url": format!("{{{{base}}}}/{path}"), "settings": {"timeoutMs": 200}});
        assert_eq!(w.attempt(fields).ending(), ("failed", "timeout"));
    }
    assert_eq!(
        w.attempt(json!({"url": CLOSED})).ending(),
        ("failed", "connect")
    );
    assert_eq!(
        w.attempt(json!({"url": "http://demo.hushpost.test"}))
            .ending(),
        ("failed", "dns")
    );
}

#[test]
fn tls_is_verified_unless_the_request_says_otherwise_and_http2_is_spoken() {
    let w = World::new();
    let url = Tls::new().serve(false);
    assert_eq!(w.attempt(json!({"url": url})).ending(), ("failed", "tls"));
    let response = &w.send(json!({"url": url, "settings": {"verifyTls": false}}))["response"];
    assert_eq!(
        (response["version"].str(), response["body"].str()),
        ("HTTP/2.0", "hello")
    );
}
