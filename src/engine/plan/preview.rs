//! The preview: a prepared request, masked and explained.
//!
//! It is never searched for secrets, since a viewer could then try guesses without sending anything.

use super::{Admission, Gate, Planner};
use crate::{
    engine::{
        auth::Token,
        http::allow_flag,
        redact::{Redacted, SHORT, View},
        variables::{Findings, Resolver, Variables, Viewpoint},
    },
    model::{
        Code, EffectiveAuth, HeldToken, Level, Notice, Origin, Preview, Request, RequestAuth,
        SavedRequest, credentials,
    },
};

impl Planner<'_> {
    pub fn preview(
        &self,
        gate: Gate,
        saved: &SavedRequest,
        variables: &Variables,
        from: &Viewpoint,
    ) -> Redacted<Preview> {
        let own = &saved.request.fields;
        let whole = variables.tree.with_inherited_headers(saved);
        let request = &whole.request.fields;
        let admission = gate.admit(*self, request, variables, from);
        let auth = variables.tree.auth(request);

        self.with_preparation(request, variables, from, |preparation| {
            let resolver = preparation.resolver;
            let prepared = preparation.prepare();
            let filled = &prepared.request;
            let source = filled.credentials.token_source();
            let token = source.and_then(|source| Token::held(source, variables, from.environments));
            let plain_url = filled.url().filter(|_| !filled.address.host().has_masked());

            let mut findings = prepared.findings;
            add_admission(admission, &mut findings);
            warn_of_short_secrets(resolver, &mut findings);
            warn_of_plain_credentials(own, &mut findings);
            findings.errors.sort_by_key(|notice| notice.code);

            Redacted::masked_in_place(Preview {
                ready: findings.unresolved.is_empty() && findings.errors.is_empty(),
                fingerprint: preparation.fingerprint(&findings),
                request: filled.view(View::Reply),
                websocket: filled.is_websocket(),
                connect_allow: plain_url.and_then(allow_flag),
                auth: effective_auth(auth, token),
                inherited_headers: variables.tree.inherited_headers(own),
                variables: resolver.explain(&findings),
                unresolved: findings.unresolved.into_values().collect(),
                errors: findings.errors,
                warnings: findings.warnings,
            })
        })
    }
}

fn add_admission(admission: Admission, findings: &mut Findings) {
    // An approval counts as the confirmation.
    if admission.need.is_some() {
        findings
            .errors
            .retain(|error| error.code != Code::ConfirmationRequired);
    }
    for error in admission.errors {
        // The preview lists unresolved names by themselves.
        if error.code != Code::UnresolvedVariable {
            findings.fail(error);
        }
    }
    findings.warnings.extend(admission.warnings);
}

fn effective_auth(auth: RequestAuth, token: Option<HeldToken>) -> EffectiveAuth {
    EffectiveAuth {
        token,
        kind: auth.auth.kind(),
        from: auth.inherited_from.map(|scope| Origin {
            level: Level::Project,
            scope_id: Some(scope.id),
            scope_name: Some(scope.name.into()),
        }),
    }
}

fn warn_of_short_secrets(resolver: &Resolver, findings: &mut Findings) {
    let used: Vec<_> = resolver
        .used(findings)
        .map(|used| used.definition)
        .collect();
    for definition in used {
        let length = definition.text().map_or(0, |text| text.trim().len());
        if definition.is_secret() && (1..SHORT).contains(&length) {
            let name = definition.name;
            let message = format!(
                "The secret `{name}` is under {SHORT} bytes, so responses mask it only as a whole \
                 word."
            );
            findings.warn(Notice::new(Code::ShortSecret, message).naming([name]));
        }
    }
}

fn warn_of_plain_credentials(request: &Request, findings: &mut Findings) {
    for credential in credentials::plain_in(request) {
        let message = format!(
            "A credential is typed into {}. Move it to a secret.",
            credential.place
        );
        findings.warn(Notice::new(Code::PlainCredential, message).naming([credential.name]));
    }
}
