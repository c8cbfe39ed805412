//! Calls a server's API for the commands that talk to one.

pub mod connection;
pub mod logins;
pub mod names;
pub mod target;

use std::time::Duration;

use anyhow::bail;
use percent_encoding::percent_decode;
use reqwest::{Client, ClientBuilder, Method, RequestBuilder, Response, StatusCode, redirect};
use serde::{Deserialize, de::DeserializeOwned};
use url::Url;
use zeroize::Zeroizing;

pub use self::connection::Connection;
use crate::{engine, model::List};

pub const DEFAULT_URL: &str = "http://127.0.0.1:7700";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const CHECK_THE_URL: &str = "Is HUSHPOST_URL right?";
const LOG_IN_AGAIN: &str = "Your login has ended. Run `hushpost login` again.";

pub fn parse_web_url(text: &str) -> anyhow::Result<Url> {
    match Url::parse(text) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        _ => bail!("expected a URL that starts with http:// or https://"),
    }
}

pub fn is_local(url: &Url) -> bool {
    matches!(url.host_str(), Some("127.0.0.1" | "localhost" | "[::1]"))
}

fn client_for(url: &Url) -> ClientBuilder {
    engine::install_crypto();
    let mut builder = Client::builder()
        .redirect(redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT);
    if is_local(url) {
        builder = builder.no_proxy();
    }
    if url.scheme() == "http" {
        // Loading the system's roots would be most of the time of a short command.
        builder = builder.tls_certs_only([]);
    }
    builder
}

#[derive(Debug, thiserror::Error)]
pub enum RemoteError {
    #[error("cannot reach {origin}: {cause}")]
    Unreachable { origin: String, cause: String },
    #[error("the answer from {origin} broke off. The request may have been sent")]
    BrokeOff { origin: String },
    #[error("the server answered {status}. {detail}")]
    Refused { status: StatusCode, detail: String },
    #[error("the answer is not one of hushpost's. {CHECK_THE_URL}")]
    NotHushpost,
}

impl RemoteError {
    /// Whether the same call may well succeed a moment later.
    pub fn may_pass(&self) -> bool {
        match self {
            Self::Unreachable { .. } | Self::BrokeOff { .. } => true,
            Self::Refused { status, .. } => status.is_server_error(),
            Self::NotHushpost => false,
        }
    }

    pub fn refuses_token(&self) -> bool {
        matches!(self, Self::Refused { status, .. } if *status == StatusCode::UNAUTHORIZED)
    }

    /// What a caller may not see is a 404, so that counts as well.
    pub fn denies_access(&self) -> bool {
        let denials = [
            StatusCode::UNAUTHORIZED,
            StatusCode::FORBIDDEN,
            StatusCode::NOT_FOUND,
        ];
        matches!(self, Self::Refused { status, .. } if denials.contains(status))
    }
}

type Result<T, E = RemoteError> = std::result::Result<T, E>;

/// An answer of any status. Its body may hold secrets, so it is wiped.
pub struct Reply {
    status: StatusCode,
    body: Zeroizing<Vec<u8>>,
    /// Those of its `Hushpost-Warning` headers.
    pub warnings: Vec<String>,
    /// The call was made with the token of `hushpost login`.
    used_login: bool,
}

fn warnings_of(response: &Response) -> Vec<String> {
    let headers = response.headers().get_all("hushpost-warning").iter();
    // A proxy may have joined them with commas.
    let encoded = headers.flat_map(|header| header.as_bytes().split(|byte| *byte == b','));
    let decoded = encoded.map(|warning| percent_decode(warning.trim_ascii()).decode_utf8_lossy());
    decoded.map(String::from).collect()
}

impl Reply {
    pub fn body(&self) -> &[u8] {
        &self.body
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body).map_err(|_| RemoteError::NotHushpost)
    }

    /// This answer as an error, in the server's own words.
    pub fn refusal(&self) -> RemoteError {
        #[derive(Deserialize)]
        struct Problem {
            detail: String,
        }

        let detail = match self.json::<Problem>() {
            Ok(_) if self.used_login && self.status == StatusCode::UNAUTHORIZED => {
                LOG_IN_AGAIN.to_owned()
            }
            Ok(problem) => problem.detail,
            Err(_) => CHECK_THE_URL.to_owned(),
        };
        RemoteError::Refused {
            status: self.status,
            detail,
        }
    }
}

pub struct Remote {
    client: Client,
    url: Url,
    token: Zeroizing<String>,
    /// The token is that of `hushpost login`.
    uses_login: bool,
}

impl Remote {
    pub fn new(url: Url, token: Zeroizing<String>) -> anyhow::Result<Self> {
        Ok(Self {
            client: client_for(&url).build()?,
            url,
            token,
            uses_login: false,
        })
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.call(Method::GET, path, Vec::new()).await?.json()
    }

    pub async fn list<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>> {
        let list: List<T> = self.get(path).await?;
        Ok(list.items)
    }

    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: Vec<u8>) -> Result<T> {
        self.call(Method::POST, path, body).await?.json()
    }

    /// Calls a route under `/api/v1`. An answer that is not a success is an error.
    pub async fn call(&self, method: Method, path: &str, body: Vec<u8>) -> Result<Reply> {
        let request = self.request(method, &format!("/api/v1{path}")).body(body);
        let reply = self.send(request).await?;
        if !reply.status.is_success() {
            return Err(reply.refusal());
        }
        Ok(reply)
    }

    /// Begins a request with the token. `path` is from the server's root.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let root = self.url.as_str().trim_end_matches('/');
        self.client
            .request(method, format!("{root}{path}"))
            .bearer_auth(&*self.token)
    }

    pub async fn send(&self, request: RequestBuilder) -> Result<Reply> {
        self.read(self.begin(request).await?).await
    }

    /// Returns once the head of the answer is there.
    pub async fn begin(&self, request: RequestBuilder) -> Result<Response> {
        request
            .send()
            .await
            .map_err(|error| self.unreachable(error))
    }

    pub async fn read(&self, response: Response) -> Result<Reply> {
        let status = response.status();
        let warnings = warnings_of(&response);
        let body = response
            .bytes()
            .await
            .map_err(|error| self.unreachable(error))?;
        Ok(Reply {
            status,
            body: Zeroizing::new(body.into()),
            warnings,
            used_login: self.uses_login,
        })
    }

    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    /// Names only the origin, since the whole URL may hold a password.
    pub fn unreachable(&self, error: reqwest::Error) -> RemoteError {
        let error = anyhow::Error::new(error.without_url());
        RemoteError::Unreachable {
            origin: self.origin(),
            cause: error.root_cause().to_string(),
        }
    }
}
