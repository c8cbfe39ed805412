//! `hushpost login`: signs a person in through their browser.
//!
//! The command makes the token itself, and its link holds only the token's hash. The person
//! approves that hash in the web client, and from then on the server accepts the token. So the token
//! is never shown, and the browser may be on another machine.

mod link;
mod logout;

use std::time::Duration;

use anyhow::bail;
use reqwest::Method;
use serde::Deserialize;
use tokio::time::{sleep, timeout};
use url::Url;

use self::link::Link;
pub use self::logout::Logout;
use super::{
    data_dir::read_variable,
    output::{printable, tell, warn},
    remote::{
        Remote, RemoteError,
        connection::{TOKEN_VARIABLE, given_or_last},
        is_local,
        logins::{Logins, server_name},
        parse_web_url,
    },
};
use crate::service::identity::credentials;

const TIME_BETWEEN_POLLS: Duration = Duration::from_secs(1);
const MINUTES_TO_APPROVE: u64 = 10;

#[derive(clap::Args)]
pub struct Login {
    /// The server [default: that of your last login]
    #[arg(env = "HUSHPOST_URL", value_parser = parse_web_url)]
    url: Option<Url>,

    /// Only print the link
    #[arg(long)]
    no_browser: bool,
}

/// Whom a token stands for.
#[derive(Deserialize)]
struct Holder {
    name: String,
    email: Option<String>,
}

impl Login {
    pub async fn run(self) -> anyhow::Result<()> {
        let logins = Logins::of_user();
        let url = given_or_last(self.url.clone(), &logins)?;
        logins.prepare()?;

        if let Some(token) = logins.token(&url)?
            && let Some(holder) = holder_of(&Remote::new(url.clone(), token.clone())?).await?
        {
            logins.save(&url, &token)?;
            report(&url, &holder);
            return Ok(());
        }

        if url.scheme() == "http" && !is_local(&url) {
            warn("the server's URL is not https, so the token will cross the network unencrypted.");
        }
        let token = credentials::random_text();
        let remote = Remote::new(url.clone(), token.clone())?;
        check_has_page(&remote).await?;

        let link = Link::new(&url, &token);
        link.print();
        if !self.no_browser {
            link.open_in_browser();
        }

        let time_to_approve = Duration::from_secs(MINUTES_TO_APPROVE * 60);
        let holder = match timeout(time_to_approve, wait_for_approval(&remote)).await {
            Ok(holder) => holder?,
            Err(_elapsed) => bail!("nobody approved in {MINUTES_TO_APPROVE} minutes"),
        };
        logins.save(&url, &token)?;
        report(&url, &holder);
        Ok(())
    }
}

/// Fails before the person is sent to a page that is not there.
async fn check_has_page(remote: &Remote) -> anyhow::Result<()> {
    let page = remote
        .begin(remote.request(Method::GET, link::PAGE))
        .await?;
    if !page.status().is_success() {
        bail!(
            "{} has no page to sign a terminal in: it answered {}. Check the URL. For an older \
             hushpost, set {TOKEN_VARIABLE}",
            remote.origin(),
            page.status()
        );
    }

    // Any site may have such a page, but only hushpost answers this in its own way.
    holder_of(remote).await?;
    Ok(())
}

/// `None` if the server does not accept the token.
async fn holder_of(remote: &Remote) -> Result<Option<Holder>, RemoteError> {
    match remote.get("/me").await {
        Ok(holder) => Ok(Some(holder)),
        Err(error) if error.refuses_token() => Ok(None),
        Err(error) => Err(error),
    }
}

async fn wait_for_approval(remote: &Remote) -> Result<Holder, RemoteError> {
    loop {
        sleep(TIME_BETWEEN_POLLS).await;
        match holder_of(remote).await {
            Ok(Some(holder)) => return Ok(holder),
            Ok(None) => {}
            Err(error) if error.may_pass() => {}
            Err(error) => return Err(error),
        }
    }
}

/// It names the account, because anyone who saw the link could have approved it with their own.
fn report(url: &Url, holder: &Holder) {
    let mut account = holder.name.clone();
    if let Some(email) = &holder.email {
        account += &format!(" <{email}>");
    }
    let server = server_name(url);
    tell(&format!(
        "Signed in to {server} as {}.",
        printable(&account)
    ));

    for variable in [TOKEN_VARIABLE, "HUSHPOST_DATA_DIR"] {
        if read_variable(variable).is_some() {
            warn(&format!("{variable} is set, and wins over this login."));
        }
    }
}
