//! Which names are secret, and which placeholders may call for them.

use std::collections::HashSet;

use super::{Piece, Resolver, arrays, piece::Refusal, used_nodes};
use crate::{
    engine::{
        redact::KnownSecrets,
        secrets::Secrecy,
        variables::{Author, Definition, definition::Placeholders},
    },
    model::Level,
};

impl Resolver<'_> {
    /// The secrecy of the most secret thing that a definition of this name is or embeds.
    pub fn shadowed_secrecy(&self, name: &str) -> Secrecy {
        let mut secrecy = Secrecy::Plain;
        let mut to_visit = Vec::new();
        for definition in self.definitions_of(name) {
            secrecy = secrecy.max(definition.secrecy);
            // Not every placeholder that a script saved gets its secret, so those say nothing here.
            if !definition.supplier.is_script() {
                let pieces = self.build_names(self.parse_definition(definition));
                to_visit.extend(used_nodes(&pieces));
            }
        }

        let mut seen = HashSet::new();
        while let Some(index) = to_visit.pop() {
            let node = &self.nodes[index];
            let Some(winner) = node.winner.filter(|_| seen.insert(index)) else {
                continue;
            };
            secrecy = secrecy.max(winner.secrecy);
            if winner.inherits_secrecy() {
                for shadowed in node.definitions {
                    secrecy = secrecy.max(shadowed.secrecy);
                }
            }
            to_visit.extend(node.uses());
        }
        secrecy
    }

    /// How secret a definition's own text is.
    pub fn secrecy_of(&self, definition: &Definition) -> Secrecy {
        if definition.inherits_secrecy() && definition.secrecy != Secrecy::Marked {
            self.shadowed_secrecy(definition.name)
        } else {
            definition.secrecy
        }
    }

    pub(super) fn is_secret_by_itself(&self, index: usize) -> bool {
        let winner = self.nodes[index].winner;
        winner.is_some_and(|winner| self.secrecy_of(winner).is_secret())
    }

    /// Takes out of the values each placeholder that calls for a secret without the team having
    /// spelled it. Returns whether there was one.
    pub(super) fn withhold_untrusted_secrets(&mut self) -> bool {
        let mut withheld_any = false;
        for index in 0..self.nodes.len() {
            let placeholders = self.nodes[index].winner.map(|winner| winner.placeholders);
            let mut pieces = std::mem::take(&mut self.nodes[index].pieces);
            withheld_any |= match placeholders {
                Some(Placeholders::SecretsOnlyFor(trusted)) => {
                    self.withhold_secrets(&mut pieces, |name| trusted.contains(name))
                }
                _ => self.refuse_picked_secrets(&mut pieces),
            };
            self.nodes[index].pieces = pieces;
        }
        withheld_any
    }

    /// For a script's text. Returns whether it withheld any.
    ///
    /// A built name never gets a secret there, since a response could have spelled it unnoticed.
    pub(super) fn withhold_secrets(
        &self,
        pieces: &mut [Piece],
        trusts: impl Fn(&str) -> bool,
    ) -> bool {
        let mut withheld_any = false;
        for piece in pieces {
            *piece = match *piece {
                Piece::Use { node, .. } if trusts(self.nodes[node].name) => continue,
                Piece::Use { node, raw } | Piece::Picked { node, raw, .. }
                    if self.nodes[node].secret =>
                {
                    Piece::Withheld { node, raw }
                }
                Piece::Refused { node, raw, .. } => Piece::Withheld { node, raw },
                Piece::NamePart { node } if self.nodes[node].secret => Piece::text(""),
                _ => continue,
            };
            withheld_any = true;
        }
        withheld_any
    }

    /// For the team's text: refuses each secret that another's value picked by a built name. Returns
    /// whether there was one.
    pub(super) fn refuse_picked_secrets(&self, pieces: &mut [Piece]) -> bool {
        let mut refused_any = false;
        for piece in pieces {
            if let Piece::Picked {
                node,
                raw,
                picked_by,
            } = *piece
                && picked_by != Author::Team
                && self.nodes[node].secret
            {
                let cause = Refusal::PickedByOutsider;
                *piece = Piece::Refused { node, raw, cause };
                refused_any = true;
            }
        }
        refused_any
    }

    /// Adds every secret in reach, whether or not it wins or is used, and the plain overrides.
    pub fn add_secrets_to(&self, secrets: &mut KnownSecrets) {
        for definition in self.definitions() {
            let Some(text) = definition.text_to_mask() else {
                continue;
            };
            let secrecy = self.secrecy_of(definition);
            if secrecy.is_secret() {
                secrets.add_secret(text, secrecy);
                secrets.add_bound(text, &definition.bindings, definition.pass);
            } else if definition.level == Level::Override {
                secrets.add_override(definition.name, text);
                if arrays::can_be_joined(definition) {
                    secrets.add_override(definition.name, &arrays::Joiner::default().join(text));
                }
            }
        }
    }
}
