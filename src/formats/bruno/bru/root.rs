//! bruno.json, which names a collection of .bru files and holds its options.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::{
    formats::{
        bruno::schema::{self, Item, Options, Proxy, ProxyAddress},
        document,
        reading::{first_text, list, text},
    },
    model::Result,
};

/// `collection` is what collection.bru gave.
pub fn read(json: &str, mut collection: Item) -> Result<Item> {
    let root = document::json(json)?;

    collection.info.name = text(&root["name"]);
    collection.config.proxy = proxy(&root["proxy"]);
    for _ in list(&root["clientCertificates"]["certs"]) {
        collection.config.client_certificates.push(IgnoredAny);
    }
    collection.extensions.bruno = schema::from_document::<Options>(root)?;
    Ok(collection)
}

/// Older files have `enabled`, and the address beside it.
fn proxy(given: &Value) -> Proxy {
    let hostname = first_text([&given["config"]["hostname"], &given["hostname"]]);
    let hostname = hostname.unwrap_or_default();
    Proxy {
        disabled: (given["disabled"] == true || given["enabled"] == false).into(),
        inherit: (given["inherit"] == true || given["enabled"] == "global").into(),
        config: ProxyAddress { hostname },
    }
}
