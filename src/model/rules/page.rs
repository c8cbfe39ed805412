//! Lists, whole or a page at a time.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::model::{Result, Uuid, limits, require};

const DEFAULT_PAGE_SIZE: u64 = 100;

#[derive(Serialize, Deserialize, ToSchema)]
pub struct List<T> {
    pub items: Vec<T>,
}

impl<T> List<T> {
    /// The same list, with each item in another form, such as that of a reply.
    pub fn convert<U: From<T>>(self) -> List<U> {
        self.items.into_iter().map(U::from).collect()
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self {
            items: items.into_iter().collect(),
        }
    }
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `cursor` for the next page. `null` on the last one.
    #[schema(required)]
    pub next_cursor: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// 100 unless given.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<u64>,
    pub cursor: Option<Uuid>,
}

/// For a list whose items are numbered.
#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct NumberedPaging {
    /// 100 unless given.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<u64>,
    #[param(value_type = Option<String>, pattern = "^[0-9]{1,18}$")]
    pub cursor: Option<i64>,
}

impl Paging {
    pub fn size(self) -> Result<u64> {
        page_size(self.limit)
    }
}

impl NumberedPaging {
    pub fn size(self) -> Result<u64> {
        page_size(self.limit)
    }
}

fn page_size(limit: Option<u64>) -> Result<u64> {
    let size = limit.unwrap_or(DEFAULT_PAGE_SIZE);
    require!(
        (1..=limits::PAGE).contains(&size),
        "`limit` must be from 1 to {}.",
        limits::PAGE
    );
    Ok(size)
}

impl<T> Page<T> {
    /// Takes up to `size + 1` items: the extra one only shows that there is a next page.
    pub fn new<C: ToString>(mut items: Vec<T>, size: u64, cursor_of: impl Fn(&T) -> C) -> Self {
        let size = size as usize;
        let mut next_cursor = None;
        if items.len() > size {
            items.truncate(size);
            next_cursor = items.last().map(|last| cursor_of(last).to_string());
        }
        Self { items, next_cursor }
    }

    /// The same page, with each item in another form, such as that of a reply.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page {
            items: self.items.into_iter().map(convert).collect(),
            next_cursor: self.next_cursor,
        }
    }
}
