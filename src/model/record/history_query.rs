//! What history can be searched by.

use std::ops::RangeInclusive;

use serde::Deserialize;
use utoipa::IntoParams;

use super::execution::{Execution, ExecutionHeader, Outcome};
use crate::model::{DateTime, Error, Paging, Result, Uuid, require};

/// Of a URL or a name, this many characters are searched.
const LONGEST_SEARCHED: usize = 1000;
const MOST_WORDS: usize = 10;
/// The status of an execution that got no response.
const NO_STATUS: u16 = 0;

/// A page of history. An execution is on it if it meets every filter that is given.
#[derive(Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct HistoryQuery {
    /// 100 unless given.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<u64>,
    pub cursor: Option<Uuid>,
    /// Words, each of which is in the request's name, method or URL, in any case.
    pub q: Option<String>,
    /// A part of the URL as history shows it, in any case.
    pub url: Option<String>,
    /// Such as `404` or `4xx`, or `none` for no response.
    pub status: Option<String>,
    pub outcome: Option<Outcome>,
    /// The name of the person or token that sent it, in any case.
    pub actor: Option<String>,
    /// Only those that were sent under the caller's name.
    pub mine: Option<bool>,
    /// An environment of the project or of the workspace that was selected.
    pub environment_id: Option<Uuid>,
    /// It started at this time or later.
    #[param(value_type = Option<String>, format = DateTime)]
    pub from: Option<DateTime>,
    /// It started before this time.
    #[param(value_type = Option<String>, format = DateTime)]
    pub to: Option<DateTime>,
}

impl HistoryQuery {
    pub fn paging(&self) -> Paging {
        Paging {
            limit: self.limit,
            cursor: self.cursor,
        }
    }

    pub fn words(&self) -> Result<Vec<String>> {
        let text = self.q.as_deref().unwrap_or_default();
        let words: Vec<_> = text.split_whitespace().map(searchable).collect();
        require!(
            words.len() <= MOST_WORDS,
            "`q` has more than {MOST_WORDS} words."
        );
        Ok(words)
    }

    pub fn statuses(&self) -> Result<Option<RangeInclusive<u16>>> {
        let Some(given) = &self.status else {
            return Ok(None);
        };
        let refusal = || Error::Invalid("`status` must be like `404` or `4xx`, or `none`.".into());
        parse_statuses(&given.trim().to_ascii_lowercase())
            .map(Some)
            .ok_or_else(refusal)
    }
}

fn parse_statuses(text: &str) -> Option<RangeInclusive<u16>> {
    if text == "none" {
        return Some(NO_STATUS..=NO_STATUS);
    }
    let least = text.replace("xx", "00").parse().ok()?;
    let most = text.replace("xx", "99").parse().ok()?;
    (100..=999).contains(&least).then_some(least..=most)
}

/// What history keeps of a redacted execution to find it by.
#[derive(Clone)]
pub struct Summary {
    pub header: ExecutionHeader,
    pub status: u16,
    pub outcome: Outcome,
    pub title: String,
    pub url: String,
}

impl Summary {
    pub fn of(execution: &Execution) -> Self {
        let request = &execution.request;
        let response = execution.response.as_ref();
        Self {
            header: execution.header.clone(),
            status: response.map_or(NO_STATUS, |response| response.status),
            outcome: execution.outcome,
            title: searchable(&format!(
                "{} {}",
                request.method, execution.header.request_name
            )),
            url: searchable(&request.url),
        }
    }
}

/// A text as it is stored for a search, and as it is searched for. PostgreSQL takes no NUL.
pub fn searchable(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_SEARCHED).collect();
    start.to_lowercase().replace('\0', "")
}
