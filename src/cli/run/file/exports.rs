//! The flags that write the environment and the globals when a run ends.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use crate::{
    cli::output::warn,
    engine::Runner,
    formats::{draft::DraftVariable, postman},
    model::{ScriptScope, json},
    service::sending::offline::Collection,
};

#[derive(clap::Args)]
pub struct ExportOptions {
    /// Write the environment as the run leaves it, without the values of secrets
    #[arg(long, value_name = "FILE")]
    export_environment: Option<PathBuf>,

    /// The same for the globals
    #[arg(long, value_name = "FILE")]
    export_globals: Option<PathBuf>,
}

/// A file that is written when the run ends.
pub struct ScopeExport {
    path: PathBuf,
    name: String,
    scope: ScriptScope,
}

impl ExportOptions {
    pub fn any_given(&self) -> bool {
        self.export_environment.is_some() || self.export_globals.is_some()
    }

    /// Refuses to replace a file that is the only place where some secrets may be.
    pub fn refuse_to_wipe(&self, source: &str, variables: &[DraftVariable]) -> anyhow::Result<()> {
        let Ok(source_path) = fs::canonicalize(source) else {
            return Ok(());
        };
        let mut targets = self.export_environment.iter().chain(&self.export_globals);
        let is_replaced =
            targets.any(|target| fs::canonicalize(target).is_ok_and(|path| path == source_path));
        let has_secret = variables
            .iter()
            .any(|variable| variable.secret && !variable.value.is_empty());
        ensure!(
            !is_replaced || !has_secret,
            "{source} holds secrets, which an export leaves out. Export to another file"
        );
        Ok(())
    }

    /// Makes the folders now, so that a wrong path is found before anything is sent.
    pub fn prepare(&self, collection: &Collection) -> anyhow::Result<Vec<ScopeExport>> {
        let mut exports = Vec::new();
        if let Some(given) = &self.export_environment {
            let name = match collection.environment {
                Some(index) => collection.draft.environments[index].fields.name(),
                None => &collection.environment_name,
            };
            exports.push(ScopeExport::new(given, name, ScriptScope::Environment)?);
        }
        if let Some(given) = &self.export_globals {
            exports.push(ScopeExport::new(given, "Globals", ScriptScope::Globals)?);
        }
        Ok(exports)
    }
}

impl ScopeExport {
    fn new(given: &Path, name: &str, scope: ScriptScope) -> anyhow::Result<Self> {
        let mut path = given.to_owned();
        if path.is_dir() {
            path.push(format!("hushpost-{}.json", json::word(&scope)));
        }
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }

        Ok(Self {
            path,
            name: name.to_owned(),
            scope,
        })
    }

    pub fn write(&self, runner: &Runner) -> anyhow::Result<()> {
        let file = self.path.display();
        let values = runner.scope_values(self.scope);
        let text = postman::write_environment(&self.name, self.scope, &values);
        fs::write(&self.path, text).with_context(|| format!("cannot write {file}"))?;

        let secrets = values.iter().filter(|variable| variable.value.is_none());
        let names: Vec<_> = secrets.map(|secret| format!("`{}`", secret.name)).collect();
        if !names.is_empty() {
            warn(&format!(
                "{file} holds no value for the secrets {}.",
                names.join(", ")
            ));
        }
        Ok(())
    }
}
