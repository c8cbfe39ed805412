//! Replaces the declared rows, and a declared body, by what was given for them.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{Inputs, invalid, spelling};
use crate::{
    engine::{checks::FitQuestion, http::breaks_header, parts::has_dot_segment},
    model::{Body, DeclaredInput, InputPlace, InputRow, Notice, Request, json, limits},
};

/// More faults, or more inputs in the list that a fault gives, tell a reader nothing new.
const MOST_LISTED: usize = 30;

#[derive(Default)]
pub struct Filled {
    pub faults: Vec<Notice>,
    pub to_check: Vec<InputToCheck>,
}

/// An input that has yet to be held against its schema.
pub struct InputToCheck {
    pub name: String,
    pub label: String,
    pub question: FitQuestion,
}

pub struct Filler {
    declared: HashMap<InputKey, Rule>,
    /// Tells a caller what they may give instead.
    offer: String,
    filled: Filled,
}

#[derive(PartialEq, Eq, Hash)]
struct InputKey {
    place: InputPlace,
    name: String,
}

impl InputKey {
    fn new(place: InputPlace, name: &str) -> Self {
        let name = place.key(name);
        Self { place, name }
    }
}

struct Rule {
    required: bool,
    schema: Option<Value>,
}

/// Each message finishes the sentence "The input `query.state` …".
#[derive(Debug, thiserror::Error)]
enum InputFault {
    #[error("must be a text, a number, a boolean or a list of those")]
    NotText,
    #[error("has more than {} items", limits::INPUT_ITEMS)]
    TooManyItems,
    #[error("is required, and is empty")]
    Empty,
    #[error("must be one segment of the path, which is neither empty nor made of dots")]
    NotASegment,
    #[error("holds a line break or another control character, which a header cannot")]
    BreaksHeader,
    #[error("is given twice")]
    Twice,
}

impl Filler {
    pub fn new(request: &Request) -> Self {
        let inputs = request.declared_inputs();
        let mut declared = HashMap::new();
        for input in &inputs {
            let rule = Rule {
                required: input.required,
                schema: input.schema.cloned(),
            };
            declared.insert(InputKey::new(input.place, input.name), rule);
        }
        Self {
            declared,
            offer: offer(&inputs),
            filled: Filled::default(),
        }
    }

    pub fn fill(mut self, inputs: Inputs, request: &mut Request) -> Filled {
        self.fill_rows(InputPlace::Path, inputs.path, &mut request.path);
        self.fill_rows(InputPlace::Query, inputs.query, &mut request.query);
        self.fill_rows(InputPlace::Headers, inputs.headers, &mut request.headers);
        match &mut request.body {
            Body::Form { fields } => self.fill_rows(InputPlace::Form, inputs.form, fields),
            Body::Multipart { fields } => self.fill_rows(InputPlace::Form, inputs.form, fields),
            _ => {
                for name in inputs.form.keys() {
                    self.refuse_undeclared(InputPlace::Form, name);
                }
            }
        }
        if !inputs.body.is_null() {
            self.fill_body(inputs.body, &mut request.body);
        }
        self.filled
    }

    fn fill_body(&mut self, given: Value, body: &mut Body) {
        let place = InputPlace::Body;
        match body {
            Body::Json(body) if body.declared.input => {
                body.text = json::text(&given);
                body.literal = true;
                if let Some(schema) = body.declared.schema.take() {
                    self.check_later(place, "body", *schema, vec![vec![given]]);
                }
            }
            _ => self.refuse_undeclared(place, "body"),
        }
    }

    /// What is given for a name stands where the first declared row of that name stood.
    fn fill_rows<R: InputRow>(
        &mut self,
        place: InputPlace,
        given: json::Object,
        rows: &mut Vec<R>,
    ) {
        let mut texts_by_key = self.accept(place, given);
        let given_keys: HashSet<_> = texts_by_key.keys().cloned().collect();

        for row in std::mem::take(rows) {
            let key = place.key(row.name());
            if row.as_input(place).is_none() || !given_keys.contains(&key) {
                rows.push(row);
            } else if let Some(texts) = texts_by_key.remove(&key) {
                rows.extend(texts.into_iter().map(|text| row.with_given(text)));
            }
        }
    }

    /// The texts of the inputs that have no fault so far, by the keys of their names.
    fn accept(&mut self, place: InputPlace, given: json::Object) -> HashMap<String, Vec<String>> {
        let mut accepted = HashMap::new();
        for (name, value) in given {
            let key = InputKey::new(place, &name);
            let Some(rule) = self.declared.get(&key) else {
                self.refuse_undeclared(place, &name);
                continue;
            };
            // Models write `null` for what they leave out. For a required input that is a slip.
            if value.is_null() && !rule.required {
                continue;
            }

            let texts = match texts_of(place, value, rule) {
                Ok(_) if accepted.contains_key(&key.name) => Err(InputFault::Twice),
                other => other,
            };
            match texts {
                Ok(texts) => {
                    if let Some(schema) = rule.schema.clone() {
                        let values = spelling::values(&texts, &schema);
                        self.check_later(place, &name, schema, values);
                    }
                    accepted.insert(key.name, texts);
                }
                Err(fault) => {
                    let message = format!("The input `{}` {fault}.", place.label(&name));
                    self.refuse(&name, message);
                }
            }
        }
        accepted
    }

    fn check_later(
        &mut self,
        place: InputPlace,
        name: &str,
        schema: Value,
        values: Vec<Vec<Value>>,
    ) {
        self.filled.to_check.push(InputToCheck {
            name: name.to_owned(),
            label: place.label(name),
            question: FitQuestion { schema, values },
        });
    }

    fn refuse_undeclared(&mut self, place: InputPlace, name: &str) {
        // A cut could leave a part of a secret, which no search would find.
        let name = if name.len() <= limits::NAME_CHARS {
            name
        } else {
            "…"
        };
        let label = place.label(name);
        let message = format!("`{label}` is no input of this request. {}", self.offer);
        self.refuse(name, message);
    }

    fn refuse(&mut self, name: &str, message: String) {
        if self.filled.faults.len() < MOST_LISTED {
            self.filled.faults.push(invalid(name, message));
        }
    }
}

fn offer(inputs: &[DeclaredInput]) -> String {
    if inputs.is_empty() {
        return "It has none.".to_owned();
    }
    let listed = inputs.iter().take(MOST_LISTED);
    let labels: Vec<_> = listed.map(DeclaredInput::label).collect();
    let more = if inputs.len() > MOST_LISTED {
        " and more"
    } else {
        ""
    };
    format!("It takes `{}`{more}.", labels.join("`, `"))
}

/// One text for each row that is to be sent.
fn texts_of(place: InputPlace, value: Value, rule: &Rule) -> Result<Vec<String>, InputFault> {
    let items = match value {
        Value::Null => return Err(InputFault::Empty),
        Value::Array(items) => items,
        single => vec![single],
    };
    if items.len() > limits::INPUT_ITEMS {
        return Err(InputFault::TooManyItems);
    }

    let mut texts = Vec::new();
    for item in items {
        texts.push(match item {
            Value::String(text) => text,
            Value::Number(_) | Value::Bool(_) => item.to_string(),
            _ => return Err(InputFault::NotText),
        });
    }

    if place == InputPlace::Path && !matches!(texts.as_slice(), [text] if is_segment(text)) {
        return Err(InputFault::NotASegment);
    }
    if place == InputPlace::Headers && texts.iter().any(|text| breaks_header(text)) {
        return Err(InputFault::BreaksHeader);
    }
    if rule.required && texts.iter().all(String::is_empty) {
        return Err(InputFault::Empty);
    }
    Ok(texts)
}

fn is_segment(text: &str) -> bool {
    !text.trim_matches('.').is_empty() && !has_dot_segment(text)
}
