//! Each rule for bound secrets, tried by an editor.

use crate::support::*;

/// The secret `key` is bound to the world's API, which echoes it. `{{other}}` is another host.
struct Setup {
    world: World,
    other: Mock,
    editor: Client,
    /// The path of the secret's variable.
    key: String,
    /// A request that sends the secret to its host in `X-Key`.
    request: String,
}

impl Setup {
    fn new() -> Self {
        let world = World::new();
        let key = world.bound_secret(&world.project, "key", CANARY, &world.api.url);
        let echo = |seen: &Seen| Reply::json(json!({"saw": seen.header("X-Key")}));
        world.api.on_each("/x", echo);

        let other = Mock::start();
        world.var(&world.project, "other", &other.url);
        Self {
            other,
            editor: world.member("editor"),
            key: format!("/variables/{key}"),
            request: world.request(json!({"headers": rows(&[("X-Key", "{{key}}")])})),
            world,
        }
    }

    fn send_draft(&self, draft: Value) -> Value {
        self.editor.execute(&self.request, json!({"draft": draft}))
    }

    /// The draft sends nothing, and its error ends with `rule`.
    #[track_caller]
    fn assert_blocked(&self, draft: Value, rule: &str) {
        self.world.api.take_seen();
        let execution = self.send_draft(draft);
        assert_eq!(execution.ending(), ("blocked", "host_not_allowed"));
        self.world.api.assert_untouched();

        let name = execution["error"]["names"][0].str();
        let message = format!("`{name}` is a bound secret, and {rule}.");
        assert_eq!(execution.error_message(), message);
    }

    #[track_caller]
    fn assert_kept_from_other_hosts(&self, draft: Value) {
        self.assert_blocked(draft, &format!("goes only to {}", self.world.api.url));
    }

    #[track_caller]
    fn assert_no_leak(&self) {
        self.other.assert_untouched();
        self.world.assert_nowhere(CANARY);
    }
}

#[test]
fn it_goes_to_its_origin_and_no_other() {
    let setup = Setup::new();
    assert_eq!(setup.send_draft(json!({}))["outcome"], "completed");
    assert_eq!(setup.world.api.last().header("X-Key"), CANARY);

    setup.assert_kept_from_other_hosts(json!({"url": "{{other}}"}));
    setup.assert_no_leak();
}

#[test]
fn its_origin_as_the_user_of_another_is_not_its_origin() {
    let setup = Setup::new();
    let url = format!("{}@{}", setup.world.api.url, setup.other.authority());
    setup.assert_kept_from_other_hosts(json!({"url": url}));
    setup.assert_no_leak();
}

#[test]
fn it_never_goes_with_a_typed_host_header() {
    let setup = Setup::new();
    let headers = rows(&[("X-Key", "{{key}}"), ("Host", "other.test")]);
    let draft = json!({"headers": headers});
    setup.assert_blocked(draft, "never goes with a typed Host header");
    setup.assert_no_leak();
}

#[test]
fn it_goes_only_where_tls_is_verified() {
    let setup = Setup::new();
    let https = setup.world.api.url.replace("http:", "https:");
    setup.world.patch(&setup.key, json!({"hosts": [https]}));

    let draft = json!({"url": https, "settings": {"verifyTls": false}});
    setup.assert_blocked(draft, "goes only where TLS is verified");
    setup.assert_no_leak();
}

#[test]
fn it_stands_outside_auth_and_header_values_only_when_marked_anywhere() {
    let setup = Setup::new();
    let body = json!({"type": "text", "text": "{{key}}"});
    let cases = [
        case("path", json!({"url": "{{base}}/{{key}}"}), "the path"),
        case(
            "query",
            json!({"query": rows(&[("k", "{{key}}")])}),
            "the query",
        ),
        case("body", json!({"method": "POST", "body": body}), "the body"),
    ];
    check_cases(cases, |draft, place| {
        setup.world.patch(&setup.key, json!({"anywhere": false}));
        let rule = format!(
            "stands only in auth and header values, not in {place}, unless it is marked `anywhere`"
        );
        setup.assert_blocked(draft.clone(), &rule);

        setup.world.patch(&setup.key, json!({"anywhere": true}));
        assert_eq!(setup.send_draft(draft)["outcome"], "completed");
    });
    setup.assert_no_leak();
}

#[test]
fn some_places_never_take_it() {
    let setup = Setup::new();
    setup.world.patch(&setup.key, json!({"anywhere": true}));
    let cases = [
        case(
            "host name",
            json!({"url": "http://{{key}}.localhost:0"}),
            "never stands in a host name",
        ),
        case(
            "header name",
            json!({"headers": rows(&[("{{key}}", "x")])}),
            "never stands in a header's name",
        ),
        case(
            "assertion",
            json!({"assertions": [{"from": "body", "op": "gt", "value": "{{key}}"}]}),
            "never stands in an assertion",
        ),
    ];
    check_cases(cases, |draft, rule| setup.assert_blocked(draft, rule));
    setup.assert_no_leak();
}

#[test]
fn a_redirect_does_not_carry_it_away() {
    let setup = Setup::new();
    let other = setup.other.url.clone();
    setup.world.api.on_each("/hop", move |seen| {
        Reply::redirect(302, &format!("{other}/?k={}", seen.header("X-Key")))
    });

    let execution = setup.send_draft(json!({"url": "{{base}}/hop"}));

    assert_eq!(execution.ending(), ("failed", "host_not_allowed"));
    setup.assert_no_leak();
}

#[test]
fn what_is_derived_from_it_is_bound_too() {
    let setup = Setup::new();
    let world = &setup.world;
    setup.editor.var(&world.staging, "wrapped", "v1:{{key}}");
    let issued = Reply::json(json!({"access_token": "fake-issued-token"}));
    world.api.on("/login", issued);
    let login = setup.send_draft(json!({
        "url": "{{base}}/login",
        "captures": [{"name": "issued", "from": "json", "expr": "$.access_token", "secret": true}],
    }));
    assert_absent("fake-issued-token", &login);

    let oauth = |token_url: &str| {
        let client = json!({"type": "oauth2", "clientId": "app", "clientSecret": "{{key}}"});
        merged(client, json!({"tokenUrl": token_url}))
    };
    let cases = [
        case(
            "a value that embeds it",
            json!({"type": "bearer", "token": "{{wrapped}}"}),
            "{{other}}",
        ),
        case(
            "a secret output of an exchange that carried it",
            json!({"type": "bearer", "token": "{{issued}}"}),
            "{{other}}",
        ),
        case(
            "basic credentials",
            json!({"type": "basic", "username": "{{key}}"}),
            "{{other}}",
        ),
        case(
            "a digest",
            json!({"type": "digest", "username": "a", "password": "{{key}}"}),
            "{{other}}",
        ),
        case(
            "an AWS signature",
            json!({"type": "awsSigV4", "accessKey": "a", "secretKey": "{{key}}"}),
            "{{other}}",
        ),
        case("an OAuth token", oauth("{{base}}/login"), "{{other}}"),
        case("an OAuth token call", oauth("{{other}}/token"), "{{base}}"),
    ];
    check_cases(cases, |auth, url| {
        setup.assert_kept_from_other_hosts(json!({"url": url, "headers": [], "auth": auth}));
    });
    setup.assert_no_leak();
}

#[test]
fn a_script_reads_its_placeholder_or_its_mask() {
    let setup = Setup::new();
    // The spaces would get a value past the masking of the console.
    let show = "const show = (text) => console.log([...String(text)].join(' '));";
    let pre = "show(pm.variables.get('key')); show(pm.variables.replaceIn('{{key}}'));";
    let post = "show(pm.request.headers.get('X-Key')); show(pm.response.json().saw);";
    let scripts = json!({"pre": format!("{show} {pre}"), "post": format!("{show} {post}")});

    let execution = setup.send_draft(json!({"scripts": scripts}));

    let mut shown = Vec::new();
    for line in execution["console"].list() {
        if line["level"] == "log" {
            shown.push(line["text"].str().replace(' ', ""));
        }
    }
    assert_eq!(shown, ["{{key}}", "{{key}}", "{{key}}", MASK]);
    setup.assert_no_leak();
}

#[test]
fn a_scripts_request_does_not_carry_it_away() {
    let setup = Setup::new();
    let pre = "pm.sendRequest({url: '{{other}}', header: {A: '{{key}}'}}, () => {})";
    let execution = setup.send_draft(json!({"scripts": {"pre": pre}}));
    assert_eq!(execution["warnings"][0]["code"], "host_not_allowed");
    setup.assert_no_leak();
}

#[test]
fn captures_and_assertions_read_its_mask() {
    let setup = Setup::new();
    let execution = setup.send_draft(json!({
        "captures": [{"name": "start", "from": "regex", "expr": r#""saw":"(...)"#}],
        "assertions": [{"from": "body", "op": "contains", "value": &CANARY[..3]}],
    }));
    assert_eq!(execution["outputs"][0]["value"], "***");
    assert_eq!(execution["assertions"][0]["passed"], false);
    setup.assert_no_leak();
}

#[test]
fn a_run_keeps_the_binding() {
    let setup = Setup::new();
    let call = json!({"overrides": rows(&[("base", &setup.other.url)])});
    let run = setup.editor.post(&setup.world.at("runs"), call).id();
    assert_eq!(setup.editor.ended_run(&run)["status"], "failed");
    setup.assert_no_leak();
}

#[test]
fn a_copy_keeps_the_binding() {
    let setup = Setup::new();
    let editor = &setup.editor;
    let copy = editor.post(&setup.world.at("duplicate"), json!({})).id();
    let request = editor.items(&format!("/projects/{copy}/requests"))[0].id();

    let call = json!({"overrides": rows(&[("base", &setup.other.url)])});
    let execution = editor.execute(&request, call);

    assert_eq!(execution.ending(), ("blocked", "host_not_allowed"));
    setup.assert_no_leak();
}

#[test]
fn a_release_from_before_the_binding_keeps_it() {
    let setup = Setup::new();
    let world = &setup.world;
    let editor = &setup.editor;
    world.patch(&setup.key, json!({"hosts": []}));
    let release = editor.post(&world.at("releases"), json!({"version": "unbound"}));
    editor.patch(&setup.key, json!({"hosts": [world.api.url]}));

    let call = json!({"releaseId": release.id(), "draft": {"url": "{{other}}"}});
    let execution = editor.execute(&setup.request, call);

    assert_eq!(execution.ending(), ("blocked", "host_not_allowed"));
    setup.assert_no_leak();
}

#[test]
fn an_editor_cannot_loosen_it() {
    let setup = Setup::new();
    let takes_an_owner = "Loosening a secret's binding without a new value takes the owner role. \
        Yours here is editor.";
    let cases = [
        case("no hosts", json!({"hosts": []}), takes_an_owner),
        case(
            "another host, with the mask as the value",
            json!({"hosts": [setup.other.url], "value": MASK}),
            takes_an_owner,
        ),
        case("anywhere", json!({"anywhere": true}), takes_an_owner),
    ];
    let line = format!("PATCH {}", setup.key);
    check_cases(cases, |change, message| {
        assert_eq!(setup.editor.refused(&line, change, 403), message);
    });
    setup.assert_no_leak();
}

#[test]
fn an_editor_cannot_make_it_plain() {
    let setup = Setup::new();
    let line = format!("PATCH {}", setup.key);
    let refusal = setup.editor.refused(&line, json!({"secret": false}), 400);
    assert_eq!(refusal, "Making a secret plain needs a new `value`.");
    setup.assert_no_leak();
}

#[test]
fn an_editor_who_gives_a_new_value_may_loosen_it() {
    let setup = Setup::new();
    let change = json!({"hosts": [], "value": "fake-new-value"});
    setup.editor.patch(&setup.key, change);
    setup.send_draft(json!({"url": "{{other}}"}));
    assert_eq!(setup.other.last().header("X-Key"), "fake-new-value");
}
