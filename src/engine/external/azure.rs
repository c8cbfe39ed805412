//! Signs in to Microsoft Entra ID with client credentials, and reads a secret from Azure Key Vault.

use std::time::Duration;

use http::Method;
use serde::Deserialize;
use serde_json::Value;
use url::{Url, form_urlencoded};

use super::{
    connection::{Call, Connection, address, has_busy_status, json_of},
    error::{Refusal, StoreError},
    tokens::{Issued, Token},
};
use crate::{
    engine::{checks::as_text, http::Outgoing, secrets::Secret},
    model::{Reference, StoreSettings, VAULT_PLACEHOLDER},
};

const USUAL_AUTHORITY: &str = "https://login.microsoftonline.com";
const USUAL_ENDPOINT: &str = "https://{vault}.vault.azure.net";
const USUAL_DOMAIN: &str = "vault.azure.net";
const API_VERSION: &str = "7.4";

#[derive(Deserialize)]
struct TokenReply {
    access_token: Secret,
    /// Seconds, as a number or as text.
    expires_in: Option<Value>,
}

#[derive(Default, Deserialize)]
struct TokenError {
    error: Option<String>,
    error_description: Option<String>,
}

#[derive(Deserialize)]
struct SecretBundle {
    value: Secret,
}

#[derive(Default, Deserialize)]
struct ErrorReply {
    error: VaultError,
}

#[derive(Default, Deserialize)]
struct VaultError {
    code: Option<String>,
    message: Option<String>,
}

pub async fn sign_in(connection: &Connection<'_>) -> Result<Issued, StoreError> {
    let settings = &connection.store.settings;
    let authority = settings.authority.as_deref().unwrap_or(USUAL_AUTHORITY);
    let tenant = settings.tenant_id.as_deref().unwrap_or_default();
    let form = token_form(settings, connection.credential());

    let call = Call {
        url: address(authority, &format!("{tenant}/oauth2/v2.0/token")),
        build: |url| {
            let mut request = Outgoing::own_call(Method::POST, url, &form);
            request
                .add_private_header("Content-Type", "application/x-www-form-urlencoded")
                .ok()?;
            Some(request)
        },
        is_busy: has_busy_status,
    };
    let response = connection.send(call).await?;

    let service = "Microsoft Entra ID";
    if response.status != 200 {
        let reply: TokenError = json_of(&response).unwrap_or_default();
        let reasons = reply.error.into_iter().chain(reply.error_description);
        let answer = Refusal::new(&response, reasons.collect());
        return Err(StoreError::SignInRefused { service, answer });
    }

    let reply: TokenReply = json_of(&response).ok_or(StoreError::NoToken { service })?;
    let seconds = reply
        .expires_in
        .and_then(|given| as_text(given).parse().ok());
    let lifetime = seconds.map(Duration::from_secs);
    Ok(Issued::new(Token::Azure(reply.access_token), lifetime))
}

pub async fn read(
    connection: &Connection<'_>,
    token: &Secret,
    reference: &Reference<'_>,
) -> Result<Secret, StoreError> {
    let vault = vault_url(&connection.store.settings, &reference.root);
    let url = address(&vault, &format!("secrets/{}", reference.name));
    let bearer = Secret::from(["Bearer ", token.expose()].concat());

    let call = Call {
        url: format!("{url}?api-version={API_VERSION}"),
        build: |url| {
            let mut request = Outgoing::own_call(Method::GET, url, &Secret::default());
            request
                .add_private_header("Authorization", bearer.expose())
                .ok()?;
            Some(request)
        },
        is_busy: has_busy_status,
    };
    let response = connection.send(call).await?;

    let service = connection.service();
    if response.status == 200 {
        let bundle: SecretBundle = json_of(&response).ok_or(StoreError::NoSecret { service })?;
        return Ok(bundle.value);
    }

    let ErrorReply { error } = json_of(&response).unwrap_or_default();
    let reasons = error.code.into_iter().chain(error.message);
    let answer = Refusal::new(&response, reasons.collect());
    match response.status {
        401 => Err(StoreError::TokenRefused { service, answer }),
        _ => Err(StoreError::Refused { service, answer }),
    }
}

fn token_form(settings: &StoreSettings, client_secret: &str) -> Secret {
    let client_id = settings.client_id.as_deref().unwrap_or_default();
    form_urlencoded::Serializer::new(String::new())
        .append_pair("grant_type", "client_credentials")
        .append_pair("client_id", client_id)
        .append_pair("client_secret", client_secret)
        .append_pair("scope", &scope(settings))
        .finish()
        .into()
}

fn vault_url(settings: &StoreSettings, vault: &str) -> String {
    let endpoint = settings.endpoint.as_deref().unwrap_or(USUAL_ENDPOINT);
    endpoint.replace(VAULT_PLACEHOLDER, vault)
}

/// Each of Azure's clouds names Key Vault by the domain of its vaults. A vault's own challenge is not
/// asked, since it could name any authority and any resource.
fn scope(settings: &StoreSettings) -> String {
    let url = Url::parse(&vault_url(settings, "any")).ok();
    let host = url.as_ref().and_then(Url::domain).unwrap_or_default();
    let domain = match host.split_once('.') {
        Some((_vault, domain)) if domain.starts_with("vault.") => domain,
        _ => USUAL_DOMAIN,
    };
    format!("https://{domain}/.default")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_cloud_is_the_default() {
        let settings = StoreSettings::default();

        assert_eq!(vault_url(&settings, "shop"), "https://shop.vault.azure.net");
        assert_eq!(scope(&settings), "https://vault.azure.net/.default");
    }

    #[test]
    fn another_cloud_has_its_own_scope() {
        let settings = StoreSettings {
            endpoint: Some("https://{vault}.vault.azure.cn".into()),
            ..StoreSettings::default()
        };

        assert_eq!(vault_url(&settings, "shop"), "https://shop.vault.azure.cn");
        assert_eq!(scope(&settings), "https://vault.azure.cn/.default");
    }
}
