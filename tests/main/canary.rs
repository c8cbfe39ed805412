//! One secret takes every path. It must be in no reply, no trace-level log and no file of the database.

use base64::prelude::*;

use crate::support::*;

/// Repeats all of a request, in every encoding.
fn echo(seen: &Seen) -> Reply {
    let all = format!("{} {:?} {}", seen.target, seen.headers, seen.text());
    let encoded = url::form_urlencoded::byte_serialize(all.as_bytes()).collect::<String>();
    let body = json!({
        "raw": all, "url": encoded, "html": html_escape::encode_safe(SECRET), "hex": hex::encode(&all),
        "base64": BASE64_URL_SAFE.encode(&all), "nested": json!({"key": SECRET}).to_string(),
    });
    Reply::json(body)
        .header("X-Echo", SECRET)
        .header("Set-Cookie", &format!("session={CANARY}-cookie"))
}

#[test]
fn a_secret_reaches_its_target_and_nothing_else() {
    let w = World::with(&[], &[("RUST_LOG", "trace")]);
    w.secret(&w.staging, "key", SECRET);
    w.var(&w.project, "nested", "v1:{{key}}");
    w.api.on_each("/x", echo);
    w.api.on_each("/hop", |seen| {
        Reply::redirect(302, &seen.target.replace("/hop", "/x"))
    });
    w.api.on(
        "/binary",
        Reply::bytes([b"\xFF\x00", SECRET.as_bytes()].concat()),
    );
    let pair = rows(&[("k", "{{nested}}")]);
    for fields in [
        json!({"headers": pair, "captures": [{"name": "copy", "from": "header", "expr": "X-Echo"}]}),
        json!({"url": "{{base}}/hop", "query": pair}),
        json!({"url": "{{base}}/binary"}),
        json!({"method": "POST", "body": {"type": "form", "fields": pair}}),
        json!({"method": "POST", "body": {"type": "json", "text": "{\"k\": \"{{key}}\"}"}}),
        json!({"auth": {"type": "basic", "username": "ada", "password": "{{key}}"}}),
        json!({"url": format!("{CLOSED}/{{{{key}}}}")}),
        json!({"url": "http://{{key}}:x"}),
        json!({"headers": rows(&[("{{key}}", "x"), ("A", "{{missing}}")])}),
    ] {
        let request = w.request(fields);
        w.preview(&request, json!({}));
        let execution = w.execute(
            &request,
            json!({"overrides": [{"name": "extra", "value": SECRET, "secret": true}]}),
        );
        w.raw(
            &format!("GET /api/v1/executions/{}/body", execution.id()),
            &[],
            "",
        );
    }
    let variables = format!("POST /scopes/{}/variables", w.project);
    w.refused(&variables, json!({"name": SECRET}), 400);
    w.refused(&variables, json!({"name": "a", "secret": SECRET}), 400);
    w.refused(
        &format!("POST {}", w.at("requests")),
        json!({"name": "a", "auth": {"type": SECRET}}),
        400,
    );
    w.post(&format!("/workspaces/{}/duplicate", w.workspace), json!({}));
    w.get(&w.at("outputs"));

    assert!(holds(format!("{:?}", w.api.seen()).as_bytes(), CANARY));
    assert!(w.log().contains("executed"));
    w.assert_nowhere(CANARY);
    assert!(!holds(&w.home.disk(), ADMIN));
}
