//! One secret takes every path. It must reach its target, and be in no reply, no trace-level log,
//! no metric, no report and no file of the database. Add any new kind of output here.

use base64::prelude::*;

use crate::{externals::stores, support::*};

/// Repeats all of a request, and the secret itself, in every encoding.
fn echo(seen: &Seen) -> Reply {
    let request = seen.whole();
    let percent_encoded: String =
        url::form_urlencoded::byte_serialize(request.as_bytes()).collect();
    let body = json!({
        "raw": request,
        "url": percent_encoded,
        "hex": hex::encode(&request),
        "base64": BASE64_URL_SAFE.encode(&request),
        "html": html_escape::encode_safe(SECRET),
        "nested": json!({"key": SECRET}).to_string(),
    });
    Reply::json(body)
        .header("X-Echo", SECRET)
        .header("Set-Cookie", &format!("session={CANARY}-cookie"))
}

/// A server that logs all it can, with the secret `key`, `nested` that embeds it, and an echo.
fn world_with_a_secret() -> World {
    let world = World::with(&[], &[("RUST_LOG", "trace")]);
    world.secret(&world.staging, "key", SECRET);
    world.var(&world.project, "nested", "v1:{{key}}");
    world.api.on_each("/x", echo);
    world
}

/// The secret in a header, whose echo is captured and fails an assertion.
fn echoed_request() -> Value {
    json!({
        "headers": rows(&[("k", "{{nested}}")]),
        "captures": [{"name": "copy", "from": "header", "expr": "X-Echo"}],
        "assertions": [{"from": "header", "expr": "X-Echo", "op": "eq", "value": "not {{key}}"}],
    })
}

#[track_caller]
fn assert_only_the_target_saw_it(world: &World) {
    let received: String = world.api.seen().iter().map(Seen::whole).collect();
    assert!(holds(received.as_bytes(), CANARY), "it was never sent");

    world.get(&world.at("outputs"));
    world.get(&world.at("cookies"));
    world.get(&world.at("runs"));
    world.get("/audit");
    world.get(&world.in_workspace("changes"));
    for variable in world.variables(&world.staging).list() {
        world.get(&format!("/variables/{}/versions", variable.id()));
    }
    world.assert_nowhere(CANARY);
    assert!(!holds(&world.home.disk(), ADMIN));
}

#[test]
fn previews_executions_and_copies() {
    let world = world_with_a_secret();
    world.api.on_each("/hop", |seen| {
        Reply::redirect(302, &seen.target.replace("/hop", "/x"))
    });
    let binary = [b"\xFF\x00", SECRET.as_bytes()].concat();
    world.api.on("/binary", Reply::bytes(binary));
    let row = rows(&[("k", "{{nested}}")]);

    let cases = [
        case("a header", echoed_request(), "completed"),
        case(
            "a redirected query",
            json!({"url": "{{base}}/hop", "query": row}),
            "completed",
        ),
        case(
            "a binary response",
            json!({"url": "{{base}}/binary"}),
            "completed",
        ),
        case(
            "a form",
            json!({"method": "POST", "body": {"type": "form", "fields": row}}),
            "completed",
        ),
        case(
            "a JSON body",
            json!({"method": "POST", "body": {"type": "json", "text": r#"{"k": "{{key}}"}"#}}),
            "completed",
        ),
        case(
            "basic auth",
            json!({"auth": {"type": "basic", "username": "ada", "password": "{{key}}"}}),
            "completed",
        ),
        case(
            "the URL of a refused connection",
            json!({"url": CLOSED.to_owned() + "/{{key}}"}),
            "failed",
        ),
        case(
            "an invalid URL",
            json!({"url": "http://127.0.0.1:{{key}}"}),
            "blocked",
        ),
        case(
            "an invalid header beside an unresolved name",
            json!({"headers": rows(&[("{{key}}", "x"), ("A", "{{missing}}")])}),
            "blocked",
        ),
    ];
    check_cases(cases, |fields, outcome| {
        let request = world.request(fields);
        world.preview(&request, json!({}));

        let call = json!({"overrides": [{"name": "extra", "value": SECRET, "secret": true}]});
        let execution = world.execute(&request, call);
        assert_eq!(execution["outcome"], outcome);
        world.answer(&format!("GET /executions/{}/body", execution.id()), "");
    });
    world.post(&world.in_workspace("duplicate"), json!({}));

    // The log that is searched does record executions.
    world.logged_line("executed");
    assert_only_the_target_saw_it(&world);
}

#[test]
fn inputs_approvals_and_the_tools_of_a_limited_agent() {
    let world = world_with_a_secret();
    let request = world.request(merged(
        echoed_request(),
        json!({"query": [input("v", json!({"schema": {"maxLength": 40}}))]}),
    ));
    let agent = world.limited(json!({"scopeIds": [request], "approval": "all"}));
    let approver = world.person("sam", "editor").browser;
    let giving = |name: &str, value: &str| json!({"inputs": {"query": {name: value}}});

    // The agent has come by the secret in some other way.
    agent.execute(&request, giving(SECRET, "as a name"));
    agent.execute(&request, giving("v", &SECRET.repeat(2)));
    let approval = agent.execute(&request, giving("v", SECRET))["approvalId"].take();
    approver.call(
        &format!("POST /approvals/{}/approve", approval.str()),
        Value::Null,
        200,
    );

    let call = json!({"requestId": request, "approvalId": approval, "select": "$..*"});
    mcp_tool(&agent, "execute_request", merged(giving("v", SECRET), call));
    mcp_tool(&agent, "describe_request", json!({"requestId": request}));
    world.get(&world.in_workspace("approvals"));
    assert_only_the_target_saw_it(&world);
}

#[test]
fn the_gateway() {
    let world = world_with_a_secret();
    world.edit_project(json!({"auth": {"type": "apiKey", "name": "k", "value": "{{nested}}"}}));
    let gateway = world.gateway(json!({"allow": "any"}));
    let event = format!("data: {}\n\n", json!(SECRET));
    world.api.on(
        "/stream",
        Reply::bytes(event.clone())
            .header("Content-Type", "text/event-stream")
            .header("X-Echo", SECRET),
    );
    world.api.on("/long", Reply::bytes(event.repeat(20_000)));

    for path in ["x", "stream", "long"] {
        let answer = world.raw(&format!("GET /gateway/{gateway}/{path}"), &[], "");
        assert_eq!(answer.status, 200);
    }

    eventually(|| world.items(&world.at("executions")).list().len() == 3);
    assert_only_the_target_saw_it(&world);
}

#[test]
fn refusals_of_bad_input() {
    let world = World::with(&[], &[("RUST_LOG", "trace")]);
    let add_variable = format!("POST /scopes/{}/variables", world.project);
    let add_request = format!("POST {}", world.at("requests"));
    let cases = [
        case("as a name", &add_variable, json!({"name": SECRET})),
        case(
            "as a flag",
            &add_variable,
            json!({"name": "a", "secret": SECRET}),
        ),
        case(
            "as a type",
            &add_request,
            json!({"name": "a", "auth": {"type": SECRET}}),
        ),
    ];
    check_cases(cases, |line, body| {
        world.refused(line, body, 400);
    });
    world.assert_nowhere(CANARY);
}

#[test]
fn the_parts_of_a_call_to_the_server() {
    let world = World::with(&[], &[("RUST_LOG", "trace")]);

    world.raw(&format!("GET /{CANARY}"), &[], "");
    world.raw(&format!("{CANARY} /api/v1/me"), &[], "");
    world.raw("GET /api/v1/me", &[("X-Request-Id", CANARY)], "");
    world.answer(&format!("GET /requests/{CANARY}"), "");
    world.answer(&format!("GET /me?key={CANARY}"), "");
    world.with_token(CANARY).answer("GET /me", "");

    world.assert_nowhere(CANARY);
}

#[test]
fn scripts() {
    let world = world_with_a_secret();
    let cases = [
        case(
            "the console",
            "console.log(key, btoa(key), encodeURIComponent(key)); console.error({key});",
            "completed",
        ),
        case(
            "a test's name and failure",
            "pm.test(key, () => pm.expect(key).to.equal('other'));",
            "completed",
        ),
        case("an error", "throw new Error(key);", "failed"),
        case(
            "saved values",
            "pm.environment.set('saved', 'v2:' + key); pm.variables.set('own', btoa(key));",
            "completed",
        ),
        case("a value's name", "pm.environment.set(key, 1);", "failed"),
        case(
            "a changed request",
            "pm.request.headers.upsert({key: 'X-Added', value: key});",
            "completed",
        ),
        case(
            "the next request's name",
            "pm.execution.setNextRequest(key);",
            "completed",
        ),
        case(
            "its own request and the echo of that",
            "const reply = await pm.sendRequest({url: '{{base}}/x', header: {k: key}});
             console.log(reply.text());",
            "completed",
        ),
        case(
            "its own request that fails",
            "pm.sendRequest('{{closed}}/' + key, (error) => console.log(String(error)));",
            "completed",
        ),
    ];
    world.var(&world.project, "closed", CLOSED);
    check_cases(cases, |source, outcome| {
        let script = format!("const key = pm.environment.get('key'); {source}");
        for phase in ["pre", "post"] {
            let execution = world.attempt(json!({"scripts": {phase: script}}));
            assert_eq!(execution["outcome"], outcome, "{}", execution["error"]);
        }
    });
    assert_only_the_target_saw_it(&world);
}

#[test]
fn runs_and_their_reports() {
    let world = world_with_a_secret();
    world.request(echoed_request());
    let script = "const key = pm.environment.get('key');
        console.log(key, pm.iterationData.get('password'));
        pm.test(key, () => pm.expect(pm.response.text()).to.equal(key));
        pm.execution.setNextRequest(key);";
    world.request(json!({
        "headers": rows(&[("k", "{{password}}")]),
        "scripts": {"post": script},
    }));

    let secret_override = json!({"name": "password", "value": SECRET, "secret": true});
    let run = world.run(json!({"overrides": [secret_override], "iterations": 2}));
    assert_eq!(run["status"], "failed");
    assert_eq!(run["counts"]["executions"], 4);
    world.get(&format!("/runs/{}/executions", run.id()));

    let line = "run Acme/Shop --secret password --verbose -r cli,json,junit,html";
    world.cli(line, &[("password", SECRET)]).exits(1);
    for extension in ["json", "xml", "html"] {
        let report = world.home.read(&format!("hushpost-report.{extension}"));
        assert_has(&report, MASK);
    }

    assert_only_the_target_saw_it(&world);
}

#[test]
fn oauth() {
    let world = world_with_a_secret();
    let tokens = json!({
        "access_token": "fake-issued-access",
        "refresh_token": "fake-issued-refresh",
        "id_token": "fake-issued-identity",
        "expires_in": 0,
    });
    world.api.on("/issues", Reply::json(tokens));
    world.api.on_each("/refuses", |seen| {
        let refusal = json!({"error": SECRET, "error_description": seen.whole()});
        Reply::json(refusal).status(401)
    });
    world.api.on_each("/babbles", |seen| echo(seen).status(500));

    let cases = [
        case(
            "a client secret in a header",
            json!({"tokenUrl": "{{base}}/issues"}),
            "completed",
        ),
        case(
            "a client secret in the body",
            json!({"tokenUrl": "{{base}}/issues", "clientAuth": "body"}),
            "completed",
        ),
        case(
            "a refusal that repeats the client secret",
            json!({"tokenUrl": "{{base}}/refuses"}),
            "failed",
        ),
        case(
            "a refusal that repeats a password",
            json!({
                "tokenUrl": "{{base}}/refuses",
                "grant": "password",
                "username": "ada",
                "password": "{{nested}}",
            }),
            "failed",
        ),
        case(
            "an answer that is not OAuth's",
            json!({"tokenUrl": "{{base}}/babbles"}),
            "failed",
        ),
        case(
            "the URL of a refused connection",
            json!({"tokenUrl": CLOSED.to_owned() + "/{{key}}"}),
            "failed",
        ),
    ];
    let client = json!({"type": "oauth2", "clientId": "app", "clientSecret": "{{key}}"});
    check_cases(cases, |settings, outcome| {
        let request = world.request(json!({"auth": merged(client.clone(), settings)}));
        // A token expires at once, so the second send refreshes it.
        for _ in 0..2 {
            assert_eq!(world.execute(&request, json!({}))["outcome"], outcome);
            world.preview(&request, json!({}));
        }
    });

    assert_only_the_target_saw_it(&world);
    world.assert_nowhere("fake-issued-");
}

/// A credential that a search for the canary finds.
fn marked(name: &str) -> String {
    format!("fake-{name}-{CANARY}")
}

/// Repeats the request where each kind of secret store gives its reason.
fn refuse_with_echo(seen: &Seen) -> Reply {
    let all = format!("echo {}", seen.whole());
    let error = match seen.path() {
        "/secrets/app" => json!({"message": all}),
        _ => json!(all),
    };
    Reply::json(json!({"errors": [all], "message": all, "error": error})).status(403)
}

/// A container's endpoint that gives keys, and an STS that repeats the request as it refuses.
fn serve_aws_identity(store: &Mock) {
    let container_keys = json!({
        "AccessKeyId": marked("id"),
        "SecretAccessKey": marked("key"),
        "Token": marked("session"),
        "Expiration": "2999-01-01T00:00:00Z",
    });
    store.on("/container", Reply::json(container_keys));
    store.on_each("/sts/", |seen| {
        let message = html_escape::encode_text(&seen.whole()).into_owned();
        let error = format!("<Error><Code>echo</Code><Message>{message}</Message></Error>");
        Reply::bytes(format!("<ErrorResponse>{error}</ErrorResponse>")).status(403)
    });
}

#[test]
fn the_credentials_of_secret_stores_and_their_tokens() {
    let store = Mock::start();
    let container_url = format!("{}/container", store.url);
    let env = [
        ("RUST_LOG", "trace"),
        ("AWS_CONTAINER_CREDENTIALS_FULL_URI", &container_url),
        ("AWS_CONTAINER_AUTHORIZATION_TOKEN", SECRET),
        ("AWS_ENDPOINT_URL_STS", &format!("{}/sts", store.url)),
    ];
    let world = World::with(&[], &env);
    world.home.write("pod-token", SECRET);

    for path in ["/v1/kv/data/shop/app", "/", "/secrets/app"] {
        store.on_each(path, refuse_with_echo);
    }
    let vault_token = Reply::json(json!({"auth": {"client_token": marked("issued")}}));
    let sign_ins = [
        ("/v1/auth/approle/login", vault_token.clone()),
        ("/v1/auth/kubernetes/login", vault_token),
        (
            stores::AZURE_LOGIN,
            Reply::json(json!({"access_token": marked("issued")})),
        ),
    ];
    serve_aws_identity(&store);

    let in_vault = "vault://kv/data/shop/app";
    let in_aws = "aws-sm://eu-west-1/shop/app";
    let approle = json!({"roleId": marked("role"), "secretId": SECRET});
    let keys = json!({"secretKey": marked("key"), "sessionToken": SECRET});
    let role = json!({"role": stores::AWS_ROLE});
    let client = json!({"clientSecret": SECRET});
    let connections = [
        (merged(stores::approle(&store), approle), in_vault),
        (stores::kubernetes(&store), in_vault),
        (merged(stores::aws_keys(&store), keys), in_aws),
        (stores::aws_chain(&store), in_aws),
        (merged(stores::aws_chain(&store), role), in_aws),
        (merged(stores::azure(&store), client), "azure-kv://shop/app"),
    ];
    for (fields, reference) in connections {
        let path = format!("/secret-stores/{}", stores::connect(&world, fields));
        let request = stores::refer_to(&world, reference);

        for (login, _) in &sign_ins {
            store.on_each(login, refuse_with_echo);
        }
        let at_sign_in = stores::cause(&world, &request);
        world.call(&format!("POST {path}/test"), json!({}), 200);
        for (login, reply) in &sign_ins {
            store.on(login, reply.clone());
        }
        let at_reading = stores::cause(&world, &request);

        for cause in [at_sign_in, at_reading] {
            assert_has(&cause, "echo");
            assert_has(&cause, MASK);
        }
        world.get(&world.in_workspace("secret-stores"));
        world.get("/loans");
        world.delete(&path);
    }

    world.get("/audit");
    // The search of the disk would find the test's own file.
    world.home.write("pod-token", "");
    world.assert_nowhere(CANARY);
}

#[test]
fn signatures() {
    let world = world_with_a_secret();
    let hmac = json!({
        "type": "hmac",
        "key": "{{key}}",
        "message": "{{nested}}",
        "header": "Authorization",
        "prefix": "{{nested}}.",
    });
    let jwt = json!({
        "type": "jwt",
        "key": "{{key}}",
        "claims": r#"{"k": "{{nested}}"}"#,
        "keyId": "{{key}}",
    });

    let cases = [
        case("an HMAC", hmac.clone(), "completed"),
        case(
            "an HMAC's header",
            merged(hmac, json!({"header": "{{key}}"})),
            "blocked",
        ),
        case("a JWT", jwt.clone(), "completed"),
        case(
            "a key that is no PEM",
            merged(jwt.clone(), json!({"algorithm": "ES256"})),
            "blocked",
        ),
        case(
            "claims that are a string",
            merged(jwt, json!({"claims": r#""{{key}}""#})),
            "blocked",
        ),
    ];
    check_cases(cases, |auth, outcome| {
        let request = world.request(json!({"auth": auth}));
        world.preview(&request, json!({}));
        world.download(&format!("/requests/{request}/curl"));
        assert_eq!(world.execute(&request, json!({}))["outcome"], outcome);
    });
    world.download(&world.at("export?format=postman"));

    assert_only_the_target_saw_it(&world);
    for seen in world.api.seen() {
        let (_rest, signature) = seen.header("Authorization").rsplit_once('.').unwrap();
        world.assert_nowhere(signature);
    }
}

#[test]
fn exports_and_commands() {
    let world = world_with_a_secret();
    let typed = json!({"auth": {"type": "bearer", "token": SECRET}});
    let request = world.request(merged(echoed_request(), typed));
    world.execute(&request, json!({}));

    for format in ["hushpost", "postman"] {
        let export = world.download(&world.at(&format!("export?format={format}")));
        assert_has(&export.text(), "{{nested}}");
        let line = format!("export Acme/Shop --format {format}");
        world.cli(&line, &[]).exits(0);
    }
    world.cli("values Acme/Shop -e Staging", &[]).exits(0);

    let curl = format!("/requests/{request}/curl");
    assert_has(&world.download(&curl).text(), "{{nested}}");
    let unsaved = json!({
        "draft": {"query": rows(&[("a", "{{copy}}"), ("b", "{{extra}}")])},
        "overrides": [{"name": "extra", "value": SECRET, "secret": true}],
    });
    let command = world.answer(&format!("POST {curl}"), unsaved.to_string());
    assert_eq!(command.status, 200);

    assert_only_the_target_saw_it(&world);
}

#[test]
fn mcp() {
    let world = world_with_a_secret();
    let agent = world.member("runner");
    let script = json!({"scripts": {"post": "console.log(pm.environment.get('key'))"}});
    let request = world.request(merged(echoed_request(), script));
    let by_id = json!({"requestId": request});

    mcp_tool(&agent, "list_requests", json!({}));
    let execution = mcp_tool(&agent, "execute_request", by_id.clone());
    assert_has(execution["response"]["body"].str(), MASK);
    mcp_tool(&agent, "preview_request", by_id.clone());
    mcp_tool(&agent, "list_history", by_id);
    for offset in [0, 40] {
        let call = json!({"executionId": execution.id(), "offset": offset});
        mcp_tool(&agent, "get_execution", call);
    }

    assert_only_the_target_saw_it(&world);
}
