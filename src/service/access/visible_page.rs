//! A page of a list from which a caller's limits hide some items.

use crate::{
    load,
    model::{Error, Page, Paging, Result, Uuid},
};

const BATCH: u64 = 500;

/// Past this many items a page ends early, with a cursor, so that no call reads a whole history.
const MOST_READ: usize = 10_000;

/// About that of an execution in a list.
const BYTES_OF_AN_ITEM: usize = 2 << 10;

pub struct PageQuery<C> {
    pub size: u64,
    pub cursor: Option<C>,
}

impl TryFrom<Paging> for PageQuery<Uuid> {
    type Error = Error;

    fn try_from(paging: Paging) -> Result<Self> {
        Ok(Self {
            size: paging.size()?,
            cursor: paging.cursor,
        })
    }
}

/// `read` gives up to a number of items after a cursor.
pub async fn visible_page<T, C, Reading>(
    query: PageQuery<C>,
    read: impl Fn(Option<C>, u64) -> Reading,
    cursor_of: impl Fn(&T) -> C,
    is_visible: impl Fn(&T) -> bool,
) -> Result<Page<T>>
where
    C: Copy + ToString,
    Reading: Future<Output = Result<Vec<T>>>,
{
    let PageQuery { size, mut cursor } = query;
    let mut items = Vec::new();
    let mut count_read = 0;
    let mut wanted = size + 1;
    while count_read < MOST_READ {
        let batch = read(cursor, wanted).await?;
        let is_last = (batch.len() as u64) < wanted;
        count_read += batch.len();
        cursor = batch.last().map(&cursor_of);
        items.extend(batch.into_iter().filter(&is_visible));

        if is_last || items.len() as u64 > size {
            return Ok(Page::new(items, size, cursor_of));
        }
        wanted = BATCH;
        load::expect_work_on(count_read * BYTES_OF_AN_ITEM).await;
    }

    let next_cursor = cursor.map(|cursor| cursor.to_string());
    Ok(Page { items, next_cursor })
}
