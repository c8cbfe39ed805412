//! The tree of a collection: its folders and requests, with what each inherits.

use serde_json::Value;

use super::{auth, behavior::Behavior, context::ItemContext, request, rows, scripts, variables};
use crate::{
    formats::{
        auth::effective,
        draft::{Draft, DraftVariable, Format, Node, Purpose, place, quotable},
        lenient::{is_set, list, text},
    },
    model::{Auth, Folder, Project, Result, require},
};

/// The collection or folder around an item.
struct Parent<'a> {
    /// Its place in warnings, which is empty for the collection.
    place: &'a str,
    /// The way to its members in the JSON, such as `item[2].`.
    json_path: &'a str,
    /// Its own auth, or the one that it inherits.
    auth: &'a Auth,
    behavior: Behavior,
}

pub fn read(collection: &Value, purpose: Purpose) -> Result<Draft> {
    let mut draft = Draft::new(Format::Postman);
    let name = text(&collection["info"]["name"]);
    let mut context = ItemContext {
        draft: &mut draft,
        place: &quotable(&name),
        purpose,
    };

    let project = Project {
        name,
        description: description(collection),
        auth: auth::read(&collection["auth"], &mut context),
        scripts: scripts::read(collection, &mut context),
        ..Project::default()
    };
    let parent = Parent {
        place: "",
        json_path: "",
        auth: &project.auth,
        behavior: Behavior::default().overridden_by(collection, &mut context),
    };
    let children = read_items(collection, &parent, &mut context)?;

    let given_variables = match &collection["variable"] {
        Value::Null => &collection["variables"],
        given => given,
    };
    variables::warn_of_types(given_variables, &project.name, &mut draft);
    draft.project = Some(Node {
        variables: variables::read(given_variables),
        children,
        ..Node::new(project)
    });
    Ok(draft)
}

fn description(collection: &Value) -> String {
    let in_info = rows::description(&collection["info"]);
    if in_info.is_empty() {
        rows::description(collection)
    } else {
        in_info
    }
}

/// Reads the items of `owner`, which is the collection or a folder.
fn read_items(owner: &Value, parent: &Parent, outer: &mut ItemContext) -> Result<Vec<Node>> {
    require!(
        owner["item"].is_array(),
        "`{}item` of the Postman collection must be a list.",
        parent.json_path
    );

    let mut nodes = Vec::new();
    for (index, item) in list(&owner["item"]).iter().enumerate() {
        let mut context = ItemContext {
            draft: outer.draft,
            place: &place(parent.place, &name_in_warnings(item, index)),
            purpose: outer.purpose,
        };
        let behavior = parent.behavior.overridden_by(item, &mut context);

        let is_folder = !item["item"].is_null();
        let mut node = if is_folder {
            read_folder(item, index, parent, behavior, &mut context)?
        } else {
            match request::read(item, parent.auth, &behavior, &mut context) {
                Some(request) => Node::new(request),
                None => continue,
            }
        };
        node.variables = own_variables(item, &mut context);
        nodes.push(node);
    }
    Ok(nodes)
}

fn name_in_warnings(item: &Value, index: usize) -> String {
    let name = text(&item["name"]);
    if name.trim().is_empty() {
        format!("item {}", index + 1)
    } else {
        name
    }
}

fn read_folder(
    item: &Value,
    index: usize,
    parent: &Parent,
    behavior: Behavior,
    context: &mut ItemContext,
) -> Result<Node> {
    let folder = Folder {
        name: text(&item["name"]),
        description: rows::description(item),
        auth: auth::read(&item["auth"], context),
        scripts: scripts::read(item, context),
        ..Folder::default()
    };

    let as_parent = Parent {
        place: context.place,
        json_path: &format!("{}item[{index}].", parent.json_path),
        auth: effective(&folder.auth, parent.auth),
        behavior,
    };
    let children = read_items(item, &as_parent, context)?;

    Ok(Node {
        children,
        ..Node::new(folder)
    })
}

fn own_variables(item: &Value, context: &mut ItemContext) -> Vec<DraftVariable> {
    if is_set(&item["variable"]) {
        if context.purpose == Purpose::Run {
            context.warn("its own variables are ignored, as they are by newman.");
            return Vec::new();
        }
        context.warn("its own variables count here, though newman ignores them.");
    }
    variables::read(&item["variable"])
}
