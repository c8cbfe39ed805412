//! Flat values: every name of some libraries, or of a project, with its value.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use utoipa::ToSchema;
use zeroize::Zeroizing;

use super::{Definition, Expansion, Place, Resolved, Resolver, Variables, Viewpoint};
use crate::{
    engine::secrets::RevealRight,
    model::{Environments, Error, Explained, MASK, Notice, Origin, Result, Uuid},
};

/// How many characters of a secret's hash its hint shows.
const HINT_LENGTH: usize = 6;

pub struct ValuesAsk<'a> {
    /// Set to resolve these libraries alone.
    pub libraries: Option<Vec<Uuid>>,
    /// Empty for all.
    pub names: BTreeSet<String>,
    /// Without this, each value is its text as typed.
    pub substitute: bool,
    pub explain: bool,
    /// Without this, secrets are withheld.
    pub reveal: Option<&'a (dyn RevealRight + Sync)>,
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
    /// It is a secret with no text.
    empty: bool,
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
        let mut items = BTreeMap::new();
        for (name, winner) in self.items {
            let value = match winner.hint {
                Some(hint) if winner.withheld => hint.into(),
                _ => winner.value,
            };
            items.insert(name, value);
        }
        Ok(Values {
            total: self.total,
            items,
        })
    }
}

pub struct FlatValues {
    pub winners: Winners,
    /// The references of the external secrets among them that have not been fetched.
    pub pending: BTreeSet<String>,
}

/// A name's winning definition, and the value that it gives.
struct Flattened<'a> {
    definition: &'a Definition<'a>,
    value: Resolved,
    is_secret: bool,
}

impl Variables {
    pub fn flat_values(&self, environments: Environments, ask: &ValuesAsk) -> FlatValues {
        let viewpoint = Viewpoint {
            libraries: ask.libraries.as_deref(),
            ..Viewpoint::of_project(environments)
        };
        self.resolve(&viewpoint, |resolver| {
            let mut expansion = Expansion::new(resolver);
            expansion.enter(Place::Values);
            let items = self.winners(resolver, ask, &mut expansion);

            let mut findings = expansion.findings;
            for name in &ask.names {
                if !items.contains_key(name) {
                    findings.note_unresolved(name, Place::Values);
                }
            }
            let variables = ask.explain.then(|| resolver.explain(&findings));
            findings.explain_unresolved(resolver, self, environments);

            let winners = Winners {
                total: items.len(),
                errors: findings.all_errors(),
                items,
                variables,
            };
            FlatValues {
                winners,
                pending: findings.pending,
            }
        })
    }

    fn winners(
        &self,
        resolver: &Resolver,
        ask: &ValuesAsk,
        expansion: &mut Expansion,
    ) -> BTreeMap<String, Winner> {
        let mut items = BTreeMap::new();
        for winning in resolver.winners() {
            let definition = winning.definition;
            if !ask.names.is_empty() && !ask.names.contains(definition.name) {
                continue;
            }
            let flattened = match definition.text() {
                Some(typed) if !ask.substitute => Flattened {
                    definition,
                    value: typed.into(),
                    is_secret: definition.is_secret(),
                },
                _ => Flattened {
                    definition,
                    value: expansion.variable(definition.name),
                    is_secret: winning.is_secret,
                },
            };
            items.insert(definition.name.to_owned(), self.winner(flattened, ask));
        }
        items
    }

    fn winner(&self, flattened: Flattened, ask: &ValuesAsk) -> Winner {
        let Flattened {
            definition,
            value,
            is_secret,
        } = flattened;
        let id = definition.variable.map(|variable| variable.id);
        let reference = definition
            .variable
            .and_then(|variable| variable.options.reference.as_deref());
        let hashed_text = reference.unwrap_or(value.expose());
        let hash = is_secret.then(|| {
            self.keyring
                .fingerprint(id.unwrap_or_default(), hashed_text)
        });

        let withheld = is_secret && ask.reveal.is_none();
        let shown = if withheld { "" } else { value.expose() };
        Winner {
            id,
            value: shown.to_owned().into(),
            secret: is_secret,
            empty: definition.is_empty_secret(),
            hint: hash
                .as_ref()
                .map(|hash| format!("{MASK}{}", &hash[..HINT_LENGTH])),
            hash,
            tags: definition.tags(),
            origin: definition.origin(),
            withheld,
        }
    }
}
