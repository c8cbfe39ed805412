//! The names that an export uses, and does not hold.

use std::{collections::BTreeSet, sync::LazyLock};

use regex::Regex;

use super::{
    export::{Export, plain_text},
    scope_texts,
};
use crate::model::{Fields, Scope, template::placeholder_names};

/// Such as `pm.environment.get("name")` and `postman.getGlobalVariable("name")`.
static READ_BY_SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    let getter = r"(?:environment|globals|[vV]ariables)\.get|get\w*Var\w*";
    Regex::new(&format!(r#"(?:{getter})\(\s*["'`]([\w.-]+)["'`]"#)).expect("a valid pattern")
});

/// The names that the scopes in the file use, and that none of them defines or captures.
pub fn undefined(export: &Export, is_in_file: impl Fn(&Scope) -> bool) -> BTreeSet<String> {
    let outline = export.outline();
    let mut used = BTreeSet::new();
    let mut defined = BTreeSet::new();

    for scope in export
        .bundle
        .scopes
        .iter()
        .filter(|scope| is_in_file(scope))
    {
        add_uses(scope.fields.clone(), &mut used);
        if let Fields::Request(request) = &scope.fields {
            defined.extend(request.captures.iter().map(|capture| capture.name.as_str()));
        }

        let variables = outline.variables(scope).iter();
        for variable in variables.filter(|variable| variable.options.enabled) {
            defined.insert(variable.name.as_str());
            if !variable.options.literal {
                used.extend(placeholder_names(plain_text(variable)).map(str::to_owned));
            }
        }
    }

    used.retain(|name| !defined.contains(name.as_str()));
    used
}

fn add_uses(mut fields: Fields, used: &mut BTreeSet<String>) {
    for text in scope_texts::texts_mut(&mut fields) {
        used.extend(placeholder_names(text).map(str::to_owned));
    }
    for script in scope_texts::scripts_mut(&mut fields) {
        used.extend(placeholder_names(script).map(str::to_owned));
        let read = READ_BY_SCRIPT.captures_iter(script);
        used.extend(read.map(|found| found[1].to_owned()));
    }
}
