//! What a viewer or a runner is limited to, within their role.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Environments, Result, Uuid, definition::request::is_method, require};

const MOST_LISTED: usize = 1_000;

/// An absent field limits nothing, and an empty list allows nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Limits {
    /// Projects, folders or requests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope_ids: Option<Vec<Uuid>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub environment_ids: Option<Vec<Uuid>>,
    /// A limited caller has no gateway unless it is listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gateway_ids: Option<Vec<Uuid>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub methods: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<ApprovalRule>,
}

/// Which calls wait for a person.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ApprovalRule {
    /// All but GET, HEAD and OPTIONS.
    Writes,
    /// Writes under a protected environment.
    Protected,
    All,
}

impl Limits {
    pub fn allows_method(&self, method: &str) -> bool {
        let is_this = |allowed: &String| allowed.eq_ignore_ascii_case(method);
        let methods = self.methods.as_ref();
        methods.is_none_or(|methods| methods.iter().any(is_this))
    }

    pub fn allows_environment(&self, id: Uuid) -> bool {
        let ids = self.environment_ids.as_ref();
        ids.is_none_or(|ids| ids.contains(&id))
    }

    /// Selecting none is always allowed.
    pub fn allows_environments(&self, selected: Environments) -> bool {
        selected.ids().all(|id| self.allows_environment(id))
    }

    pub fn allows_gateway(&self, id: Uuid) -> bool {
        let ids = self.gateway_ids.as_ref();
        ids.is_some_and(|ids| ids.contains(&id))
    }

    /// Checks all but what the ids name, and puts the methods in upper case.
    pub fn check(&mut self) -> Result<()> {
        check_length("scopeIds", &self.scope_ids)?;
        check_length("environmentIds", &self.environment_ids)?;
        check_length("gatewayIds", &self.gateway_ids)?;
        check_length("methods", &self.methods)?;

        for method in self.methods.iter_mut().flatten() {
            require!(
                is_method(method),
                "Each of `limits.methods` must be one word, such as GET."
            );
            method.make_ascii_uppercase();
        }
        Ok(())
    }
}

fn check_length<T>(field: &str, list: &Option<Vec<T>>) -> Result<()> {
    require!(
        list.as_ref().map_or(0, Vec::len) <= MOST_LISTED,
        "`limits.{field}` has more than {MOST_LISTED} items."
    );
    Ok(())
}
