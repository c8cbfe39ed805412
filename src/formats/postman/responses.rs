//! The responses that are saved with a request. The request that each was made with is not kept.

use serde_json::Value;

use super::rows;
use crate::{
    formats::lenient::{first_text, text},
    model::{ExampleHeader, ExampleResponse},
};

pub fn read(item: &Value) -> Vec<ExampleResponse> {
    let saved = rows::one_or_many(&item["response"]).iter();
    let responses = saved.filter(|response| response.is_object());
    responses.map(example).collect()
}

fn example(response: &Value) -> ExampleResponse {
    let mut headers = Vec::new();
    for row in rows::headers(&response["header"]) {
        if row.enabled {
            headers.push(ExampleHeader::new(row.name, row.value));
        }
    }

    ExampleResponse {
        name: first_text([&response["name"], &response["status"]]).unwrap_or_default(),
        status: text(&response["code"]).trim_end_matches(".0").parse().ok(),
        headers,
        body: text(&response["body"]),
    }
}
