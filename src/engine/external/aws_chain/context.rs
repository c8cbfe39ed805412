//! What the chain's library leaves to its user: HTTP, files, programs and hashes.

use std::{fmt, process::Stdio, sync::Arc, time::Duration};

use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use parking_lot::Mutex;
use reqsign_core::{
    CommandExecute, CommandOutput, Context, Error, FileRead, HttpSend, OsEnv, Result,
    crypto::CryptoProvider,
};
use sha1::Sha1;
use sha2::{Digest, Sha256};
use tokio::{process::Command, time::timeout};
use url::Url;

use crate::engine::{
    http::{Outgoing, Transport, send_own_call},
    secrets::Secret,
};

/// Outside AWS, nothing may ever answer at the metadata address.
const CALL_TIMEOUT_MS: u32 = 5000;
const PROGRAM_TIMEOUT: Duration = Duration::from_secs(30);

pub fn with(calls: Calls) -> Context {
    Context::new()
        .with_env(OsEnv)
        .with_http_send(calls)
        .with_file_read(Files)
        .with_command_execute(Programs)
        .with_crypto(Hashes)
}

/// The HTTP calls of one sign-in. The library keeps to itself why one of them failed.
#[derive(Clone)]
pub struct Calls {
    transport: Arc<Transport>,
    last_failure: Arc<Mutex<Option<Failure>>>,
}

#[derive(Clone, Debug, thiserror::Error)]
enum Failure {
    #[error("{host} could not be asked. {cause}")]
    Unreachable { host: String, cause: String },
    #[error("{host} answered {status}")]
    Refused { host: String, status: u16 },
}

impl Calls {
    pub fn new(transport: Arc<Transport>) -> Self {
        Self {
            transport,
            last_failure: Arc::default(),
        }
    }

    /// `None` unless the last call failed.
    pub fn last_failure(&self) -> Option<String> {
        self.last_failure.lock().as_ref().map(Failure::to_string)
    }

    /// `None` unless the last call got no answer.
    pub fn unreachable(&self) -> Option<String> {
        match &*self.last_failure.lock() {
            Some(failure @ Failure::Unreachable { .. }) => Some(failure.to_string()),
            _ => None,
        }
    }
}

impl fmt::Debug for Calls {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Calls")
    }
}

impl HttpSend for Calls {
    async fn http_send(&self, request: http::Request<Bytes>) -> Result<http::Response<Bytes>> {
        let (head, body) = request.into_parts();
        let url = Url::parse(&head.uri.to_string()).ok();
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
        let url =
            url.ok_or_else(|| Error::config_invalid("an endpoint is no http or https URL"))?;
        let host = url.host_str().unwrap_or_default().to_owned();

        let mut call = Outgoing::own_call(head.method, url, &Secret::default());
        call.headers = head.headers;
        call.body = body;
        call.settings.timeout_ms = CALL_TIMEOUT_MS;

        let response = match send_own_call(&self.transport, call).await.response {
            Ok(response) => response,
            Err(error) => {
                let cause = error.message;
                *self.last_failure.lock() = Some(Failure::Unreachable { host, cause });
                return Err(Error::unexpected("the call got no answer"));
            }
        };

        let status = response.status;
        let refusal = Failure::Refused { host, status };
        *self.last_failure.lock() = (!response.is_success()).then_some(refusal);

        let body = Bytes::copy_from_slice(response.body.visible());
        Ok(http::Response::builder().status(status).body(body)?)
    }
}

#[derive(Debug)]
struct Files;

impl FileRead for Files {
    async fn file_read(&self, path: &str) -> Result<Vec<u8>> {
        Ok(tokio::fs::read(path).await?)
    }
}

/// For a profile's `credential_process`.
#[derive(Debug)]
struct Programs;

impl CommandExecute for Programs {
    async fn command_execute<'a>(
        &'a self,
        program: &'a str,
        arguments: &'a [&'a str],
    ) -> Result<CommandOutput> {
        let mut command = Command::new(program);
        command.args(arguments);
        command.stdin(Stdio::null());
        command.kill_on_drop(true);

        let ended = timeout(PROGRAM_TIMEOUT, command.output()).await;
        let output = ended.map_err(|_| Error::unexpected("the program did not end"))??;
        Ok(CommandOutput {
            status: output.status.code().unwrap_or(-1),
            stdout: output.stdout,
            stderr: output.stderr,
        })
    }
}

#[derive(Debug)]
struct Hashes;

impl CryptoProvider for Hashes {
    fn sha1(&self, input: &[u8]) -> Result<[u8; 20]> {
        Ok(Sha1::digest(input).into())
    }

    fn sha256(&self, input: &[u8]) -> Result<[u8; 32]> {
        Ok(Sha256::digest(input).into())
    }

    fn hmac_sha1(&self, key: &[u8], input: &[u8]) -> Result<[u8; 20]> {
        let hmac = Hmac::<Sha1>::new_from_slice(key).expect("HMAC takes a key of any length");
        Ok(hmac.chain_update(input).finalize().into_bytes().into())
    }

    fn hmac_sha256(&self, key: &[u8], input: &[u8]) -> Result<[u8; 32]> {
        let hmac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
        Ok(hmac.chain_update(input).finalize().into_bytes().into())
    }
}
