//! An `example` block, which holds blocks of its own such as `response: {`.

use super::{
    cursor::Cursor,
    pairs::{self, Pair},
};
use crate::formats::bruno::schema::{Example, ExampleBody, ExampleResponse};

/// As in Bruno, a part that cannot be read is left empty, and does not cost the request.
pub fn read(text: &str) -> Example {
    let name = text.lines().find_map(|line| line.strip_prefix("name:"));
    Example {
        name: name.unwrap_or_default().trim().to_owned(),
        response: response(text),
    }
}

fn response(example: &str) -> Option<ExampleResponse> {
    let inside = enter(example, "response")?.take_through("\n}")?;
    let response = pairs::outdent(inside, 2);

    let headers = inner_pairs(&response, "headers");
    let content = pairs::value_of(&inner_pairs(&response, "body"), "content");
    Some(ExampleResponse {
        status: pairs::value_of(&inner_pairs(&response, "status"), "code"),
        headers: headers.iter().map(Pair::to_entry).collect(),
        body: ExampleBody {
            data: content.into(),
        },
    })
}

fn inner_pairs(text: &str, name: &str) -> Vec<Pair> {
    let pairs = enter(text, name).and_then(|mut cursor| pairs::read_pairs(&mut cursor, name).ok());
    pairs.unwrap_or_default()
}

/// The place after the line `name: {`.
fn enter<'a>(text: &'a str, name: &str) -> Option<Cursor<'a>> {
    let opening = format!("{name}: {{");
    let mut cursor = Cursor::new(text);

    let is_found = cursor.eat(&opening) || cursor.take_through(&format!("\n{opening}")).is_some();
    is_found.then_some(cursor)
}
