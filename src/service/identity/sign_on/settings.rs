//! What the administrator sees of single sign-on, and their say in who gets an account.

use std::collections::BTreeSet;

use serde::Serialize;
use url::Url;
use utoipa::ToSchema;

use crate::{
    model::{Actor, AuditAction, AuditEntry, AuditTarget, Groups, Result, SignOnLists, json},
    service::{App, access::Administrator},
    store,
};

/// The operator's flags decide these. A change ignores them, so that a reply can be sent back.
const READ_ONLY: [&str; 2] = ["issuer", "redirectUri"];

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SignOnSettings {
    /// `null` if the server has no provider.
    #[schema(required)]
    issuer: Option<String>,
    /// What to register at the provider.
    redirect_uri: String,
    /// Someone with a verified email in one of these gets an account.
    #[schema(value_type = Vec<String>)]
    domains: BTreeSet<String>,
    /// So does someone in one of these.
    #[schema(value_type = Vec<String>)]
    groups: Groups,
}

impl SignOnSettings {
    fn new(app: &App, redirect_uri: String, lists: SignOnLists) -> Self {
        let provider = app.sign_on_provider.as_ref();
        Self {
            issuer: provider.map(|provider| issuer_text(provider.issuer())),
            redirect_uri,
            domains: lists.domains,
            groups: lists.groups,
        }
    }
}

/// Without the slash that parsing adds to a URL that has no path.
fn issuer_text(issuer: &Url) -> String {
    if issuer.path() == "/" {
        return issuer.origin().ascii_serialization();
    }
    issuer.to_string()
}

pub async fn get(app: &App, _: &Administrator, redirect_uri: String) -> Result<SignOnSettings> {
    let lists = store::sign_on::lists(app.store.read()).await?;
    Ok(SignOnSettings::new(app, redirect_uri, lists))
}

/// The accounts that were made already stay.
pub async fn set_lists(
    app: &App,
    administrator: &Administrator,
    redirect_uri: String,
    mut input: json::Object,
) -> Result<SignOnSettings> {
    input.retain(|field, _| !READ_ONLY.contains(&field.as_str()));
    let lists = json::typed::<SignOnLists>(input)?.checked()?;

    let actor = Actor::from(&administrator.account);
    let entry = AuditEntry::new(actor, None, AuditAction::SignOnSet, audit_target(&lists));

    let tx = app.store.begin_outside_workspace().await?;
    store::sign_on::replace_lists(&tx, &lists).await?;
    store::audit::insert(&tx, vec![entry]).await?;
    tx.commit().await?;
    Ok(SignOnSettings::new(app, redirect_uri, lists))
}

fn audit_target(lists: &SignOnLists) -> AuditTarget {
    let domains = in_words(&lists.domains);
    let groups = in_words(&lists.groups);
    AuditTarget::named(format!("Domains: {domains}. Groups: {groups}."))
}

fn in_words(names: &BTreeSet<String>) -> String {
    if names.is_empty() {
        return "none".into();
    }
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    names.join(", ")
}
