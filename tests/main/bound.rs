//! Each rule for bound secrets, tried by an editor. The other host never receives anything.

use crate::support::*;

struct Bound {
    w: World,
    other: Mock,
    editor: Client,
    key: String,
    request: String,
}

impl Bound {
    fn new() -> Self {
        let (w, other) = (World::new(), Mock::start());
        let key = w.define(
            &w.project,
            json!({"name": "key", "value": CANARY, "secret": true, "hosts": [w.api.url]}),
        );
        w.var(&w.project, "other", &other.url);
        w.api.on_each("/x", |seen| {
            Reply::json(json!({"saw": seen.header("X-Key")}))
        });
        let request = w.request(json!({"headers": rows(&[("X-Key", "{{key}}")])}));
        Self {
            editor: w.member("editor"),
            w,
            other,
            key,
            request,
        }
    }

    fn draft(&self, draft: Value) -> Value {
        self.editor.execute(&self.request, json!({"draft": draft}))
    }

    #[track_caller]
    fn blocked(&self, draft: Value) {
        let before = self.w.api.seen().len();
        assert_eq!(
            self.draft(draft.clone()).ending(),
            ("blocked", "host_not_allowed"),
            "{draft}"
        );
        assert_eq!(self.w.api.seen().len(), before);
    }

    #[track_caller]
    fn held(&self) {
        assert!(self.other.seen().is_empty(), "{:?}", self.other.seen());
        self.w.assert_nowhere(CANARY);
    }
}

#[test]
fn it_goes_only_to_its_origins_with_tls_verified_and_no_typed_host() {
    let b = Bound::new();
    assert_eq!(b.draft(json!({}))["outcome"], "completed");
    assert_eq!(b.w.api.last().header("X-Key"), CANARY);
    b.blocked(json!({"url": "{{other}}"}));
    b.blocked(json!({"url": format!("{}@{}", b.w.api.url, &b.other.url[7..])}));
    b.blocked(json!({"headers": rows(&[("X-Key", "{{key}}"), ("Host", "other.test")])}));
    let https = b.w.api.url.replace("http:", "https:");
    b.w.patch(&format!("/variables/{}", b.key), json!({"hosts": [https]}));
    b.blocked(json!({"url": https, "settings": {"verifyTls": false}}));
    b.held();
}

#[test]
fn it_stands_only_in_auth_and_header_values_unless_marked_anywhere() {
    let b = Bound::new();
    let roaming = [
        json!({"url": "{{base}}/{{key}}"}),
        json!({"query": rows(&[("k", "{{key}}")])}),
        json!({"method": "POST", "body": {"type": "text", "text": "{{key}}"}}),
    ];
    roaming.iter().for_each(|draft| b.blocked(draft.clone()));
    b.w.patch(&format!("/variables/{}", b.key), json!({"anywhere": true}));
    roaming
        .iter()
        .for_each(|draft| assert_eq!(b.draft(draft.clone())["outcome"], "completed"));
    b.blocked(json!({"url": "http://{{key}}.localhost"}));
    b.blocked(json!({"headers": rows(&[("{{key}}", "x")])}));
    b.blocked(json!({"assertions": [{"from": "body", "op": "gt", "value": "{{key}}"}]}));
    b.held();
}

#[test]
fn a_redirect_does_not_carry_it_away() {
    let b = Bound::new();
    let other = b.other.url.clone();
    b.w.api.on_each("/hop", move |seen| {
        Reply::redirect(302, &format!("{other}/?k={}", seen.header("X-Key")))
    });
    assert_eq!(
        b.draft(json!({"url": "{{base}}/hop"})).ending(),
        ("failed", "host_not_allowed")
    );
    b.held();
}

#[test]
fn what_is_derived_from_it_is_bound_too() {
    let b = Bound::new();
    b.editor.var(&b.w.staging, "wrapped", "v1:{{key}}");
    b.w.api.on(
        "/login",
        Reply::json(json!({"access_token": "fake-issued-token"})),
    );
    let capture =
        json!([{"name": "issued", "from": "json", "expr": "$.access_token", "secret": true}]);
    assert_absent(
        "fake-issued-token",
        &b.draft(json!({"url": "{{base}}/login", "captures": capture})),
    );
    let away = |auth: Value| json!({"url": "{{other}}", "headers": [], "auth": auth});
    let oauth = |url: &str| json!({"type": "oauth2", "tokenUrl": url, "clientId": "app", "clientSecret": "{{key}}"});
    b.blocked(away(json!({"type": "bearer", "token": "{{wrapped}}"})));
    b.blocked(away(json!({"type": "bearer", "token": "{{issued}}"})));
    b.blocked(away(json!({"type": "basic", "username": "{{key}}"})));
    b.blocked(away(
        json!({"type": "digest", "username": "a", "password": "{{key}}"}),
    ));
    b.blocked(away(
        json!({"type": "awsSigV4", "accessKey": "a", "secretKey": "{{key}}"}),
    ));
    b.blocked(away(oauth("{{base}}/login")));
    b.blocked(json!({"headers": [], "auth": oauth("{{other}}/token")}));
    b.held();
}

#[test]
fn scripts_captures_and_assertions_never_read_it() {
    let b = Bound::new();
    let spaced = "const show = (text) => console.log([...String(text)].join(' '));";
    let pre = format!(
        "{spaced} show(pm.variables.get('key')); show(pm.variables.replaceIn('{{{{key}}}}'));\
         pm.sendRequest({{url: '{{{{other}}}}', header: {{A: '{{{{key}}}}'}}}}, () => {{}})"
    );
    let post =
        format!("{spaced} show(pm.request.headers.get('X-Key')); show(pm.response.json().saw)");
    let execution = b.draft(json!({
        "scripts": {"pre": pre, "post": post},
        "captures": [{"name": "start", "from": "regex", "expr": "\"saw\":\"(...)"}],
        "assertions": [{"from": "body", "op": "contains", "value": &CANARY[..3]}],
    }));
    let shown: Vec<_> = execution["console"]
        .list()
        .iter()
        .map(|line| line["text"].str().replace(' ', ""))
        .collect();
    assert_eq!(shown, ["{{key}}", "{{key}}", "{{key}}", MASK]);
    assert_eq!(
        (
            &execution["outputs"][0]["value"],
            &execution["assertions"][0]["passed"]
        ),
        (&json!("***"), &json!(false))
    );
    assert_eq!(execution["warnings"][0]["code"], "host_not_allowed");
    b.held();
}

#[test]
fn a_run_a_copy_and_a_release_keep_the_binding() {
    let b = Bound::new();
    let away = json!({"overrides": rows(&[("base", &b.other.url)])});
    let run = b.editor.post(&b.w.at("runs"), away.clone()).id();
    eventually(|| b.w.get(&format!("/runs/{run}"))["status"] == "failed");
    let copy = b.editor.post(&b.w.at("duplicate"), json!({})).id();
    let copied = b.editor.items(&format!("/projects/{copy}/requests"))[0].id();
    assert_eq!(
        b.editor.execute(&copied, away).ending(),
        ("blocked", "host_not_allowed")
    );

    b.w.patch(&format!("/variables/{}", b.key), json!({"hosts": []}));
    let release = b
        .editor
        .post(&b.w.at("releases"), json!({"version": "unbound"}))
        .id();
    b.editor.patch(
        &format!("/variables/{}", b.key),
        json!({"hosts": [b.w.api.url]}),
    );
    let frozen = json!({"releaseId": release, "draft": {"url": "{{other}}"}});
    assert_eq!(
        b.editor.execute(&b.request, frozen).ending(),
        ("blocked", "host_not_allowed")
    );
    b.held();
}

#[test]
fn loosening_takes_the_owner_or_a_new_value() {
    let b = Bound::new();
    let path = format!("/variables/{}", b.key);
    for change in [
        json!({"hosts": []}),
        json!({"hosts": [b.other.url], "value": MASK}),
        json!({"anywhere": true}),
    ] {
        b.editor.refused(&format!("PATCH {path}"), change, 403);
    }
    b.editor
        .refused(&format!("PATCH {path}"), json!({"secret": false}), 400);
    b.held();
    b.editor
        .patch(&path, json!({"hosts": [], "value": "fake-new-value"}));
    b.draft(json!({"url": "{{other}}"}));
    assert_eq!(b.other.last().header("X-Key"), "fake-new-value");
}
