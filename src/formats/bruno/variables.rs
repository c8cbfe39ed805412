//! Variables, and the placeholders that only Bruno has.

use serde_json::Value;

use super::{
    context::{Context, Survey},
    schema::{Variable, VariableValue},
};
use crate::{
    formats::{
        draft::{DraftVariable, quotable},
        placeholders,
    },
    model::name,
};

pub fn read(given: Vec<Variable>) -> Vec<DraftVariable> {
    given.into_iter().map(variable).collect()
}

/// About how many bytes a copy of it takes.
pub fn size(variable: &DraftVariable) -> usize {
    let texts = variable.name.len() + variable.value.len() + variable.options.description.len();
    size_of::<DraftVariable>() + texts
}

fn variable(mut given: Variable) -> DraftVariable {
    let value = match given.value.take_chosen() {
        Some(VariableValue::Typed { kind, data }) if kind == "object" => on_one_line(data),
        Some(VariableValue::Typed { data: text, .. } | VariableValue::Text(text)) => text,
        None => String::new(),
    };

    let mut variable = DraftVariable::plain(given.name, value);
    variable.secret = given.secret.is_set();
    variable.options.enabled = !given.disabled.is_set();
    variable.options.description = given.description.into_text();
    variable
}

/// Bruno saves an object with indents, and fills it in without them.
fn on_one_line(json: String) -> String {
    match serde_json::from_str::<Value>(&json) {
        Ok(object) => object.to_string(),
        Err(_) => json,
    }
}

/// For `{{?name}}` Bruno asks before each send. As an ordinary name it blocks until it has a value.
pub fn replace_prompts(text: &mut String, context: &mut Context) {
    let prompt_name = |inside: &str| inside.strip_prefix('?').map(name::conform);

    for name in placeholders::names(text).filter_map(prompt_name) {
        let name = quotable(&name);
        context.warn(format!("nothing prompts for a value. Give `{name}` one."));
    }
    placeholders::rewrite(text, prompt_name);
}

/// The placeholders that reach into a variable's object, as `{{user.id}}` does into `user`.
pub fn members_in<'a>(text: &'a str, survey: &Survey) -> impl Iterator<Item = &'a str> {
    placeholders::names(text).filter(|path| {
        let root = path.split(['.', '[']).next().unwrap_or_default();
        survey.names.contains(root) && !survey.names.contains(*path)
    })
}
