//! Postman's variable scopes, as views of the seven levels. A script never changes a saved variable.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::{CallError, Host};
use crate::{
    engine::{
        external,
        redact::View,
        script::protocol::Answer,
        secrets::{Secrecy, Secret},
        variables::{
            Definition, Expansion, Findings, HandedOver, NewValue, Place, Resolver, ScriptReads,
            Supplier, Text, Variables,
        },
    },
    model::{Code, Notice, ScriptScope, json, name},
};

/// A shorter name is not searched for secrets, since an ordinary word could match a short one.
const SHORTEST_SEARCHED_NAME: usize = 12;

/// What a script sets a name to.
pub struct ScriptValue {
    pub value: Secret,
    /// It is something other than text, and `value` is its JSON.
    pub is_json: bool,
}

/// What looking up one name gave.
enum Lookup {
    Found(Reading),
    Undefined,
    /// Its only definitions are turned off.
    Disabled,
    /// An external secret that has to be fetched first, with its reference.
    Pending(String),
    Unavailable(String),
}

/// A value for a script, and what the script learns by reading it.
#[derive(Default)]
struct Reading {
    value: Value,
    reads: ScriptReads,
    /// The bound secrets whose placeholder stands in the value.
    bound_names: Vec<String>,
}

impl Reading {
    fn note(&mut self, definition: &Definition) {
        self.reads.note_definition(definition);
        if definition.is_bound() {
            self.bound_names.push(definition.name.to_owned());
        }
    }
}

impl Host<'_, '_> {
    pub(super) async fn get(
        &mut self,
        scope: ScriptScope,
        asked: &str,
    ) -> Result<Answer, CallError> {
        let name = self.native_name(asked);
        loop {
            let lookup = self
                .variables
                .resolve_names(vec![name.clone()], |resolver, _| {
                    look_up(&name, scope, resolver)
                });
            match lookup {
                Lookup::Found(reading) => {
                    return Ok(Answer::Variable {
                        value: self.give(reading),
                    });
                }
                Lookup::Undefined => return Ok(Answer::Nothing),
                Lookup::Disabled => {
                    self.warn_of_disabled(&name);
                    return Ok(Answer::Nothing);
                }
                Lookup::Unavailable(cause) => return Err(CallError::Unavailable { name, cause }),
                Lookup::Pending(reference) => self.fetch(&BTreeSet::from([reference])).await,
            }
        }
    }

    fn warn_of_disabled(&mut self, name: &str) {
        let message =
            format!("`{name}` is turned off, so `has` does not find it. In Postman it does.");
        let warning = Notice::new(Code::DiffersFromPostman, message);
        if self.runner.saved.fields.settings.like_postman
            && !self.effects.warnings.contains(&warning)
        {
            self.effects.warnings.push(warning);
        }
    }

    /// An external secret that nothing has asked for by name gives its placeholder.
    pub(super) fn all(&mut self, scope: ScriptScope) -> Answer {
        let mut reading = Reading::default();
        let mut values = json::Object::new();
        self.variables.resolve(|resolver, _, _| {
            for definition in resolver
                .definitions()
                .filter(|definition| shows(scope, definition))
            {
                let key = definition.alias.unwrap_or(definition.name);
                if !values.contains_key(key) {
                    values.insert(key.to_owned(), script_value(definition));
                    reading.note(definition);
                }
            }
        });
        if scope == ScriptScope::IterationData {
            let cells = self.variables.session.data_row.iter();
            let columns = cells.map(|cell| cell.alias.as_ref().unwrap_or(&cell.name));
            values = columns
                .filter_map(|column| values.swap_remove_entry(column))
                .collect();
        }

        self.reads().absorb(&reading.reads);
        for name in &reading.bound_names {
            self.effects.bound_reads.note_listed(name);
        }
        Answer::Values(values)
    }

    pub(super) fn unset(&mut self, scope: ScriptScope, asked: &str) -> Result<Answer, CallError> {
        let name = self.native_name(asked);
        match scope {
            ScriptScope::Variables => self.variables.remove_local(&name),
            // The script's own context remembers that.
            ScriptScope::IterationData => {}
            _ => self.variables.unset(scope, &name)?,
        }
        Ok(Answer::Nothing)
    }

    pub(super) fn set(
        &mut self,
        scope: ScriptScope,
        asked: &str,
        given: ScriptValue,
    ) -> Result<Answer, CallError> {
        let ScriptValue { value, is_json } = given;
        let name = self.native_name(asked);
        name::check_value("value", value.size())?;
        // A name is shown and stored as it is.
        if asked.len() >= SHORTEST_SEARCHED_NAME
            && self.variables.secrets.secrecy_of(asked).is_secret()
        {
            return Err(CallError::SecretInName);
        }
        self.effects.bound_reads.note_handed_back(value.expose());

        let new = NewValue {
            name,
            value,
            secrecy: Secrecy::Plain,
            expires_at: None,
            script_scope: Some(scope),
            is_json,
        };
        match scope {
            ScriptScope::Variables | ScriptScope::IterationData => self.variables.set_local(new)?,
            _ => self.variables.save_outputs(vec![new])?,
        }
        Ok(Answer::Nothing)
    }

    pub(super) async fn replace(&mut self, text: &str) -> Result<Answer, CallError> {
        let reading = self.fill_in(text).await?;
        Ok(Answer::Value(self.give(reading)))
    }

    /// Fills in a text that the server uses itself, so that the script reads nothing by it.
    pub(super) async fn fill_in_unread(&mut self, text: &str) -> Result<Value, CallError> {
        Ok(self.fill_in(text).await?.value)
    }

    /// Fills in placeholders, apart from those of bound secrets and of names with no value.
    async fn fill_in(&mut self, text: &str) -> Result<Reading, CallError> {
        self.survey();
        loop {
            let mut reading = Reading::default();
            let findings = self.variables.resolve_for_text(text, |resolver, session| {
                expand(text, resolver, session, &mut reading)
            });
            if let Some(error) = findings.errors.into_iter().next() {
                return Err(CallError::NotExpanded(error));
            }
            if findings.pending.is_empty() {
                return Ok(reading);
            }
            self.fetch(&findings.pending).await;
        }
    }

    fn give(&mut self, reading: Reading) -> Value {
        self.reads().absorb(&reading.reads);
        for name in &reading.bound_names {
            self.effects.bound_reads.note_asked_for(name);
        }
        reading.value
    }

    async fn fetch(&mut self, references: &BTreeSet<String>) {
        external::fetch(
            self.runner.planner.secret_stores,
            self.variables.session,
            references,
        )
        .await;

        // Other variables may refer to what was fetched, with bindings of their own.
        self.variables.resolve(|_, _, _| ());
    }

    /// The name here of one that a script uses, which an import may have changed.
    fn native_name(&mut self, asked: &str) -> String {
        match self.survey().get(asked) {
            Some(name) => name.clone(),
            None => name::conform(asked),
        }
    }

    /// Resolves all names, once in a phase. That shows the redactor every secret in reach, after
    /// which a call need resolve only its own names. Returns the names that an import has changed.
    fn survey(&mut self) -> &HashMap<String, String> {
        let variables = &mut self.variables;
        let find = || variables.resolve(|resolver, _, _| names_by_alias(resolver));
        self.renamed.get_or_insert_with(find)
    }
}

fn names_by_alias(resolver: &Resolver) -> HashMap<String, String> {
    let mut names = HashMap::new();
    for definition in resolver.definitions() {
        if let Some(alias) = definition.alias {
            let name = definition.name.to_owned();
            names.entry(alias.to_owned()).or_insert(name);
        }
    }
    names
}

fn look_up(name: &str, scope: ScriptScope, resolver: &Resolver) -> Lookup {
    let mut definitions = resolver.definitions_of(name).iter();
    let Some(definition) = definitions.find(|definition| shows(scope, definition)) else {
        let mut saved = resolver
            .definitions_of(name)
            .iter()
            .filter_map(|definition| definition.variable);
        let is_disabled = saved.any(|variable| !variable.options.enabled);
        return if is_disabled {
            Lookup::Disabled
        } else {
            Lookup::Undefined
        };
    };
    match definition.text {
        Text::Pending(reference) if !definition.is_bound() => Lookup::Pending(reference.to_owned()),
        Text::Unavailable(cause) => Lookup::Unavailable(cause.to_owned()),
        _ => {
            let mut reading = Reading {
                value: script_value(definition),
                ..Reading::default()
            };
            reading.note(definition);
            Lookup::Found(reading)
        }
    }
}

fn expand(text: &str, resolver: &Resolver, session: &Variables, reading: &mut Reading) -> Findings {
    let places = BTreeSet::from([Place::ScriptText]);
    let handed_over = HandedOver {
        places: &places,
        reads: &session.script_reads,
    };
    let mut expansion = Expansion::of_scripted(resolver, handed_over);
    expansion.enter(Place::ScriptText);
    // Each call generates new values, while a variable keeps the one that it has.
    expansion.drawn = rand::random::<u32>().into();

    reading.value = expansion.text(text).masked(View::Script).into();
    for used in resolver.used(&expansion.findings) {
        reading.note(used.definition);
    }
    expansion.findings
}

/// Whether a definition is among those that a script sees in this scope.
fn shows(scope: ScriptScope, definition: &Definition) -> bool {
    if !definition.can_win() {
        return false;
    }
    match (scope, definition.supplier) {
        (ScriptScope::Variables, _) => true,
        (ScriptScope::IterationData, supplier) => supplier == Supplier::DataRow,
        (_, Supplier::DataRow | Supplier::ScriptLocal) => false,
        (_, Supplier::Override | Supplier::HandSetOutput | Supplier::Capture) => true,
        (_, Supplier::ScriptOutput(set_in)) => set_in == scope,
        (_, Supplier::SavedVariable) => definition.saved_in_scope() == Some(scope),
    }
}

/// The text as it was typed, as in Postman. A bound secret gives its placeholder.
fn script_value(definition: &Definition) -> Value {
    let Some(text) = definition.text().filter(|_| !definition.is_bound()) else {
        return format!("{{{{{}}}}}", definition.name).into();
    };
    if definition.is_json
        && let Ok(value) = serde_json::from_str(text)
    {
        return value;
    }
    text.into()
}
