//! A member's outputs and cookies, as they list them and set them by hand.

use std::collections::HashMap;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{NewOutput, Variables, Viewpoint};
use crate::{
    engine::{
        redact::{KnownSecrets, View},
        secrets::Secret,
    },
    model::{
        CookieView, DateTime, Environments, Error, MASK, Output, OutputKind, OutputOptions,
        OutputSource, OutputView, Result, Uuid,
    },
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ManualOutput {
    pub name: String,
    #[serde(default)]
    #[schema(value_type = String)]
    pub value: Secret,
    #[serde(default)]
    pub secret: bool,
    pub workspace_environment_id: Option<Uuid>,
    pub project_environment_id: Option<Uuid>,
    pub expires_at: Option<DateTime>,
}

impl ManualOutput {
    pub fn environments(&self) -> Environments {
        Environments {
            workspace_environment_id: self.workspace_environment_id,
            project_environment_id: self.project_environment_id,
        }
    }
}

impl Variables {
    /// Sets an output by hand. The mask as its value keeps the one that is there.
    pub fn set_output(&mut self, manual: ManualOutput) -> Result<OutputView> {
        let environments = manual.environments();
        if manual.value.expose() == MASK {
            let mut named = self.outputs.values_named(environments, &manual.name);
            let Some(old) = named.find(|output| !output.options.unset) else {
                let message = "`value` is the mask, which is never an output's value.";
                return Err(Error::Invalid(message.into()));
            };
            return Ok(masked_view(old));
        }

        let viewpoint = Viewpoint::of_project(environments);
        let shadowed = self.resolve(&viewpoint, |resolver| {
            resolver.shadowed_secrecy(&manual.name)
        });
        let held = self
            .secrets_under(environments)
            .mask()
            .secrecy_of(manual.value.expose());
        let new = NewOutput {
            environments,
            value: manual.value,
            expires_at: manual.expires_at,
            options: OutputOptions {
                secret: manual.secret || shadowed.is_secret() || held.is_secret(),
                source: OutputSource::Manual,
                ..OutputOptions::new(OutputKind::Value, manual.name)
            },
        };
        let output = self.outputs.put(&self.keyring, new)?;
        Ok(self.output_view(&output))
    }

    /// The outputs that have not expired. One that has come to shadow a secret is masked too.
    pub fn list_outputs(&self) -> Vec<OutputView> {
        let live: Vec<_> = self.outputs.live(OutputKind::Value).collect();
        let mut views = Vec::new();
        for group in live.chunk_by(|left, right| left.environments == right.environments) {
            self.resolve(&Viewpoint::of_project(group[0].environments), |resolver| {
                for output in group {
                    let options = &output.options;
                    if !options.unset && resolver.shadowed_secrecy(&options.name).is_secret() {
                        views.push(masked_view(output));
                    } else {
                        views.push(self.output_view(output));
                    }
                }
            });
        }
        views.sort_by(|left, right| left.name.cmp(&right.name));
        views
    }

    pub fn list_cookies(&self) -> Vec<CookieView> {
        let mut masks = HashMap::new();
        let mut views = Vec::new();
        for output in self.outputs.live(OutputKind::Cookie) {
            let Some(stored) = self.open_cookie(output) else {
                continue;
            };
            // A target chooses a cookie's name and path, and its host may have come from a secret.
            let mask = masks
                .entry(output.environments)
                .or_insert_with(|| self.secrets_under(output.environments).mask());
            views.push(CookieView {
                id: output.id,
                name: mask.redact(stored.name(), View::Reply),
                value: MASK,
                domain: mask.redact(&stored.domain(), View::Reply),
                path: mask.redact(stored.path(), View::Reply),
                secure: stored.is_secure(),
                http_only: stored.is_http_only(),
                environments: output.environments,
                expires_at: output.expires_at,
            });
        }
        views.sort_by_cached_key(|view| [view.domain.clone(), view.name.clone()]);
        views
    }

    fn secrets_under(&self, environments: Environments) -> KnownSecrets {
        let mut secrets = KnownSecrets::default();
        self.resolve(&Viewpoint::of_project(environments), |resolver| {
            resolver.add_secrets_to(&mut secrets);
        });
        secrets
    }

    fn output_view(&self, output: &Output) -> OutputView {
        let mut view = masked_view(output);
        if !output.options.secret {
            view.secret = false;
            view.empty = false;
            if let Ok(text) = self.keyring.open(&output.value, output.id) {
                view.value = text.expose().to_owned();
            }
        }
        view
    }
}

fn masked_view(output: &Output) -> OutputView {
    OutputView {
        id: output.id,
        name: output.options.name.clone(),
        value: MASK.to_owned(),
        secret: true,
        empty: output.value.holds_nothing(),
        environments: output.environments,
        source: output.options.source,
        scope: output.options.wide_scope,
        unset: output.options.unset,
        expires_at: output.expires_at,
        updated_at: output.options.updated_at,
    }
}
