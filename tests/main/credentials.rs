//! Credentials that arrive as plain text, in a file, a pasted command or an edit, end as secrets.

use crate::support::*;

/// A Postman collection of these requests.
fn postman(requests: &[Value]) -> String {
    let items: Vec<_> = requests
        .iter()
        .map(|request| json!({"name": "Imported", "request": request}))
        .collect();
    json!({"info": {"name": "File"}, "item": items}).to_string()
}

/// Imports a file into the world's project, and returns the first request that this makes.
fn import_into_project(w: &World, file: impl Into<Vec<u8>>) -> Value {
    w.import(&format!("projectId={}", w.project), file);
    w.items(&w.at("requests"))[0].clone()
}

fn sent_by(w: &World, request: &str) -> Seen {
    let execution = w.execute(request, json!({}));
    assert_eq!(execution["outcome"], "completed", "{}", execution["error"]);
    w.api.last()
}

fn variable_names(w: &World, scope: &str) -> Vec<String> {
    let variables = w.variables(scope);
    let variables = variables.list().iter();
    let mut names: Vec<_> = variables
        .map(|variable| variable["name"].str().to_owned())
        .collect();
    names.sort();
    names
}

fn bearer(token: &str) -> Value {
    json!({"auth": {"type": "bearer", "token": token}})
}

fn edit(w: &World, request: &str, changes: Value) -> Value {
    w.patch(&format!("/requests/{request}"), changes)
}

fn secure(client: &Client, request: &str, changes: Value) -> Value {
    let line = format!("POST /requests/{request}/secure-credentials");
    client.call(&line, changes, 200)
}

mod imported {
    use super::*;

    /// Imports a POST with this JSON body, and checks that it is sent as the file has it.
    fn assert_body_is_sent_unchanged(w: &World, body: &str) {
        let command = format!("curl {}/x --json '{body}'", w.api.url);
        let request = import_into_project(w, command);

        assert_eq!(sent_by(w, &request.id()).text(), body);
    }

    #[test]
    fn a_session_cookie_and_a_key_become_secrets_and_a_preference_stays() {
        let w = World::new();
        let cookies = format!("lang=en; session={CANARY}-1");
        let url = &w.api.url;
        let command = format!("curl {url}/x -H 'X-Api-Key: {CANARY}-2' -b '{cookies}'");

        let request = import_into_project(&w, command);

        assert_eq!(request["headers"][0]["value"], "{{X-Api-Key}}");
        assert_eq!(
            request["headers"][1]["value"],
            "lang=en; session={{session}}"
        );
        let sent = sent_by(&w, &request.id());
        assert_eq!(sent.header("Cookie"), cookies);
        assert_eq!(sent.header("X-Api-Key"), format!("{CANARY}-2"));
        w.assert_nowhere(CANARY);
    }

    #[test]
    fn a_password_deep_in_json_becomes_a_secret() {
        let w = World::new();
        let body = format!(r#"{{"n": 1.10,  "users": [{{"password" : "a\"{CANARY}\\"}}]}}"#);

        assert_body_is_sent_unchanged(&w, &body);

        w.assert_nowhere(CANARY);
    }

    #[test]
    fn a_password_with_an_unusual_escape_is_sent_as_written_and_masked_as_read() {
        let w = World::new();
        let decoded_by_server = json!({"got": format!("ä/{CANARY}")});
        w.api.on("/x", Reply::json(decoded_by_server));
        let body = format!(r#"{{"password": "\u00e4\/{CANARY}"}}"#);

        assert_body_is_sent_unchanged(&w, &body);

        w.assert_nowhere(CANARY);
    }

    #[test]
    fn a_token_in_a_query_is_sent_as_written() {
        let w = World::new();
        let target = format!("/x?a=1&api_key={CANARY}%2F&token={CANARY}/+==&flag");

        let request = import_into_project(&w, format!("curl '{}{target}'", w.api.url));

        assert_eq!(sent_by(&w, &request.id()).target, target);
        w.assert_nowhere(CANARY);
    }

    #[test]
    fn a_form_field_becomes_a_secret() {
        let w = World::new();
        let form = format!("user=ada&password={CANARY}%21+x");

        let request = import_into_project(&w, format!("curl {}/x -d '{form}'", w.api.url));

        assert_eq!(sent_by(&w, &request.id()).text(), form);
        w.assert_nowhere(CANARY);
    }

    #[test]
    fn a_multipart_field_becomes_a_secret() {
        let w = World::new();
        let command = format!("curl {}/x -F client_secret={CANARY}", w.api.url);

        let request = import_into_project(&w, command);

        assert_has(&sent_by(&w, &request.id()).text(), CANARY);
        w.assert_nowhere(CANARY);
    }

    #[test]
    fn a_graphql_variable_becomes_a_secret() {
        let w = World::new();
        let variables = json!({"login": {"password": CANARY}});
        let graphql = json!({"query": "{a}", "variables": variables.to_string()});
        let body = json!({"mode": "graphql", "graphql": graphql});
        let file = postman(&[json!({"method": "POST", "url": w.api.url, "body": body})]);

        let request = import_into_project(&w, file);

        let sent: Value = serde_json::from_slice(&sent_by(&w, &request.id()).body).unwrap();
        assert_eq!(sent["variables"], variables);
        w.assert_nowhere(CANARY);
    }

    #[test]
    fn a_secret_does_not_take_a_name_that_the_project_captures() {
        let w = World::new();
        let login = w.request(json!({"captures": [{"name": "token", "from": "status"}]}));
        sent_by(&w, &login);
        let command = format!("curl '{}/x?token=fake-own'", w.api.url);

        w.import(&format!("projectId={}", w.project), command);

        let imported = w.items(&w.at("requests"))[1].id();
        assert_eq!(sent_by(&w, &imported).target, "/x?token=fake-own");
    }

    #[test]
    fn only_a_secret_from_below_owner_is_marked_so() {
        let w = World::new();
        let line = format!("POST /api/v1/workspaces/{}/import", w.workspace);

        w.import("", "OWNERS_TOKEN=fake-1");
        let answer = w.member("editor").raw(&line, &[], "EDITORS_TOKEN=fake-2");

        assert_eq!(answer.status, 201);
        let marked = "SELECT name FROM variable WHERE traits LIKE '%belowOwner%'";
        assert_eq!(w.home.query(marked), ["EDITORS_TOKEN"]);
    }
}

mod the_projects_auth {
    use super::*;

    /// The Authorization header that the file's first request sends from a project with auth.
    fn authorization_sent(file: impl Fn(&str) -> String) -> String {
        let w = World::new();
        w.patch(&format!("/projects/{}", w.project), bearer("fake-project"));

        let request = import_into_project(&w, file(&w.api.url));

        let sent = sent_by(&w, &request.id());
        sent.header("Authorization").to_owned()
    }

    #[test]
    fn does_not_reach_a_collection() {
        let file = |url: &str| postman(&[json!(url), json!(url)]);

        assert_eq!(authorization_sent(file), "");
    }

    #[test]
    fn does_not_reach_a_lone_request() {
        assert_eq!(authorization_sent(|url| format!("curl {url}")), "");
    }

    #[test]
    fn does_not_reach_a_folder_of_an_export() {
        let file = |url: &str| {
            let folder = json!({"name": "F", "items": [{"name": "R", "url": url}]});
            json!({"hushpost": 1, "project": {"name": "P", "items": [folder]}}).to_string()
        };

        assert_eq!(authorization_sent(file), "");
    }

    #[test]
    fn gives_way_to_the_files_own() {
        let file = |url: &str| {
            let auth = json!({"type": "bearer", "bearer": {"token": "fake-file"}});
            json!({"item": [{"request": url}], "auth": auth}).to_string()
        };

        assert_eq!(authorization_sent(file), "Bearer fake-file");
    }

    #[test]
    fn does_not_reach_a_pasted_command() {
        let w = World::new();
        let line = format!("POST /api/v1/workspaces/{}/parse-curl", w.workspace);

        let parsed = w.raw(&line, &[], "curl http://other.test").json();

        assert_eq!(parsed["request"]["auth"], json!({"type": "none"}));
    }
}

mod securing {
    use super::*;

    fn with_plain_key() -> Value {
        json!({"headers": [{"name": "X-Api-Key", "value": CANARY}]})
    }

    #[test]
    fn moves_a_credential_that_an_ordinary_save_left_in_plain() {
        let w = World::new();
        let request = w.request(with_plain_key());
        assert!(variable_names(&w, &request).is_empty());

        let secured = secure(&w.member("editor"), &request, json!({}));

        assert_eq!(secured["headers"][0]["value"], "{{X-Api-Key}}");
        assert_eq!(w.variables(&request)[0]["secret"], true);
        assert_eq!(sent_by(&w, &request).header("X-Api-Key"), CANARY);
    }

    #[test]
    fn saves_its_body_without_ever_storing_the_credential_in_plain() {
        let w = World::new();
        let request = w.request(json!({}));

        let secured = secure(&w, &request, with_plain_key());

        assert_eq!(secured["revision"], 2);
        assert_eq!(sent_by(&w, &request).header("X-Api-Key"), CANARY);
        w.assert_nowhere(CANARY);
    }

    #[test]
    fn replaces_the_secret_of_a_credential_that_is_pasted_again() {
        let w = World::new();
        let request = w.request(json!({}));
        let with_key = |key: &str| json!({"headers": [{"name": "X-Api-Key", "value": key}]});

        secure(&w, &request, with_key("fake-1"));
        secure(&w, &request, with_key("fake-2"));

        assert_eq!(variable_names(&w, &request), ["X-Api-Key"]);
        assert_eq!(sent_by(&w, &request).header("X-Api-Key"), "fake-2");
    }

    #[test]
    fn changes_nothing_at_a_stale_revision() {
        let w = World::new();
        let request = w.request(with_plain_key());
        let line = format!("POST /api/v1/requests/{request}/secure-credentials");

        let answer = w.raw(&line, &[("If-Match", "\"7\"")], "");

        assert_eq!(answer.status, 412);
        assert!(variable_names(&w, &request).is_empty());
    }

    #[test]
    fn is_refused_to_a_runner() {
        let w = World::new();
        let request = w.request(with_plain_key());
        let line = format!("POST /api/v1/requests/{request}/secure-credentials");

        assert_eq!(w.member("runner").raw(&line, &[], "").status, 403);
    }
}

mod retyping {
    use super::*;

    /// Saves a request with one credential and then another, and checks that one secret results.
    fn assert_one_secret(name: &str, with_credential: impl Fn(&str) -> Value) {
        let w = World::new();
        let request = w.request(with_credential("fake-1"));

        edit(&w, &request, with_credential("fake-2"));

        assert_eq!(variable_names(&w, &request), [name]);
        assert_eq!(w.variables(&request)[0]["revision"], 2);
    }

    /// Retypes a bearer token once `prepare` has run, and returns the request's variables.
    fn names_after_retyping(prepare: impl Fn(&World, &str)) -> Vec<String> {
        let w = World::new();
        let request = w.request(bearer("fake-1"));
        prepare(&w, &request);

        edit(&w, &request, bearer("fake-2"));

        variable_names(&w, &request)
    }

    #[test]
    fn a_password_replaces_its_secret() {
        assert_one_secret(
            "authPassword",
            |password| json!({"auth": {"type": "basic", "username": "ada", "password": password}}),
        );
    }

    #[test]
    fn an_api_key_replaces_its_secret() {
        assert_one_secret(
            "authKey",
            |key| json!({"auth": {"type": "apiKey", "name": "k", "value": key}}),
        );
    }

    #[test]
    fn an_authorization_header_replaces_its_secret() {
        assert_one_secret(
            "authHeader",
            |token| json!({"headers": [{"name": "Authorization", "value": format!("Bearer {token}")}]}),
        );
    }

    #[test]
    fn a_url_password_replaces_its_secret() {
        assert_one_secret(
            "urlPassword",
            |password| json!({"url": format!("http://ada:{password}@other.test")}),
        );
    }

    #[test]
    fn a_client_key_replaces_its_secret() {
        assert_one_secret(
            "clientKey",
            |key| json!({"clientCertificate": {"key": key}}),
        );
    }

    #[test]
    fn a_token_keeps_its_binding_and_is_audited_as_an_update() {
        let w = World::new();
        let request = w.request(bearer("fake-1"));
        let secret = w.variables(&request)[0].id();
        let bound = w.patch(
            &format!("/variables/{secret}"),
            json!({"hosts": [w.api.url]}),
        );

        edit(&w, &request, bearer("fake-2"));

        let replaced = w.get(&format!("/variables/{secret}"));
        assert_eq!(replaced["hosts"], bound["hosts"]);
        let latest = &w.items(&format!("/workspaces/{}/audit", w.workspace))[0];
        assert_eq!(latest["action"], "variable.update");
        assert_eq!(latest["targetId"], secret);
        let sent = sent_by(&w, &request);
        assert_eq!(sent.header("Authorization"), "Bearer fake-2");
    }

    #[test]
    fn the_projects_token_replaces_its_secret() {
        let w = World::new();
        let request = w.request(json!({}));
        let project = format!("/projects/{}", w.project);

        w.patch(&project, bearer("fake-1"));
        w.patch(&project, bearer("fake-2"));

        assert_eq!(w.get(&project)["auth"]["token"], "{{authToken}}");
        let sent = sent_by(&w, &request);
        assert_eq!(sent.header("Authorization"), "Bearer fake-2");
    }

    #[test]
    fn a_secret_that_a_request_below_uses_is_kept() {
        let w = World::new();
        let project = format!("/projects/{}", w.project);
        w.patch(&project, bearer("fake-1"));
        let request = w.request(json!({"headers": [{"name": "X-Old", "value": "{{authToken}}"}]}));

        w.patch(&project, bearer("fake-2"));

        let sent = sent_by(&w, &request);
        assert_eq!(sent.header("Authorization"), "Bearer fake-2");
        assert_eq!(sent.header("X-Old"), "fake-1");
    }

    #[test]
    fn a_secret_that_a_script_reads_is_kept() {
        let names = names_after_retyping(|w, request| {
            let scripts = json!({"pre": "pm.variables.get('authToken')"});
            edit(w, request, json!({"scripts": scripts}));
        });

        assert_eq!(names, ["authToken", "authToken2"]);
    }

    #[test]
    fn a_secret_that_another_variable_uses_is_kept() {
        let names = names_after_retyping(|w, _| {
            w.var(&w.staging, "header", "Token {{authToken}}");
        });

        assert_eq!(names, ["authToken", "authToken2"]);
    }

    #[test]
    fn a_copy_of_the_request_does_not_count_as_a_use() {
        let names = names_after_retyping(|w, request| {
            w.post(&format!("/requests/{request}/duplicate"), json!({}));
        });

        assert_eq!(names, ["authToken"]);
    }

    #[test]
    fn a_secret_that_was_made_by_hand_is_kept() {
        let w = World::new();
        let request = w.request(bearer("{{mine}}"));
        w.secret(&request, "mine", "fake-1");

        edit(&w, &request, bearer("fake-2"));

        assert_eq!(variable_names(&w, &request), ["authToken", "mine"]);
    }

    #[test]
    fn a_secret_of_another_scope_is_kept() {
        let w = World::new();
        let shared = w.secret(&w.project, "authToken", "fake-1");
        let request = w.request(bearer("{{authToken}}"));

        edit(&w, &request, bearer("fake-2"));

        assert_eq!(variable_names(&w, &request), ["authToken2"]);
        assert_eq!(w.get(&format!("/variables/{shared}"))["revision"], 1);
    }
}
