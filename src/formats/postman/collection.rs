//! The tree of a collection: its folders and requests, with what each inherits.

use serde_json::Value;

use super::{Here, auth, behavior::Behavior, body, rows, url, variables};
use crate::{
    formats::{
        document::is_set,
        draft::{Draft, DraftVariable, Node, place},
        read::Purpose,
        reading::{list, text},
    },
    model::{Auth, Folder, Project, Request, Result, Scripts, require},
};

/// What the items of a folder inherit.
struct Around<'a> {
    place: &'a str,
    /// In the JSON, such as `item[2].`.
    path: &'a str,
    auth: &'a Auth,
    behavior: Behavior,
    purpose: Purpose,
}

pub fn read(doc: &Value, purpose: Purpose) -> Result<Draft> {
    let mut draft = Draft {
        format: "postman",
        ..Draft::default()
    };
    let name = text(&doc["info"]["name"]);
    let here = &mut Here {
        draft: &mut draft,
        place: &place("", &name),
        purpose,
    };
    let description = [&doc["info"], doc]
        .map(rows::description)
        .into_iter()
        .find(|it| !it.is_empty());
    let project = Project {
        name,
        description: description.unwrap_or_default(),
        auth: auth::read(&doc["auth"], here),
        scripts: scripts(doc, here),
        library_ids: Vec::new(),
    };
    let behavior = Behavior::default().within(&doc["protocolProfileBehavior"], here);
    let around = Around {
        place: "",
        path: "",
        auth: &project.auth,
        behavior,
        purpose,
    };
    let children = items(&doc["item"], &around, &mut draft)?;
    let variables = variables::read(if doc["variable"].is_null() {
        &doc["variables"]
    } else {
        &doc["variable"]
    });
    draft.project = Some(Node {
        variables,
        children,
        ..Node::new(project)
    });
    Ok(draft)
}

fn items(given: &Value, around: &Around, draft: &mut Draft) -> Result<Vec<Node>> {
    require!(
        given.is_array(),
        "`{}item` of the Postman collection must be a list.",
        around.path
    );
    let mut nodes = Vec::new();
    for (index, item) in list(given).iter().enumerate() {
        let name = text(&item["name"]);
        let place = place(
            around.place,
            &if name.trim().is_empty() {
                format!("item {}", index + 1)
            } else {
                name.clone()
            },
        );
        let here = &mut Here {
            draft,
            place: &place,
            purpose: around.purpose,
        };
        let behavior = around
            .behavior
            .within(&item["protocolProfileBehavior"], here);
        let mut node = if !item["item"].is_null() {
            let folder = Folder {
                name,
                description: rows::description(item),
                auth: auth::read(&item["auth"], here),
                scripts: scripts(item, here),
                ..Folder::default()
            };
            let auth = if folder.auth == (Auth::Inherit {}) {
                around.auth
            } else {
                &folder.auth
            };
            let path = format!("{}item[{index}].", around.path);
            let inside = Around {
                place: &place,
                path: &path,
                auth,
                behavior,
                purpose: around.purpose,
            };
            Node {
                children: items(&item["item"], &inside, here.draft)?,
                ..Node::new(folder)
            }
        } else if let Some(request) = request(item, around.auth, &behavior, here) {
            Node::new(request)
        } else {
            continue;
        };
        node.variables = own_variables(item, here);
        nodes.push(node);
    }
    Ok(nodes)
}

fn own_variables(item: &Value, here: &mut Here) -> Vec<DraftVariable> {
    if here.purpose == Purpose::Run && is_set(&item["variable"]) {
        here.lose("its own variables are ignored, as they are by newman.");
        return Vec::new();
    }
    variables::read(&item["variable"])
}

fn request(
    item: &Value,
    inherited: &Auth,
    behavior: &Behavior,
    here: &mut Here,
) -> Option<Request> {
    let given = &item["request"];
    if !given.is_object() && !given.is_string() {
        here.lose("it has no request, and is left out.");
        return None;
    }
    let method = text(&given["method"]).trim().to_ascii_uppercase();
    let mut descriptions = vec![rows::description(item), rows::description(given)];
    descriptions.retain(|it| !it.is_empty());
    descriptions.dedup();
    let mut request = Request {
        name: text(&item["name"]),
        description: descriptions.join("\n\n"),
        method: if method.is_empty() {
            "GET".into()
        } else {
            method
        },
        headers: rows::headers(&given["header"]),
        settings: behavior.settings,
        ..Request::default()
    };
    url::read(
        if given.is_string() {
            given
        } else {
            &given["url"]
        },
        &mut request,
    );
    let (scheme, rest) = request.url.split_once("://").unwrap_or(("", &request.url));
    if ["ws", "wss", "grpc", "grpcs", "mqtt", "mqtts"]
        .contains(&scheme.to_ascii_lowercase().as_str())
    {
        here.lose("it is not an HTTP request, and is left out.");
        return None;
    }
    if request.name.trim().is_empty() {
        // Only the path, since the rest may hold a credential.
        request.name = format!(
            "{} {}",
            request.method,
            rest.find('/').map_or("/", |at| &rest[at..])
        );
    }
    request.auth = auth::read(&given["auth"], here);
    request.body = body::read(&given["body"], &request, behavior, here);
    request.scripts = scripts(item, here);
    auth::disable_replaced_rows(&mut request, inherited, here);
    for key in ["proxy", "certificate"]
        .into_iter()
        .filter(|key| is_set(&given[key]))
    {
        here.lose(format!("its {key} is left out."));
    }
    if is_set(&given["event"]) {
        here.lose_if_stored(
            "a script inside `request` is left out, since Postman does not run it there.",
        );
    }
    if is_set(&item["response"]) {
        here.lose_if_stored("its saved example responses are left out.");
    }
    Some(request)
}

fn scripts(owner: &Value, here: &mut Here) -> Scripts {
    let (mut pre, mut post) = (Vec::new(), Vec::new());
    for event in rows::members(&owner["event"]) {
        let script = &event["script"];
        let source = match if script.is_object() {
            &script["exec"]
        } else {
            script
        } {
            Value::Array(lines) => lines.iter().map(text).collect::<Vec<_>>().join("\n"),
            other => text(other),
        };
        match event["listen"].as_str() {
            _ if source.trim().is_empty() && is_set(&script["src"]) => {
                here.lose("a script at a URL is left out.")
            }
            _ if source.trim().is_empty() => {}
            _ if event["disabled"] == true => here.lose_if_stored("a disabled script is left out."),
            Some("prerequest") => pre.push(source),
            Some("test") => post.push(source),
            _ => here.lose("a script for an unknown event is left out."),
        }
    }
    // In blocks, since each may declare the same names.
    let join = |sources: Vec<String>| match sources.len() {
        0 | 1 => sources.concat(),
        _ => sources
            .iter()
            .map(|source| format!("{{\n{source}\n}}\n"))
            .collect(),
    };
    Scripts {
        pre: join(pre),
        post: join(post),
    }
}
