//! Which connection a request takes, and which version of HTTP.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
};

use crate::support::*;

/// Answers so many requests on each connection, and then closes it without a word.
fn serve_keep_alive(requests: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                for _end_of_head in lines.filter(String::is_empty).take(requests) {
                    (&stream)
                        .write_all(b"HTTP/1.1 200 OK\r\nETag: 1\r\nContent-Length: 2\r\n\r\nok")
                        .ok();
                }
            });
        }
    });
    url
}

#[test]
fn a_connection_is_used_again_until_the_server_closes_it() {
    let world = World::new();
    let script = "console.log(pm.response.headers.all()[0].key);";
    let request = world.request(json!({"url": serve_keep_alive(2), "scripts": {"post": script}}));

    let mut has_connected = Vec::new();
    for _ in 0..4 {
        let execution = world.execute(&request, json!({}));
        assert_eq!(execution["console"][0]["text"], "ETag");
        has_connected.push(execution["timings"]["connectMs"].is_number());
    }

    assert_eq!(has_connected, [true, false, true, false]);
}

#[test]
fn a_name_below_localhost_is_loopback() {
    let world = World::new();
    let host = format!("api.localhost:{}", port_of(&world.api.url));

    let execution = world.send(json!({"url": format!("http://{host}/x")}));

    assert!(execution["timings"]["dnsMs"].is_number());
    assert_eq!(world.api.last().header("Host"), host);
}

#[test]
fn a_redirect_to_a_url_that_http_cannot_carry_fails_cleanly() {
    let world = World::new();
    world.api.on(
        "/x",
        Reply::redirect(302, &format!("/{}", "a".repeat(70_000))),
    );

    assert_eq!(world.attempt(json!({})).ending(), ("failed", "invalid_url"));
}

#[test]
fn http_2_is_used_unless_the_request_or_the_server_needs_1_1() {
    let world = World::new();
    let url = Tls::new().serve_both_versions();
    let fields = |path: &str, version: &str, headers: &[(&str, &str)]| {
        let settings = json!({"verifyTls": false, "httpVersion": version});
        json!({"url": format!("{url}{path}"), "settings": settings, "headers": rows(headers)})
    };
    let typed_host = [("Host", "other.test")];

    let cases = vec![
        case("by itself", fields("/", "auto", &[]), "HTTP/2.0"),
        case("asked for 1.1", fields("/", "1.1", &[]), "HTTP/1.1"),
        case("a typed Host", fields("/", "auto", &typed_host), "HTTP/1.1"),
        case(
            "a typed Host, asked for 2",
            fields("/", "2", &typed_host),
            "HTTP/2.0",
        ),
        case("HTTP_1_1_REQUIRED", fields("/old", "auto", &[]), "HTTP/1.1"),
    ];
    check_cases(cases, |fields, version| {
        assert_eq!(world.send(fields)["response"]["version"], version);
    });
    assert_eq!(
        world.attempt(fields("/old", "2", &[])).ending(),
        ("failed", "protocol")
    );
}
