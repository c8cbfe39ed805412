//! Requests that cannot be sent, and targets that misbehave.

use std::{io::Write, time::Duration};

use crate::support::*;

#[test]
fn a_url_that_cannot_be_sent_is_blocked() {
    let world = World::new();
    let local_file = url::Url::from_file_path(world.home.path("a.txt")).unwrap();
    let cases = [
        case(
            "no URL",
            json!({"url": ""}),
            "The URL is not valid: it has no host.",
        ),
        case(
            "a file",
            json!({"url": local_file.as_str()}),
            "The URL is not valid: it must start with http://, https://, ws:// or wss://.",
        ),
        case(
            "a port past the last",
            json!({"url": "http://127.0.0.1:99999"}),
            "The URL is not valid: invalid port number.",
        ),
        case(
            "a path row that climbs",
            json!({"url": "{{base}}/a/:p/b", "path": rows(&[("p", "..")])}),
            "The URL is not valid: the path row `p` is `.` or `..`, which would change the path.",
        ),
    ];
    check_cases(cases, |fields, message| {
        let execution = world.attempt(fields);
        assert_eq!(execution.ending(), ("blocked", "invalid_url"));
        assert_eq!(execution.error_message(), message);
    });
    world.api.assert_untouched();
}

#[test]
fn a_header_that_cannot_be_sent_is_blocked_and_names_its_variable() {
    let world = World::new();
    world.var(&world.project, "two", "a\r\nX-Admin: yes");
    let line_break_in = |header: &str| {
        let message = format!(
            "The header {header} holds a line break or another control character, from `two`."
        );
        json!({"names": ["two"], "message": message})
    };

    let cases = [
        case(
            "a space in a name",
            json!({"headers": rows(&[("Bad Name", "x")])}),
            json!({"names": [], "message": "`Bad Name` is not a valid name for a header."}),
        ),
        case(
            "a line break in a value",
            json!({"headers": rows(&[("A", "{{two}}")])}),
            line_break_in("A"),
        ),
        case(
            "a line break in a token",
            json!({"auth": {"type": "bearer", "token": "{{two}}"}}),
            line_break_in("Authorization"),
        ),
    ];
    check_cases(cases, |fields, error| {
        let execution = world.attempt(fields);
        assert_eq!(execution.ending(), ("blocked", "invalid_header"));
        assert_eq!(execution["error"]["message"], error["message"]);
        assert_eq!(execution["error"]["names"], error["names"]);
    });
    world.api.assert_untouched();
}

#[test]
fn a_target_that_misbehaves_fails_its_own_execution() {
    let world = World::new();
    let api = &world.api;
    api.on_socket("/reset", |_, _| {});
    api.on_socket("/noise", |_, stream| {
        stream.write_all(b"\x00\x01 not http\r\n\r\n").unwrap();
    });
    api.on_socket("/short", |_, stream| {
        let message = b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nab";
        stream.write_all(message).unwrap();
    });
    let corrupt = Reply::bytes(b"\x1f\x8b and then no gzip").header("Content-Encoding", "gzip");
    api.on("/corrupt", corrupt);
    let unverified = Tls::new().serve();

    // The messages end with the words of the HTTP and TLS libraries, so only codes are compared.
    let cases = [
        case("it hangs up", "{{base}}/reset", "protocol"),
        case("it does not speak HTTP", "{{base}}/noise", "protocol"),
        case("its body ends early", "{{base}}/short", "protocol"),
        case("its gzip is broken", "{{base}}/corrupt", "protocol"),
        case("nothing listens", CLOSED, "connect"),
        case("the demo is off", "http://demo.hushpost.test", "dns"),
        case("its authority is unknown", unverified.as_str(), "tls"),
    ];
    check_cases(cases, |url, code| {
        let execution = world.attempt(json!({"url": url}));
        assert_eq!(execution.ending(), ("failed", code));
    });
}

#[test]
fn the_time_limit_covers_the_whole_response() {
    let world = World::new();
    let _held = world.api.hold("/hang", Reply::bytes(""));
    world.api.on_socket("/drip", |_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        while stream.write_all(b"a").is_ok() {
            std::thread::sleep(Duration::from_millis(20));
        }
    });

    let too_late = "The whole response did not arrive within 200 ms.";
    let cases = [
        case("no head", "{{base}}/hang", too_late),
        case("a body that drips", "{{base}}/drip", too_late),
    ];
    check_cases(cases, |url, message| {
        let execution = world.attempt(json!({"url": url, "settings": {"timeoutMs": 200}}));
        assert_eq!(execution.ending(), ("failed", "timeout"));
        assert_eq!(execution.error_message(), message);
    });
}
