//! What comes back.

use std::io::Write;

use super::{Scene, refusal};
use crate::support::*;

#[test]
fn a_reply_is_redacted_as_historys_copy_is() {
    let scene = Scene::new("any");
    let body = json!({"echo": CANARY, "access_token": "fake-issued-token"});
    let reply = Reply::json(body)
        .status(202)
        .header("X-Echo", CANARY)
        .header("X-Left", "9")
        .header("ETag", "\"abc\"");
    scene.world.api.on("/x", reply);

    let answer = scene.call("GET /x");

    assert_eq!(answer.status, 202);
    assert_eq!(answer.json(), json!({"echo": MASK, "access_token": MASK}));
    assert_eq!(
        answer.header("Content-Length"),
        answer.body.len().to_string()
    );
    assert_eq!(answer.header("X-Echo"), MASK);
    assert_eq!(answer.header("X-Left"), "9");
    assert_eq!(answer.header("ETag"), "");
    let stored = scene.stored(answer.header("Hushpost-Execution"));
    assert_eq!(stored["response"]["body"], answer.text());
    scene.world.assert_nowhere(CANARY);
}

#[test]
fn a_target_cannot_speak_for_hushposts_origin() {
    let scene = Scene::new("any");
    let dropped = [
        "Set-Cookie",
        "Hushpost-Error",
        "Clear-Site-Data",
        "Access-Control-Allow-Origin",
        "X-Accel-Redirect",
    ];
    let mut reply = Reply::bytes("<script></script>")
        .header("Content-Security-Policy", "default-src *")
        .header("X-Request-Id", "theirs");
    for name in dropped {
        reply = reply.header(name, "a=1");
    }
    scene.world.api.on("/x", reply);

    let answer = scene.call("GET /x");

    assert_eq!(dropped.map(|name| answer.header(name)), [""; 5]);
    assert_eq!(answer.header("Content-Security-Policy"), "sandbox");
    assert_eq!(answer.header("X-Request-Id"), "theirs");
}

#[test]
fn bytes_and_charsets_come_back_as_their_label_says() {
    let scene = Scene::new("any");
    let latin_1 = "text/plain; charset=iso-8859-1";
    let with_secret = [b"\xE9 ", CANARY.as_bytes()].concat();
    let cases = [
        case(
            "an image",
            ("image/png", b"\x89PNG\x00".to_vec()),
            ("image/png", b"\x89PNG\x00".to_vec()),
        ),
        case(
            "Latin-1",
            (latin_1, b"\xE9".to_vec()),
            (latin_1, b"\xE9".to_vec()),
        ),
        case(
            "Latin-1 that was masked",
            (latin_1, with_secret),
            ("text/plain; charset=utf-8", "é ********".into()),
        ),
    ];
    check_cases(cases, |(media, body), (expected_media, expected_body)| {
        scene
            .world
            .api
            .on("/x", Reply::bytes(body).header("Content-Type", media));
        let answer = scene.call("GET /x");
        assert_eq!(answer.header("Content-Type"), expected_media);
        assert_eq!(answer.body, expected_body);
    });
}

#[test]
fn what_goes_wrong_on_the_way_is_hushposts_own_problem() {
    let scene = Scene::new("saved");
    let world = &scene.world;
    for path in ["/cut", "/packed", "/long-and-packed"] {
        world.request(json!({"url": format!("{{{{base}}}}{path}")}));
    }
    world.request(json!({"url": "{{base}}/slow", "settings": {"timeoutMs": 100}}));
    let _held = world.api.hold("/slow", Reply::bytes(""));
    world.api.on_socket("/cut", |_, stream| {
        stream
            .write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nCanary")
            .unwrap();
    });
    let packed = |length| Reply::bytes(vec![0x9D; length]).header("Content-Encoding", "compress");
    world.api.on("/packed", packed(10));
    world.api.on("/long-and-packed", packed(1 << 20));

    let cases = [
        case("a timeout", "GET /slow", (504, "timeout")),
        case("a body that ends early", "GET /cut", (502, "protocol")),
        case(
            "one that cannot be searched",
            "GET /packed",
            (502, "body_withheld"),
        ),
        case(
            "a long one that cannot",
            "GET /long-and-packed",
            (502, "body_withheld"),
        ),
    ];
    check_cases(cases, |line, expected| {
        assert_eq!(refusal(&scene.call(line)), expected)
    });
}
