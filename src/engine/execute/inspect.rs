//! What a session can show without executing anything.

use super::{Session, session::planner};
use crate::{
    engine::{
        Engine, external, plan,
        redact::Redacted,
        variables::{Findings, ManualOutput, ValuesAsk, Viewpoint, Winners},
    },
    model::{
        CookieView, HostChange, List, OutputView, Portable, Preview, Result, SavedRequest,
        ScopePreview, Uuid,
    },
};

impl Session {
    pub fn preview(&self, engine: &Engine, saved: &SavedRequest) -> Redacted<Preview> {
        let planner = planner(engine, &self.uploads, &self.caller);
        planner.preview(
            self.gate(),
            saved,
            &self.variables,
            &self.viewpoint_of(saved),
        )
    }

    pub fn fingerprint(&self, engine: &Engine, saved: &SavedRequest) -> String {
        let planner = planner(engine, &self.uploads, &self.caller);
        let whole = self.tree().with_inherited_headers(saved);
        planner.fingerprint(
            &whole.request.fields,
            &self.variables,
            &self.viewpoint_of(saved),
        )
    }

    /// `None` if the request would go to the same host without this environment.
    pub fn host_change(&self, saved: &SavedRequest, environment: Uuid) -> Option<HostChange> {
        plan::host_change(saved, environment, &self.variables)
    }

    /// The request as another tool would send it.
    pub fn portable(&self, engine: &Engine, saved: &SavedRequest) -> Redacted<Portable> {
        let planner = planner(engine, &self.uploads, &self.caller);
        let whole = self.tree().with_inherited_headers(saved);
        planner.portable(
            &whole.request.fields,
            &self.variables,
            &self.viewpoint_of(saved),
        )
    }

    pub fn names_of_request(&self, saved: &SavedRequest) -> Redacted<ScopePreview> {
        self.names(&self.viewpoint_of(saved))
    }

    /// The names in reach of a scope that is no request.
    pub fn names_of_scope(&self, scope: Uuid) -> Redacted<ScopePreview> {
        let this_library = [scope];
        let is_library = self.tree().libraries.contains_key(&scope);
        self.names(&Viewpoint {
            folder: Some(scope),
            libraries: is_library.then_some(&this_library),
            ..Viewpoint::of_project(self.variables.selection.alone())
        })
    }

    /// External secrets are fetched only to be revealed.
    pub async fn values(&mut self, engine: &Engine, ask: &ValuesAsk<'_>) -> Winners {
        let environments = self.variables.selection.alone();
        let flat = self.variables.flat_values(environments, ask);
        if ask.reveal.is_none() || flat.pending.is_empty() {
            return flat.winners;
        }
        external::fetch(&engine.secret_stores, &mut self.variables, &flat.pending).await;
        self.variables.flat_values(environments, ask).winners
    }

    pub fn list_outputs(&self) -> Redacted<List<OutputView>> {
        let items = self.variables.list_outputs();
        Redacted::masked_in_place(List { items })
    }

    pub fn list_cookies(&self) -> Redacted<List<CookieView>> {
        let items = self.variables.list_cookies();
        Redacted::masked_in_place(List { items })
    }

    pub fn set_output(&mut self, manual: ManualOutput) -> Result<Redacted<OutputView>> {
        self.variables
            .set_output(manual)
            .map(Redacted::masked_in_place)
    }

    fn names(&self, from: &Viewpoint) -> Redacted<ScopePreview> {
        let variables = self
            .variables
            .resolve(from, |resolver| resolver.explain(&Findings::default()));
        Redacted::masked_in_place(ScopePreview { variables })
    }

    pub(super) fn viewpoint_of<'a>(&self, saved: &'a SavedRequest) -> Viewpoint<'a> {
        Viewpoint::of_request(saved, self.environments_for(saved))
    }
}
