//! Mends or drops what the server would refuse, so that one bad item does not cost the import.

use std::rc::Rc;

use super::{variables, walk::Visit};
use crate::{
    formats::draft::{Node, place},
    model::{Auth, Code, Environment, Fields, Links, Request, Settings, limits, name, tag},
};

pub(super) fn repair_name(fields: &mut Fields) {
    if name::check_label("name", fields.name()).is_ok() {
        return;
    }

    let pieces = fields.name().split(char::is_control);
    let pieces: Vec<_> = pieces.filter(|piece| !piece.is_empty()).collect();
    let one_line = pieces.join(" ");
    let shortened: String = one_line.trim().chars().take(limits::NAME_CHARS).collect();

    if shortened.is_empty() {
        fields.rename(format!("Untitled {}", fields.kind().noun()));
    } else {
        fields.rename(shortened);
    }
}

pub(super) fn repair_scope(node: &mut Node, visit: &mut Visit) {
    node.fields.set_links(Links::default());

    match &mut node.fields {
        Fields::Request(request) => repair_request(request, visit),
        Fields::Environment(environment) => repair_tags(environment, visit),
        _ => {}
    }
    variables::repair(&mut node.variables, visit);

    if visit.depth >= limits::NESTING {
        flatten(node, visit);
    }
}

fn repair_tags(environment: &mut Environment, visit: &mut Visit) {
    match tag::normalize("tags", &environment.tags) {
        Ok(tags) => environment.tags = tags,
        Err(error) => {
            visit.not_imported(format!("the tags are left out. {error}"));
            environment.tags.clear();
        }
    }
}

fn repair_request(request: &mut Request, visit: &mut Visit) {
    request.method = valid_method(&request.method, visit);

    if request.headers.len() > limits::HEADERS {
        let kept = limits::HEADERS;
        visit.not_imported(format!("the headers after the first {kept} are left out."));
        request.headers.truncate(kept);
    }

    if !request.has_valid_operation_id() {
        visit.not_imported("the operation's id is too long, and is left out.");
        request.operation_id = None;
    }

    clamp_settings(&mut request.settings, visit);

    request.captures.retain(|capture| {
        // A name outside the rule is no fault here: it is renamed later, with its placeholders.
        let mut renamed = capture.clone();
        renamed.name = name::conform(&capture.name);
        let alone = Request {
            captures: vec![renamed],
            ..Request::default()
        };
        passes_check(&alone, "a capture", visit)
    });

    let given_assertions = request.assertions.len();
    request.assertions.retain(|assertion| {
        let alone = Request {
            assertions: vec![assertion.clone()],
            ..Request::default()
        };
        passes_check(&alone, "an assertion", visit)
    });
    if request.assertions.len() < given_assertions {
        visit.draft.gaps.push(visit.place.to_owned());
    }
}

fn valid_method(given: &str, visit: &mut Visit) -> String {
    let alone = Request {
        method: given.trim().to_owned(),
        ..Request::default()
    };
    if alone.check().is_ok() {
        return alone.method;
    }

    if !alone.method.is_empty() {
        visit.not_imported("the method is not one word, so it is now GET.");
    }
    "GET".to_owned()
}

fn clamp_settings(settings: &mut Settings, visit: &mut Visit) {
    let given = *settings;
    settings.timeout_ms = given.timeout_ms.clamp(1, limits::TIMEOUT_MS);
    settings.max_redirects = given.max_redirects.min(limits::REDIRECTS);

    if *settings != given {
        visit.not_imported(
            "the timeout or the number of redirects is out of range, \
             and is now the nearest that is allowed.",
        );
    }
}

/// Checks a request that holds nothing but the part in question, and warns if that fails.
fn passes_check(alone: &Request, part: &str, visit: &mut Visit) -> bool {
    let Err(error) = alone.check() else {
        return true;
    };

    // The index is the part's in `alone`, not in the file.
    let cause = error.to_string().replace("[0]", "");
    visit.not_imported(format!("{part} is left out. {cause}"));
    false
}

/// An item on its way out of folders that are nested too deep.
struct Nested {
    node: Node,
    /// The auth of the nearest dissolved folder that has one.
    inherited: Rc<Auth>,
}

/// Moves the requests of all folders inside `node` up into it, in order and with their auth.
fn flatten(node: &mut Node, visit: &mut Visit) {
    let mut stack = Vec::new();
    let children = std::mem::take(&mut node.children);
    push_children(&mut stack, children, &Rc::new(Auth::Inherit {}));

    while let Some(nested) = stack.pop() {
        let mut item = nested.node;

        if let Fields::Request(request) = &mut item.fields {
            if matches!(request.auth, Auth::Inherit {}) {
                request.auth = Auth::clone(&nested.inherited);
            }
            node.children.push(item);
            continue;
        }

        let folder = place(visit.place, item.fields.name());
        let message = format!(
            "folders nest at most {} deep. \
             Its requests move up, and its scripts and variables are left out.",
            limits::NESTING
        );
        visit.draft.warn(Code::NotImported, &folder, message);

        let inherited = match item.fields.auth_mut() {
            None | Some(Auth::Inherit {}) => nested.inherited,
            Some(own) => Rc::new(own.clone()),
        };
        push_children(&mut stack, item.children, &inherited);
    }
}

/// Pushes in reverse, so that the first child is taken first.
fn push_children(stack: &mut Vec<Nested>, children: Vec<Node>, inherited: &Rc<Auth>) {
    for node in children.into_iter().rev() {
        let inherited = inherited.clone();
        stack.push(Nested { node, inherited });
    }
}
