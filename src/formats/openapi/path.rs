//! Turns a path such as `/orders/{id}` into a request's URL.

use std::{
    collections::{HashMap, HashSet},
    mem,
    sync::LazyLock,
};

use regex::{Captures, Regex};

use crate::{
    formats::{draft::DraftVariable, placeholders},
    model::{Declaration, Request, Row, credentials, name, template::placeholder},
};

/// `{name}` in a path or in a server's URL.
pub static TEMPLATE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{+([^{}]+)\}+").expect("a valid pattern"));

/// Sets the URL, and keeps the path rows that it uses. A parameter that no path row can fill
/// becomes a variable, and these are returned.
pub fn set_url(request: &mut Request, path: &str) -> Vec<DraftVariable> {
    let mut parameters = PathParameters::default();
    for row in mem::take(&mut request.path) {
        parameters.declared.insert(row.name.clone(), row);
    }

    let filled = TEMPLATE.replace_all(path, |found: &Captures| {
        let key = &found[1];
        let whole = found.get_match();
        if fits_path_row(&path[..whole.start()], key, &path[whole.end()..]) {
            parameters.use_row(key)
        } else {
            parameters.use_variable(key)
        }
    });

    // Without the slash, the path would go on with the server's host.
    let slash = if path.is_empty() || path.starts_with(['/', '?', '#']) {
        ""
    } else {
        "/"
    };
    request.url = placeholder("baseUrl") + slash + without_stray_braces(&filled).as_str();
    request.path = parameters.rows;
    parameters.variables
}

/// Braces that are left around a placeholder could build another name with its value.
pub fn without_stray_braces(url: &str) -> String {
    placeholders::map_between(url, |text| text.replace('{', "%7B").replace('}', "%7D"))
}

/// A path row fills `:key` only at the start of a segment, up to its end, an extension or a verb
/// such as `:cancel`.
fn fits_path_row(before: &str, key: &str, after: &str) -> bool {
    let ends_segment = after.is_empty() || after.starts_with('/');
    let has_extension = after.starts_with(['.', ':']) && !key.contains('.');
    before.ends_with('/') && (ends_segment || has_extension) && !key.contains(['/', '?', '#', ':'])
}

#[derive(Default)]
struct PathParameters {
    declared: HashMap<String, Row>,
    rows: Vec<Row>,
    row_names: HashSet<String>,
    variables: Vec<DraftVariable>,
    variable_names: HashSet<String>,
}

impl PathParameters {
    /// Returns what stands for the row in the URL.
    fn use_row(&mut self, key: &str) -> String {
        if self.row_names.insert(key.to_owned()) {
            self.rows.push(self.row(key));
        }
        format!(":{key}")
    }

    /// Returns what stands for the variable in the URL.
    fn use_variable(&mut self, key: &str) -> String {
        let row = self.row(key);

        // A document must not be able to call for one of the team's secrets by naming it.
        let may_be_outside = row.value.is_empty() || credentials::looks_like_credential(key);
        let prefix = if may_be_outside { "path." } else { "" };
        let name = name::conform(&format!("{prefix}{key}"));

        // With no value it stays undefined, since an empty one would make it another path.
        if !row.value.is_empty() && self.variable_names.insert(name.clone()) {
            let mut variable = DraftVariable::plain(&name, row.value);
            variable.options.description = row.description;
            self.variables.push(variable);
        }
        placeholder(&name)
    }

    fn row(&self, key: &str) -> Row {
        match self.declared.get(key) {
            Some(row) => row.clone(),
            None => Row {
                declared: Declaration {
                    input: true,
                    required: true,
                    schema: None,
                },
                ..Row::new(key, "")
            },
        }
    }
}
