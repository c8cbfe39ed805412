//! bruno.json, which names a collection of .bru files and holds its options.

use serde::de::IgnoredAny;

use crate::{
    formats::{
        bruno::schema::{self, Item, Options},
        document,
        lenient::{list, text},
    },
    model::Result,
};

/// `collection` is what collection.bru gave.
pub fn read(json: &str, mut collection: Item) -> Result<Item> {
    let root = document::json(json)?;

    collection.info.name = text(&root["name"]);
    collection.config.proxy = root["proxy"].clone();
    for _ in list(&root["clientCertificates"]["certs"]) {
        collection.config.client_certificates.push(IgnoredAny);
    }
    collection.extensions.bruno = schema::from_document::<Options>(root)?;
    Ok(collection)
}
