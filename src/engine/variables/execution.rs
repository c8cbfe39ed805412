//! The variables as one execution sees and changes them.

use indexmap::IndexMap;

use super::{
    Author, CookieJar, Definition, GivenValue, NewOutput, Resolver, Trust, Variables, Viewpoint,
    levels::Wanted, outputs::TooManyOutputs,
};
use crate::{
    engine::{
        redact::{KnownSecrets, Pass},
        secrets::{Secrecy, Secret},
    },
    model::{
        DateTime, Environments, MASK, Output, OutputKind, OutputOptions, OutputSource, SavedOutput,
        ScriptScope, credentials, limits,
    },
};

/// Every secret that passes through it is remembered for the redactor, even one that a script
/// unsets again.
pub struct ExecutionVariables<'a> {
    /// Those of the whole session, which outlive the execution.
    pub session: &'a mut Variables,
    pub viewpoint: Viewpoint<'a>,
    pub secrets: KnownSecrets,
    /// The outputs that this execution has saved, by their keys, as its record lists them.
    pub saved_outputs: IndexMap<String, SavedOutput>,
}

/// A value that a capture or a script wants to keep as an output.
pub struct NewValue {
    pub name: String,
    pub value: Secret,
    pub secrecy: Secrecy,
    pub expires_at: Option<DateTime>,
    /// The scope that a script set it in. `None` for a capture.
    pub script_scope: Option<ScriptScope>,
    /// A script set something other than text, and the value is its JSON.
    pub is_json: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    TooManyOutputs(#[from] TooManyOutputs),
    #[error("Scripts can set at most {} variables.", limits::OUTPUTS)]
    TooManyLocals,
}

impl<'a> ExecutionVariables<'a> {
    pub fn new(session: &'a mut Variables, viewpoint: Viewpoint<'a>) -> Self {
        Self {
            session,
            viewpoint,
            secrets: KnownSecrets::default(),
            saved_outputs: IndexMap::new(),
        }
    }

    pub fn environments(&self) -> Environments {
        self.viewpoint.environments
    }

    /// Resolves the names as they stand now, and learns the secrets among them.
    pub fn resolve<T>(&mut self, work: impl FnOnce(&Resolver, &Variables, &Viewpoint) -> T) -> T {
        self.session.resolve(&self.viewpoint, |resolver| {
            resolver.add_secrets_to(&mut self.secrets);
            work(resolver, self.session, &self.viewpoint)
        })
    }

    /// The same for work that needs only these names and what they use. It learns only the secrets
    /// among those, so [`Self::resolve`] must have come before it.
    pub fn resolve_names<T>(
        &mut self,
        names: Vec<String>,
        work: impl FnOnce(&Resolver, &Variables) -> T,
    ) -> T {
        self.session
            .resolve_names(&self.viewpoint, names, |resolver| {
                resolver.add_secrets_to(&mut self.secrets);
                work(resolver, self.session)
            })
    }

    /// The same for work that expands only this text.
    pub fn resolve_for_text<T>(
        &mut self,
        text: &str,
        work: impl FnOnce(&Resolver, &Variables) -> T,
    ) -> T {
        self.session
            .resolve_for_texts(&self.viewpoint, &[text], |resolver| {
                resolver.add_secrets_to(&mut self.secrets);
                work(resolver, self.session)
            })
    }

    pub fn cookie_jar(&mut self) -> CookieJar<'_> {
        CookieJar {
            variables: self.session,
            environments: self.viewpoint.environments,
        }
    }

    /// Any response may repeat a cookie, whether or not its request carried that cookie.
    pub fn learn_cookies(&mut self) {
        for stored in self.session.cookies(self.environments()) {
            self.secrets.add_credential(stored.cookie.value_trimmed());
        }
    }

    /// Keeps outputs. One is secret if it is marked so, shadows a secret, or holds one, another of
    /// these included.
    pub fn save_outputs(&mut self, given: Vec<NewValue>) -> Result<(), SaveError> {
        let mut values = Vec::new();
        for new in given {
            if !self.renew_if_masked(&new) {
                values.push(new);
            }
        }

        let names = values.iter().map(|new| new.name.clone()).collect();
        self.resolve_names(names, |resolver, _| {
            for new in &mut values {
                // An earlier guess by name is not inherited: the new value is judged by itself.
                if resolver.shadowed_secrecy(&new.name) == Secrecy::Marked {
                    new.secrecy = Secrecy::Marked;
                }
            }
        });
        for new in &mut values {
            let nobody_chose = new.script_scope.is_some() || self.session.trust == Trust::Operator;
            if nobody_chose {
                new.secrecy = new.secrecy.max(secrecy_by_name(&new.name, &new.value));
            }
            self.secrets.add_secret(new.value.expose(), new.secrecy);
            if new.secrecy.is_secret() {
                self.learn_bare_credential(&new.value);
            }
        }

        for new in &mut values {
            new.secrecy = new.secrecy.max(self.secrets.secrecy_of(new.value.expose()));
        }
        for new in values {
            self.save_output(new)?;
        }
        Ok(())
    }

    /// A login that issues a bound output's value again is read with a mask in its place. That
    /// mask stands for the value that the output has. Returns whether this was such a case.
    fn renew_if_masked(&mut self, new: &NewValue) -> bool {
        if new.value.expose() != MASK {
            return false;
        }
        let keys = self.keys_replaced_by(new.script_scope, &new.name);
        let outputs = &mut self.session.outputs;
        let Some(key) = keys
            .into_iter()
            .find(|key| outputs.renew_bound(key, new.expires_at))
        else {
            return false;
        };

        let shown = SavedOutput {
            name: new.name.clone(),
            value: MASK.to_owned(),
            secret: true,
        };
        self.saved_outputs.insert(key, shown);
        true
    }

    /// The keys of the outputs that setting or unsetting a name in this scope does away with.
    ///
    /// Scripts see a captured or hand-set value in every scope, so they can change it in any.
    fn keys_replaced_by(&self, scope: Option<ScriptScope>, name: &str) -> Vec<String> {
        let environments = self.environments();
        let wide_scope = scope.and_then(ScriptScope::wide);
        let mut keys = vec![Output::key_of_value(environments, wide_scope, name)];

        if wide_scope.is_some()
            && let Some(strongest) = self
                .session
                .outputs
                .get(environments, OutputKind::Value, name)
            && strongest.options.script_scope != Some(ScriptScope::Environment)
        {
            keys.push(strongest.key());
        }
        keys
    }

    fn remove_output(&mut self, key: &str) {
        self.session.outputs.remove_key(key);
        self.saved_outputs.shift_remove(key);
    }

    /// A script often saves `Bearer TOKEN`, and the response holds the token alone.
    fn learn_bare_credential(&mut self, secret: &Secret) {
        let value = secret.expose();
        if value.contains(' ') {
            self.secrets
                .add_credentials_in_header("Authorization", value);
        }
    }

    fn save_output(&mut self, new: NewValue) -> Result<(), SaveError> {
        let replaced_keys = self.keys_replaced_by(new.script_scope, &new.name);
        let is_secret = new.secrecy.is_secret();
        let mut options = OutputOptions::new(OutputKind::Value, new.name.clone());
        options.secret = is_secret;
        options.secret_by_name = new.secrecy == Secrecy::ByName;

        // What was got with a bound secret is bound to the same hosts.
        if new.secrecy == Secrecy::Marked {
            options.bindings = self.secrets.carried().to_vec();
            self.secrets
                .add_bound(new.value.expose(), &options.bindings, Pass::Other);
        }
        if let Some(scope) = new.script_scope {
            let script_text = self.session.script_reads.judge(new.value.expose());
            options.source = OutputSource::Script;
            options.script_scope = Some(scope);
            options.wide_scope = scope.wide();
            options.is_json = new.is_json;
            options.from_caller = script_text.author == Author::Caller;
            options.trusted_names = Some(script_text.trusted_names);
        }

        let shown = SavedOutput {
            name: new.name,
            value: if is_secret { MASK } else { new.value.expose() }.to_owned(),
            secret: is_secret,
        };
        let output = NewOutput {
            environments: self.environments(),
            value: new.value,
            expires_at: new.expires_at,
            options,
        };
        let key = self
            .session
            .outputs
            .put(&self.session.keyring, output)?
            .key();
        for replaced in replaced_keys.iter().filter(|replaced| **replaced != key) {
            self.remove_output(replaced);
        }
        self.saved_outputs.insert(key, shown);
        Ok(())
    }

    /// Takes a name out of one of the scripts' scopes, so that the next one gives its value.
    pub fn unset(&mut self, scope: ScriptScope, name: &str) -> Result<(), SaveError> {
        for key in self.keys_replaced_by(Some(scope), name) {
            self.remove_output(&key);
        }

        let is_saved_there = |definition: &Definition| {
            definition.can_win() && definition.saved_in_scope() == Some(scope)
        };
        let definitions = self
            .session
            .definitions(&self.viewpoint, Wanted::Named(name));
        if !definitions.iter().any(is_saved_there) {
            return Ok(());
        }

        // A script never changes a saved variable, so an output with no value hides it.
        let output = NewOutput {
            environments: self.environments(),
            value: Secret::default(),
            expires_at: None,
            options: OutputOptions {
                source: OutputSource::Script,
                script_scope: Some(scope),
                wide_scope: scope.wide(),
                unset: true,
                ..OutputOptions::new(OutputKind::Value, name.to_owned())
            },
        };
        self.session.outputs.put(&self.session.keyring, output)?;
        Ok(())
    }

    /// Sets a script's value for the rest of the execution or run.
    pub fn set_local(&mut self, new: NewValue) -> Result<(), SaveError> {
        let NewValue {
            name,
            value,
            is_json,
            ..
        } = new;
        self.remove_local(&name);
        if self.session.locals.len() >= limits::OUTPUTS {
            return Err(SaveError::TooManyLocals);
        }
        let held = self.secrets.secrecy_of(value.expose());
        let secrecy = held.max(secrecy_by_name(&name, &value));
        if secrecy.is_secret() {
            self.learn_bare_credential(&value);
        }
        let local = GivenValue {
            secrecy,
            from_script: Some(self.session.script_reads.judge(value.expose())),
            name: name.clone(),
            value,
            is_json,
            ..GivenValue::default()
        };
        self.session.locals.insert(name.clone(), local);

        // The redactor learns the value now, since a script may log it and unset it again.
        self.resolve_names(vec![name], |_, _| ());
        Ok(())
    }

    pub fn remove_local(&mut self, name: &str) {
        self.session.locals.remove(name);
    }
}

pub fn secrecy_by_name(name: &str, value: &Secret) -> Secrecy {
    if credentials::is_credential(name, value.expose()) {
        Secrecy::ByName
    } else {
        Secrecy::Plain
    }
}
