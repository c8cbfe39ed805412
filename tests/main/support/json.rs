//! Builds the JSON that tests send, and reads the JSON that they get.

use serde_json::{Value, json};

/// The rows of a header, query, form or override list.
pub fn rows(pairs: &[(&str, &str)]) -> Value {
    pairs
        .iter()
        .map(|(name, value)| json!({"name": name, "value": value}))
        .collect()
}

/// A row that is declared as an input, with these further fields.
pub fn input(name: &str, fields: Value) -> Value {
    merged(json!({"name": name, "input": true}), fields)
}

/// An object with the members of both. Those of `changes` win.
pub fn merged(mut object: Value, changes: Value) -> Value {
    for (key, value) in changes.as_object().unwrap() {
        object[key] = value.clone();
    }
    object
}

/// A Postman collection. `members` holds its `item` and any others.
pub fn collection(members: Value) -> String {
    let schema = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json";
    let info = json!({"info": {"name": "Orders", "schema": schema}});
    merged(info, members).to_string()
}

/// Readers that fail the test, and show the value, when it has another shape.
pub trait Json {
    fn str(&self) -> &str;

    fn id(&self) -> String;

    fn list(&self) -> &[Value];

    /// One field of each item of a list.
    fn each(&self, field: &str) -> Value;

    /// The item of a list that has this `name`.
    fn named(&self, name: &str) -> &Value;

    /// The value of a header in a recorded request or response, or empty text.
    fn header(&self, name: &str) -> &str;

    /// The body of a recorded request or response, parsed.
    fn body(&self) -> Value;

    /// An execution's outcome and error code, to compare with a pair such as `("failed", "tls")`.
    fn ending(&self) -> (&str, &str);

    /// The message of an execution's error.
    fn error_message(&self) -> &str;

    /// The data of an execution's messages in one direction.
    fn texts(&self, direction: &str) -> Vec<&str>;
}

impl Json for Value {
    #[track_caller]
    fn str(&self) -> &str {
        let Some(text) = self.as_str() else {
            panic!("not text: {self}");
        };
        text
    }

    #[track_caller]
    fn id(&self) -> String {
        self["id"].str().to_owned()
    }

    #[track_caller]
    fn list(&self) -> &[Value] {
        let Some(items) = self.as_array() else {
            panic!("not a list: {self}");
        };
        items
    }

    #[track_caller]
    fn each(&self, field: &str) -> Value {
        self.list().iter().map(|item| item[field].clone()).collect()
    }

    #[track_caller]
    fn named(&self, name: &str) -> &Value {
        let Some(item) = self.list().iter().find(|item| item["name"] == name) else {
            panic!("no {name} in {self}");
        };
        item
    }

    #[track_caller]
    fn header(&self, name: &str) -> &str {
        for header in self["headers"].list() {
            if header["name"].str().eq_ignore_ascii_case(name) {
                return header["value"].str();
            }
        }
        ""
    }

    #[track_caller]
    fn body(&self) -> Value {
        let Ok(body) = serde_json::from_str(self["body"].str()) else {
            panic!("no JSON body in {self}");
        };
        body
    }

    #[track_caller]
    fn ending(&self) -> (&str, &str) {
        let outcome = self["outcome"].str();
        let code = self["error"]["code"].as_str().unwrap_or_default();
        (outcome, code)
    }

    #[track_caller]
    fn error_message(&self) -> &str {
        self["error"]["message"].str()
    }

    #[track_caller]
    fn texts(&self, direction: &str) -> Vec<&str> {
        let messages = self["response"]["messages"].list().iter();
        let wanted = messages.filter(|message| message["direction"] == direction);
        wanted.map(|message| message["data"].str()).collect()
    }
}
