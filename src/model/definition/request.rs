//! A saved request, as typed: every text in it may hold placeholders.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::input::{
    AssertionFields, AuthFields, BodyFields, CaptureFields, ClientCertificateFields, ExampleFields,
    MessageFields, RowFields, ScriptsFields, SettingsFields,
};
use crate::model::{
    Assertion, Auth, Body, Capture, ClientCertificate, Declaration, ExampleResponse, Result,
    Settings, UrlTail, Uuid, limits, name, require,
};

const LONGEST_METHOD: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = RequestFields)]
pub struct Request {
    pub name: String,
    pub description: String,
    pub folder_id: Option<Uuid>,
    /// Its place among the folders and requests beside it. Last unless given.
    pub position: Option<u32>,
    pub method: String,
    pub url: String,
    /// Each row fills the URL's segment `:name`.
    #[schema(value_type = Vec<RowFields>)]
    pub path: Vec<Row>,
    #[schema(value_type = Vec<RowFields>)]
    pub query: Vec<Row>,
    #[schema(value_type = Vec<RowFields>)]
    pub headers: Vec<Row>,
    #[schema(value_type = BodyFields)]
    pub body: Body,
    /// For a `ws://` or `wss://` URL: what is sent after the handshake, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<MessageFields>)]
    pub messages: Vec<SavedMessage>,
    #[schema(value_type = AuthFields)]
    pub auth: Auth,
    pub workspace_environment_id: Option<Uuid>,
    pub project_environment_id: Option<Uuid>,
    #[schema(value_type = Vec<CaptureFields>)]
    pub captures: Vec<Capture>,
    #[schema(value_type = Vec<AssertionFields>)]
    pub assertions: Vec<Assertion>,
    #[schema(value_type = ScriptsFields)]
    pub scripts: Scripts,
    #[schema(value_type = Option<ClientCertificateFields>)]
    pub client_certificate: Option<ClientCertificate>,
    #[schema(value_type = SettingsFields)]
    pub settings: Settings,
    /// Its name in the OpenAPI document that it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operation_id: Option<String>,
    /// The API has dropped it, or means to. It can still be sent.
    pub deprecated: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<ExampleFields>)]
    pub examples: Vec<ExampleResponse>,
    /// Set only if the request stands for a call to a gateway. Such a one is never stored.
    #[serde(skip)]
    pub url_tail: Option<UrlTail>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            name: String::new(),
            description: String::new(),
            folder_id: None,
            position: None,
            method: "GET".into(),
            url: String::new(),
            path: Vec::new(),
            query: Vec::new(),
            headers: Vec::new(),
            body: Body::default(),
            messages: Vec::new(),
            auth: Auth::default(),
            workspace_environment_id: None,
            project_environment_id: None,
            captures: Vec::new(),
            assertions: Vec::new(),
            scripts: Scripts::default(),
            client_certificate: None,
            settings: Settings::default(),
            operation_id: None,
            deprecated: false,
            examples: Vec::new(),
            url_tail: None,
        }
    }
}

/// The two environments that something runs under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Environments {
    #[schema(required)]
    pub workspace_environment_id: Option<Uuid>,
    #[schema(required)]
    pub project_environment_id: Option<Uuid>,
}

impl Environments {
    pub fn ids(self) -> impl Iterator<Item = Uuid> {
        let ids = [self.workspace_environment_id, self.project_environment_id];
        ids.into_iter().flatten()
    }

    /// The selection once this environment is deleted.
    pub fn without(self, environment: Uuid) -> Self {
        let is_kept = |id: &Uuid| *id != environment;
        Self {
            workspace_environment_id: self.workspace_environment_id.filter(is_kept),
            project_environment_id: self.project_environment_id.filter(is_kept),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(from = "RowFields")]
#[schema(as = SavedRow)]
pub struct Row {
    pub name: String,
    pub value: String,
    pub enabled: bool,
    /// `false` sends a path, query or form row as typed. Of the last two, an empty value then
    /// sends the name alone.
    pub encode: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(flatten)]
    pub declared: Declaration,
    /// The value is a caller's input, in which nothing is a placeholder. That is never so in what is
    /// stored.
    #[serde(skip)]
    pub literal: bool,
}

impl Default for Row {
    fn default() -> Self {
        Self::new("", "")
    }
}

impl Row {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
            enabled: true,
            encode: true,
            description: String::new(),
            declared: Declaration::default(),
            literal: false,
        }
    }

    /// The name of a path row may be typed with its colon.
    pub fn name_in_path(&self) -> &str {
        self.name.trim_start_matches(':')
    }

    /// Whether it takes part in a send. Editors leave blank rows behind.
    pub fn is_live(&self) -> bool {
        let is_blank = self.name.is_empty() && self.value.is_empty();
        self.enabled && !is_blank
    }
}

/// A text that a WebSocket request sends after its handshake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(from = "MessageFields")]
pub struct SavedMessage {
    pub text: String,
    pub enabled: bool,
}

impl SavedMessage {
    pub fn new(text: String) -> Self {
        let enabled = true;
        Self { text, enabled }
    }
}

/// JavaScript, with Postman's API.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(from = "ScriptsFields")]
#[schema(as = SavedScripts)]
pub struct Scripts {
    /// Runs before names are resolved.
    pub pre: String,
    /// Runs after the response.
    pub post: String,
}

impl Request {
    pub fn environments(&self) -> Environments {
        Environments {
            workspace_environment_id: self.workspace_environment_id,
            project_environment_id: self.project_environment_id,
        }
    }

    /// Empties the long texts that a list of requests has no use for.
    pub fn make_brief(&mut self) {
        self.description.clear();
        self.examples.clear();
        for row in self
            .path
            .iter_mut()
            .chain(&mut self.query)
            .chain(&mut self.headers)
        {
            row.description.clear();
            row.declared.schema = None;
        }
        if let Body::Json(body) | Body::Text(body) = &mut self.body {
            body.text.clear();
            body.declared.schema = None;
        }
    }

    /// Whether this request may be executed first, to provide a value that another one needs.
    pub fn has_auto_capture(&self) -> bool {
        self.captures.iter().any(|capture| capture.auto)
    }

    pub fn has_valid_operation_id(&self) -> bool {
        let id = self.operation_id.as_deref();
        id.is_none_or(|id| id.len() <= limits::OPERATION_ID)
    }

    pub fn check(&self) -> Result<()> {
        require!(
            is_method(&self.method),
            "`method` must be one word, such as GET or PROPFIND."
        );
        check_header_count(&self.headers)?;
        require!(
            self.messages.len() <= limits::SAVED_MESSAGES,
            "`messages` has more than {} rows.",
            limits::SAVED_MESSAGES
        );
        require!(
            self.has_valid_operation_id(),
            "`operationId` has more than {} bytes.",
            limits::OPERATION_ID
        );
        ExampleResponse::check_all(&self.examples)?;
        self.settings.check()?;
        self.check_inputs()?;

        for (index, capture) in self.captures.iter().enumerate() {
            name::check_variable(&format!("captures[{index}].name"), &capture.name)?;
            capture.check(&format!("captures[{index}]"))?;
        }
        for (index, assertion) in self.assertions.iter().enumerate() {
            assertion.check(&format!("assertions[{index}]"))?;
        }
        Ok(())
    }
}

pub(super) fn check_header_count(headers: &[Row]) -> Result<()> {
    require!(
        headers.len() <= limits::HEADERS,
        "`headers` has more than {} rows.",
        limits::HEADERS
    );
    Ok(())
}

pub(in crate::model) fn is_method(text: &str) -> bool {
    text.len() <= LONGEST_METHOD && http::Method::from_bytes(text.as_bytes()).is_ok()
}
