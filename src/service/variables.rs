//! The variables of a scope.

use serde::Deserialize;
use utoipa::ToSchema;
use zeroize::Zeroizing;

use super::{
    Expected,
    access::{Access, Edit, Granted, Own, View},
};
use crate::{
    engine::{Keyring, Revealed},
    model::{Error, List, MASK, Result, Scope, Stored, Traits, Variable, VariableView, json, name, now, require},
    store::{self, Tx},
};

/// A field that is absent stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct VariableFields {
    name: Option<String>,
    /// For a secret, `********` keeps the value that it has.
    #[schema(value_type = Option<String>)]
    value: Option<Zeroizing<String>>,
    secret: Option<bool>,
    enabled: Option<bool>,
    /// The value is not scanned for placeholders.
    literal: Option<bool>,
    description: Option<String>,
}

impl VariableFields {
    fn apply(self, variable: &mut Variable, keyring: &Keyring) -> Result<()> {
        let Self { name, value, secret, enabled, literal, description } = self;
        let old = variable.traits.clone();
        variable.name = name.unwrap_or_else(|| variable.name.clone());
        name::check_variable("name", &variable.name)?;
        variable.traits = Traits {
            enabled: enabled.unwrap_or(old.enabled),
            literal: literal.unwrap_or(old.literal),
            description: description.unwrap_or(old.description),
        };
        name::check_value("description", variable.traits.description.len())?;

        let secret = secret.unwrap_or(variable.is_secret());
        let value = value.filter(|value| **value != MASK || !(secret || variable.is_secret()));
        name::check_value("value", value.as_ref().map_or(0, |value| value.len()))?;
        variable.value = match (value, &variable.value, secret) {
            (Some(value), _, true) => Stored::Secret(keyring.seal(&value.into(), variable.id)),
            (Some(value), _, false) => Stored::Plain(value.to_string()),
            (None, Stored::Plain(text), true) => Stored::Secret(keyring.seal(&text.as_str().into(), variable.id)),
            (None, Stored::Secret(_), false) => {
                return Err(Error::Invalid("Making a secret plain needs a new `value`.".into()));
            }
            (None, kept, _) => kept.clone(),
        };
        Ok(())
    }
}

pub async fn list(scope: Granted<Scope, View>) -> Result<List<VariableView>> {
    Ok(store::variables::in_scope(scope.app.store.read(), scope.scope.id).await?.into_iter().map(Into::into).collect())
}

pub async fn create(scope: Granted<Scope, Edit>, input: json::Object) -> Result<VariableView> {
    let fields: VariableFields = json::fields(input)?;
    let masked = fields.secret == Some(true) && fields.value.as_deref().is_some_and(|value| value == MASK);
    require!(!masked, "`value` is the mask, which is never a secret's value.");
    let mut variable = Variable::new(scope.scope.id, String::new(), Traits::default());
    fields.apply(&mut variable, &scope.app.engine.keyring)?;

    let tx = scope.app.store.begin_in(scope.scope.workspace_id).await?;
    store::variables::insert(&tx, std::slice::from_ref(&variable)).await.map_err(|error| clash(error, &variable))?;
    tx.commit().await?;
    Ok(variable.into())
}

pub async fn update(granted: Granted<Variable, Edit>, expected: Expected, patch: json::Object) -> Result<VariableView> {
    let fields: VariableFields = json::fields(patch)?;
    let (tx, old) = lock(&granted, &granted.thing, &expected).await?;
    let mut variable = Variable { revision: old.revision + 1, updated_at: now(), ..old.clone() };
    fields.apply(&mut variable, &granted.app.engine.keyring)?;
    store::variables::update(&tx, &variable).await.map_err(|error| clash(error, &variable))?;
    tx.commit().await?;
    if variable.is_secret() && !old.is_secret() {
        granted.app.store.wipe_old_values().await?;
    }
    Ok(variable.into())
}

pub async fn delete(granted: Granted<Variable, Edit>, expected: Expected) -> Result<()> {
    let (tx, variable) = lock(&granted, &granted.thing, &expected).await?;
    store::variables::delete(&tx, variable.id).await?;
    Ok(tx.commit().await?)
}

pub async fn reveal(granted: Granted<Variable, Own>) -> Result<Revealed> {
    tracing::info!(variable = %granted.thing.id, by = %granted.caller.account.id, "revealed");
    granted.app.engine.keyring.reveal(&granted.thing)
}

/// Begins a change, and reads the variable again now that nobody else can change it.
async fn lock(access: &Access, variable: &Variable, expected: &Expected) -> Result<(Tx, Variable)> {
    let tx = access.app.store.begin_in(access.scope.workspace_id).await?;
    let variable = store::variables::find(&tx, variable.id).await?.ok_or(Error::NotFound("variable"))?;
    expected.check(variable.revision)?;
    Ok((tx, variable))
}

fn clash(error: Error, variable: &Variable) -> Error {
    match error {
        Error::Conflict(_) => {
            Error::Conflict(format!("This scope already has a variable named `{}`, ignoring case.", variable.name))
        }
        other => other,
    }
}
