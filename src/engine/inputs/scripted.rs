//! A script hands a request back as plain JSON, which does not say what was an input.

use std::collections::HashSet;

use crate::model::{Body, GivenText, InputPlace, Request, Row};

/// Marks as literal again each input that the scripts have left as it was.
pub fn keep_literal(scripted: &mut Request, before: &Request) {
    let given: HashSet<_> = before.given_texts().into_iter().collect();
    let was_given =
        |place, name: &str, text: &str| given.contains(&GivenText { place, name, text });
    let mark = |place, rows: &mut [Row]| {
        for row in rows {
            row.literal = was_given(place, &row.name, &row.value);
        }
    };

    mark(InputPlace::Path, &mut scripted.path);
    mark(InputPlace::Query, &mut scripted.query);
    mark(InputPlace::Headers, &mut scripted.headers);
    match &mut scripted.body {
        Body::Form { fields } => mark(InputPlace::Form, fields),
        Body::Multipart { fields } => {
            for part in fields {
                part.literal = was_given(InputPlace::Form, &part.name, &part.value);
            }
        }
        Body::Json(body) => body.literal = was_given(InputPlace::Body, "body", &body.text),
        _ => {}
    }
}
