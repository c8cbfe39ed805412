//! hushpost is a self-hosted API client for teams: use a secret without ever seeing it.
//!
//! The product is the `hushpost` binary, its HTTP API and its web client. This library only starts
//! it, with the files that `build.rs` has built.

use std::process::ExitCode;

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "$HUSHPOST_WEB_DIST"]
#[allow_missing = true]
struct WebClient;

#[derive(Embed)]
#[folder = "sandbox/runtime"]
struct ScriptApi;

#[derive(Embed)]
#[folder = "$HUSHPOST_SANDBOX_DIST"]
#[allow_missing = true]
struct ScriptLibraries;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    server::main(server::Assets {
        web_client: |path| Some(WebClient::get(path)?.data),
        script_api: |path| Some(ScriptApi::get(path)?.data),
        script_libraries: |path| Some(ScriptLibraries::get(path)?.data),
    })
}
