//! What a file must not hold, beyond what the API refuses.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::document::Document;
use crate::{
    formats::{
        draft::{DraftVariable, quotable},
        lenient::{list, word},
        snapshot::Entry,
    },
    model::{
        Code, Fields, Notice, Reference, Result,
        credentials::{self, Places},
        name, require,
    },
};

/// The fields in which only a credential can stand, or the password of a URL.
const CREDENTIAL_FIELDS: [&str; 4] = ["auth", "headers", "url", "clientCertificate"];

const WHERE_SECRETS_GO: &str = "Files are shared, so a secret's value is set in the web client or \
    through the API, or given to a run with --secret. If this one was ever committed, replace it.";

/// `variables` must be those of the document, in its order.
pub fn check_variables(document: &Document, variables: &[DraftVariable]) -> Result<()> {
    let given = document
        .members
        .get("variables")
        .map(list)
        .unwrap_or_default();
    let mut names = HashSet::new();

    for (index, (variable, as_given)) in variables.iter().zip(given).enumerate() {
        let field = format!("variables[{index}]");
        let name = quotable(&variable.name);

        if variable.secret && !word(&as_given["value"]).is_empty() {
            let cause = format!("`{name}` is a secret, so remove its `value`. {WHERE_SECRETS_GO}");
            return Err(document.fault(&format!("{field}.value"), cause));
        }
        if !names.insert(variable.name.to_ascii_lowercase()) {
            let cause = format!("`{name}` is defined twice here, ignoring case.");
            return Err(document.fault(&field, cause));
        }
        check_variable(variable).map_err(|error| document.fault(&field, error.to_string()))?;
    }
    Ok(())
}

fn check_variable(variable: &DraftVariable) -> Result<()> {
    let options = &variable.options;
    name::check_variable("name", &variable.name)?;
    name::check_value("value", variable.value.len())?;
    options.check_hosts()?;

    if let Some(reference) = &options.reference {
        Reference::parse(reference)?;
    }
    require!(
        variable.secret || (options.hosts.is_empty() && options.reference.is_none()),
        "Only a secret can have `hosts` or `ref`. Add `secret: true`, and give no `value`."
    );
    Ok(())
}

/// `fields` are those of the entry.
pub fn refuse_typed_credentials(
    document: &Document,
    entry: &Entry,
    fields: &mut Fields,
) -> Result<()> {
    if !credentials::has_typed(fields, Places::Certain) {
        return Ok(());
    }

    let holds_one = |field: &&str| {
        let mut alone = Entry {
            kind: entry.kind,
            fields: json!({"name": entry.name()}),
        };
        alone.set(field, entry.fields.get(field).cloned());
        has_typed_credential(&alone)
    };
    let field = CREDENTIAL_FIELDS
        .into_iter()
        .find(holds_one)
        .unwrap_or("auth");

    let cause = format!(
        "`{field}` holds a credential. Write a placeholder such as '{{{{token}}}}', and list that \
         name under `variables` with `secret: true`. {WHERE_SECRETS_GO}"
    );
    Err(document.fault(field, cause))
}

fn has_typed_credential(entry: &Entry) -> bool {
    let node = entry.to_node();
    node.is_ok_and(|mut node| credentials::has_typed(&mut node.fields, Places::Certain))
}

pub fn check_key(document: &Document, key: &Value) -> Result<String> {
    let key = word(key);
    name::check_label("key", key).map_err(|error| document.place(&error))?;
    Ok(key.to_owned())
}

/// The places where only a name suggests that plain text is a credential, such as "the header X-Api-Key".
pub fn likely_credentials(entry: &Entry) -> Vec<String> {
    let Ok(node) = entry.to_node() else {
        return Vec::new();
    };

    let mut places = Vec::new();
    if let Fields::Request(request) = &node.fields {
        places.extend(
            credentials::plain_in(request)
                .into_iter()
                .map(|plain| plain.place),
        );
    }
    for variable in &node.variables {
        if credentials::looks_like_credential(&variable.name)
            && credentials::is_typed_credential(&variable.value)
        {
            places.push(format!("the variable {}", variable.name));
        }
    }
    places
}

/// Masks what every save of a request masks, and warns if there was any.
pub fn mask_examples(document: &Document, fields: &mut Fields) -> Option<Notice> {
    let Fields::Request(request) = fields else {
        return None;
    };

    let as_typed = request.examples.clone();
    for example in &mut request.examples {
        credentials::mask_example(example);
    }
    if request.examples == as_typed {
        return None;
    }

    let cause =
        "An example holds what looks like a credential. It is read as `********`, so write that.";
    Some(document.warning(Code::PlainCredential, "examples", cause))
}
