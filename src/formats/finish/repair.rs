//! Mends or drops what the server would refuse, so that one bad item does not cost the whole import.

use std::collections::{HashMap, HashSet};

use crate::{
    formats::draft::{Draft, DraftVariable, Node, place},
    model::{Auth, Code, Fields, Kind, MASK, Reference, Request, limits, name, tag},
};

pub(super) fn label(fields: &mut Fields) {
    if name::check_label("name", fields.name()).is_err() {
        let words: Vec<_> = fields
            .name()
            .split(char::is_control)
            .filter(|word| !word.is_empty())
            .collect();
        let label: String = words
            .join(" ")
            .trim()
            .chars()
            .take(limits::NAME_CHARS)
            .collect();
        fields.rename(if label.is_empty() {
            format!("Untitled {}", fields.kind().noun())
        } else {
            label
        });
    }
}

pub(super) fn scope(node: &mut Node, here: &str, depth: usize, draft: &mut Draft) {
    let mut lose = |message: &str| draft.warn(Code::NotImported, here, message);
    node.fields.set_links(Default::default());
    match &mut node.fields {
        Fields::Request(fields) => request(fields, &mut lose),
        Fields::Environment(fields) => {
            fields.tags = tag::normalize("tags", &fields.tags).unwrap_or_else(|error| {
                lose(&format!("the tags are left out. {error}"));
                Vec::new()
            });
        }
        _ => {}
    }
    variables(&mut node.variables, here, draft);
    if depth >= limits::NESTING {
        flatten(node, here, draft);
    }
}

fn request(request: &mut Request, lose: &mut impl FnMut(&str)) {
    request.method = request.method.trim().to_owned();
    if request.method.is_empty() {
        request.method = "GET".into();
    }
    if (Request {
        method: request.method.clone(),
        ..Request::default()
    })
    .check()
    .is_err()
    {
        lose("the method is not one word, so it is now GET.");
        request.method = "GET".into();
    }
    if request.headers.len() > limits::HEADERS {
        lose(&format!(
            "the headers after the first {} are left out.",
            limits::HEADERS
        ));
        request.headers.truncate(limits::HEADERS);
    }
    let given = request.settings;
    request.settings.timeout_ms = given.timeout_ms.clamp(1, limits::TIMEOUT_MS);
    request.settings.max_redirects = given.max_redirects.min(limits::REDIRECTS);
    if request.settings != given {
        lose(
            "the timeout or the number of redirects is out of range, and is now the nearest that is allowed.",
        );
    }
    let mut keep = |what: &str, alone: Request| {
        alone
            .check()
            .inspect_err(|error| {
                lose(&format!(
                    "{what} is left out. {}",
                    error.to_string().replace("[0]", "")
                ))
            })
            .is_ok()
    };
    request.captures.retain(|capture| {
        // Its name is conformed later, along with its placeholders.
        let capture = crate::model::Capture {
            name: name::conform(&capture.name),
            ..capture.clone()
        };
        keep(
            "a capture",
            Request {
                captures: vec![capture],
                ..Request::default()
            },
        )
    });
    request.assertions.retain(|it| {
        keep(
            "an assertion",
            Request {
                assertions: vec![it.clone()],
                ..Request::default()
            },
        )
    });
}

/// Of several definitions of one name the last enabled one counts, as in Postman and in a shell.
fn variables(variables: &mut Vec<DraftVariable>, here: &str, draft: &mut Draft) {
    let mut winners: HashMap<&str, usize> = HashMap::new();
    for (index, variable) in variables.iter().enumerate() {
        let winner = winners.entry(&variable.name).or_insert(index);
        if variable.options.enabled || !variables[*winner].options.enabled {
            *winner = index;
        }
    }
    let winners: HashSet<usize> = winners.into_values().collect();
    let mut indices = 0..;
    variables.retain_mut(|variable| {
        let wins = indices.next().is_some_and(|index| winners.contains(&index));
        let shown = place("", &variable.name);
        let mut lose = |why: &str| {
            draft.warn_of(
                &[&shown],
                Code::NotImported,
                here,
                format!("`{shown}` {why}"),
            )
        };
        if variable.name.trim().is_empty() {
            if !variable.value.is_empty() {
                draft.warn(
                    Code::NotImported,
                    here,
                    "a variable with no name is left out.",
                );
            }
            false
        } else if !wins {
            lose("is defined more than once. Only its last enabled definition is kept.");
            false
        } else if let Err(error) = variable_traits(variable) {
            lose(&format!("is left out. {error}"));
            false
        } else {
            if variable.secret && *variable.value == MASK {
                lose("holds only a mask, so it is empty.");
                variable.value.clear();
            }
            true
        }
    });
}

/// A secret with a broken binding goes altogether: without the binding it could be sent anywhere.
fn variable_traits(variable: &mut DraftVariable) -> crate::model::Result<()> {
    let options = &mut variable.options;
    name::check_value("value", variable.value.len())?;
    name::check_value("description", options.description.len())?;
    options.check_hosts()?;
    if let Some(reference) = &options.reference {
        Reference::parse(reference)?;
        variable.value.clear();
    }
    variable.secret |= options.reference.is_some() || !options.hosts.is_empty();
    options.tags.clear();
    options
        .alias
        .take_if(|alias| name::check_label("alias", alias).is_err());
    Ok(())
}

/// Moves the requests of all folders inside `node` up into it, in order, with the auth that they inherited.
fn flatten(node: &mut Node, here: &str, draft: &mut Draft) {
    let mut stack: Vec<_> = node
        .children
        .drain(..)
        .rev()
        .map(|child| (child, std::rc::Rc::new(Auth::default())))
        .collect();
    while let Some((mut child, mut inherited)) = stack.pop() {
        let kind = child.fields.kind();
        match child.fields.auth_mut() {
            Some(auth @ Auth::Inherit {}) if kind == Kind::Request => {
                *auth = Auth::clone(&inherited)
            }
            Some(Auth::Inherit {}) | None => {}
            Some(auth) => inherited = auth.clone().into(),
        }
        if kind == Kind::Request {
            node.children.push(child);
            continue;
        }
        let message = format!(
            "folders nest at most {} deep. Its requests move up, and its scripts and variables are left out.",
            limits::NESTING
        );
        draft.warn(
            Code::NotImported,
            &place(here, child.fields.name()),
            message,
        );
        stack.extend(
            child
                .children
                .into_iter()
                .rev()
                .map(|inner| (inner, inherited.clone())),
        );
    }
}
