//! What an approval holds fast beside its request's fingerprint.
//!
//! A fingerprint leaves out secret outputs, and all that only a script reads. An agent could change
//! those with a call that needs no approval, and so steer one that a person has approved.

use sha2::{Digest, Sha256};

use super::Preparation;
use crate::engine::{
    parts::{Address, Payload},
    variables::{Definition, Expansion, Findings},
};

impl Preparation<'_> {
    /// `findings` say which names the request uses.
    pub(super) fn approval_fingerprint(&self, findings: &Findings) -> String {
        let resolver = self.resolver;
        let tree = &self.variables.tree;
        let in_target = self.used_by_url_and_body();
        let in_scripts = self.named_by_scripts();

        // A login may renew a credential at any time, which changes nothing that was approved.
        let elsewhere = resolver.used(findings).chain(resolver.used(&in_scripts));
        let elsewhere = elsewhere.filter(|used| tree.login_for(used.definition.name).is_none());

        let mut hasher = Sha256::new_with_prefix(self.fingerprint(findings));
        for used in resolver.used(&in_target).chain(elsewhere) {
            hasher.update(version_of(used.definition));
        }
        hex::encode(hasher.finalize())
    }

    fn used_by_url_and_body(&self) -> Findings {
        let request = self.text.request;
        let mut expansion = Expansion::new(self.resolver);
        Address::of_request(request, &mut expansion);
        Payload::expand(&request.body, self.planner.uploads, &mut expansion);
        expansion.findings
    }

    /// The names that the scripts before the send spell, and all that those use.
    fn named_by_scripts(&self) -> Findings {
        let scopes = self.variables.tree.scripts(self.text.request);
        let mut expansion = Expansion::new(self.resolver);
        for winning in self.resolver.winners() {
            let Definition { name, alias, .. } = winning.definition;
            let spells = |source: &str| {
                source.contains(name) || alias.is_some_and(|alias| source.contains(alias))
            };
            if scopes.iter().any(|scope| spells(&scope.scripts.pre)) {
                expansion.variable(name);
            }
        }
        expansion.findings
    }
}

/// It changes with the value. That of a secret is made of its sealed form, and tells nothing of it.
fn version_of(definition: &Definition) -> [u8; 32] {
    let mut hasher = Sha256::new_with_prefix(definition.name);
    if let Some(variable) = definition.variable {
        hasher.update(variable.id);
        hasher.update(variable.revision.to_be_bytes());
    } else if let Some(output) = definition.output {
        match definition.text().filter(|_| !definition.is_secret()) {
            Some(plain) => hasher.update(plain),
            None => hasher.update(&output.value.0),
        }
    }
    hasher.finalize().into()
}
