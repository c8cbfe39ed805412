//! Decides which values of a file become secrets.

use zeroize::Zeroizing;

use super::walk::Visit;
use crate::{
    formats::{
        draft::{DraftVariable, Node, quotable},
        read::Purpose,
        wire,
    },
    model::{
        Body, Code, Fields, MASK, Request, VariableOptions,
        credentials::{self, Lifted, is_sample, looks_like_credential},
        limits,
        name::{self, FreeNames},
        template,
    },
};

/// Makes secrets of the variables that the file marks so, or that look like credentials.
pub(super) fn mark_variables(node: &mut Node, visit: &mut Visit) {
    // In hushpost's own file, the author has already chosen for each variable.
    if visit.draft.format == "hushpost" {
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
    value.contains("://") && is_typed(&value[password])
}

fn is_typed(value: &str) -> bool {
    let is_hint = value.starts_with('<') && value.ends_with('>');
    !value.trim().is_empty() && !is_hint && !is_sample(value) && !template::has_placeholder(value)
}

/// Moves the credentials that are typed into a scope's fields to secrets of that scope.
pub(super) fn lift_credentials(
    node: &mut Node,
    visit: &mut Visit,
    purpose: Purpose,
    taken: &mut FreeNames,
) {
    let mut lifted = credentials::lift(&mut node.fields, taken);

    // A run's scripts may read the rows, and an API description has only examples in them.
    let by_name =
        purpose == Purpose::Store && !["hushpost", "openapi"].contains(&visit.draft.format);
    if by_name && let Fields::Request(request) = &mut node.fields {
        lift_rows(request, taken, &mut lifted);
    }

    for credential in lifted {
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
        options: VariableOptions::default(),
    }
}

fn lift_rows(request: &mut Request, taken: &mut FreeNames, lifted: &mut Vec<Lifted>) {
    let mut take = |name: &str, value: &mut String| {
        if name.len() <= 64 && is_typed(value) && looks_like_credential(name) {
            let name = taken.claim(&name::conform(name));
            let value = Zeroizing::new(std::mem::replace(value, wire::placeholder(&name)));
            lifted.push(Lifted { name, value });
        }
    };

    for row in request.headers.iter_mut().chain(&mut request.query) {
        take(&row.name, &mut row.value);
    }
    match &mut request.body {
        Body::Form { fields } => {
            for row in fields {
                take(&row.name, &mut row.value);
            }
        }
        Body::Multipart { fields } => {
            for part in fields {
                take(&part.name, &mut part.value);
            }
        }
        _ => {}
    }

    let Some((base, query)) = request.url.split_once('?') else {
        return;
    };
    let mut pairs = Vec::new();
    for pair in query.split('&') {
        match pair.split_once('=') {
            // A value that is filled into a URL's query gets encoded, which must change nothing.
            Some((name, value)) if wire::encode(value) == value => {
                let mut value = value.to_owned();
                take(name, &mut value);
                pairs.push(format!("{name}={value}"));
            }
            _ => pairs.push(pair.to_owned()),
        }
    }
    request.url = format!("{base}?{}", pairs.join("&"));
}
