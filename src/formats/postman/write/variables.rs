//! Variables and placeholders, spelled and placed so that Postman resolves them.

use std::collections::HashMap;

use super::schema;
use crate::{
    formats::{
        export::{Export, Outline, plain_text},
        placeholders, scope_texts,
    },
    model::{Fields, Variable, name},
};

pub struct Variables<'a> {
    /// The names that variables had before an import, which the scripts still use.
    aliases: HashMap<&'a str, &'a str>,
    /// How many of the project's scopes define each name.
    definitions: HashMap<&'a str, usize>,
    /// The collection's variables so far.
    of_collection: Vec<schema::Variable>,
}

impl<'a> Variables<'a> {
    pub fn new(export: &'a Export, outline: &Outline<'a>) -> Self {
        let mut aliases = HashMap::new();
        let mut definitions = HashMap::new();

        for scope in &export.bundle.scopes {
            for &variable in outline.variables(scope) {
                let name = variable.name.as_str();
                *definitions.entry(name).or_default() += 1;
                if let Some(alias) = &variable.options.alias {
                    aliases.insert(name, alias.as_str());
                }
            }
        }

        Self {
            aliases,
            definitions,
            of_collection: Vec::new(),
        }
    }

    pub fn add_to_collection(&mut self, variables: &[&Variable]) {
        for variable in variables {
            self.of_collection.push(self.write(variable));
        }
    }

    /// Writes the variables of a folder or a request.
    ///
    /// Postman does not resolve those, so each moves to the collection if no other has its name.
    pub fn write_own(&mut self, variables: &[&Variable]) -> Vec<schema::Variable> {
        let mut own = Vec::new();
        for variable in variables {
            let written = self.write(variable);
            if self.definitions[variable.name.as_str()] == 1 {
                self.of_collection.push(written);
            } else {
                own.push(written);
            }
        }
        own
    }

    pub fn take_collection_variables(&mut self) -> Vec<schema::Variable> {
        std::mem::take(&mut self.of_collection)
    }

    /// A copy of a scope's fields in which every name is spelled for Postman.
    pub fn respelled(&self, fields: &Fields) -> Fields {
        let mut fields = fields.clone();

        for text in scope_texts::texts_mut(&mut fields) {
            self.respell(text);
        }
        for script in scope_texts::scripts_mut(&mut fields) {
            placeholders::rewrite(script, |name| self.aliases.get(name).copied());
        }
        if let Fields::Request(request) = &mut fields {
            for capture in &mut request.captures {
                capture.name = self.name_in_postman(&capture.name);
            }
        }
        fields
    }

    fn write(&self, variable: &Variable) -> schema::Variable {
        let mut value = plain_text(variable).to_owned();
        if !variable.options.literal {
            self.respell(&mut value);
        }

        schema::Variable {
            key: self.name_in_postman(&variable.name),
            value,
            r#type: "string",
            secret: variable.is_secret(),
            disabled: !variable.options.enabled,
            description: variable.options.description.clone(),
        }
    }

    /// Postman allows no spaces around a name, and calls `$uuid` `$guid`.
    fn respell(&self, text: &mut String) {
        placeholders::rewrite(text, |between_braces| {
            let name = between_braces.trim_matches([' ', '\t']);
            if name == "$uuid" {
                return Some("$guid".to_owned());
            }

            let is_name = name::is_variable(name.strip_prefix('$').unwrap_or(name));
            is_name.then(|| self.name_in_postman(name))
        });
    }

    fn name_in_postman(&self, name: &str) -> String {
        let alias = self.aliases.get(name).copied();
        alias.unwrap_or(name).to_owned()
    }
}
