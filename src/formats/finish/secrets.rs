//! Decides which values of a file become secrets.

use super::walk::Visit;
use crate::{
    formats::draft::{DraftVariable, Format, Node, Purpose, quotable},
    model::{
        Code, MASK, VariableOptions,
        credentials::{self, Lifted, Lifter, Places},
        limits,
        name::FreeNames,
    },
};

/// Makes secrets of the variables that the file marks so, or that look like credentials.
pub(super) fn mark_variables(node: &mut Node, visit: &mut Visit) {
    // In hushpost's own file, the author has already chosen for each variable.
    if visit.draft.format == Format::Hushpost {
        return;
    }

    for variable in &mut node.variables {
        let Some(reason) = reason_for_secrecy(variable) else {
            continue;
        };
        variable.secret = true;

        let name = quotable(&variable.name);
        let message = format!("`{name}` {reason}, so it is a secret.");
        visit.warn_of(&name, Code::MadeSecret, message);
    }
}

fn reason_for_secrecy(variable: &DraftVariable) -> Option<&'static str> {
    if variable.secret {
        Some("is marked secret")
    } else if credentials::is_credential(&variable.name, &variable.value) {
        Some("looks like a credential")
    } else if is_url_with_password(&variable.value) {
        Some("holds a URL with a password")
    } else {
        None
    }
}

fn is_url_with_password(value: &str) -> bool {
    let Some(password) = credentials::in_url(value) else {
        return false;
    };
    value.contains("://") && credentials::is_typed_credential(&value[password])
}

/// Moves the credentials that are typed into a scope's fields to secrets of that scope.
pub(super) fn lift_credentials(
    node: &mut Node,
    visit: &mut Visit,
    purpose: Purpose,
    taken: &mut FreeNames,
) {
    let places = match purpose {
        Purpose::Store => Places::CertainAndNamed,
        // A run stores nothing, and its scripts expect the rows and the body as the file has them.
        Purpose::Run => Places::Certain,
    };

    for credential in Lifter::new(places, taken).lift(&mut node.fields) {
        node.variables.push(secret_for(credential, visit));
    }
}

fn secret_for(credential: Lifted, visit: &mut Visit) -> DraftVariable {
    let name = credential.name;
    let message = format!("a typed credential is now the secret `{name}`.");
    visit.warn_of(&name, Code::MadeSecret, message);

    let mut value = credential.value;
    if value.len() > limits::VALUE || *value == MASK {
        let message = format!("`{name}` is too large or only a mask, so it is empty.");
        visit.warn_of(&name, Code::NotImported, message);
        value.clear();
    }

    DraftVariable {
        name,
        value,
        secret: true,
        options: VariableOptions {
            description: credential.description,
            ..VariableOptions::default()
        },
    }
}
