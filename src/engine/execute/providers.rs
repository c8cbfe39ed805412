//! `auto` captures: a request that needs a missing or expired output first executes the one that makes it.

use super::Execution;
use crate::{
    engine::Selection,
    model::{Auth, Code, Level, Notice, OutputKind, Request, SavedRequest, new_id, now},
};

/// Providers may need providers of their own.
const MOST: usize = 16;

impl Execution<'_> {
    pub(super) async fn run_providers(&mut self, request: &Request, auth: &Auth) {
        let tree = self.session.tree.clone();
        while !tree.providers.is_empty() && self.provided.len() <= MOST {
            let provides = |it: &&SavedRequest, name: &String| {
                it.request
                    .fields
                    .captures
                    .iter()
                    .any(|it| it.auto && it.name == *name)
            };
            let needed = self.needed(request, auth);
            let firsts = needed.iter().filter_map(|name| {
                Some((name, tree.providers.iter().find(|it| provides(it, name))?))
            });
            let Some((name, provider)) = firsts
                .into_iter()
                .find(|(_, it)| !self.provided.contains(&it.request.meta.id))
            else {
                return;
            };
            self.provide(provider).await;
            let message = format!(
                "{} was executed first, for `{name}`.",
                provider.request.fields.name
            );
            self.attempt
                .warnings
                .push(Notice::new(Code::AutoCapture, message).naming([name]));
            // History is in the order of ids, and this one now comes after its provider.
            (self.attempt.header.id, self.attempt.header.started_at) = (new_id(), now());
        }
    }

    /// The used names with no value, with an expired output, or with only an empty placeholder below the outputs.
    fn needed(&mut self, request: &Request, auth: &Auth) -> Vec<String> {
        self.resolve(|preparation, resolver, _, _| {
            let (_, findings) = preparation.prepare(resolver, request, auth);
            // A request that is refused anyway must not cause another to be sent.
            if !findings.errors.is_empty() {
                return Vec::new();
            }
            let expired = |name| {
                preparation
                    .session
                    .outputs
                    .get(preparation.from.environments, OutputKind::Value, name)
                    .is_some()
            };
            let below = resolver
                .used(&findings)
                .map(|(winner, _)| winner)
                .filter(|winner| winner.level > Level::Output);
            let stale = below
                .filter(|winner| winner.text() == Some("") || expired(winner.name))
                .map(|winner| winner.name.to_owned());
            findings.unresolved.keys().cloned().chain(stale).collect()
        })
    }

    /// Under this request's environments, since that is where the output is needed.
    async fn provide(&mut self, provider: &SavedRequest) {
        let wanted = self.attempt.header.environments;
        let same = Selection {
            workspace: Some(wanted.workspace_environment_id),
            project: Some(wanted.project_environment_id),
        };
        let selection = std::mem::replace(&mut self.session.selection, same);
        let mut execution = Execution::new(self.engine, self.session, provider);
        execution.provided.append(&mut self.provided);
        execution.attempt.error = Box::pin(execution.run()).await.err();
        self.provided = std::mem::take(&mut execution.provided);
        self.earlier.append(&mut execution.finish(false).records);
        self.session.selection = selection;
    }
}
