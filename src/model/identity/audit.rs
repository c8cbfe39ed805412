//! The entries of the audit log. They hold names and ids, and never a value.

use serde::{Deserialize, Serialize, de::value::StrDeserializer};
use utoipa::ToSchema;

use crate::model::{
    Account, AccountKind, DateTime, Outcome, ThingKind, Uuid, Verb, json, new_id, now,
};

/// Who did what, and when.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditEntry {
    pub id: Uuid,
    /// `null` for what concerns the whole server.
    #[schema(required)]
    pub workspace_id: Option<Uuid>,
    pub at: DateTime,
    pub actor: String,
    /// All zeros for an actor who has no account.
    pub actor_id: Uuid,
    /// `null` on the entries that version 0.1.0 wrote.
    #[schema(required)]
    pub actor_kind: Option<ActorKind>,
    /// Such as `variable.reveal`.
    #[schema(value_type = String)]
    pub action: AuditAction,
    #[schema(required)]
    pub target_id: Option<Uuid>,
    pub target_name: String,
    /// More about it, in words for a person, such as `by password`.
    #[schema(required)]
    pub detail: Option<String>,
    /// Where in the workspace the target is, such as `Shop / Production`.
    #[schema(required)]
    pub place: Option<String>,
    /// How it ended, for an execution or a failed sign-in.
    #[schema(required)]
    pub outcome: Option<Outcome>,
}

impl AuditEntry {
    pub fn new(
        actor: Actor,
        workspace_id: Option<Uuid>,
        action: AuditAction,
        target: AuditTarget,
    ) -> Self {
        Self {
            id: new_id(),
            workspace_id,
            at: now(),
            actor: actor.name,
            actor_id: actor.id,
            actor_kind: Some(actor.kind),
            action,
            target_id: target.id,
            target_name: target.name,
            detail: target.detail,
            place: target.place,
            outcome: None,
        }
    }

    pub fn with_outcome(self, outcome: Outcome) -> Self {
        Self {
            outcome: Some(outcome),
            ..self
        }
    }
}

/// What an actor is. A name cannot say that, since a token can be given any name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ActorKind {
    Administrator,
    User,
    Service,
    /// Someone who ran a command on the database itself.
    Operator,
    /// Someone who was not signed in.
    Anonymous,
    /// The server, as it follows what the sign-on provider says of a person.
    SignOn,
}

/// Who did something.
#[derive(Clone)]
pub struct Actor {
    pub id: Uuid,
    pub name: String,
    kind: ActorKind,
}

impl Actor {
    pub fn operator() -> Self {
        Self {
            id: Uuid::nil(),
            name: "Operator".into(),
            kind: ActorKind::Operator,
        }
    }

    pub fn sign_on() -> Self {
        Self {
            id: Uuid::nil(),
            name: "Single sign-on".into(),
            kind: ActorKind::SignOn,
        }
    }

    pub fn anonymous() -> Self {
        Self {
            id: Uuid::nil(),
            name: "Anonymous".into(),
            kind: ActorKind::Anonymous,
        }
    }
}

impl From<&Account> for Actor {
    fn from(account: &Account) -> Self {
        let kind = match account.kind {
            AccountKind::Administrator => ActorKind::Administrator,
            AccountKind::User => ActorKind::User,
            AccountKind::Service => ActorKind::Service,
        };
        Self {
            id: account.id,
            name: account.name.clone(),
            kind,
        }
    }
}

/// What something was done to.
#[derive(Clone)]
pub struct AuditTarget {
    pub id: Option<Uuid>,
    pub name: String,
    pub detail: Option<String>,
    /// The names of the scopes that hold it, such as `Shop / Production`.
    pub place: Option<String>,
}

impl AuditTarget {
    pub fn new(id: Uuid, name: impl Into<String>) -> Self {
        Self {
            id: Some(id),
            name: name.into(),
            detail: None,
            place: None,
        }
    }

    /// For what has no id, such as the database.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            id: None,
            name: name.into(),
            detail: None,
            place: None,
        }
    }

    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        let detail = Some(detail.into());
        Self { detail, ..self }
    }

    /// Sets the place from the names of the scopes that hold the target, outermost first.
    pub fn within(self, holders: &[impl AsRef<str>]) -> Self {
        let names: Vec<&str> = holders.iter().map(AsRef::as_ref).collect();
        let place = (!names.is_empty()).then(|| names.join(" / "));
        Self { place, ..self }
    }
}

/// What was done. The names are stored and are part of the API, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AuditAction {
    #[serde(rename = "variable.reveal")]
    VariableReveal,
    #[serde(rename = "values.reveal")]
    ValuesReveal,

    #[serde(rename = "variable.create")]
    VariableCreate,
    #[serde(rename = "variable.update")]
    VariableUpdate,
    #[serde(rename = "variable.bind")]
    VariableBind,
    #[serde(rename = "secretStore.set")]
    SecretStoreSet,
    #[serde(rename = "secretStore.delete")]
    SecretStoreDelete,
    #[serde(rename = "secretStore.lend")]
    SecretStoreLend,
    #[serde(rename = "secretStore.endLoan")]
    SecretStoreEndLoan,

    #[serde(rename = "user.signIn")]
    UserSignIn,
    #[serde(rename = "user.signInFailed")]
    UserSignInFailed,
    #[serde(rename = "user.invite")]
    UserInvite,
    #[serde(rename = "user.password")]
    UserPassword,
    #[serde(rename = "user.delete")]
    UserDelete,
    #[serde(rename = "user.disable")]
    UserDisable,
    #[serde(rename = "user.enable")]
    UserEnable,
    #[serde(rename = "user.create")]
    UserCreate,
    #[serde(rename = "user.link")]
    UserLink,
    #[serde(rename = "user.unlink")]
    UserUnlink,
    #[serde(rename = "signOn.set")]
    SignOnSet,
    #[serde(rename = "groupMapping.set")]
    GroupMappingSet,
    #[serde(rename = "groupMapping.delete")]
    GroupMappingDelete,
    #[serde(rename = "member.set")]
    MemberSet,
    #[serde(rename = "member.remove")]
    MemberRemove,
    #[serde(rename = "token.create")]
    TokenCreate,
    #[serde(rename = "token.revoke")]
    TokenRevoke,

    #[serde(rename = "environment.protect")]
    EnvironmentProtect,
    #[serde(rename = "environment.unprotect")]
    EnvironmentUnprotect,
    #[serde(rename = "execution.protected")]
    ExecutionProtected,
    #[serde(rename = "approval.ask")]
    ApprovalAsk,
    #[serde(rename = "approval.approve")]
    ApprovalApprove,
    #[serde(rename = "approval.deny")]
    ApprovalDeny,
    #[serde(rename = "approval.use")]
    ApprovalUse,
    #[serde(rename = "run.start")]
    RunStart,

    #[serde(rename = "execution.delete")]
    ExecutionDelete,
    #[serde(rename = "release.delete")]
    ReleaseDelete,
    #[serde(rename = "upload.delete")]
    UploadDelete,

    #[serde(rename = "database.backup")]
    DatabaseBackup,
    #[serde(rename = "key.rotate")]
    KeyRotate,

    /// Such as `project.delete` or `folder.duplicate`.
    #[serde(untagged)]
    OnThing(ThingAction),
}

impl AuditAction {
    pub fn on(kind: impl Into<ThingKind>, verb: Verb) -> Self {
        let kind = kind.into();
        Self::OnThing(ThingAction { kind, verb })
    }
}

/// An action that applies to things of every kind. Its name is `kind.verb`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ThingAction {
    kind: ThingKind,
    verb: Verb,
}

impl From<ThingAction> for String {
    fn from(action: ThingAction) -> Self {
        format!("{}.{}", json::word(&action.kind), json::word(&action.verb))
    }
}

impl TryFrom<String> for ThingAction {
    type Error = serde::de::value::Error;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let (kind, verb) = name.split_once('.').unwrap_or_default();
        Ok(Self {
            kind: ThingKind::deserialize(StrDeserializer::<Self::Error>::new(kind))?,
            verb: Verb::deserialize(StrDeserializer::<Self::Error>::new(verb))?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_named(action: AuditAction, name: &str) {
        assert_eq!(serde_json::to_value(action).unwrap(), name);

        let read: AuditAction = serde_json::from_value(name.into()).unwrap();
        assert_eq!(read, action);
    }

    #[test]
    fn a_fixed_action_keeps_its_released_name() {
        assert_named(AuditAction::SecretStoreSet, "secretStore.set");
    }

    #[test]
    fn an_action_on_a_thing_is_named_by_its_kind() {
        assert_named(
            AuditAction::on(ThingKind::Workspace, Verb::Delete),
            "workspace.delete",
        );
        assert_named(
            AuditAction::on(ThingKind::Library, Verb::Duplicate),
            "library.duplicate",
        );
        assert_named(
            AuditAction::on(ThingKind::Environment, Verb::Import),
            "environment.import",
        );
    }

    #[test]
    fn an_unknown_name_is_no_action() {
        let read = serde_json::from_value::<AuditAction>("project.polish".into());
        assert!(read.is_err());
    }
}
