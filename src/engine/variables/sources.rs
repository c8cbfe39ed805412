//! Makes a definition of a given value, an output or a saved variable.

use super::{Author, Definition, GivenValue, Placeholders, Supplier, Text, Variables};
use crate::{
    engine::{redact::Pass, secrets::Secrecy},
    model::{
        Binding, Level, NamedScope, Output, OutputSource, Sealed, StoredValue, Uuid, Variable,
    },
};

/// The scope that holds a saved variable.
#[derive(Clone, Copy)]
pub(super) struct Holder<'a> {
    pub scope: NamedScope<'a>,
    pub level: Level,
    pub age: Age,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Age {
    Live,
    /// As a release holds it.
    Frozen,
}

impl Variables {
    pub(super) fn given_definition<'a>(
        &self,
        value: &'a GivenValue,
        supplier: Supplier,
    ) -> Definition<'a> {
        let text = Text::Borrowed(value.value.expose());
        let mut definition = Definition::new(&value.name, text, Level::Override);
        definition.supplier = supplier;
        definition.secrecy = value.secrecy;
        definition.alias = value.alias.as_deref();
        definition.is_json = value.is_json;

        if let Some(script_text) = &value.from_script {
            definition.author = script_text.author;
            definition.placeholders = Placeholders::SecretsOnlyFor(&script_text.trusted_names);
        } else if self.trust.author() == Author::Caller {
            definition.author = Author::Caller;
            definition.placeholders = Placeholders::None;
        }
        definition
    }

    pub(super) fn output_definition<'a>(&self, output: &'a Output) -> Definition<'a> {
        let options = &output.options;
        let supplier = match (options.source, options.script_scope) {
            (OutputSource::Manual, _) => Supplier::HandSetOutput,
            (_, Some(scope)) => Supplier::ScriptOutput(scope),
            (_, None) => Supplier::Capture,
        };
        let author = if supplier == Supplier::HandSetOutput || options.from_caller {
            self.trust.author()
        } else {
            Author::Response
        };
        let secrecy = if options.secret_by_name {
            Secrecy::ByName
        } else {
            Secrecy::marked_if(options.secret)
        };
        let placeholders = match &options.trusted_names {
            Some(names) => Placeholders::SecretsOnlyFor(names),
            None => Placeholders::None,
        };
        Definition {
            supplier,
            author,
            secrecy,
            placeholders,
            is_json: options.is_json,
            output: Some(output),
            bindings: options.bindings.clone(),
            ..Definition::new(
                &options.name,
                self.open(&output.value, output.id),
                Level::Output,
            )
        }
    }

    pub(super) fn saved_definition<'a>(
        &'a self,
        variable: &'a Variable,
        holder: Holder<'a>,
    ) -> Definition<'a> {
        let gone = Text::Unavailable("the release refers to it, and it has been deleted");
        let mut definition = Definition {
            secrecy: Secrecy::marked_if(variable.is_secret()),
            enabled: variable.options.enabled,
            scope: Some(holder.scope),
            variable: Some(variable),
            alias: variable.options.alias.as_deref(),
            frozen: holder.age == Age::Frozen,
            ..Definition::new(&variable.name, gone, holder.level)
        };

        let Some(source) = self.source_of(&definition) else {
            return definition;
        };

        definition.text = match (&source.options.reference, &source.value) {
            (Some(reference), _) => self.fetched.text(reference, &self.tree),
            (None, StoredValue::Plain(text)) => Text::Borrowed(text),
            (None, StoredValue::Secret(sealed)) => self.open(sealed, variable.id),
        };
        if let Some(reference) = &source.options.reference
            && definition.text().is_none()
        {
            definition.last_fetched = self.fetched.last_value(reference, &self.tree);
        }
        if source.options.literal || source.options.reference.is_some() {
            definition.placeholders = Placeholders::None;
        }
        definition
            .bindings
            .extend(Binding::of(&variable.name, &source.options));
        if !source.options.below_owner {
            definition.pass = Pass::OwnersValue;
        }
        definition
    }

    /// The variable that gives a saved definition its value and binding. A release holds a secret
    /// by reference, so that is the live one, and `None` if it has been deleted.
    pub fn source_of<'a>(&'a self, definition: &Definition<'a>) -> Option<&'a Variable> {
        let variable = definition.variable?;
        if definition.frozen && variable.is_secret() {
            return self.tree.variable(variable.scope_id, variable.id);
        }
        Some(variable)
    }

    fn open(&self, sealed: &Sealed, row: Uuid) -> Text<'static> {
        match self.keyring.open(sealed, row) {
            Ok(secret) => Text::Opened(secret),
            Err(_) => Text::Unavailable("its stored value is damaged"),
        }
    }
}
