//! The sample workspace of `serve --demo`.

use serde_json::{Value, json};

use crate::service::App;
use crate::{
    engine::{DEMO_HOST, Keyring},
    model::{
        Bundle, Fields, Kind, Links, Meta, Result, Scope, StoredValue, Variable, VariableOptions,
    },
    store::{self, scopes::Part},
};

/// Does nothing if there is a workspace already.
pub async fn seed(app: &App) -> Result<()> {
    // Replicas that start together take turns here.
    let tx = app.store.begin_at_start().await?;
    if store::scopes::list(&tx, Part::Workspaces).await?.is_empty() {
        let mut sample = Sample {
            keyring: &app.engine.keyring,
            bundle: Bundle::default(),
        };
        sample.fill()?;
        store::scopes::insert(&tx, &sample.bundle).await?;
    }
    tx.commit().await
}

struct Sample<'a> {
    keyring: &'a Keyring,
    bundle: Bundle,
}

impl Sample<'_> {
    fn fill(&mut self) -> Result<()> {
        let about = "A sample whose requests reach an echo API inside this server.";
        let workspace = self.add(
            None,
            Kind::Workspace,
            json!({"name": "Demo", "description": about}),
        )?;
        self.plain(&workspace, "baseUrl", &format!("http://{DEMO_HOST}"));
        self.plain(&workspace, "currency", "USD");
        let europe = self.add(
            Some(&workspace),
            Kind::Environment,
            json!({"name": "Europe"}),
        )?;
        self.plain(&europe, "currency", "EUR");
        self.plain(&europe, "region", "eu-west");

        let project = self.add(Some(&workspace), Kind::Project, json!({"name": "Shop"}))?;
        self.plain(&project, "username", "demo");
        self.plain(&project, "pageSize", "50");
        self.plain(&project, "orderId", "1042");
        self.plain(&project, "signature", "v1:{{region}}:{{apiKey}}");
        let staging = self.add(
            Some(&project),
            Kind::Environment,
            json!({"name": "Staging"}),
        )?;
        self.plain(&staging, "pageSize", "3");
        self.secret(&staging, "apiKey", "fake-staging-key-5f2a9c");
        self.secret(&staging, "password", "fake-staging-password");
        let production = self.add(
            Some(&project),
            Kind::Environment,
            json!({"name": "Production"}),
        )?;
        self.secret(&production, "apiKey", "fake-production-key-81d7e3");

        for (folder, mut fields) in requests() {
            fields["workspaceEnvironmentId"] = json!(europe.id);
            fields["projectEnvironmentId"] = json!(staging.id);
            if let Some(name) = folder {
                let known = self
                    .bundle
                    .scopes
                    .iter()
                    .find(|scope| scope.fields.name() == name)
                    .map(|scope| scope.meta.id);
                let folder =
                    json!({"name": name, "auth": {"type": "bearer", "token": "{{token}}"}});
                fields["folderId"] = json!(known.map_or_else(
                    || {
                        self.add(Some(&project), Kind::Folder, folder)
                            .map(|it| it.id)
                    },
                    Ok
                )?);
            }
            self.add(Some(&project), Kind::Request, fields)?;
        }
        Ok(())
    }

    fn add(&mut self, owner: Option<&Meta>, kind: Kind, fields: Value) -> Result<Meta> {
        let mut scope = Scope::new(
            owner,
            Fields::read(kind, fields.as_object().cloned().unwrap_or_default())?,
        );
        let links = scope.fields.links();
        let siblings = self.bundle.scopes.iter().map(|it| it.fields.links());
        let position = siblings
            .filter(|it| it.position.is_some() && it.parent == links.parent)
            .count() as u32;
        scope.fields.set_links(Links {
            position: Some(position),
            ..links
        });
        self.bundle.scopes.push(scope.clone());
        Ok(scope.meta)
    }

    fn plain(&mut self, scope: &Meta, name: &str, value: &str) {
        let variable = Variable::new(scope.id, name.into(), VariableOptions::default());
        self.bundle.variables.push(Variable {
            value: StoredValue::Plain(value.into()),
            ..variable
        });
    }

    fn secret(&mut self, scope: &Meta, name: &str, value: &str) {
        let variable = Variable::new(scope.id, name.into(), VariableOptions::default());
        let value = StoredValue::Secret(self.keyring.seal(&value.into(), variable.id));
        self.bundle.variables.push(Variable { value, ..variable });
    }
}

/// Each with the name of its folder.
fn requests() -> [(Option<&'static str>, Value); 5] {
    let echo = json!({
        "name": "Echo a secret",
        "description": "`signature` embeds the secret `apiKey`. The API sends it back, also in base64, and it is masked.",
        "url": "{{baseUrl}}/echo",
        "query": [{"name": "currency", "value": "{{currency}}"}, {"name": "limit", "value": "{{pageSize}}"}],
        "headers": [{"name": "X-Signature", "value": "{{signature}}"}, {"name": "X-Request-Id", "value": "{{$uuid}}"}],
    });
    let log_in = json!({
        "name": "Log in",
        "description": "Captures the token as a secret output, so history never holds it.",
        "method": "POST",
        "url": "{{baseUrl}}/login",
        "body": {"type": "json", "text": "{\n  \"username\": \"{{username}}\",\n  \"password\": \"{{password}}\"\n}"},
        "captures": [{"name": "token", "from": "json", "expr": "$.access_token", "secret": true, "expiresIn": "$.expires_in"}],
    });
    let list = json!({
        "name": "List orders",
        "description": "Inherits its auth from the folder, so send Log in first. Staging's `pageSize` shadows the project's.",
        "url": "{{baseUrl}}/orders",
        "query": [{"name": "limit", "value": "{{pageSize}}"}, {"name": "currency", "value": "{{currency}}"}],
    });
    let one = json!({
        "name": "Get order",
        "description": "`orderID` is unresolved, so the send is blocked. The preview suggests the fix.",
        "url": "{{baseUrl}}/orders/{{orderID}}",
    });
    let create = json!({
        "name": "Create order",
        "method": "POST",
        "url": "{{baseUrl}}/orders",
        "body": {"type": "json", "text": "{\n  \"reference\": \"{{$uuid}}\",\n  \"currency\": \"{{currency}}\",\n  \"total\": 19.90\n}"},
    });
    [
        (None, echo),
        (None, log_in),
        (Some("Orders"), list),
        (Some("Orders"), one),
        (Some("Orders"), create),
    ]
}
