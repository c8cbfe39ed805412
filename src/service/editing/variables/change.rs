//! Turns a caller's input into the next state of a variable.
//!
//! The input is first read into a [`Change`]. That is then permitted, validated and sealed.

use serde::Deserialize;
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::{
    engine::{Keyring, Secret},
    formats::draft::DraftVariable,
    model::{
        Error, Kind, MASK, Reference, Result, Role, StoredValue, Uuid, Variable, VariableOptions,
        json, name, require, tag,
    },
    service::access::{Access, Edit, Own},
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
    /// The value is not scanned for placeholders. In a library, a secret is literal unless this
    /// says otherwise.
    literal: Option<bool>,
    description: Option<String>,
    /// In a library only.
    tags: Option<Vec<String>>,
    /// Makes it an external secret, such as `vault://kv/data/app#password`. Takes the owner
    /// role.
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

/// What a variable is to become.
struct Change<'a> {
    old: &'a Variable,
    name: String,
    secret: bool,
    value: ValueChange,
    options: VariableOptions,
}

enum ValueChange {
    Keep,
    Text(Zeroizing<String>),
    /// The value is from now on in a secret store, at this reference.
    External(String),
}

impl VariableFields {
    /// The edit that brings an earlier version back. A secret's value is left alone.
    pub(in crate::service::editing) fn restoring(version: Variable) -> Self {
        let secret = version.is_secret();
        let value = match version.value {
            StoredValue::Plain(text) => Some(Zeroizing::new(text)),
            StoredValue::Secret(_) => None,
        };
        let options = version.options;

        Self {
            name: Some(version.name),
            value,
            secret: Some(secret),
            enabled: Some(options.enabled),
            literal: Some(options.literal),
            description: Some(options.description),
            tags: Some(options.tags),
            // A version with no `ref` has no value that could take the place of one.
            reference: options.reference.map(Some),
            hosts: Some(options.hosts),
            anywhere: Some(options.anywhere),
            alias: Some(options.alias),
        }
    }

    /// The edit that makes a variable what a file says. A secret keeps its value, unless that was
    /// in a store which the file no longer names.
    pub(in crate::service::editing) fn from_file(
        wanted: DraftVariable,
        old: Option<&Variable>,
    ) -> Self {
        let options = wanted.options;
        let was_external = old.is_some_and(|old| old.options.reference.is_some());
        let leaves_store = was_external && options.reference.is_none();

        Self {
            name: Some(wanted.name),
            value: (!wanted.secret || leaves_store).then_some(wanted.value),
            secret: Some(wanted.secret),
            enabled: Some(options.enabled),
            literal: Some(options.literal),
            description: Some(options.description),
            tags: Some(options.tags),
            reference: Some(options.reference),
            hosts: Some(options.hosts),
            anywhere: Some(options.anywhere),
            alias: Some(options.alias),
        }
    }

    /// In a change the mask keeps a secret's value, but a new variable has none to keep.
    pub(super) fn check_for_new_variable(&self) -> Result<()> {
        let is_mask = self.value.as_deref().is_some_and(|value| value == MASK);
        let is_external = matches!(self.reference, Some(Some(_)));
        let is_stored_secret = self.secret == Some(true) && !is_external;
        require!(
            !(is_stored_secret && is_mask),
            "`value` is the mask, which is never a secret's value."
        );
        Ok(())
    }

    pub(in crate::service::editing) fn new_variable(
        self,
        scope: Uuid,
        access: &Access<Edit>,
    ) -> Result<Variable> {
        let blank = Variable::new(scope, String::new(), VariableOptions::default());
        self.apply(&blank, access)
    }

    pub(in crate::service::editing) fn apply(
        self,
        old: &Variable,
        access: &Access<Edit>,
    ) -> Result<Variable> {
        let mut change = self.read(old, access)?;
        change.permit(access)?;
        change.validate(access.scope.kind)?;
        change.options.below_owner = change.is_below_owner(access.role);
        Ok(change.seal(access.app.engine.keyring()))
    }

    /// Fills in what the input leaves out.
    fn read<'a>(mut self, old: &'a Variable, access: &Access<Edit>) -> Result<Change<'a>> {
        // A caller may send back the `ref` that it read.
        if self.reference.as_ref() == Some(&old.options.reference) {
            self.reference = None;
        }
        let sets_reference = matches!(self.reference, Some(Some(_)));
        let secret = self.secret.unwrap_or(old.is_secret() || sets_reference);

        // It may send back the mask too, and an empty value beside a new `ref`.
        if let Some(text) = self.value.as_deref() {
            let is_mask = text == MASK && (secret || old.is_secret());
            if is_mask || (text.is_empty() && sets_reference) {
                self.value = None;
            }
        }

        let value = match (self.reference, self.value) {
            (Some(Some(reference)), None) if secret => ValueChange::External(reference),
            (Some(Some(_)), _) => {
                let message = "A variable with `ref` is a secret and has no `value`.";
                return Err(Error::Invalid(message.into()));
            }
            (Some(None), None) => {
                return Err(Error::Invalid("Removing `ref` needs a new `value`.".into()));
            }
            (_, Some(text)) => ValueChange::Text(text),
            (None, None) if old.is_secret() && !secret => {
                let message = "Making a secret plain needs a new `value`.";
                return Err(Error::Invalid(message.into()));
            }
            (None, None) => ValueChange::Keep,
        };

        let defaults = default_options(old, secret, access);
        let options = VariableOptions {
            enabled: self.enabled.unwrap_or(defaults.enabled),
            literal: self.literal.unwrap_or(defaults.literal),
            description: self.description.unwrap_or(defaults.description),
            tags: tag::normalize("tags", &self.tags.unwrap_or(defaults.tags))?,
            reference: match &value {
                ValueChange::Keep => defaults.reference,
                ValueChange::Text(_) => None,
                ValueChange::External(reference) => Some(reference.clone()),
            },
            hosts: self.hosts.unwrap_or(defaults.hosts),
            anywhere: self.anywhere.unwrap_or(defaults.anywhere),
            alias: self.alias.unwrap_or(defaults.alias),
            below_owner: defaults.below_owner,
        };

        Ok(Change {
            old,
            name: self.name.unwrap_or_else(|| old.name.clone()),
            secret,
            value,
            options,
        })
    }
}

/// The options that a variable keeps where the input names none. They depend on whether it is to
/// be `secret`.
fn default_options(old: &Variable, secret: bool, access: &Access<Edit>) -> VariableOptions {
    let mut options = old.options.clone();
    if !secret {
        options.hosts.clear();
    }

    // A library's new secret is literal, unless its value was composed of others before.
    let is_new_in_library = secret && !old.is_secret() && access.scope.kind == Kind::Library;
    if is_new_in_library && !access.app.engine.keyring().has_references(old) {
        options.literal = true;
    }
    options
}

impl Change<'_> {
    /// Refuses an editor what would send a value that they cannot see to a place of their choice.
    fn permit(&self, access: &Access<Edit>) -> Result<()> {
        match self.value {
            ValueChange::External(_) => {
                access.upgrade::<Own>("Setting `ref`")?;
            }
            ValueChange::Keep if self.options.loosens(&self.old.options) => {
                access.upgrade::<Own>("Loosening a secret's binding without a new value")?;
            }
            ValueChange::Keep | ValueChange::Text(_) => {}
        }
        Ok(())
    }

    fn validate(&self, scope_kind: Kind) -> Result<()> {
        name::check_variable("name", &self.name)?;
        match &self.value {
            ValueChange::Keep => {}
            ValueChange::Text(text) => name::check_value("value", text.len())?,
            ValueChange::External(reference) => {
                Reference::parse(reference)?;
            }
        }

        let options = &self.options;
        options.check_hosts()?;
        name::check_value("description", options.description.len())?;
        if let Some(alias) = &options.alias {
            name::check_label("alias", alias)?;
        }
        require!(
            self.secret || options.hosts.is_empty(),
            "Only a secret can have `hosts`."
        );
        require!(
            scope_kind == Kind::Library || options.tags.is_empty(),
            "Only the values of a library can have `tags`."
        );
        Ok(())
    }

    /// What [`VariableOptions::below_owner`] is after someone with `role` makes this change.
    fn is_below_owner(&self, role: Role) -> bool {
        let old = &self.old.options;
        let writes_value = !matches!(self.value, ValueChange::Keep);
        let makes_secret = self.secret && !self.old.is_secret();
        let binds = !self.options.hosts.is_empty() && self.options.hosts != old.hosts;

        if role == Role::Owner {
            old.below_owner && !(writes_value || binds)
        } else {
            old.below_owner || writes_value || makes_secret
        }
    }

    fn seal(self, keyring: &Keyring) -> Variable {
        let old = self.old;
        let seal = |secret: Secret| StoredValue::Secret(keyring.seal(&secret, old.id));

        let value = match self.value {
            ValueChange::External(_) => seal(Secret::default()),
            ValueChange::Text(text) if self.secret => seal(text.into()),
            ValueChange::Text(text) => StoredValue::Plain(text.to_string()),
            ValueChange::Keep => match &old.value {
                StoredValue::Plain(text) if self.secret => seal(text.as_str().into()),
                unchanged => unchanged.clone(),
            },
        };

        Variable {
            name: self.name,
            value,
            options: self.options,
            updated_by: old.updated_by.clone(),
            value_set: old.value_set.clone(),
            ..*old
        }
    }
}
