//! Redirects, and the rules for where a server may connect.

use crate::support::*;

/// What the second request of a redirected POST is.
enum Then {
    BareGet,
    SamePost,
}

#[test]
fn a_post_becomes_a_get_except_on_307_and_308() {
    let world = World::new();
    let cases = [
        case("Moved Permanently", 301, Then::BareGet),
        case("Found", 302, Then::BareGet),
        case("See Other", 303, Then::BareGet),
        case("Temporary Redirect", 307, Then::SamePost),
        case("Permanent Redirect", 308, Then::SamePost),
    ];
    check_cases(cases, |status, then| {
        world.api.on("/x", Reply::redirect(status, "next?a=1"));
        let body = json!({"type": "json", "text": "{}"});
        let execution = world.send(json!({"method": "POST", "body": body}));

        let hops = &execution["response"]["redirects"];
        assert_eq!(hops.each("status"), json!([status]));
        assert_eq!(hops[0]["url"], format!("{}/next?a=1", world.api.url));
        assert_eq!(hops[0].header("location"), "next?a=1");
        let seen = world.api.last();
        match then {
            Then::BareGet => {
                assert_eq!(seen.method, "GET");
                assert_eq!(seen.text(), "");
                assert_eq!(seen.header("Content-Type"), "");
            }
            Then::SamePost => {
                assert_eq!(seen.method, "POST");
                assert_eq!(seen.text(), "{}");
                assert_eq!(seen.header("Content-Type"), "application/json");
            }
        }
    });
}

#[test]
fn following_can_be_turned_off() {
    let world = World::new();
    world.api.on("/x", Reply::redirect(308, "/next"));
    let execution = world.send(json!({"settings": {"followRedirects": false}}));
    assert_eq!(execution["response"]["status"], 308);
    assert_eq!(world.api.paths(), ["/x"]);
}

#[test]
fn another_origin_gets_no_secret_on_any_hop() {
    let world = World::new();
    let other = Mock::start();
    world.secret(&world.staging, "key", CANARY);
    world.api.on("/x", Reply::redirect(302, "/same"));
    let away = Reply::redirect(302, &format!("{}/one", other.url));
    world.api.on("/same", away);
    other.on("/one", Reply::redirect(302, "/two"));
    let headers = rows(&[
        ("X-Key", "{{key}}"),
        ("Referer", "http://a.test"),
        ("Cookie", "a=1"),
        ("X-Plain", "yes"),
    ]);
    let auth = json!({"type": "apiKey", "name": "X-Auth", "value": "{{base}}"});

    world.send(json!({"headers": headers, "auth": auth}));

    assert_eq!(world.api.last().header("X-Key"), CANARY);
    assert_eq!(other.paths(), ["/one", "/two"]);
    for seen in other.seen() {
        for dropped in ["X-Key", "Referer", "Cookie", "X-Auth"] {
            assert_eq!(seen.header(dropped), "", "{dropped}");
        }
        assert_eq!(seen.header("X-Plain"), "yes");
    }
}

#[test]
fn a_body_with_a_secret_is_not_sent_on_to_another_origin() {
    let world = World::new();
    let other = Mock::start();
    world.secret(&world.staging, "key", CANARY);
    world.api.on("/x", Reply::redirect(307, &other.url));

    let body = json!({"type": "text", "text": "{{key}}"});
    let execution = world.send(json!({"method": "POST", "body": body}));

    assert_eq!(execution["response"]["status"], 307);
    let warning = &execution["warnings"][0];
    assert_eq!(warning["code"], "redirect_not_followed");
    assert_eq!(
        warning["message"],
        "The redirect was not followed: it would send a body that holds a secret to another origin."
    );
    other.assert_untouched();
}

#[test]
fn a_loop_of_redirects_ends() {
    let world = World::new();
    world.api.on("/x", Reply::redirect(302, "/x"));

    let execution = world.attempt(json!({}));

    assert_eq!(execution.ending(), ("failed", "too_many_redirects"));
    assert_eq!(
        execution.error_message(),
        "The server redirected more than 10 times."
    );
    assert_eq!(world.api.seen().len(), 11);
}

const DENY_ONE_ADDRESS: &[&str] = &["--deny-net", "127.0.0.2/32"];
const DENIED: &str = "The host's address is in a range that the operator denied with --deny-net.";

#[test]
fn a_denied_address_is_denied_in_every_spelling() {
    let world = World::with(DENY_ONE_ADDRESS, &[]);
    let cases = [
        case("dotted", "127.0.0.2", DENIED),
        case("one number", "2130706434", DENIED),
        case("hexadecimal", "0x7f.0.0.2", DENIED),
        case("inside IPv6", "[::ffff:127.0.0.2]", DENIED),
    ];
    check_cases(cases, |host, message| {
        let execution = world.attempt(json!({"url": format!("http://{host}:0")}));
        assert_eq!(execution.ending(), ("blocked", "egress_denied"));
        assert_eq!(execution.error_message(), message);
    });
}

#[test]
fn a_redirect_to_a_denied_address_is_not_followed() {
    let world = World::with(DENY_ONE_ADDRESS, &[]);
    let redirect = Reply::redirect(302, "http://127.0.0.2:0");
    world.api.on("/x", redirect);

    let execution = world.attempt(json!({}));

    assert_eq!(execution.ending(), ("failed", "egress_denied"));
    assert_eq!(execution.error_message(), DENIED);
}

const REACHED_BY_OTHERS: &[&str] = &["--public-url", "https://hushpost.example.test"];

#[test]
fn a_server_that_others_reach_keeps_them_off_its_own_network() {
    let world = World::with(REACHED_BY_OTHERS, &[]);
    let private = &format!(
        "The host's address is on loopback or a private network; the operator can allow it with \
         --allow-net. To send it from your own machine, run `hushpost connect --allow {}` there.",
        port_of(&world.api.url)
    );
    let cases = [
        case("by address", "127.0.0.1", private.as_str()),
        case("by name", "localhost", private.as_str()),
    ];
    check_cases(cases, |host, message| {
        let url = world.api.url.replace("127.0.0.1", host);
        let execution = world.attempt(json!({"url": url}));
        assert_eq!(execution.ending(), ("blocked", "egress_denied"));
        assert_eq!(execution.error_message(), message);
    });
    world.api.assert_untouched();
}

#[test]
fn the_operator_can_allow_a_private_address() {
    let world = World::with(REACHED_BY_OTHERS, &[("HUSHPOST_ALLOW_NET", "127.0.0.1")]);
    world.send(json!({}));
    assert_eq!(world.api.paths(), ["/x"]);
}

#[test]
fn requests_go_through_the_operators_proxy_and_no_other() {
    let proxy = Mock::start();
    let ignored = Mock::start();
    let env = [
        ("HUSHPOST_PROXY", proxy.url.as_str()),
        ("HTTP_PROXY", ignored.url.as_str()),
    ];
    let world = World::with(&[], &env);

    world.send(json!({}));

    assert_eq!(proxy.last().target, format!("{}/x", world.api.url));
    ignored.assert_untouched();
    world.api.assert_untouched();
}
