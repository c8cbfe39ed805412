//! The sample workspace of `serve --demo`.

use serde_json::{Value, json};

use crate::{
    engine::{DEMO_HOST, Keyring},
    model::{
        Actor, Bundle, Environment, Environments, Fields, Folder, Links, Meta, Project, Request,
        Result, Scope, StoredValue, Uuid, Variable, VariableOptions, Verb, Workspace, json,
    },
    service::{App, editing::write::Write},
    store::{self, scopes::Part},
};

/// Does nothing if there is a workspace already.
pub async fn seed(app: &App) -> Result<()> {
    let tx = app.store.begin_at_start().await?;

    let workspaces = store::scopes::list(&tx, Part::Workspaces).await?;
    if !workspaces.is_empty() {
        return tx.commit().await;
    }

    let mut write = Write::of_new_workspace(tx, Actor::operator());
    let mut bundle = sample(app.engine.keyring())?;
    write.insert(&mut bundle, Verb::Create).await?;
    write.commit().await
}

fn sample(keyring: &Keyring) -> Result<Bundle> {
    let mut builder = SampleBuilder {
        keyring,
        bundle: Bundle::default(),
    };

    let workspace = builder.add_workspace(Workspace {
        name: "Demo".into(),
        description: "A sample whose requests reach an echo API inside this server.".into(),
        ..Workspace::default()
    });
    builder.add_plain(&workspace, "baseUrl", &format!("http://{DEMO_HOST}"));
    builder.add_plain(&workspace, "currency", "USD");

    let europe = builder.add_environment(&workspace, "Europe");
    builder.add_plain(&europe, "currency", "EUR");
    builder.add_plain(&europe, "region", "eu-west");

    let project = builder.add_project(&workspace, "Shop");
    builder.add_plain(&project, "username", "demo");
    builder.add_plain(&project, "pageSize", "50");
    builder.add_plain(&project, "orderId", "1042");
    builder.add_plain(&project, "signature", "v1:{{region}}:{{apiKey}}");

    let staging = builder.add_environment(&project, "Staging");
    builder.add_plain(&staging, "pageSize", "3");
    builder.add_secret(&staging, "apiKey", "fake-staging-key-5f2a9c");
    builder.add_secret(&staging, "password", "fake-staging-password");

    let production = builder.add_environment(&project, "Production");
    builder.add_secret(&production, "apiKey", "fake-production-key-81d7e3");

    let environments = Environments {
        workspace_environment_id: Some(europe.id),
        project_environment_id: Some(staging.id),
    };
    for fields in [echo_request(), login_request()] {
        let request: Request = json::from_deserializer(fields)?;
        builder.add_to_tree(&project, None, environments, request.into());
    }

    let folder: Folder = json::from_deserializer(orders_folder())?;
    let orders = builder.add_to_tree(&project, None, environments, folder.into());
    for fields in [list_request(), get_request(), create_request()] {
        let request: Request = json::from_deserializer(fields)?;
        builder.add_to_tree(&project, Some(orders.id), environments, request.into());
    }

    for fields in [stream_request(), websocket_request()] {
        let request: Request = json::from_deserializer(fields)?;
        builder.add_to_tree(&project, None, environments, request.into());
    }
    Ok(builder.bundle)
}

struct SampleBuilder<'a> {
    keyring: &'a Keyring,
    bundle: Bundle,
}

impl SampleBuilder<'_> {
    fn add_workspace(&mut self, workspace: Workspace) -> Meta {
        self.add_scope(None, workspace.into())
    }

    fn add_project(&mut self, workspace: &Meta, name: &str) -> Meta {
        let project = Project {
            name: name.into(),
            ..Project::default()
        };
        self.add_scope(Some(workspace), project.into())
    }

    fn add_environment(&mut self, owner: &Meta, name: &str) -> Meta {
        let environment = Environment {
            name: name.into(),
            ..Environment::default()
        };
        self.add_scope(Some(owner), environment.into())
    }

    /// Adds a folder or a request, last among its siblings.
    fn add_to_tree(
        &mut self,
        project: &Meta,
        folder: Option<Uuid>,
        environments: Environments,
        mut fields: Fields,
    ) -> Meta {
        let all_links = self.bundle.scopes.iter().map(|scope| scope.fields.links());
        let siblings = all_links.filter(|links| links.position.is_some() && links.parent == folder);

        fields.set_links(Links {
            parent: folder,
            position: Some(siblings.count() as u32),
            environments,
        });
        self.add_scope(Some(project), fields)
    }

    fn add_scope(&mut self, owner: Option<&Meta>, fields: Fields) -> Meta {
        let scope = Scope::new(owner, fields);
        let meta = scope.meta.clone();
        self.bundle.scopes.push(scope);
        meta
    }

    fn add_plain(&mut self, scope: &Meta, name: &str, value: &str) {
        let mut variable = Variable::new(scope.id, name.into(), VariableOptions::default());
        variable.value = StoredValue::Plain(value.into());
        self.bundle.variables.push(variable);
    }

    fn add_secret(&mut self, scope: &Meta, name: &str, value: &str) {
        let mut variable = Variable::new(scope.id, name.into(), VariableOptions::default());
        variable.value = StoredValue::Secret(self.keyring.seal(&value.into(), variable.id));
        self.bundle.variables.push(variable);
    }
}

fn echo_request() -> Value {
    json!({
        "name": "Echo a secret",
        "description": "`signature` embeds the secret `apiKey`. \
                        The API sends it back, also in base64, and it is masked.",
        "url": "{{baseUrl}}/echo",
        "query": [
            {"name": "currency", "value": "{{currency}}"},
            {"name": "limit", "value": "{{pageSize}}"},
        ],
        "headers": [
            {"name": "X-Signature", "value": "{{signature}}"},
            {"name": "X-Request-Id", "value": "{{$uuid}}"},
        ],
    })
}

fn login_request() -> Value {
    let body = r#"{
  "username": "{{username}}",
  "password": "{{password}}"
}"#;
    json!({
        "name": "Log in",
        "description": "Captures the token as a secret output, so history never holds it.",
        "method": "POST",
        "url": "{{baseUrl}}/login",
        "body": {"type": "json", "text": body},
        "captures": [{
            "name": "token",
            "from": "json",
            "expr": "$.access_token",
            "secret": true,
            "expiresIn": "$.expires_in",
        }],
    })
}

fn orders_folder() -> Value {
    json!({
        "name": "Orders",
        "auth": {"type": "bearer", "token": "{{token}}"},
    })
}

fn list_request() -> Value {
    json!({
        "name": "List orders",
        "description": "Inherits its auth from the folder, so send Log in first. \
                        Staging's `pageSize` shadows the project's.",
        "url": "{{baseUrl}}/orders",
        "query": [
            {"name": "limit", "value": "{{pageSize}}"},
            {"name": "currency", "value": "{{currency}}"},
        ],
    })
}

fn get_request() -> Value {
    json!({
        "name": "Get order",
        "description": "`orderID` is unresolved, so the send is blocked. \
                        The preview suggests the fix.",
        "url": "{{baseUrl}}/orders/{{orderID}}",
    })
}

fn create_request() -> Value {
    let body = r#"{
  "reference": "{{$uuid}}",
  "currency": "{{currency}}",
  "total": 19.90
}"#;
    json!({
        "name": "Create order",
        "method": "POST",
        "url": "{{baseUrl}}/orders",
        "body": {"type": "json", "text": body},
    })
}

fn stream_request() -> Value {
    json!({
        "name": "Stream a reply",
        "description": "The reply is server-sent events, which show as they arrive.",
        "method": "POST",
        "url": "{{baseUrl}}/assistant",
        "auth": {"type": "bearer", "token": "{{apiKey}}"},
        "body": {"type": "json", "text": r#"{"prompt": "How do streams work?"}"#},
    })
}

fn websocket_request() -> Value {
    json!({
        "name": "Chat over a WebSocket",
        "description": "Sends its saved messages, and then what you type. The API repeats each, \
                        and the secret comes back masked. In a run it would need `closeAfter`.",
        "url": format!("ws://{DEMO_HOST}/chat"),
        "messages": [
            {"text": "Hello from {{username}}"},
            {"text": r#"{"key": "{{apiKey}}"}"#},
        ],
    })
}
