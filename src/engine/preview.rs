//! The preview: a prepared request, masked and explained. It is never searched for secrets, which would confirm guesses.

use super::{
    Engine, Session,
    definitions::Viewpoint,
    plan::Preparation,
    redact::SHORT,
    resolve::{Findings, Hints, Resolver, View},
};
use crate::model::{
    Code, EffectiveAuth, Environments, Level, Notice, Origin, OutputKind, Preview, SavedRequest,
    ScopePreview, Uuid,
};

impl Engine {
    pub fn preview(&self, session: &Session, saved: &SavedRequest) -> Preview {
        let request = &saved.request.fields;
        let crate::model::RequestAuth {
            auth,
            inherited_from: inherited,
        } = session.tree.auth(request);
        let origin = |crate::model::NamedScope { id, name }| Origin {
            level: Level::Project,
            scope_id: Some(id),
            scope_name: Some(name.into()),
        };
        let preparation = Preparation {
            keyring: &self.keyring,
            session,
            from: session.viewpoint(saved),
            draws: &session.draws(),
        };
        preparation.resolve(|resolver| {
            let (prepared, mut findings) = preparation.prepare(resolver, request, auth);
            warn_of_short_secrets(resolver, &mut findings);
            findings.errors.sort_by_key(|notice| notice.code);
            let unresolved =
                resolver.unresolved(&findings, &session.hints(preparation.from.environments));
            Preview {
                ready: unresolved.is_empty() && findings.errors.is_empty(),
                request: prepared.view(View::Reply),
                auth: EffectiveAuth {
                    kind: auth.kind(),
                    from: inherited.map(origin),
                },
                variables: resolver.explain(&findings),
                unresolved,
                errors: findings.errors,
                warnings: findings.warnings,
            }
        })
    }

    /// The names in reach of a scope, for fields that belong to no request.
    pub fn preview_scope(
        &self,
        session: &Session,
        request: Option<&SavedRequest>,
        scope: Uuid,
    ) -> ScopePreview {
        let libraries = session
            .tree
            .libraries
            .contains_key(&scope)
            .then_some(std::slice::from_ref(&scope));
        let environments = session.selection.over(Environments::default());
        let elsewhere = Viewpoint {
            request: None,
            folder: Some(scope),
            environments,
            libraries,
        };
        let mut definitions = session.definitions(
            &self.keyring,
            &request.map_or(elsewhere, |saved| session.viewpoint(saved)),
        );
        ScopePreview {
            variables: Resolver::new(&mut definitions, session.draws())
                .explain(&Findings::default()),
        }
    }
}

impl Session {
    pub(super) fn hints(&self, environments: Environments) -> Hints<'_> {
        Hints {
            tree: &self.tree,
            environments,
            outputs: self
                .outputs
                .under(environments, OutputKind::Value)
                .collect(),
        }
    }
}

fn warn_of_short_secrets(resolver: &Resolver, findings: &mut Findings) {
    let is_short = |text: &str| (1..SHORT).contains(&text.trim().len());
    let short = resolver
        .used(findings)
        .filter(|(it, _)| it.secret && it.text().is_some_and(is_short));
    for name in short
        .map(|(definition, _)| definition.name)
        .collect::<Vec<_>>()
    {
        let message = format!(
            "The secret `{name}` is under {SHORT} bytes, so responses mask it only as a whole word."
        );
        findings.warn(Notice::new(Code::ShortSecret, message).naming([name]));
    }
}
