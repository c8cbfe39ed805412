mod auth;
mod bodies;
mod examples;
mod files;
mod urls;
mod writing;

use serde_json::{Value, json};

use crate::{
    formats::{
        draft::Purpose,
        testing::{read_as, requests},
    },
    model::Request,
};

fn collection(items: Value) -> Value {
    json!({"info": {"name": "Orders"}, "item": items})
}

/// Reads a collection that holds only this request.
fn request_for(purpose: Purpose, request: Value) -> Request {
    let file = collection(json!([{"name": "A", "request": request}]));
    requests(&read_as(file, purpose))[0].clone()
}

fn imported_request(request: Value) -> Request {
    request_for(Purpose::Store, request)
}
