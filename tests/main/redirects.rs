use crate::support::*;

#[test]
fn a_post_becomes_a_get_except_on_307_and_308() {
    let w = World::new();
    for (status, want) in [
        (301, ("GET", "")),
        (302, ("GET", "")),
        (303, ("GET", "")),
        (307, ("POST", "{}")),
        (308, ("POST", "{}")),
    ] {
        w.api.on("/x", Reply::redirect(status, "next?a=1"));
        let execution = w.send(json!({"method": "POST", "body": {"type": "json", "text": "{}"}}));
        let seen = w.api.last();
        assert_eq!((&*seen.method, &*seen.text()), want);
        assert_eq!(seen.header("Content-Type").is_empty(), want.0 == "GET");
        assert_eq!(
            execution["response"]["redirects"],
            json!([{"status": status, "url": format!("{}/next?a=1", w.api.url)}])
        );
    }
    assert_eq!(
        w.send(json!({"settings": {"followRedirects": false}}))["response"]["status"],
        308
    );
}

#[test]
fn another_origin_gets_no_secret_on_any_hop() {
    let (w, other) = (World::new(), Mock::start());
    w.secret(&w.staging, "key", CANARY);
    w.api.on("/x", Reply::redirect(302, "/same"));
    w.api
        .on("/same", Reply::redirect(302, &format!("{}/one", other.url)));
    other.on("/one", Reply::redirect(302, "/two"));
    let headers = rows(&[
        ("X-Key", "{{key}}"),
        ("Referer", "http://a.test"),
        ("Cookie", "a=1"),
        ("X-Plain", "yes"),
    ]);
    w.send(json!({"headers": headers, "auth": {"type": "apiKey", "name": "X-Auth", "value": "{{base}}"}}));
    assert_eq!(w.api.last().header("X-Key"), CANARY);
    assert_eq!(other.paths(), ["/one", "/two"]);
    for seen in other.seen() {
        assert_eq!(
            ["X-Key", "Referer", "Cookie", "X-Auth", "X-Plain"].map(|name| seen.header(name)),
            ["", "", "", "", "yes"]
        );
    }
}

#[test]
fn a_body_with_a_secret_is_not_sent_on_to_another_origin() {
    let (w, other) = (World::new(), Mock::start());
    w.secret(&w.staging, "key", CANARY);
    w.api.on("/x", Reply::redirect(307, &other.url));
    let execution = w.send(json!({"method": "POST", "body": {"type": "text", "text": "{{key}}"}}));
    assert_eq!(
        (
            &execution["response"]["status"],
            execution["warnings"][0]["code"].str()
        ),
        (&json!(307), "redirect_not_followed")
    );
    assert!(other.seen().is_empty());
}

#[test]
fn a_loop_of_redirects_ends() {
    let w = World::new();
    w.api.on("/x", Reply::redirect(302, "/x"));
    assert_eq!(
        (w.attempt(json!({})).ending(), w.api.seen().len()),
        (("failed", "too_many_redirects"), 11)
    );
}

#[test]
fn egress_is_judged_on_every_hop_and_every_spelling() {
    let w = World::with(&["--deny-net", "127.0.0.2/32"], &[]);
    for host in [
        "127.0.0.2",
        "2130706434",
        "0x7f.0.0.2",
        "[::ffff:127.0.0.2]",
    ] {
        assert_eq!(
            w.attempt(json!({"url": format!("http://{host}:9")}))
                .ending(),
            ("blocked", "egress_denied")
        );
    }
    w.api.on("/x", Reply::redirect(302, "http://127.0.0.2:9"));
    assert_eq!(w.attempt(json!({})).ending(), ("failed", "egress_denied"));
}

#[test]
fn a_server_that_others_reach_keeps_them_off_its_own_network() {
    let exposed = ["--public-url", "https://hushpost.example.test"];
    let w = World::with(&exposed, &[]);
    for url in [
        w.api.url.clone(),
        w.api.url.replace("127.0.0.1", "localhost"),
    ] {
        assert_eq!(
            w.attempt(json!({"url": url})).ending(),
            ("blocked", "egress_denied")
        );
    }
    World::with(&exposed, &[("HUSHPOST_ALLOW_NET", "127.0.0.1")]).send(json!({}));
}
