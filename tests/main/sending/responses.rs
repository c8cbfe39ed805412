//! Unpacking, cutting and decoding a response.

use std::io::Write;

use async_compression::tokio::bufread::{BrotliEncoder, DeflateEncoder, GzipEncoder, ZlibEncoder};
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::support::*;

fn packed(mut encoder: impl AsyncRead + Unpin) -> Vec<u8> {
    let mut bytes = Vec::new();
    block_on(encoder.read_to_end(&mut bytes)).unwrap();
    bytes
}

#[test]
fn a_compressed_response_is_unpacked_before_redaction() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let text = format!("the key is {CANARY}");
    let gzip = packed(GzipEncoder::new(text.as_bytes()));
    let zlib = packed(ZlibEncoder::new(text.as_bytes()));
    let bare_deflate = packed(DeflateEncoder::new(text.as_bytes()));
    let gzip_then_brotli = packed(BrotliEncoder::new(gzip.as_slice()));

    let cases = [
        case("gzip", gzip, "gzip"),
        case("deflate as the standard has it", zlib, "deflate"),
        case("deflate with no wrapper", bare_deflate, "deflate"),
        case("two codings", gzip_then_brotli, "GZIP, br"),
    ];
    check_cases(cases, |bytes, coding| {
        let reply = Reply::bytes(bytes).header("Content-Encoding", coding);
        world.api.on("/x", reply);
        let response = &world.send(json!({}))["response"];
        assert_eq!(response["body"], "the key is ********");
        assert_eq!(response.header("Content-Encoding"), coding);
    });
}

#[test]
fn a_body_past_the_limit_is_cut() {
    let world = World::with(&["--max-response", "1KiB"], &[]);
    let megabyte = vec![b'a'; 1 << 20];
    let four_gigabytes = packed(GzipEncoder::new(megabyte.as_slice())).repeat(4096);
    let bomb = Reply::bytes(four_gigabytes).header("Content-Encoding", "gzip");
    world.api.on("/bomb", bomb);
    world.api.on_socket("/endless", |_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        while stream.write_all(&[b'a'; 4096]).is_ok() {}
    });

    let cases = [
        case("a compression bomb", "{{base}}/bomb", 1024),
        case("an endless body", "{{base}}/endless", 1024),
    ];
    check_cases(cases, |url, length| {
        let response = &world.send(json!({"url": url}))["response"];
        assert_eq!(response["body"], "a".repeat(length));
        assert_eq!(response["truncated"], true);
    });
}

/// How history keeps a body.
struct Kept {
    encoding: &'static str,
    download: Vec<u8>,
}

#[test]
fn text_is_decoded_and_other_bytes_are_kept() {
    let world = World::new();
    let every_byte: Vec<u8> = (0..=255).collect();
    let in_charset = |charset: &str, bytes: &[u8]| {
        Reply::bytes(bytes).header("Content-Type", &format!("text/plain; charset={charset}"))
    };

    let cases = [
        case(
            "Latin-1",
            in_charset("iso-8859-1", b"caf\xE9"),
            Kept {
                encoding: "text",
                download: b"caf\xE9".into(),
            },
        ),
        case(
            "an unknown charset",
            in_charset("bogus", b"plain"),
            Kept {
                encoding: "text",
                download: "plain".into(),
            },
        ),
        case(
            "bytes that claim to be UTF-8",
            in_charset("utf-8", &every_byte),
            Kept {
                encoding: "base64",
                download: every_byte.clone(),
            },
        ),
    ];
    check_cases(cases, |reply, kept| {
        world.api.on("/x", reply);
        let execution = world.send(json!({}));
        assert_eq!(execution["response"]["bodyEncoding"], kept.encoding);
        assert_eq!(world.stored_body(&execution).body, kept.download);
    });
}

#[test]
fn http2_is_spoken_and_verification_can_be_turned_off() {
    let world = World::new();
    let url = Tls::new().serve();

    let execution = world.send(json!({"url": url, "settings": {"verifyTls": false}}));

    assert_eq!(execution["response"]["version"], "HTTP/2.0");
    assert_eq!(execution["response"]["body"], "hello");
}
