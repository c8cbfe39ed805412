//! Postman's variable stores, as views of the seven levels. A script never changes a saved variable.

use serde_json::Value;

use super::Execution;
use crate::{
    engine::{
        Override, Secret,
        outputs::NewOutput,
        resolve::{Author, Definition, Text},
    },
    model::{Level, OutputKind, OutputSource, ScriptScope, json, limits, name},
};

fn shows(store: ScriptScope, definition: &Definition) -> bool {
    use ScriptScope::*;
    definition.competes()
        && match (store, definition.author) {
            (Variables, _) | (IterationData, Author::Data) => true,
            (IterationData, _) | (_, Author::Data | Author::Script) => false,
            (_, Author::Caller) => true,
            (_, Author::Response(set_in)) => set_in.is_none_or(|set_in| set_in == store),
            (Environment, _) => matches!(
                definition.level,
                Level::ProjectEnvironment | Level::WorkspaceEnvironment
            ),
            (CollectionVariables, _) => definition.level == Level::Project,
            (Globals, _) => definition.level == Level::Workspace,
        }
}

impl Execution<'_> {
    /// The name here of one that a script uses, which an import may have changed.
    fn native_name(&mut self, foreign: &str) -> String {
        let renamed = self.resolve(|_, resolver, _, _| {
            Some(
                resolver
                    .definitions()
                    .find(|it| it.alias == Some(foreign))?
                    .name
                    .to_owned(),
            )
        });
        renamed.unwrap_or_else(|| name::conform(foreign))
    }

    /// The text as it was typed, as in Postman. A bound secret gives its placeholder.
    fn value_of(definition: &Definition, data: &[Override]) -> Value {
        let typed = definition.author == Author::Data
            && data.iter().any(|it| it.typed && it.name == definition.name);
        match definition.text().filter(|_| definition.bindings.is_empty()) {
            Some(text) if typed => serde_json::from_str(text).unwrap_or_default(),
            Some(text) => text.into(),
            None => format!("{{{{{}}}}}", definition.name).into(),
        }
    }

    pub(super) async fn get_variable(
        &mut self,
        store: ScriptScope,
        foreign: &str,
    ) -> Result<Value, String> {
        let name = self.native_name(foreign);
        loop {
            let found = self.resolve(|preparation, resolver, _, _| {
                let Some(definition) = resolver
                    .definitions()
                    .find(|it| it.name == name && shows(store, it))
                else {
                    return Ok(Ok(Value::Null));
                };
                match definition.text {
                    Text::Pending(reference) if definition.bindings.is_empty() => {
                        Err(reference.to_owned())
                    }
                    Text::Unavailable(cause) => {
                        Ok(Err(format!("The secret `{name}` is unavailable: {cause}.")))
                    }
                    _ => Ok(Ok(Self::value_of(definition, &preparation.session.data))),
                }
            });
            match found {
                Ok(answer) => return answer,
                Err(reference) => {
                    self.engine
                        .fetch_externals(self.session, [reference].into())
                        .await
                }
            }
        }
    }

    /// An external secret that nothing has asked for by name gives its placeholder.
    pub(super) fn all_variables(&mut self, store: ScriptScope) -> Value {
        self.resolve(|preparation, resolver, _, _| {
            let mut values = json::Object::new();
            for definition in resolver
                .definitions()
                .filter(|definition| shows(store, definition))
            {
                let key = definition.alias.unwrap_or(definition.name);
                values
                    .entry(key)
                    .or_insert_with(|| Self::value_of(definition, &preparation.session.data));
            }
            if store == ScriptScope::IterationData {
                // In the order of the file's columns.
                let columns = preparation
                    .session
                    .data
                    .iter()
                    .map(|it| it.alias.as_ref().unwrap_or(&it.name));
                values = columns
                    .filter_map(|column| values.swap_remove_entry(column))
                    .collect();
            }
            values.into()
        })
    }

    /// `after_response` makes an override literal, so that a response cannot make a later request carry a secret.
    pub(super) fn set_variable(
        &mut self,
        store: ScriptScope,
        foreign: &str,
        value: Option<Secret>,
        after_response: bool,
    ) -> Result<(), String> {
        let name = self.native_name(foreign);
        name::check_value("value", value.as_ref().map_or(0, Secret::size))
            .map_err(|error| error.to_string())?;
        // A name is shown and stored as it is.
        let finder = self.needles.build();
        if foreign.len() >= 12 && finder.holds_secret(foreign) {
            return Err("A variable's name cannot hold a secret.".into());
        }
        match (store, value) {
            (ScriptScope::Variables | ScriptScope::IterationData, value) => {
                self.session.locals.retain(|local| local.name != name);
                let Some(value) = value else { return Ok(()) };
                if self.session.locals.len() >= limits::OUTPUTS {
                    return Err(format!(
                        "Scripts can set at most {} variables.",
                        limits::OUTPUTS
                    ));
                }
                let secret = finder.holds_secret(value.expose())
                    || self.session.presumes_secret(&name, &value);
                self.session.locals.push(Override {
                    name,
                    value,
                    secret,
                    literal: after_response,
                    ..Override::default()
                });
                // The redactor learns the value now, since a script may log it and unset it again.
                self.resolve(|_, _, _, _| ());
                Ok(())
            }
            (_, None) => {
                self.session.outputs.remove(
                    self.attempt.header.environments,
                    OutputKind::Value,
                    &name,
                );
                self.attempt.outputs.retain(|saved| saved.name != name);
                Ok(())
            }
            (_, Some(value)) => {
                let output = NewOutput::new(OutputKind::Value, name, value);
                self.save(vec![NewOutput {
                    source: OutputSource::Script,
                    store: Some(store),
                    ..output
                }])
            }
        }
    }
}
