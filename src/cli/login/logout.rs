//! `hushpost logout`: revokes the token of a login, and forgets it.

use anyhow::Context;
use reqwest::Method;
use serde::Deserialize;
use url::Url;

use crate::{
    cli::{
        output::tell,
        remote::{
            Remote, RemoteError,
            connection::given_or_last,
            logins::{Logins, server_name},
            parse_web_url,
        },
    },
    model::Uuid,
};

#[derive(clap::Args)]
pub struct Logout {
    /// The server [default: that of your last login]
    #[arg(env = "HUSHPOST_URL", value_parser = parse_web_url)]
    url: Option<Url>,
}

#[derive(Deserialize)]
struct ListedToken {
    id: Uuid,
    current: bool,
}

impl Logout {
    pub async fn run(self) -> anyhow::Result<()> {
        let logins = Logins::of_user();
        let url = given_or_last(self.url, &logins)?;
        let server = server_name(&url);
        let token = logins.token(&url)?;
        let token = token.with_context(|| format!("you are not signed in to {server}"))?;

        // Whoever leaves a machine must not leave a token there, even if the server is down.
        logins.forget(&url)?;

        if let Err(error) = revoke_own_token(&Remote::new(url, token)?).await
            && !error.refuses_token()
        {
            return Err(error).context(
                "the token is gone from this machine, but is not revoked. Revoke it under Your \
                 account in the web client",
            );
        }
        tell(&format!("Signed out of {server}."));
        Ok(())
    }
}

async fn revoke_own_token(remote: &Remote) -> Result<(), RemoteError> {
    let tokens: Vec<ListedToken> = remote.list("/me/tokens").await?;
    let own = tokens.iter().find(|token| token.current);
    let own = own.ok_or(RemoteError::NotHushpost)?;

    let path = format!("/tokens/{}", own.id);
    remote.call(Method::DELETE, &path, Vec::new()).await?;
    Ok(())
}
