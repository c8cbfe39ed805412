//! The settings of `serve` for how people sign in, and what they may do.

use anyhow::ensure;
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use url::{Host, Url};

use crate::{
    cli::{
        data_dir::read_credential,
        network::{Exposure, Outgoing},
        remote::parse_web_url,
    },
    engine::{Provider, ProviderSettings, Secret},
    service::identity::Policy,
};

/// It has no flag, since anyone on the machine can read a process's arguments.
const CLIENT_SECRET_VARIABLE: &str = "HUSHPOST_OIDC_CLIENT_SECRET";

#[derive(clap::Args)]
pub struct People {
    /// The OpenID provider for single sign-on. The client's secret is HUSHPOST_OIDC_CLIENT_SECRET
    #[arg(long, env = "HUSHPOST_OIDC_ISSUER", value_name = "URL")]
    #[arg(value_parser = parse_issuer, requires = "oidc_client_id")]
    oidc_issuer: Option<Url>,

    /// The id that the provider gave this server
    #[arg(long, env = "HUSHPOST_OIDC_CLIENT_ID", value_name = "ID")]
    #[arg(value_parser = NonEmptyStringValueParser::new(), requires = "oidc_issuer")]
    oidc_client_id: Option<String>,

    /// What to ask for beside openid [default: email, profile, and groups if the provider has it]
    #[arg(long, env = "HUSHPOST_OIDC_SCOPES", value_name = "SCOPE")]
    #[arg(value_delimiter = ',')]
    oidc_scopes: Vec<String>,

    /// The claim that lists a person's groups
    #[arg(long, env = "HUSHPOST_OIDC_GROUPS_CLAIM", value_name = "CLAIM")]
    #[arg(default_value = "groups")]
    oidc_groups_claim: String,

    /// Accept no password, and let nobody set one
    #[arg(long, env = "HUSHPOST_NO_PASSWORDS", value_parser = BoolishValueParser::new())]
    no_passwords: bool,

    /// Let only the administrator create, duplicate and restore workspaces
    #[arg(long, env = "HUSHPOST_NO_WORKSPACE_CREATION")]
    #[arg(value_parser = BoolishValueParser::new())]
    no_workspace_creation: bool,
}

impl People {
    pub fn policy(&self) -> Policy {
        Policy {
            passwords: !self.no_passwords,
            workspace_creation: !self.no_workspace_creation,
        }
    }

    /// It is no error, since a server can do with links and tokens alone.
    pub fn warning(&self) -> Option<&'static str> {
        if !self.no_passwords || self.oidc_issuer.is_some() {
            return None;
        }
        Some(
            "--no-passwords is set and --oidc-issuer is not, so people can sign in only with a \
             one-time link or a token",
        )
    }

    pub fn provider(&self, outgoing: &Outgoing) -> anyhow::Result<Option<Provider>> {
        let Some(issuer) = &self.oidc_issuer else {
            return Ok(None);
        };
        let Some(client_id) = &self.oidc_client_id else {
            return Ok(None);
        };

        let settings = ProviderSettings {
            issuer: issuer.clone(),
            client_id: client_id.clone(),
            client_secret: read_credential(CLIENT_SECRET_VARIABLE, None)?.map(Secret::from),
            scopes: self.oidc_scopes.clone(),
            groups_claim: self.oidc_groups_claim.clone(),
        };
        let network = outgoing.network(Exposure::ThisMachine)?;
        Ok(Some(Provider::new(settings, network)))
    }
}

fn parse_issuer(text: &str) -> anyhow::Result<Url> {
    let url = parse_web_url(text)?;
    ensure!(
        url.scheme() == "https" || is_loopback(&url),
        "expected https://, since whoever could change the provider's answers could sign in as anyone"
    );

    let has_login = !url.username().is_empty() || url.password().is_some();
    ensure!(
        !has_login && url.query().is_none() && url.fragment().is_none(),
        "expected an issuer, which has no login, query or fragment"
    );
    Ok(url)
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_issuer_on_this_machine_may_be_plain_http() {
        assert!(parse_issuer("https://id.example.test/realm").is_ok());
        assert!(parse_issuer("http://127.0.0.1:8080").is_ok());
        assert!(parse_issuer("http://id.example.test").is_err());
    }
}
