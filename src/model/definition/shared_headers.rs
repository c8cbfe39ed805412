//! The headers that a project or a folder gives to the requests in it.

use std::collections::HashSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::request::check_header_count;
use crate::model::{Kind, Result, Row, Uuid, require};

#[derive(Debug, Serialize, ToSchema)]
pub struct InheritedHeader {
    pub name: String,
    /// As typed.
    pub value: String,
    pub from: HeaderOrigin,
    /// The request or a nearer folder has a header of this name, so it is not sent.
    pub replaced: bool,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HeaderOrigin {
    pub scope_id: Uuid,
    pub scope_name: String,
    pub kind: Kind,
}

/// The names of the headers that a request has so far, from its own outward.
pub struct HeaderNames(HashSet<String>);

impl HeaderNames {
    pub fn of(own: &[Row]) -> Self {
        let mut names = Self(HashSet::new());
        names.add(own);
        names
    }

    pub fn add(&mut self, rows: &[Row]) {
        let live = rows.iter().filter(|row| row.is_live());
        self.0.extend(live.map(comparable));
    }

    pub fn replaces(&self, shared: &Row) -> bool {
        self.0.contains(&comparable(shared))
    }
}

fn comparable(row: &Row) -> String {
    row.name.trim().to_ascii_lowercase()
}

/// Adds to `headers` the rows of the scope around them that they do not replace.
pub fn inherit_headers(headers: &mut Vec<Row>, shared: &[Row]) {
    let names = HeaderNames::of(headers);
    let inherited = shared
        .iter()
        .filter(|row| row.is_live() && !names.replaces(row));
    headers.extend(inherited.cloned());
}

pub(super) fn check(headers: &[Row]) -> Result<()> {
    check_header_count(headers)?;
    for (index, row) in headers.iter().enumerate() {
        require!(
            !row.declared.input,
            "`headers[{index}].input` is only for a request's own header."
        );
    }
    Ok(())
}
