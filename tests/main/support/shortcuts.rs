//! The calls that many tests make. Those that create something return its id.

use super::{Answer, Client, Json, Value, json};

impl Client {
    #[track_caller]
    pub fn create_named(&self, path: &str, name: &str) -> String {
        self.post(path, json!({"name": name})).id()
    }

    #[track_caller]
    pub fn define(&self, scope: &str, fields: Value) -> String {
        let path = format!("/scopes/{scope}/variables");
        self.post(&path, fields).id()
    }

    #[track_caller]
    pub fn var(&self, scope: &str, name: &str, value: &str) -> String {
        self.define(scope, json!({"name": name, "value": value}))
    }

    #[track_caller]
    pub fn secret(&self, scope: &str, name: &str, value: &str) -> String {
        self.define(scope, json!({"name": name, "value": value, "secret": true}))
    }

    #[track_caller]
    pub fn bound_secret(&self, scope: &str, name: &str, value: &str, host: &str) -> String {
        let fields = json!({"name": name, "value": value, "secret": true, "hosts": [host]});
        self.define(scope, fields)
    }

    #[track_caller]
    pub fn variables(&self, scope: &str) -> Value {
        self.items(&format!("/scopes/{scope}/variables"))
    }

    #[track_caller]
    pub fn preview(&self, request: &str, call: Value) -> Value {
        self.call(&format!("POST /requests/{request}/preview"), call, 200)
    }

    #[track_caller]
    pub fn execute(&self, request: &str, call: Value) -> Value {
        self.post(&format!("/requests/{request}/execute"), call)
    }

    /// Brings a thing back from the bin.
    #[track_caller]
    pub fn restore(&self, id: &str) -> Value {
        self.call(&format!("POST /bin/{id}/restore"), Value::Null, 200)
    }

    /// Deletes a thing, and takes it out of the bin for good.
    #[track_caller]
    pub fn delete_for_good(&self, collection: &str, id: &str) {
        self.delete(&format!("/{collection}/{id}"));
        self.delete(&format!("/bin/{id}"));
    }

    /// An execution as history has it.
    #[track_caller]
    pub fn stored(&self, execution: &Value) -> Value {
        self.get(&format!("/executions/{}", execution.id()))
    }

    /// The download of an execution's response body.
    #[track_caller]
    pub fn stored_body(&self, execution: &Value) -> Answer {
        self.download(&format!("/executions/{}/body", execution.id()))
    }

    /// Waits for the end of a run, and returns it.
    #[track_caller]
    pub fn ended_run(&self, run: &str) -> Value {
        let run = self.get(&format!("/runs/{run}?waitMs=30000"));
        assert_ne!(run["status"], "running");
        run
    }

    #[track_caller]
    pub fn cancel(&self, execution: &str) -> u16 {
        self.answer(&format!("POST /executions/{execution}/cancel"), "")
            .status
    }

    /// Sends a message on an open WebSocket.
    #[track_caller]
    pub fn say(&self, execution: &str, text: &str) -> u16 {
        let body = json!({"text": text}).to_string();
        self.answer(&format!("POST /executions/{execution}/messages"), body)
            .status
    }

    /// The entries of the server's audit log that have this action, newest first.
    #[track_caller]
    pub fn audited(&self, action: &str) -> Value {
        let log = self.items("/audit?limit=1000");
        let entries = log.list().iter().filter(|entry| entry["action"] == action);
        entries.cloned().collect()
    }
}
