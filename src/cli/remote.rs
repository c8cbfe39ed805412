//! Calls a server's API for the commands that talk to one.

use anyhow::{Context, anyhow};
use reqwest::{Client, Method, RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;
use zeroize::Zeroizing;

use super::data_dir::{DataDir, given};
use crate::model::List;

#[derive(clap::Args)]
pub struct Connection {
    /// The server. Its token is read from HUSHPOST_TOKEN
    #[arg(long = "url", env = "HUSHPOST_URL", default_value = "http://127.0.0.1:7700", value_parser = web_url, value_name = "URL")]
    url: Url,
    #[command(flatten)]
    directory: DataDir,
}

pub fn web_url(text: &str) -> Result<Url, &'static str> {
    let url = text
        .parse()
        .ok()
        .filter(|url: &Url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("expected a URL that starts with http:// or https://")
}

pub struct Remote {
    http: Client,
    url: Url,
    token: Zeroizing<String>,
}

impl Connection {
    pub fn open(&self) -> anyhow::Result<Remote> {
        let local = matches!(
            self.url.host_str(),
            Some("127.0.0.1" | "localhost" | "[::1]")
        );
        // The administrator's token in the data directory is for the server on this machine, and goes to no other.
        let file = if local {
            self.directory.token_file()
        } else {
            Default::default()
        };
        let token = given("HUSHPOST_TOKEN", &file)?
            .context("set HUSHPOST_TOKEN to a token for the server")?;
        crate::engine::install_crypto();
        let mut builder = Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(std::time::Duration::from_secs(10));
        if local {
            builder = builder.no_proxy();
        }
        if self.url.scheme() == "http" {
            // Loading the system's roots would be most of the time of a short command.
            builder = builder.tls_certs_only([]);
        }
        Ok(Remote {
            http: builder.build()?,
            url: self.url.clone(),
            token,
        })
    }
}

impl Remote {
    /// `path` is from the server's root.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http
            .request(
                method,
                format!("{}{path}", self.url.as_str().trim_end_matches('/')),
            )
            .bearer_auth(&*self.token)
    }

    pub async fn send(
        &self,
        request: RequestBuilder,
    ) -> anyhow::Result<(StatusCode, Zeroizing<Vec<u8>>)> {
        let unreachable = |error: reqwest::Error| {
            anyhow!(
                "cannot reach {}: {}",
                self.url.origin().ascii_serialization(),
                anyhow!(error.without_url()).root_cause()
            )
        };
        let response = request.send().await.map_err(unreachable)?;
        Ok((
            response.status(),
            Vec::from(response.bytes().await.map_err(unreachable)?).into(),
        ))
    }

    /// `path` is under `/api/v1`.
    pub async fn bytes(
        &self,
        method: Method,
        path: &str,
        body: Vec<u8>,
    ) -> anyhow::Result<Zeroizing<Vec<u8>>> {
        let (status, bytes) = self
            .send(self.request(method, &format!("/api/v1{path}")).body(body))
            .await?;
        if status.is_success() {
            Ok(bytes)
        } else {
            Err(refusal(status, &bytes))
        }
    }

    pub async fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Vec<u8>,
    ) -> anyhow::Result<T> {
        let bytes = self.bytes(method, path, body).await?;
        serde_json::from_slice(&bytes)
            .map_err(|_| anyhow!("the answer is not one of hushpost's. Is HUSHPOST_URL right?"))
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> anyhow::Result<T> {
        self.call(Method::GET, path, Vec::new()).await
    }

    pub async fn list<T: DeserializeOwned>(&self, path: &str) -> anyhow::Result<Vec<T>> {
        Ok(self.get::<List<T>>(path).await?.items)
    }
}

/// An error in the server's own words.
pub fn refusal(status: StatusCode, body: &[u8]) -> anyhow::Error {
    let problem: Value = serde_json::from_slice(body).unwrap_or_default();
    anyhow!(
        "the server answered {status}. {}",
        problem["detail"]
            .as_str()
            .unwrap_or("Is HUSHPOST_URL right?")
    )
}
