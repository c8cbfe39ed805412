//! The test app: a server process, a client for it, and a loopback API to call.

mod client;
mod mock;
mod server;
mod tls;

use base64::prelude::*;
pub use serde_json::{Value, json};

pub use self::{client::*, mock::*, server::*, tls::*};

pub const MASK: &str = "********";
pub const CANARY: &str = "Canary4Hq72Xe";
/// Changes under every encoding, around a part that does not.
pub const SECRET: &str = "fake/Canary4Hq72Xe+k=&\"9";

pub fn rows(pairs: &[(&str, &str)]) -> Value {
    pairs
        .iter()
        .map(|(name, value)| json!({"name": name, "value": value}))
        .collect()
}

pub trait Json {
    fn str(&self) -> &str;
    fn id(&self) -> String;
    fn list(&self) -> &[Value];
    /// One field of each item.
    fn each(&self, field: &str) -> Value;
    fn named(&self, name: &str) -> &Value;
    /// The value of a header in a recorded request or response.
    fn header(&self, name: &str) -> &str;
    /// The body of a recorded request or response, parsed.
    fn body(&self) -> Value;
    /// An execution's outcome and error code.
    fn ending(&self) -> (&str, &str);
}

impl Json for Value {
    fn str(&self) -> &str {
        self.as_str().unwrap_or_else(|| panic!("not text: {self}"))
    }

    fn id(&self) -> String {
        self["id"].str().to_owned()
    }

    fn list(&self) -> &[Value] {
        self.as_array()
            .unwrap_or_else(|| panic!("not a list: {self}"))
    }

    fn each(&self, field: &str) -> Value {
        self.list().iter().map(|item| item[field].clone()).collect()
    }

    fn named(&self, name: &str) -> &Value {
        self.list()
            .iter()
            .find(|item| item["name"] == name)
            .unwrap_or_else(|| panic!("no {name} in {self}"))
    }

    fn header(&self, name: &str) -> &str {
        let found = self["headers"]
            .list()
            .iter()
            .find(|header| header["name"].str().eq_ignore_ascii_case(name));
        found.map_or("", |header| header["value"].str())
    }

    fn body(&self) -> Value {
        serde_json::from_str(self["body"].str())
            .unwrap_or_else(|_| panic!("no JSON body in {self}"))
    }

    fn ending(&self) -> (&str, &str) {
        (
            self["outcome"].str(),
            self["error"]["code"].as_str().unwrap_or_default(),
        )
    }
}

/// Whether the text is there raw, in hex, or in base64 at any offset.
pub fn holds(haystack: &[u8], text: &str) -> bool {
    let shifted = (0..3)
        .map(|shift| BASE64_STANDARD.encode("x".repeat(shift) + text))
        .map(|it| it[4..it.len() - 4].to_owned());
    let mut forms = [text.to_owned(), hex::encode(text), hex::encode_upper(text)]
        .into_iter()
        .chain(shifted);
    forms.any(|form| memchr::memmem::find(haystack, form.as_bytes()).is_some())
}

#[track_caller]
pub fn assert_absent(text: &str, value: &impl ToString) {
    assert!(
        !holds(value.to_string().as_bytes(), text),
        "{text} is in {:.2000}",
        value.to_string()
    );
}

/// Waits for something that another process does.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if holds() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it did not happen within a minute");
}

/// Runs a future for a test, which is written as plain blocking code.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    static RUNTIME: std::sync::LazyLock<tokio::runtime::Runtime> = std::sync::LazyLock::new(|| {
        #[expect(deprecated, reason = "the provider that the server uses")]
        rustls::crypto::ring::default_provider()
            .install_default()
            .ok();
        tokio::runtime::Runtime::new().unwrap()
    });
    RUNTIME.block_on(future)
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:.3000}");
}

/// A Postman collection. `more` holds its `item` and any other members.
pub fn collection(more: Value) -> String {
    let schema = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json";
    let mut file = json!({"info": {"name": "Orders", "schema": schema}});
    file.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    file.to_string()
}
