//! A request's examples, as Postman's saved responses.

use http::StatusCode;

use super::{
    schema::{Entry, OriginalRequest, Response},
    url,
};
use crate::model::{ExampleResponse, Request, Row};

pub fn write(request: &Request) -> Vec<Response> {
    let examples = request.examples.iter();
    examples.map(|example| response(example, request)).collect()
}

fn response(example: &ExampleResponse, request: &Request) -> Response {
    let mut header = Vec::new();
    for given in &example.headers {
        header.push(Entry::from(Row::new(&given.name, &given.value)));
    }

    Response {
        name: example.name.clone(),
        original_request: OriginalRequest {
            method: request.method.clone(),
            url: url::write(request).raw,
        },
        status: example.status.and_then(reason),
        code: example.status,
        header,
        body: example.body.clone(),
    }
}

fn reason(status: u16) -> Option<&'static str> {
    StatusCode::from_u16(status).ok()?.canonical_reason()
}
