//! Fills a request in, and holds it against every rule.

use super::{
    FilledRequest, Planner, Prepared, RequestText, environment_warnings, postman_differences,
};
use crate::{
    engine::variables::{
        Author, Expansion, Findings, HandedOver, Resolver, ScriptReads, Trust, Variables, Viewpoint,
    },
    model::{Code, Notice, Request},
};

/// A request as typed, with all that fills it in.
#[derive(Clone, Copy)]
pub struct Preparation<'a> {
    pub(super) planner: Planner<'a>,
    pub(super) text: RequestText<'a>,
    /// Of `variables`, as they are seen `from` the request.
    pub(super) resolver: &'a Resolver<'a>,
    pub(super) variables: &'a Variables,
    pub(super) from: &'a Viewpoint<'a>,
}

impl Planner<'_> {
    /// Resolves the names for a request that no script has changed.
    pub fn with_preparation<T>(
        &self,
        request: &Request,
        variables: &Variables,
        from: &Viewpoint,
        work: impl FnOnce(Preparation) -> T,
    ) -> T {
        let text = RequestText::of_team(request, variables.tree.auth(request).auth);
        variables.resolve(from, |resolver| {
            work(Preparation {
                planner: *self,
                text,
                resolver,
                variables,
                from,
            })
        })
    }
}

impl Preparation<'_> {
    pub fn prepare(&self) -> Prepared {
        let Self {
            planner,
            text,
            resolver,
            variables,
            from,
        } = *self;

        let handed_over = HandedOver {
            places: text.script_wrote,
            reads: &variables.script_reads,
        };
        let mut expansion = Expansion::of_scripted(resolver, handed_over).for_session(variables);
        let mut request =
            FilledRequest::expand(text, planner.uploads, planner.via(), &mut expansion);
        request.note_cookies(variables, from.environments, planner.via());

        let mut findings = expansion.findings;
        if variables.trust == Trust::Restricted {
            self.check_caller_origins(&request, &mut findings);
        }
        planner.check_way_out(&request, variables.trust, &mut findings);
        self.check_confirmation(&request, &mut findings);

        if request.settings.like_postman {
            postman_differences::warn(text.request, &request, resolver, &mut findings);
        }
        environment_warnings::warn(variables, from, &mut findings);
        findings.explain_unresolved(resolver, variables, from.environments);

        Prepared {
            request,
            connector: planner.connector.cloned(),
            history_view: variables.history_view(),
            used: resolver.used_variables(&findings),
            foreign_values: self.foreign_values(&findings),
            findings,
        }
    }

    fn check_confirmation(&self, request: &FilledRequest, findings: &mut Findings) {
        if !request.is_write() || self.planner.confirmed {
            return;
        }
        let Some(environment) = self.variables.tree.protected(self.from.environments) else {
            return;
        };

        let name = &environment.fields.name;
        let kind = if request.is_websocket() {
            "WebSocket"
        } else {
            request.method.as_str()
        };
        let message = format!("{name} is protected, so a {kind} needs confirmation.");
        findings.fail(Notice::new(Code::ConfirmationRequired, message));
    }

    fn foreign_values(&self, findings: &Findings) -> ScriptReads {
        let mut reads = ScriptReads::default();
        reads.note_inputs(self.text.request, self.variables.trust);
        for used in self.resolver.used(findings) {
            if used.definition.author != Author::Team {
                reads.note_definition(used.definition);
            }
        }
        reads
    }
}
