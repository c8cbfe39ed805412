//! Says what a project has or needs that its export does not hold.

use std::collections::BTreeSet;

use super::export::ExportFormat;
use crate::{
    formats::{export::Export, used_names},
    model::{Kind, Scope, Tree, Uuid},
    service::access::Bounds,
};

/// The names in one warning take about this much. Warnings travel as headers, and a proxy may
/// allow a reply only 4 KiB of those.
const LISTED_BYTES: usize = 300;

/// Scopes whose variables are not in the file.
struct Source {
    /// Such as `a library`.
    description: &'static str,
    scopes: Vec<Uuid>,
}

/// There are four at most.
pub fn warnings(
    export: &Export,
    format: ExportFormat,
    tree: &Tree,
    bounds: &Bounds,
) -> Vec<String> {
    let is_in_file = |scope: &Scope| match scope.meta.kind {
        Kind::Gateway => false,
        Kind::Environment => format == ExportFormat::Hushpost,
        _ => true,
    };
    let mut undefined = used_names::undefined(export, is_in_file);

    let mut warnings = Vec::new();
    for source in sources(tree) {
        let mut names = BTreeSet::new();
        for variable in source.scopes.iter().flat_map(|id| tree.variables(*id)) {
            if bounds.sees_variable(variable) && undefined.remove(&variable.name) {
                names.insert(variable.name.as_str());
            }
        }
        if !names.is_empty() {
            warnings.push(format!(
                "The file uses names from {} that it does not hold: {}.",
                source.description,
                listed(&names)
            ));
        }
    }

    let scopes = &export.bundle.scopes;
    if scopes.iter().any(|scope| scope.meta.kind == Kind::Gateway) {
        warnings.push("The project's gateways are not in the file.".to_owned());
    }
    warnings
}

fn sources(tree: &Tree) -> [Source; 3] {
    let mut of_project = Vec::new();
    let mut of_workspace = vec![tree.workspace.meta.id];
    for environment in tree.environments.values() {
        match environment.meta.project_id {
            Some(_) => of_project.push(environment.meta.id),
            None => of_workspace.push(environment.meta.id),
        }
    }

    let projects = tree.project.iter();
    let linked = projects.flat_map(|project| tree.library_walk(&project.fields.library_ids));
    [
        Source {
            description: "an environment of the project",
            scopes: of_project,
        },
        Source {
            description: "the workspace",
            scopes: of_workspace,
        },
        Source {
            description: "a library",
            scopes: linked.map(|library| library.meta.id).collect(),
        },
    ]
}

/// Such as `` `a`, `b` and 7 more``.
fn listed(names: &BTreeSet<&str>) -> String {
    let mut shown = Vec::new();
    let mut bytes = 0;
    for name in names {
        if bytes >= LISTED_BYTES {
            return format!(
                "{} and {} more",
                shown.join(", "),
                names.len() - shown.len()
            );
        }
        bytes += name.len() + "``, ".len();
        shown.push(format!("`{name}`"));
    }
    shown.join(", ")
}
