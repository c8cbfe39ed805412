//! Puts a caller's inputs into a request, as literal text, and says what is wrong with them.

mod fill;
mod scripted;
mod spelling;

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use self::fill::Filler;
pub use self::scripted::keep_literal;
use crate::{
    engine::checks::CheckWorkers,
    model::{Code, Notice, Request, json},
};

/// Values for the rows and the body that a request declares as inputs. They are literal data.
///
/// Outside the body each is a text, a number or a boolean. A list of those repeats a row.
#[derive(Clone, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Inputs {
    #[schema(value_type = std::collections::HashMap<String, Value>)]
    path: json::Object,
    #[schema(value_type = std::collections::HashMap<String, Value>)]
    query: json::Object,
    #[schema(value_type = std::collections::HashMap<String, Value>)]
    headers: json::Object,
    #[schema(value_type = std::collections::HashMap<String, Value>)]
    form: json::Object,
    /// It replaces a JSON body whole.
    body: Value,
}

impl Inputs {
    pub fn is_empty(&self) -> bool {
        let rows = [&self.path, &self.query, &self.headers, &self.form];
        rows.iter().all(|given| given.is_empty()) && self.body.is_null()
    }

    /// Returns the reasons not to send the request with them.
    pub(super) async fn fill(self, request: &mut Request, workers: &CheckWorkers) -> Vec<Notice> {
        let filled = Filler::new(request).fill(self, request);
        let mut faults = filled.faults;

        let questions = filled.to_check.iter().map(|input| &input.question);
        let answers = workers.check_fits(questions.collect()).await;
        for (input, answer) in filled.to_check.iter().zip(answers) {
            if let Err(cause) = answer {
                let message = format!("The input `{}` {cause}.", input.label);
                faults.push(invalid(&input.name, message));
            }
        }
        faults
    }
}

/// One fault for all the required inputs that have no value.
pub fn missing(request: &Request) -> Option<Notice> {
    let mut inputs = request.declared_inputs();
    inputs.retain(|input| input.is_missing());

    let labels: Vec<_> = inputs.iter().map(|input| input.label()).collect();
    let message = match labels.as_slice() {
        [] => return None,
        [label] => format!("The input `{label}` is required, and has no value."),
        _ => format!(
            "The inputs `{}` are required, and have no value.",
            labels.join("`, `")
        ),
    };
    let names = inputs.iter().map(|input| input.name);
    Some(Notice::new(Code::InvalidInput, message).naming(names))
}

fn invalid(name: &str, message: String) -> Notice {
    Notice::new(Code::InvalidInput, message).naming([name])
}
