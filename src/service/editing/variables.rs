//! The variables of a scope.

use serde::Deserialize;
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::service::{
    Expected,
    access::{Access, Edit, Granted, Own, View},
    editing::libraries,
};
use crate::{
    engine::{Revealed, Secret},
    model::{
        AuditAction, AuditTarget, Error, Kind, List, MASK, Reference, Result, Role, Scope,
        StoredValue, Variable, VariableOptions, VariableView, json, name, now, require, tag,
    },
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
    /// The value is not scanned for placeholders. In a library, a secret is literal unless this says otherwise.
    literal: Option<bool>,
    description: Option<String>,
    /// In a library only.
    tags: Option<Vec<String>>,
    /// Makes it an external secret, such as `vault://kv/data/app#password`. Takes the owner role.
    #[serde(rename = "ref", default, deserialize_with = "json::present")]
    reference: Option<Option<String>>,
    /// Binds a secret to these origins. Widening them takes the owner role or a new value.
    hosts: Option<Vec<String>>,
    /// A bound secret may also stand in the path, the query and the body.
    anywhere: Option<bool>,
    /// Another name that scripts find it by.
    #[serde(default, deserialize_with = "json::present")]
    alias: Option<Option<String>>,
}

impl VariableFields {
    fn apply(self, old: &Variable, access: &Access<Edit>) -> Result<Variable> {
        let Self {
            name,
            value,
            secret,
            enabled,
            literal,
            description,
            tags,
            reference,
            hosts,
            anywhere,
            alias,
        } = self;
        let (mut variable, in_library) = (old.clone(), access.scope.kind == Kind::Library);
        variable.name = name.unwrap_or(variable.name);
        name::check_variable("name", &variable.name)?;

        let reference = reference.filter(|reference| *reference != old.options.reference);
        let external = matches!(reference, Some(Some(_)));
        let secret = secret.unwrap_or(old.is_secret() || external);
        let is_blank = |value: &str| {
            (value == MASK && (secret || old.is_secret())) || (value.is_empty() && external)
        };
        let value = value.filter(|value| !is_blank(value));
        name::check_value("value", value.as_ref().map_or(0, |value| value.len()))?;
        let reference = match (reference, &value) {
            (Some(Some(reference)), None) if secret => {
                access.upgrade::<Own>("Setting `ref`")?;
                Reference::parse(&reference)?;
                Some(reference)
            }
            (Some(Some(_)), _) => {
                return Err(Error::Invalid(
                    "A variable with `ref` is a secret and has no `value`.".into(),
                ));
            }
            (Some(None), None) => {
                return Err(Error::Invalid("Removing `ref` needs a new `value`.".into()));
            }
            (None, None) => old.options.reference.clone(),
            (_, Some(_)) => None,
        };

        let renewed = value.is_some();
        let seal =
            |secret: Secret| StoredValue::Secret(access.app.engine.keyring.seal(&secret, old.id));
        variable.value = match (value, &old.value, secret) {
            _ if external => seal(Secret::default()),
            (Some(value), _, true) => seal(value.into()),
            (Some(value), _, false) => StoredValue::Plain(value.to_string()),
            (None, StoredValue::Plain(text), true) => seal(text.as_str().into()),
            (None, StoredValue::Secret(_), false) => {
                return Err(Error::Invalid(
                    "Making a secret plain needs a new `value`.".into(),
                ));
            }
            (None, kept, _) => kept.clone(),
        };
        // A value that is composed of others stays so when it is turned secret.
        let new_secret =
            secret && !old.is_secret() && !access.app.engine.keyring.has_references(old);
        variable.options = VariableOptions {
            enabled: enabled.unwrap_or(old.options.enabled),
            literal: literal.unwrap_or(old.options.literal || (in_library && new_secret)),
            description: description.unwrap_or(variable.options.description),
            tags: tag::normalize("tags", tags.as_ref().unwrap_or(&old.options.tags))?,
            reference,
            hosts: hosts.unwrap_or_else(|| {
                if secret {
                    old.options.hosts.clone()
                } else {
                    Vec::new()
                }
            }),
            anywhere: anywhere.unwrap_or(old.options.anywhere),
            alias: alias.unwrap_or(variable.options.alias),
            below_owner: old.options.below_owner,
        };
        let binds =
            !variable.options.hosts.is_empty() && variable.options.hosts != old.options.hosts;
        if access.role == Role::Owner {
            if renewed || external || binds {
                variable.options.below_owner = false;
            }
        } else if renewed || (secret && !old.is_secret()) {
            variable.options.below_owner = true;
        }
        variable.options.check_hosts()?;
        variable
            .options
            .alias
            .as_deref()
            .map(|alias| name::check_label("alias", alias))
            .transpose()?;
        require!(
            secret || variable.options.hosts.is_empty(),
            "Only a secret can have `hosts`."
        );
        if variable.options.loosens(&old.options) && !renewed {
            access.upgrade::<Own>("Loosening a secret's binding without a new value")?;
        }
        name::check_value("description", variable.options.description.len())?;
        require!(
            in_library || variable.options.tags.is_empty(),
            "Only the values of a library can have `tags`."
        );
        Ok(variable)
    }
}

pub async fn list(scope: Granted<Scope, View>) -> Result<List<VariableView>> {
    Ok(
        store::variables::in_scope(scope.app.store.read(), scope.scope.id)
            .await?
            .into_iter()
            .map(Into::into)
            .collect(),
    )
}

pub async fn create(scope: Granted<Scope, Edit>, input: json::Object) -> Result<VariableView> {
    let fields: VariableFields = json::fields(input)?;
    let masked =
        fields.secret == Some(true) && fields.value.as_deref().is_some_and(|value| value == MASK);
    require!(
        !masked || matches!(fields.reference, Some(Some(_))),
        "`value` is the mask, which is never a secret's value."
    );
    let variable = fields.apply(
        &Variable::new(scope.scope.id, String::new(), VariableOptions::default()),
        &scope,
    )?;

    let tx = scope.begin_edit().await?;
    store::variables::insert(&tx, std::slice::from_ref(&variable))
        .await
        .map_err(|error| clash(error, &variable))?;
    if variable.is_secret() {
        scope
            .audit(
                &tx,
                AuditAction::VariableCreate,
                AuditTarget::new(variable.id, &variable.name),
            )
            .await?;
    }
    finish(tx, &scope, &variable).await?;
    Ok(variable.into())
}

pub async fn update(
    granted: Granted<Variable, Edit>,
    expected: Expected,
    patch: json::Object,
) -> Result<VariableView> {
    let fields: VariableFields = json::fields(patch)?;
    let (tx, old) = lock(&granted, &granted.thing, &expected).await?;
    let variable = Variable {
        revision: old.revision + 1,
        updated_at: now(),
        ..fields.apply(&old, &granted)?
    };
    store::variables::update(&tx, &variable)
        .await
        .map_err(|error| clash(error, &variable))?;
    let turned_secret = variable.is_secret() && !old.is_secret();
    if turned_secret {
        store::releases::forget_text(&tx, variable.id).await?;
    }
    if variable.is_secret() || old.is_secret() {
        granted
            .audit(
                &tx,
                AuditAction::VariableUpdate,
                AuditTarget::new(variable.id, &variable.name),
            )
            .await?;
    }
    if (&variable.options.hosts, variable.options.anywhere)
        != (&old.options.hosts, old.options.anywhere)
    {
        granted
            .audit(
                &tx,
                AuditAction::VariableBind,
                AuditTarget::new(variable.id, &variable.name),
            )
            .await?;
    }
    finish(tx, &granted, &variable).await?;
    if turned_secret {
        granted.app.store.wipe_old_values().await?;
    }
    Ok(variable.into())
}

async fn finish(tx: Tx, access: &Access<Edit>, variable: &Variable) -> Result<()> {
    if access.scope.kind == Kind::Library && access.app.engine.keyring.has_references(variable) {
        libraries::check_loops(&tx, access, &access.scope, Some(&variable.name)).await?;
    }
    tx.commit().await
}

pub async fn delete(granted: Granted<Variable, Edit>, expected: Expected) -> Result<()> {
    let (tx, variable) = lock(&granted, &granted.thing, &expected).await?;
    store::variables::delete(&tx, variable.id).await?;
    if variable.is_secret() {
        granted
            .audit(
                &tx,
                AuditAction::VariableDelete,
                AuditTarget::new(variable.id, &variable.name),
            )
            .await?;
    }
    tx.commit().await
}

pub async fn reveal(granted: Granted<Variable, Own>) -> Result<Revealed> {
    require!(
        granted.thing.options.reference.is_none(),
        "An external secret has no value here. Read it in its store."
    );
    let permit = granted.permit_reveal(&granted.thing).await?;
    granted.app.engine.keyring.reveal(&granted.thing, &permit)
}

/// Begins a change, and reads the variable again now that nobody else can change it.
async fn lock(
    access: &Access<Edit>,
    variable: &Variable,
    expected: &Expected,
) -> Result<(Tx, Variable)> {
    let tx = access.begin_edit().await?;
    let variable = store::variables::find(&tx, variable.id)
        .await?
        .ok_or(Error::NotFound("variable"))?;
    expected.check(variable.revision)?;
    Ok((tx, variable))
}

fn clash(error: Error, variable: &Variable) -> Error {
    let tags = if variable.options.tags.is_empty() {
        ""
    } else {
        " with these tags"
    };
    match error {
        Error::Conflict(_) => Error::Conflict(format!(
            "This scope already has `{}`{tags}, ignoring case.",
            variable.name
        )),
        other => other,
    }
}
