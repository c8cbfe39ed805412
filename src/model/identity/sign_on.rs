//! What the sign-on provider says of a person, and what follows from it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Result, Role, Uuid, limits, name, require};

const MOST_LISTED: usize = 200;

/// The names of groups, which are compared exactly.
pub type Groups = BTreeSet<String>;

/// A person for whom the provider has vouched.
pub struct ProviderPerson {
    pub issuer: String,
    pub subject: String,
    pub name: Option<String>,
    pub email: Option<String>,
    pub is_email_verified: bool,
    pub groups: Groups,
}

impl ProviderPerson {
    /// In lower case, as emails are stored.
    pub fn claimed_email(&self) -> Option<String> {
        let email = self.email.as_deref()?;
        name::check_label("email", email).ok()?;
        // Lowering any other letter could make this someone else's: the Kelvin sign becomes `k`.
        Some(email.to_ascii_lowercase())
    }

    pub fn verified_email(&self) -> Option<String> {
        self.claimed_email().filter(|_| self.is_email_verified)
    }

    /// A name that [`name::check_label`] accepts.
    pub fn account_name(&self) -> String {
        let candidates = [self.name.clone(), self.claimed_email()];
        for candidate in candidates.into_iter().flatten() {
            let printable = candidate.replace(char::is_control, " ");
            let label: String = printable.trim().chars().take(limits::NAME_CHARS).collect();
            if !label.is_empty() {
                return label;
            }
        }
        "Unnamed".into()
    }
}

/// Whose people get an account when they first sign on.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignOnLists {
    /// Of verified emails. A domain does not include its subdomains.
    #[schema(value_type = Vec<String>)]
    pub domains: BTreeSet<String>,
    #[schema(value_type = Vec<String>)]
    pub groups: Groups,
}

impl SignOnLists {
    /// With the domains in lower case.
    pub fn checked(self) -> Result<Self> {
        require!(
            self.domains.len() <= MOST_LISTED && self.groups.len() <= MOST_LISTED,
            "`domains` and `groups` can each have at most {MOST_LISTED} items."
        );

        let mut domains = BTreeSet::new();
        for domain in self.domains {
            require!(
                is_domain(&domain),
                "Each of `domains` must be a domain such as example.com, with no `@` or `*`."
            );
            domains.insert(domain.to_lowercase());
        }
        for group in &self.groups {
            name::check_label("groups", group)?;
        }
        Ok(Self { domains, ..self })
    }

    pub fn admit(&self, person: &ProviderPerson) -> bool {
        let email = person.verified_email();
        let has_listed_domain = email.is_some_and(|email| self.lists_domain_of(&email));
        has_listed_domain || !self.groups.is_disjoint(&person.groups)
    }

    fn lists_domain_of(&self, email: &str) -> bool {
        let parts = email.rsplit_once('@');
        parts.is_some_and(|(_mailbox, domain)| self.domains.contains(domain))
    }
}

fn is_domain(text: &str) -> bool {
    let is_part = |character: char| character.is_alphanumeric() || character == '-';
    let is_label = |label: &str| !label.is_empty() && label.chars().all(is_part);
    text.chars().count() <= limits::NAME_CHARS && text.split('.').all(is_label)
}

/// The role that a workspace gives to the people of a group.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct GroupMapping {
    pub id: Uuid,
    pub workspace_id: Uuid,
    pub group: String,
    pub role: Role,
}
