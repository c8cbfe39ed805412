//! The project's variables: the first server's, and an empty one for each credential.

use std::collections::HashMap;

use crate::{
    formats::draft::DraftVariable,
    model::{
        name::{self, FreeNames},
        template::placeholder,
    },
};

/// How much of a scheme's description each of its variables repeats.
const DESCRIPTION_CHARS: usize = 1_000;

/// What a security scheme may need from whoever uses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Credential {
    /// A token or a key, which is all that its scheme needs.
    Token,
    Username,
    Password,
    ClientId,
    ClientSecret,
}

impl Credential {
    /// What follows the scheme's name in the variable's.
    fn suffix(self) -> &'static str {
        match self {
            Self::Token => "",
            Self::Username => ".username",
            Self::Password => ".password",
            Self::ClientId => ".clientId",
            Self::ClientSecret => ".clientSecret",
        }
    }

    fn is_secret(self) -> bool {
        !matches!(self, Self::Username | Self::ClientId)
    }
}

#[derive(Default)]
pub struct ProjectVariables {
    list: Vec<DraftVariable>,
    free_names: FreeNames,
    /// The variable's name for each credential of each scheme.
    credentials: HashMap<(String, Credential), String>,
}

impl ProjectVariables {
    pub fn extend(&mut self, variables: Vec<DraftVariable>) {
        self.list.extend(variables);
    }

    /// Keeps any later credential from taking this name.
    pub fn reserve(&mut self, name: &str) {
        self.free_names.reserve(name);
    }

    /// A name that no other variable has.
    pub fn claim(&mut self, wanted: &str) -> String {
        self.free_names.claim(&name::conform(wanted))
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Describes the variables that were made since there were `count`.
    pub fn describe_since(&mut self, count: usize, description: &str) {
        for variable in &mut self.list[count..] {
            variable.options.description = description.chars().take(DESCRIPTION_CHARS).collect();
        }
    }

    pub fn has_credential(&self, scheme: &str, credential: Credential) -> bool {
        self.credentials
            .contains_key(&(scheme.to_owned(), credential))
    }

    /// The placeholder for a credential. Its variable is made at its first use.
    pub fn placeholder(&mut self, scheme: &str, credential: Credential) -> String {
        let key = (scheme.to_owned(), credential);
        if let Some(name) = self.credentials.get(&key) {
            return placeholder(name);
        }

        let wanted = name::conform(&format!("{scheme:.200}{}", credential.suffix()));
        let name = self.free_names.claim(&wanted);
        let mut variable = DraftVariable::plain(&name, "");
        variable.secret = credential.is_secret();
        self.list.push(variable);

        let placeholder = placeholder(&name);
        self.credentials.insert(key, name);
        placeholder
    }

    pub fn into_list(self) -> Vec<DraftVariable> {
        self.list
    }
}
