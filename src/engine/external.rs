//! Secrets that live in Vault or AWS Secrets Manager. They are fetched when a plan needs them and never stored.

use std::collections::{BTreeSet, HashMap};

use http::Method;
use serde_json::{Value, json};

use super::{
    Engine, Secret, Session,
    extract::as_text,
    plan::{Plan, PlannedHeader},
    redact::Needles,
    resolve::{Text, View},
    response::Response,
    send::send,
    sign::AwsSigner,
};
use crate::model::{Reference, SecretStore, StoreKind, StoreSettings, Tree, limits};

/// What one execution or run has fetched.
#[derive(Default)]
pub(super) struct Externals {
    /// By reference: its value, or why there is none.
    values: HashMap<String, Result<Secret, String>>,
    /// By reference without its key, since several keys often come from one secret.
    documents: HashMap<String, Result<Secret, String>>,
}

impl Externals {
    pub fn text<'a>(&'a self, reference: &'a str, tree: &Tree) -> Text<'a> {
        match self.values.get(reference) {
            Some(Ok(secret)) => Text::Borrowed(secret.expose()),
            Some(Err(cause)) => Text::Unavailable(cause),
            None if Reference::parse(reference).is_ok_and(|it| tree.store(it.kind).is_some()) => {
                Text::Pending(reference)
            }
            None => Text::Unavailable("the workspace has no connection to its secret store"),
        }
    }

    /// A store that was down for one execution of a run is asked again for the next.
    pub fn forget_failures(&mut self) {
        self.values.retain(|_, value| value.is_ok());
        self.documents.retain(|_, document| document.is_ok());
    }
}

impl Engine {
    pub(super) async fn fetch_externals(
        &self,
        session: &mut Session,
        references: BTreeSet<String>,
    ) {
        let Externals { values, documents } = &mut session.externals;
        for text in references {
            let Ok(reference) = Reference::parse(&text) else {
                continue;
            };
            let Some(store) = session.tree.store(reference.kind) else {
                continue;
            };
            if !documents.contains_key(reference.document) {
                documents.insert(
                    reference.document.into(),
                    self.fetch(store, &reference).await,
                );
            }
            let value = documents[reference.document]
                .clone()
                .and_then(|document| pick(document, reference.key));
            values.insert(text.clone(), value);
        }
    }

    async fn fetch(
        &self,
        store: &SecretStore,
        reference: &Reference<'_>,
    ) -> Result<Secret, String> {
        let credential = self
            .keyring
            .open(&store.credential, store.id)
            .map_err(|_| "the store's credential is damaged")?;
        let (name, plan) = match store.kind {
            StoreKind::Vault => ("Vault", vault_plan(&store.settings, &credential, reference)),
            StoreKind::AwsSm => (
                "AWS Secrets Manager",
                aws_plan(&store.settings, &credential, reference),
            ),
        };
        let plan = plan.ok_or_else(|| {
            format!("the connection to {name} holds a character that HTTP does not allow")
        })?;
        let document = match send(&self.transport, plan, Default::default()).await.result {
            Err(error) => Err(format!(
                "{name} could not be asked. {}",
                error.message.trim_end_matches('.')
            )),
            Ok(response) if response.status != 200 => {
                Err(format!("{name} answered {}", complaint(&response)))
            }
            Ok(response) => document(store.kind, &response)
                .ok_or_else(|| format!("the answer of {name} holds no secret")),
        };
        // The cause quotes the store, which may quote its credential.
        let mut needles = Needles::default();
        needles.add_secret(credential.expose());
        document.map_err(|cause| needles.build().redact(&cause, View::Stored))
    }
}

fn vault_plan(settings: &StoreSettings, token: &Secret, reference: &Reference) -> Option<Plan> {
    let url = format!(
        "{}/v1/{}",
        settings.url.as_deref()?.trim_end_matches('/'),
        reference.path
    );
    let namespace = settings
        .namespace
        .as_deref()
        .filter(|it| !it.is_empty())
        .map(|it| ("X-Vault-Namespace", it));
    Plan::direct(
        Method::GET,
        &url,
        [("X-Vault-Token", token.expose().trim())]
            .into_iter()
            .chain(namespace),
        "".into(),
    )
}

/// The credential is the secret key, and after a line break any session token.
fn aws_plan(settings: &StoreSettings, credential: &Secret, reference: &Reference) -> Option<Plan> {
    let (region, id) = reference.path.split_once('/')?;
    let domain = if region.starts_with("cn-") {
        "amazonaws.com.cn"
    } else {
        "amazonaws.com"
    };
    let url = settings
        .endpoint
        .clone()
        .unwrap_or_else(|| format!("https://secretsmanager.{region}.{domain}"));
    let headers = [
        ("X-Amz-Target", "secretsmanager.GetSecretValue"),
        ("Content-Type", "application/x-amz-json-1.1"),
    ];
    let mut plan = Plan::direct(
        Method::POST,
        &url,
        headers,
        json!({"SecretId": id}).to_string().into(),
    )?;
    let (secret_key, session_token) = credential
        .expose()
        .split_once('\n')
        .unwrap_or((credential.expose(), ""));
    let aws = AwsSigner {
        access_key: settings.access_key.as_deref()?.into(),
        secret_key: secret_key.into(),
        session_token: session_token.into(),
        region: region.into(),
        service: "secretsmanager".into(),
    };
    let signature = aws.sign(plan.signable(&plan.header_map())).ok()?;
    for (name, value) in &signature {
        plan.headers.push(PlannedHeader {
            name: name.clone(),
            value: value.clone(),
            private: true,
        });
    }
    Some(plan)
}

/// The status, and the cause as Vault (`errors`) or AWS (`__type` and `message`) gives it.
fn complaint(response: &Response) -> String {
    let json = response.json().unwrap_or(&Value::Null);
    let parts = [
        &json["errors"][0],
        &json["__type"],
        &json["message"],
        &json["Message"],
    ];
    let words: Vec<_> = parts
        .into_iter()
        .filter_map(Value::as_str)
        .filter(|it| it.len() < 1000)
        .flat_map(str::split_whitespace)
        .collect();
    match (response.status, words.is_empty()) {
        (404, true) => "404: nothing is at that path".into(),
        (status, true) => status.to_string(),
        (status, false) => format!("{status}: {}", words.join(" ").trim_end_matches('.')),
    }
}

fn document(kind: StoreKind, response: &Response) -> Option<Secret> {
    let json = response.json()?;
    let document = match kind {
        // KV version 2 wraps the pairs in `data`, beside their `metadata`.
        StoreKind::Vault if json["data"]["metadata"]["version"].is_number() => json["data"]["data"]
            .as_object()
            .map(|_| &json["data"]["data"]),
        StoreKind::Vault => json["data"].as_object().map(|_| &json["data"]),
        StoreKind::AwsSm => [&json["SecretString"], &json["SecretBinary"]]
            .into_iter()
            .find(|it| it.is_string()),
    };
    Some(as_text(document?.clone()))
        .filter(|text| text.len() <= limits::VALUE)
        .map(Into::into)
}

fn pick(document: Secret, key: Option<&str>) -> Result<Secret, String> {
    let Some(key) = key else { return Ok(document) };
    let mut json: Value = serde_json::from_str(document.expose())
        .map_err(|_| format!("it is not JSON, so it has no key `{key}`"))?;
    let value = json
        .get_mut(key)
        .map(Value::take)
        .filter(|value| !value.is_null());
    value
        .map(|value| as_text(value).into())
        .ok_or_else(|| format!("the store has it, but without the key `{key}`"))
}
