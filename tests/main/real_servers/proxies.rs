//! Outbound proxies.

use std::{
    io::{self, Write},
    net::TcpStream,
    thread,
};

use crate::support::*;

/// Lets the mock tunnel to the host and port of this URL.
fn allow_tunnel(proxy: &Mock, target: &str) {
    let (_scheme, authority) = target.split_once("://").unwrap();
    proxy.on_socket(authority, |seen, client| {
        let mut server = TcpStream::connect(&seen.target).unwrap();
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();

        let mut from_client = client.try_clone().unwrap();
        let mut to_server = server.try_clone().unwrap();
        thread::spawn(move || io::copy(&mut from_client, &mut to_server));
        io::copy(&mut server, client).ok();
    });
}

#[test]
fn https_and_websockets_go_through_a_tunnel_with_the_proxys_password() {
    let proxy = Mock::start();
    let with_login = format!("http://user:fake%40password@{}", proxy.authority());
    let world = World::with(&[], &[("HUSHPOST_PROXY", &with_login)]);
    let secure = Tls::new().serve();
    world.api.echo_socket("/chat");
    allow_tunnel(&proxy, &secure);
    allow_tunnel(&proxy, &world.api.url);

    let https = world.send(json!({"url": secure, "settings": {"verifyTls": false}}));
    let chat = json!({"url": world.api.socket_url("/chat"), "messages": [{"text": "hi"}], "settings": {"closeAfter": 1}});
    world.send(chat);

    assert_eq!(https["response"]["body"], "hello");
    assert_eq!(proxy.seen().len(), 2);
    assert_eq!(
        proxy.last().header("Proxy-Authorization"),
        "Basic dXNlcjpmYWtlQHBhc3N3b3Jk"
    );
    assert_eq!(world.api.last().header("Proxy-Authorization"), "");
}

#[test]
fn a_page_of_the_proxy_does_not_give_its_password_away() {
    let proxy = Mock::start();
    let world = World::with(
        &[],
        &[(
            "HUSHPOST_PROXY",
            &format!("http://user:{CANARY}@{}", proxy.authority()),
        )],
    );
    let quote = |seen: &Seen| Reply::bytes(seen.header("Proxy-Authorization")).status(407);
    proxy.on_each(&format!("{}/x", world.api.url), quote);

    assert_eq!(world.send(json!({}))["response"]["body"], "Basic ********");
}

#[test]
fn a_file_run_takes_the_usual_variables_and_a_server_does_not() {
    let proxy = Mock::start();
    let through_proxy = ("HTTP_PROXY", proxy.url.as_str());
    let world = World::with(&[], &[through_proxy]);
    world
        .home
        .write("a.http", format!("GET {}/x", world.api.url));
    world.send(json!({}));
    proxy.assert_untouched();

    let cases = vec![
        case("HTTP_PROXY", vec![through_proxy], 1),
        case("with no scheme", vec![("http_proxy", proxy.authority())], 1),
        case("only for https", vec![("HTTPS_PROXY", &*proxy.url)], 0),
        case(
            "NO_PROXY",
            vec![through_proxy, ("NO_PROXY", "a.test, 127.0.0.0/8")],
            0,
        ),
        case(
            "another port",
            vec![through_proxy, ("NO_PROXY", "127.0.0.1:1")],
            1,
        ),
    ];
    check_cases(cases, |env, proxied| {
        world.cli("run a.http", &env).exits(0);
        assert_eq!(proxy.take_seen().len(), proxied);
    });
}
