//! What hushpost stores and shows, and the rules for each. No I/O.

mod assets;
mod definition;
mod identity;
mod record;
mod rules;

pub use self::definition::assertion::{Assertion, Op, TestResult};
pub use self::definition::auth::{
    ApiKey, Auth, AwsKeys, ClientAuth, ClientCertificate, Grant, KeyPlace, Login, OAuth,
};
pub use self::definition::binding::Binding;
pub use self::definition::body::{Body, FileBody, Part, TextBody, Upload};
pub use self::definition::bundle::{Bundle, SavedRequest, group_by_scope, tree_order};
pub use self::definition::capture::{Capture, seconds};
pub use self::definition::declaration::{
    Declaration, DeclaredInput, GivenText, InputPlace, InputRow,
};
pub use self::definition::example::{ExampleHeader, ExampleResponse};
pub use self::definition::expression::{ExpressionError, Source, pattern};
pub use self::definition::external::{
    SecretStore, StoreAuth, StoreKind, StoreSettings, StoreTest, VAULT_PLACEHOLDER,
};
pub use self::definition::fields::{Fields, Links, OfKind, Shared};
pub use self::definition::gateway::{Allow, Gateway, UrlTail};
pub use self::definition::kinds::{Environment, Folder, Library, Project, Workspace};
pub use self::definition::oauth1::{OAuth1, OAuth1Method, OAuth1Place};
pub use self::definition::reference::{Prefix, Reference, is_safe_path};
pub use self::definition::release::{Frozen, Release, ReleaseFields, ReleaseView};
pub use self::definition::request::{Environments, Request, Row, SavedMessage, Scripts};
pub use self::definition::scope::{Kind, Meta, Scope, Thing};
pub use self::definition::settings::{HttpVersion, RedirectMethod, Settings};
pub use self::definition::shared_headers::{InheritedHeader, inherit_headers};
pub use self::definition::signing::{
    HmacAlgorithm, HmacAuth, JwtAlgorithm, JwtAuth, SignatureEncoding,
};
pub use self::definition::tree::{NamedScope, RequestAuth, Tree};
pub use self::definition::usage::{HostChange, LinkingProject, Selector, Usage};
pub use self::definition::variable::{
    StoredValue, ValueSet, Variable, VariableOptions, VariableView,
};
pub use self::definition::{json_path, xml_path};
pub use self::identity::account::{Account, AccountKind, Caller, Me, User};
pub use self::identity::audit::{Actor, AuditAction, AuditEntry, AuditTarget};
pub use self::identity::caller_limits::{ApprovalRule, Limits};
pub use self::identity::connector;
pub use self::identity::credential::{
    Creator, Credential, CredentialKind, StoredCredential, is_unexpired,
};
pub use self::identity::role::{Member, Role, Standing};
pub use self::identity::sign_on::{GroupMapping, Groups, ProviderPerson, SignOnLists};
pub use self::record::approval::{Approval, ApprovalStatus, AskedCall};
pub use self::record::bin::{BinEntry, BinEntryView, ThingKind, UnlinkedProject};
pub use self::record::change::{Change, ChangeTarget, Subject, Verb};
pub use self::record::comparison::{ComparedField, ComparedThing, Comparison};
pub use self::record::event::{ExecutionEvent, ResponseHead, Started};
pub use self::record::execution::{
    ConsoleLine, Execution, ExecutionHeader, Header, Outcome, RequestView, SavedOutput,
    ScriptCounts, UsedVariable, Verdict, Via,
};
pub use self::record::history_query::{HistoryQuery, Summary, searchable};
pub use self::record::notice::{Code, Notice};
pub use self::record::output::{
    CookieView, Output, OutputChange, OutputKind, OutputOptions, OutputSource, OutputView,
    ScopeValue, ScriptScope, WideScope,
};
pub use self::record::portable::{
    LoginScheme, Portable, PortableBody, PortableLogin, PortablePart,
};
pub use self::record::preview::{
    DefinitionView, EffectiveAuth, Explained, HeldToken, Level, Origin, Preview, ScopePreview,
    Unresolved,
};
pub use self::record::response::{
    BodyEncoding, Certificate, Close, Direction, Message, Peer, Redirect, ResponseView, StreamKind,
    Timings,
};
pub use self::record::run::{Counts, Run, RunReason, RunStatus};
pub(crate) use self::rules::error::require;
pub use self::rules::error::{DatabaseFault, Error, Result};
pub use self::rules::json_size::JsonSize;
pub use self::rules::page::{List, NumberedPaging, Page, Paging};
pub use self::rules::{credentials, json, limits, name, percent, tag, template};

pub use self::assets::{AssetFolder, Assets};

pub use uuid::Uuid;
pub type DateTime = chrono::DateTime<chrono::Utc>;

/// Stands in for a secret of any length.
pub const MASK: &str = "********";

/// Ids rise with time.
pub fn new_id() -> Uuid {
    Uuid::now_v7()
}

/// Ids begin with their time, so every id below this one is older.
pub fn first_id_at(time: DateTime) -> Uuid {
    let milliseconds = u64::try_from(time.timestamp_millis()).unwrap_or(0);
    uuid::Builder::from_unix_timestamp_millis(milliseconds, &[0; 10]).into_uuid()
}

/// The time, cut to what both databases keep, so that a reply equals a later read.
pub fn now() -> DateTime {
    chrono::SubsecRound::trunc_subsecs(chrono::Utc::now(), 3)
}

/// Encrypted bytes that only the keyring can open: `prefix | nonce | ciphertext | tag`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sealed(pub Vec<u8>);

impl Sealed {
    /// The bytes of the format's number and the key's id.
    pub const PREFIX: usize = 5;
    pub const NONCE: usize = 24;
    pub const TAG: usize = 16;

    /// Whether the sealed text is empty. The ciphertext is as long as the text, so this takes no
    /// key.
    pub fn holds_nothing(&self) -> bool {
        self.0.len() == Self::PREFIX + Self::NONCE + Self::TAG
    }
}
