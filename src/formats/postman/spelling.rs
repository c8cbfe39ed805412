//! Warns of typed text that hushpost sends in another spelling than Postman, where a server could tell.

use std::collections::HashMap;

use super::context::ItemContext;
use crate::model::{Request, Row};

pub fn warn_of_differences(request: &Request, context: &mut ItemContext) {
    if has_dot_segment(&request.url) {
        context.warn("`.` and `..` in its path are resolved. Postman sends them as they are.");
    }

    let headers: Vec<_> = request.headers.iter().filter(|row| row.enabled).collect();
    if headers.iter().any(|row| !row.value.is_ascii()) {
        context.warn("a header that is not ASCII is sent as UTF-8. Postman sends Latin-1.");
    }
    if has_name_in_two_cases(&headers) {
        context.warn("headers whose names differ only in case are all sent. Postman drops some.");
    }
}

fn has_dot_segment(url: &str) -> bool {
    url.split('/').any(|segment| matches!(segment, "." | ".."))
}

fn has_name_in_two_cases(headers: &[&Row]) -> bool {
    let mut spellings = HashMap::new();
    headers.iter().any(|row| {
        let earlier = spellings.insert(row.name.to_ascii_lowercase(), &row.name);
        earlier.is_some_and(|earlier| *earlier != row.name)
    })
}
