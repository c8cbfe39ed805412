//! The file of an import or a sync, which is a call's body or is fetched from a URL.

use url::Url;
use zeroize::Zeroizing;

use crate::{
    model::{Error, Result, Settings, credentials, limits},
    service::access::{Access, Edit},
};

/// A query's value of this length may be a key or a signature, whatever it is called.
const SHORTEST_KEY: usize = 16;

pub struct SourceFile {
    pub content: Zeroizing<Vec<u8>>,
    /// Relative addresses in the file are resolved against this.
    pub address: Option<Url>,
}

impl SourceFile {
    /// A `url` is fetched only if there is no body. Beside one, it says where that came from.
    pub async fn get(
        access: &Access<Edit>,
        body: Zeroizing<Vec<u8>>,
        url: Option<&str>,
    ) -> Result<Self> {
        let address = url.map(parse_address).transpose()?;

        let content = match &address {
            Some(address) if body.is_empty() => fetch(access, address).await?,
            _ => body,
        };
        Ok(Self { content, address })
    }

    /// The address to offer the team next time, unless it may hold a credential.
    pub fn address_to_keep(&self) -> Option<String> {
        let address = self.address.as_ref()?;
        let has_login = !address.username().is_empty() || address.password().is_some();
        let has_key = address
            .query_pairs()
            .any(|(_, value)| value.len() >= SHORTEST_KEY);
        let names_key = address
            .query_pairs()
            .any(|(name, _)| credentials::looks_like_credential(&name));

        (!has_login && !has_key && !names_key).then(|| address.to_string())
    }
}

fn parse_address(text: &str) -> Result<Url> {
    match Url::parse(text.trim()) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        _ => Err(Error::Invalid(
            "`url` must start with http:// or https://.".into(),
        )),
    }
}

async fn fetch(access: &Access<Edit>, address: &Url) -> Result<Zeroizing<Vec<u8>>> {
    let fetched = access
        .app
        .engine
        .fetch_file(address.clone(), Settings::default())
        .await;
    let content =
        fetched.map_err(|error| Error::Invalid(format!("The URL cannot be fetched. {error}")))?;

    if content.len() > limits::IMPORT {
        return Err(Error::TooLarge(limits::IMPORT));
    }
    Ok(content.into())
}
