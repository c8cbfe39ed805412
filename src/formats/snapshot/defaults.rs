//! Leaves out of a scope's JSON whatever reading it would fill in again.

use std::sync::LazyLock;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::model::{
    Assertion, Auth, Body, Capture, ClientCertificate, Environment, ExampleResponse, Fields,
    Folder, Part, Project, Request, Row, SavedMessage, Scripts, Settings,
    json::{Object, to_object},
};

static REQUEST: LazyLock<Object> = LazyLock::new(|| {
    let mut defaults = to_object(&Request::default());
    // A request is easier to read with its method, even if that is GET.
    defaults.shift_remove("method");
    defaults.shift_remove("settings");
    defaults
});

/// Those of a new request, whose choice of a redirect's method is not that of an old one.
static SETTINGS: LazyLock<Object> = LazyLock::new(|| {
    let mut request = Object::new();
    Settings::choose_redirect_method(&mut request);
    filled_in::<Settings>(&request["settings"])
});

pub fn without_defaults(fields: &Fields) -> Object {
    let mut members = to_object(fields);

    match fields {
        Fields::Project(_) => drop_equal(&mut members, &to_object(&Project::default())),
        Fields::Environment(_) => drop_equal(&mut members, &to_object(&Environment::default())),
        Fields::Folder(_) => drop_equal(&mut members, &to_object(&Folder::default())),
        Fields::Request(request) => {
            members["settings"]["redirectMethod"] = json!(request.settings.redirect_method);
            drop_equal(&mut members, &REQUEST);
        }
        Fields::Workspace(_) | Fields::Library(_) | Fields::Gateway(_) => {}
    }

    for (name, value) in &mut members {
        shorten_member(name, value);
    }
    members.retain(|name, value| name != "settings" || *value != json!({}));
    members
}

fn shorten_member(name: &str, value: &mut Value) {
    match name {
        "auth" => shorten::<Auth>(value, &["type"]),
        "body" => shorten_body(value),
        "scripts" => shorten::<Scripts>(value, &[]),
        "clientCertificate" => shorten::<ClientCertificate>(value, &[]),
        "path" | "query" | "headers" => shorten_each::<Row>(value, &[]),
        "messages" => shorten_each::<SavedMessage>(value, &[]),
        "examples" => shorten_each::<ExampleResponse>(value, &[]),
        "assertions" => shorten_each::<Assertion>(value, &["from", "op"]),
        "captures" => items(value).for_each(shorten_capture),
        "settings" => {
            if let Some(settings) = value.as_object_mut() {
                drop_equal(settings, &SETTINGS);
            }
        }
        _ => {}
    }
}

fn shorten_body(body: &mut Value) {
    shorten::<Body>(body, &["type"]);

    let is_multipart = body["type"] == "multipart";
    match body.get_mut("fields") {
        Some(parts) if is_multipart => shorten_each::<Part>(parts, &[]),
        Some(rows) => shorten_each::<Row>(rows, &[]),
        None => {}
    }
}

/// A secret that someone chose differs from one that the capture's name decided, so it stays.
fn shorten_capture(capture: &mut Value) {
    let is_chosen_secret = capture["secret"] == true && capture["secretByName"] != true;
    shorten::<Capture>(capture, &["name", "from"]);
    if is_chosen_secret {
        capture["secret"] = true.into();
    }
}

fn shorten_each<T: Serialize + DeserializeOwned>(list: &mut Value, required: &[&str]) {
    for item in items(list) {
        shorten::<T>(item, required);
    }
}

/// Drops the members that a `T` with only its `required` members has as well.
fn shorten<T: Serialize + DeserializeOwned>(value: &mut Value, required: &[&str]) {
    let Some(members) = value.as_object_mut() else {
        return;
    };

    let mut least = json!({});
    for name in required {
        least[name] = members.get(*name).cloned().unwrap_or_default();
    }

    let mut defaults = filled_in::<T>(&least);
    defaults.retain(|name, _| !required.contains(&name.as_str()));
    drop_equal(members, &defaults);
}

fn filled_in<T: Serialize + DeserializeOwned>(given: &Value) -> Object {
    let read = T::deserialize(given);
    read.map(|whole| to_object(&whole)).unwrap_or_default()
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

pub fn drop_equal(members: &mut Object, defaults: &Object) {
    members.retain(|name, value| defaults.get(name) != Some(value));
}
