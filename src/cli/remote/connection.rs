//! Which server a command calls, and with which token.

use anyhow::{Context, bail};
use url::Url;
use zeroize::Zeroizing;

use super::{
    DEFAULT_URL, Remote, client_for, is_local,
    logins::{Logins, server_name},
    parse_web_url,
};
use crate::cli::data_dir::{DataDir, read_credential, read_variable};

pub const TOKEN_VARIABLE: &str = "HUSHPOST_TOKEN";

#[derive(clap::Args)]
pub struct Connection {
    /// The server. Its token is HUSHPOST_TOKEN, or the one from `hushpost login` [default: the
    /// server of your last login, or http://127.0.0.1:7700]
    #[arg(long, env = "HUSHPOST_URL", value_name = "URL", value_parser = parse_web_url)]
    url: Option<Url>,

    #[command(flatten)]
    directory: DataDir,
}

enum Token {
    /// From the environment or the data directory.
    Given(Zeroizing<String>),
    FromLogin(Zeroizing<String>),
}

impl Connection {
    pub fn open(&self) -> anyhow::Result<Remote> {
        let logins = Logins::of_user();
        let url = self.url(&logins)?;

        match self.token(&url, &logins)? {
            Token::Given(token) => Remote::new(url, token),
            Token::FromLogin(token) => Ok(Remote {
                uses_login: true,
                ..Remote::new(url, token)?
            }),
        }
    }

    /// HTTP/2 cannot upgrade to a WebSocket.
    pub fn open_for_upgrades(&self) -> anyhow::Result<Remote> {
        let mut remote = self.open()?;
        let builder = client_for(&remote.url).http1_only();
        remote.client = builder.pool_max_idle_per_host(0).build()?;
        Ok(remote)
    }

    fn url(&self, logins: &Logins) -> anyhow::Result<Url> {
        if let Some(url) = &self.url {
            return Ok(url.clone());
        }

        // A token or a data directory with no URL is that of the server on this machine. The
        // server of a login must not get it.
        let means_local = read_variable(TOKEN_VARIABLE).is_some() || self.directory.is_given();
        if !means_local && let Some(url) = logins.default_server()? {
            return Ok(url);
        }
        parse_web_url(DEFAULT_URL)
    }

    fn token(&self, url: &Url, logins: &Logins) -> anyhow::Result<Token> {
        // The administrator's token in the data directory is for the server on this machine, and
        // goes to no other.
        let admin_file = is_local(url).then(|| self.directory.token_file());
        let named_file = admin_file.as_deref().filter(|_| self.directory.is_given());

        if let Some(token) = read_credential(TOKEN_VARIABLE, named_file)? {
            return Ok(Token::Given(token));
        }
        if let Some(token) = logins.token(url)? {
            return Ok(Token::FromLogin(token));
        }
        if let Some(token) = read_credential(TOKEN_VARIABLE, admin_file.as_deref())? {
            return Ok(Token::Given(token));
        }
        bail!(
            "run `hushpost login {}`, or set {TOKEN_VARIABLE} to a token for the server",
            server_name(url)
        )
    }
}

/// The server that `login` or `logout` was given, or else that of the last login.
pub fn given_or_last(url: Option<Url>, logins: &Logins) -> anyhow::Result<Url> {
    let url = match url {
        Some(url) => Some(url),
        None => logins.default_server()?,
    };
    url.context("no server is known from an earlier login. Give its URL")
}
