//! A valid call of each route, so that only the caller's rights can make it fail.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::team::{PASSWORD, Person, Role, Team, new_user, secret_store};
use crate::support::*;

pub struct Call {
    line: String,
    body: String,
}

impl Call {
    /// Makes what the route acts on. What is each person's own is made for `person`.
    pub fn prepare(team: &Team, route: &str, person: &Person) -> Self {
        let id = path_id(team, route, person);
        let line = fill_path(team, route, &id, person).replace("{id}", &id);
        Self {
            line: line + &query(team, route),
            body: body(team, route, &id, person),
        }
    }

    /// No token can decide on an approval.
    pub fn make_by(&self, person: &Person) -> Answer {
        if self.line.starts_with("POST /approvals") {
            return self.make_as(&person.browser);
        }
        self.make_as(&person.client)
    }

    pub fn make_as(&self, client: &Client) -> Answer {
        client.answer(&self.line, self.body.clone())
    }
}

/// The value of `{id}`, or empty text for a route that has none.
fn path_id(team: &Team, route: &str, person: &Person) -> String {
    if !route.contains("{id}") {
        return String::new();
    }

    let kind = route.split('/').nth(1).unwrap();
    if kind == "sessions" {
        let browser = team.world.anonymous();
        browser.post("/sessions", person.credential());
        return person.client.items("/sessions")[0].id();
    }
    team.new_thing(kind)
}

/// Fills in the second parameter of a path that has one.
fn fill_path(team: &Team, route: &str, id: &str, person: &Person) -> String {
    let client = &person.client;
    if route.ends_with("{userId}") {
        let user = team.new_thing("users");
        team.join(id, &user, Role::Viewer);
        route.replace("{userId}", &user)
    } else if route.ends_with("{mappingId}") {
        let fields = json!({"group": "staff", "role": "viewer"});
        let path = format!("/workspaces/{id}/group-mappings");
        route.replace("{mappingId}", &team.world.post(&path, fields).id())
    } else if route.ends_with("{cookieId}") {
        client.execute(&team.new_request(id), json!({}));
        let cookies = client.items(&format!("/projects/{id}/cookies"));
        route.replace("{cookieId}", &cookies[0].id())
    } else if route.ends_with("{outputId}") {
        let fields = json!({"name": "mine", "value": "1"});
        let output = client.post(&format!("/projects/{id}/outputs"), fields);
        route.replace("{outputId}", &output.id())
    } else {
        route.replace("{revision}", "1")
    }
}

fn query(team: &Team, route: &str) -> String {
    match route {
        "GET /variablevalues" | "GET /variablevalues/preview" => {
            format!("?set={}", team.new_thing("libraries"))
        }
        "POST /workspaces/{id}/push" => "?name=Pushed".to_owned(),
        "POST /projects/{id}/uploads" => "?name=a.txt".to_owned(),
        _ => String::new(),
    }
}

fn body(team: &Team, route: &str, id: &str, person: &Person) -> String {
    if route.starts_with("GET") || route.starts_with("DELETE") {
        return String::new();
    }
    match route {
        "POST /workspaces/{id}/import" | "POST /workspaces/{id}/parse-curl" => {
            format!("curl {}/x", team.world.api.url)
        }
        _ => json_body(team, route, id, person).to_string(),
    }
}

fn json_body(team: &Team, route: &str, id: &str, person: &Person) -> Value {
    match route {
        "POST /me/tokens"
        | "POST /projects/{id}/environments"
        | "POST /projects/{id}/folders"
        | "POST /projects/{id}/requests"
        | "POST /scopes/{id}/variables"
        | "POST /workspaces"
        | "POST /workspaces/{id}/environments"
        | "POST /workspaces/{id}/libraries"
        | "POST /workspaces/{id}/projects" => json!({"name": "New"}),
        "POST /me/logins" => {
            let hash = uuid::Uuid::now_v7().simple().to_string().repeat(2);
            json!({"name": "New", "hash": hash})
        }
        "POST /projects/{id}/diff"
        | "POST /projects/{id}/pull"
        | "POST /projects/{id}/push"
        | "POST /workspaces/{id}/push" => {
            json!({"folder": {"hushpost.yaml": BASE64_STANDARD.encode("name: New")}})
        }
        "POST /projects/{id}/sync" => json!({"openapi": "3.0.3", "paths": {}}),
        "POST /projects/{id}/gateways" => json!({"name": "New", "url": "{{base}}"}),
        "POST /projects/{id}/outputs" => json!({"name": "mine", "value": "1"}),
        "POST /projects/{id}/releases" => json!({"version": "1"}),
        "POST /projects/{id}/runs" => json!({"only": [team.new_request(id)]}),
        "POST /requests/{id}/authorization-url" => consent_start(team, id),
        "POST /requests/{id}/authorization" => consent(team, id, person),
        "POST /executions/{id}/messages" => json!({"text": "hi"}),
        "POST /scopes/{id}/authorization-url" => unsaved_consent_start(team),
        "POST /scopes/{id}/authorization" => unsaved_consent(team, id, person),
        "POST /scopes/{id}/execute" | "POST /scopes/{id}/curl" | "POST /scopes/{id}/portable" => {
            json!({"draft": {"url": "{{base}}/x"}})
        }
        "POST /sessions" => person.credential(),
        "POST /users" => new_user(),
        "POST /workspaces/{id}/tokens" => json!({"name": "New", "role": "viewer"}),
        "POST /workspaces/{id}/secret-stores" | "PUT /secret-stores/{id}" => secret_store(),
        "PUT /me/password" => json!({"currentPassword": PASSWORD, "password": PASSWORD}),
        "PUT /sign-on" => json!({"domains": [], "groups": []}),
        "POST /workspaces/{id}/group-mappings" => json!({"group": "staff", "role": "viewer"}),
        "PUT /workspaces/{id}/members/{userId}"
        | "PUT /workspaces/{id}/group-mappings/{mappingId}" => json!({"role": "runner"}),
        _ => json!({}),
    }
}

fn auth_by_consent() -> Value {
    json!({
        "type": "oauth2",
        "grant": "authorizationCode",
        "authUrl": "{{base}}/authorize",
        "tokenUrl": "{{base}}/token",
        "clientId": "app",
    })
}

fn unsaved_consent_start(team: &Team) -> Value {
    let draft = json!({"url": "{{base}}/x", "auth": auth_by_consent()});
    json!({"redirectUri": format!("{}/oauth/callback", team.world.url), "call": {"draft": draft}})
}

fn unsaved_consent(team: &Team, scope: &str, person: &Person) -> Value {
    let start = unsaved_consent_start(team);
    let line = format!("POST /scopes/{scope}/authorization-url");
    let page = person.client.call(&line, start.clone(), 200);
    json!({"state": oauth_state(page["url"].str()), "code": "fake-code", "call": start["call"]})
}

/// Gives a request auth that needs a person's consent, and returns the body that asks for it.
fn consent_start(team: &Team, request: &str) -> Value {
    let world = &team.world;
    world.patch(
        &format!("/requests/{request}"),
        json!({"auth": auth_by_consent()}),
    );
    json!({"redirectUri": format!("{}/oauth/callback", world.url)})
}

/// What the provider would send the person's browser back with.
fn consent(team: &Team, request: &str, person: &Person) -> Value {
    let line = format!("POST /requests/{request}/authorization-url");
    let page = person.client.call(&line, consent_start(team, request), 200);
    json!({"state": oauth_state(page["url"].str()), "code": "fake-code"})
}
