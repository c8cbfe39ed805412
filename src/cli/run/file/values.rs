//! The values that a run gets from outside its collection: environments, globals and flags.

use std::{env, path::Path};

use anyhow::bail;

use super::{FileOptions, drafts};
use crate::{
    cli::run::{
        RunCommand,
        given::GivenValue,
        sources::{self, Sources},
    },
    formats::{
        bruno,
        draft::{DraftVariable, Node},
        file_tree::FileTree,
    },
    model::{
        VariableOptions,
        credentials::is_credential,
        name::{self, FreeNames},
    },
};

/// What `-e`, `--env-var` and `--secret` give.
pub struct GivenEnvironment<'a> {
    /// Those of the files, and then those of the flags.
    pub variables: Vec<DraftVariable>,
    /// What scripts see as the environment's name.
    pub name: String,
    /// Each `-e` that is no file, and so must name an environment of the collection.
    pub not_files: Vec<&'a str>,
}

pub fn environment<'a>(
    command: &'a RunCommand,
    sources: &Sources,
) -> anyhow::Result<GivenEnvironment<'a>> {
    let mut environment = GivenEnvironment {
        variables: Vec::new(),
        name: "Command line".to_owned(),
        not_files: Vec::new(),
    };

    for flag in &command.environment {
        let path = Path::new(flag);
        if sources::is_url(flag) || (path.exists() && !path.is_dir()) {
            let node = read_environment(flag, &command.file, sources)?;
            environment.name = node.fields.name().to_owned();
            environment.variables.extend(node.variables);
        } else {
            environment.not_files.push(flag);
        }
    }

    for given in command.given_values()? {
        environment.variables.push(to_variable(given));
    }
    Ok(environment)
}

pub fn globals(options: &FileOptions, sources: &Sources) -> anyhow::Result<Vec<DraftVariable>> {
    let mut globals = match &options.globals {
        Some(file) => read_environment(file, options, sources)?.variables,
        None => Vec::new(),
    };
    for pair in &options.global_var {
        let given = GivenValue::from_pair("--global-var", pair)?;
        globals.push(to_variable(given));
    }
    Ok(globals)
}

fn read_environment(
    location: &str,
    options: &FileOptions,
    sources: &Sources,
) -> anyhow::Result<Node> {
    let mut draft = drafts::read_file(location, sources, FreeNames::default())?;
    let environment = match draft.environments.pop() {
        Some(environment) if draft.project.is_none() => environment,
        _ => bail!("{} is not an environment", sources::label(location)),
    };
    options
        .exports
        .refuse_to_wipe(location, &environment.variables)?;
    Ok(environment)
}

/// The variables of this process that a Bruno collection asks for by name, and no others.
pub fn process_variables(files: &FileTree) -> Vec<DraftVariable> {
    let mut variables = Vec::new();
    for name in bruno::process_env::names_asked_for(files) {
        if let Ok(value) = env::var(&name) {
            variables.push(bruno::process_env::variable(&name, &value));
        }
    }
    variables
}

fn to_variable(given: GivenValue) -> DraftVariable {
    let name = name::conform(&given.name);
    let secret = given.secret || is_credential(&given.name, &given.value);
    let was_renamed = name != given.name;
    DraftVariable {
        name,
        value: given.value,
        secret,
        options: VariableOptions {
            literal: given.secret,
            alias: was_renamed.then_some(given.name),
            ..VariableOptions::default()
        },
    }
}
