//! The state of one reading of a collection.

use std::{
    collections::{BTreeSet, HashSet},
    fmt::Display,
};

use super::{
    schema::{Item, Runtime},
    scripts,
};
use crate::formats::{
    draft::{Format, Purpose},
    reading::Reading,
};

pub struct Context {
    pub reading: Reading,
    purpose: Purpose,
}

impl Context {
    pub fn new(purpose: Purpose) -> Self {
        let reading = Reading::new(Format::Bruno);
        Self { reading, purpose }
    }

    /// Names what the next warnings are about.
    pub fn enter(&mut self, place: &str) {
        place.clone_into(&mut self.reading.place);
    }

    pub fn warn(&mut self, message: impl Display) {
        self.reading.warn(message);
    }

    /// Warns of a loss that makes no difference to a run.
    pub fn warn_if_stored(&mut self, message: impl Display) {
        if self.purpose == Purpose::Store {
            self.warn(message);
        }
    }

    /// Warns of a request that is left out, which a run must not pass over.
    pub fn warn_of_gap(&mut self, message: impl Display) {
        self.reading.draft.warn_of_gap(&self.reading.place, message);
    }
}

/// What has to be known of the whole collection before any of its requests is read.
#[derive(Default)]
pub struct Survey {
    /// The names that an environment has, or that a script gives to one.
    pub environment_names: HashSet<String>,
    /// Every name that a file defines or a script sets.
    pub names: HashSet<String>,
    /// The names of the variables that are numbers, booleans or objects.
    pub typed_names: BTreeSet<String>,
    /// Whether a script replaces a response's body, which assertions then see.
    pub replaces_bodies: bool,
}

impl Survey {
    pub fn of(collection: &Item) -> Self {
        let mut survey = Self::default();

        for environment in &collection.config.environments {
            for variable in &environment.variables {
                survey.environment_names.insert(variable.name.clone());
                survey.add_name(&variable.name, variable.is_typed());
            }
        }

        let mut pending = vec![collection];
        while let Some(item) = pending.pop() {
            survey.add_runtime(&item.runtime);
            survey.add_runtime(&item.request);
            pending.extend(&item.items);
        }
        survey
    }

    fn add_runtime(&mut self, runtime: &Runtime) {
        for variable in &runtime.variables {
            self.add_name(&variable.name, variable.is_typed());
        }
        for action in &runtime.actions {
            self.names.insert(action.variable.name.clone());
        }

        for script in &runtime.scripts {
            self.replaces_bodies |= script.code.contains("res.setBody");
            for setting in scripts::variables_set_by(&script.code) {
                self.names.insert(setting.name.to_owned());
                if setting.is_in_environment {
                    self.environment_names.insert(setting.name.to_owned());
                }
            }
        }
    }

    fn add_name(&mut self, name: &str, is_typed: bool) {
        self.names.insert(name.to_owned());
        if is_typed {
            self.typed_names.insert(name.to_owned());
        }
    }
}
