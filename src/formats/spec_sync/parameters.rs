//! A path parameter that a document renames keeps the value that a person gave it.

use std::collections::HashSet;

use serde_json::Value;

use super::labels;
use crate::{
    formats::{
        lenient::{list, word},
        snapshot::{Aspect, Base, Difference, Entry, Side},
    },
    model::Uuid,
};

/// Gives the request's path rows the operation's names, if the request is about to take its URL.
pub fn follow_renames(id: Uuid, operation: &Entry, request: &mut Entry, base: &Base) {
    let url = Difference {
        id,
        path: &["url".to_owned()],
        aspect: Aspect::Value,
        source: operation.fields.get("url"),
        target: request.fields.get("url"),
    };
    let takes_url = url.source != url.target && base.is_unchanged(&url, Side::Target);

    let new_rows = list(&operation.fields["path"]);
    let mut rows: Vec<Value> = list(&request.fields["path"]).to_vec();
    let is_same_path = labels::of(operation).path == labels::of(request).path;
    if !takes_url || !is_same_path || rows.len() != new_rows.len() {
        return;
    }

    let new_names: HashSet<&str> = new_rows.iter().map(|row| word(&row["name"])).collect();
    for (row, new_row) in rows.iter_mut().zip(new_rows) {
        if !new_names.contains(word(&row["name"])) {
            row["name"] = new_row["name"].clone();
        }
    }
    request.set_list("path", rows);
}
