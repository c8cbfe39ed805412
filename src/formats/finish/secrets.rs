//! Decides which values become secrets.

use zeroize::Zeroizing;

use crate::{
    formats::{
        draft::{Draft, DraftVariable, Node, place},
        read::Purpose,
    },
    model::{
        Body, Code, Fields, MASK, Request, VariableOptions,
        credentials::{self, Lifted, is_sample, looks_like_credential},
        limits,
        name::{self, FreeNames},
        template,
    },
};

pub(super) fn mark(node: &mut Node, here: &str, _: usize, draft: &mut Draft) {
    // Its author has chosen already.
    if draft.format == "hushpost" {
        return;
    }
    for variable in &mut node.variables {
        let value = variable.value.as_str();
        let password = credentials::in_url(value)
            .filter(|_| value.contains("://"))
            .map(|range| &value[range]);
        let why = match () {
            () if variable.secret => "is marked secret",
            () if is_sample(value) => continue,
            () if looks_like_credential(&variable.name) => "looks like a credential",
            () if password.is_some_and(is_typed) => "holds a URL with a password",
            () => continue,
        };
        variable.secret = true;
        let name = place("", &variable.name);
        draft.warn_of(
            &[&name],
            Code::MadeSecret,
            here,
            format!("`{name}` {why}, so it is a secret."),
        );
    }
}

fn is_typed(value: &str) -> bool {
    let hint = value.starts_with('<') && value.ends_with('>');
    !value.trim().is_empty() && !hint && !is_sample(value) && !template::has_placeholder(value)
}

/// Moves typed credentials into secret variables of their scope.
pub(super) fn lift(
    node: &mut Node,
    here: &str,
    purpose: Purpose,
    taken: &mut FreeNames,
    draft: &mut Draft,
) {
    let mut lifted = credentials::lift(&mut node.fields, taken);
    // A run's scripts may read the rows, and an API description has only examples in them.
    let by_name = purpose == Purpose::Store && !["hushpost", "openapi"].contains(&draft.format);
    if let (Fields::Request(request), true) = (&mut node.fields, by_name) {
        lift_rows(request, taken, &mut lifted);
    }
    for Lifted { name, mut value } in lifted {
        draft.warn_of(
            &[&name],
            Code::MadeSecret,
            here,
            format!("a typed credential is now the secret `{name}`."),
        );
        if value.len() > limits::VALUE || *value == MASK {
            draft.warn_of(
                &[&name],
                Code::NotImported,
                here,
                format!("`{name}` is too large or only a mask, so it is empty."),
            );
            value.clear();
        }
        node.variables.push(DraftVariable {
            name,
            value,
            secret: true,
            options: VariableOptions::default(),
        });
    }
}

fn lift_rows(request: &mut Request, taken: &mut FreeNames, lifted: &mut Vec<Lifted>) {
    let mut take = |name: &str, value: &mut String| {
        if name.len() <= 64 && is_typed(value) && looks_like_credential(name) {
            let name = taken.claim(&name::conform(name));
            let value = Zeroizing::new(std::mem::replace(value, format!("{{{{{name}}}}}")));
            lifted.push(Lifted { name, value });
        }
    };
    request
        .headers
        .iter_mut()
        .chain(&mut request.query)
        .for_each(|row| take(&row.name, &mut row.value));
    match &mut request.body {
        Body::Form { fields } => fields
            .iter_mut()
            .for_each(|row| take(&row.name, &mut row.value)),
        Body::Multipart { fields } => fields
            .iter_mut()
            .for_each(|part| take(&part.name, &mut part.value)),
        _ => {}
    }
    let Some((base, query)) = request.url.split_once('?') else {
        return;
    };
    let pairs = query.split('&').map(|pair| {
        // A value that is filled into a URL's query gets encoded, which must change nothing.
        let is_plain = |value: &str| {
            value
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte))
        };
        let Some((name, value)) = pair.split_once('=').filter(|(_, value)| is_plain(value)) else {
            return pair.into();
        };
        let mut value = value.to_owned();
        take(name, &mut value);
        format!("{name}={value}")
    });
    request.url = format!("{base}?{}", pairs.collect::<Vec<_>>().join("&"));
}
