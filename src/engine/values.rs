//! Flat values: every name of some libraries, or of a project, with its value.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use utoipa::ToSchema;
use zeroize::Zeroizing;

use super::{
    Engine, Session,
    definitions::Viewpoint,
    plan::blocker,
    resolve::{Flattened, Resolver},
};
use crate::model::{Environments, Error, Explained, MASK, Notice, Origin, Result, Uuid};

pub struct ValuesAsk {
    /// Set to resolve these libraries alone.
    pub libraries: Option<Vec<Uuid>>,
    /// Empty for all.
    pub names: BTreeSet<String>,
    pub substitute: bool,
    /// The caller may see secrets, and asked to.
    pub reveal: bool,
    pub explain: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Winners {
    total: usize,
    errors: Vec<Notice>,
    items: BTreeMap<String, Winner>,
    /// With `explain=true`: every name, with all its definitions and why each lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    variables: Option<Vec<Explained>>,
}

#[derive(Serialize, ToSchema)]
struct Winner {
    #[schema(required)]
    id: Option<Uuid>,
    /// Empty for a secret that is withheld.
    #[schema(value_type = String)]
    value: Zeroizing<String>,
    secret: bool,
    /// For a secret: the mask and the start of its hash.
    #[schema(required)]
    hint: Option<String>,
    /// For a secret: a keyed hash that changes with its value, and holds no character of it.
    #[schema(required)]
    hash: Option<String>,
    tags: Vec<String>,
    origin: Origin,
    #[serde(skip)]
    withheld: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Values {
    total: usize,
    /// A secret that is withheld gives its hint.
    #[schema(value_type = BTreeMap<String, String>)]
    items: BTreeMap<String, Zeroizing<String>>,
}

impl Winners {
    pub fn into_values(self) -> Result<Values> {
        if let Some(error) = self.errors.into_iter().next() {
            return Err(Error::Unresolvable(error));
        }
        let value = |winner: Winner| {
            winner
                .hint
                .filter(|_| winner.withheld)
                .map_or(winner.value, Into::into)
        };
        Ok(Values {
            total: self.total,
            items: self
                .items
                .into_iter()
                .map(|(name, winner)| (name, value(winner)))
                .collect(),
        })
    }
}

impl Engine {
    /// External secrets are fetched only to be revealed.
    pub async fn values(&self, session: &mut Session, ask: &ValuesAsk) -> Winners {
        let (winners, pending) = self.winners(session, ask);
        if !ask.reveal || pending.is_empty() {
            return winners;
        }
        self.fetch_externals(session, pending).await;
        self.winners(session, ask).0
    }

    pub(super) fn winners(
        &self,
        session: &Session,
        ask: &ValuesAsk,
    ) -> (Winners, BTreeSet<String>) {
        let environments = session.selection.over(Environments::default());
        let from = Viewpoint {
            libraries: ask.libraries.as_deref(),
            ..Viewpoint::project(environments)
        };
        let mut definitions = session.definitions(&self.keyring, &from);
        let resolver = Resolver::new(&mut definitions, session.draws());
        let (flat, mut findings) = resolver.flatten(
            |name| ask.names.is_empty() || ask.names.contains(name),
            ask.substitute,
        );
        let items: BTreeMap<_, _> = flat
            .into_iter()
            .map(|it| (it.winner.name.to_owned(), self.winner(it, ask.reveal)))
            .collect();
        for name in ask.names.iter().filter(|name| !items.contains_key(*name)) {
            findings
                .unresolved
                .entry(name.clone())
                .or_insert(vec!["values"]);
        }

        let variables = ask.explain.then(|| resolver.explain(&findings));
        let unresolved = resolver.unresolved(&findings, &session.hints(environments));
        let mut errors = std::mem::take(&mut findings.errors);
        errors.extend(blocker(&findings, &unresolved));
        errors.sort_by_key(|notice| notice.code);
        (
            Winners {
                total: items.len(),
                errors,
                items,
                variables,
            },
            findings.pending,
        )
    }

    fn winner(
        &self,
        Flattened {
            winner,
            secret,
            value,
        }: Flattened,
        reveal: bool,
    ) -> Winner {
        let (id, withheld) = (
            winner.variable.map(|variable| variable.id),
            secret && !reveal,
        );
        let reference = winner
            .variable
            .and_then(|variable| variable.options.reference.as_deref());
        let hash = secret.then(|| {
            self.keyring
                .fingerprint(id.unwrap_or_default(), reference.unwrap_or(value.expose()))
        });
        Winner {
            id,
            value: if withheld { "" } else { value.expose() }.to_owned().into(),
            secret,
            hint: hash.as_ref().map(|hash| format!("{MASK}{}", &hash[..6])),
            hash,
            tags: winner.tags(),
            origin: winner.origin(),
            withheld,
        }
    }
}
