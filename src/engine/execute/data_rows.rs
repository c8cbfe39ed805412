//! The rows of a run's data, as values for its iterations.

use std::collections::HashSet;

use serde_json::Value;

use crate::{
    engine::{
        checks::as_text,
        variables::{GivenValue, Trust, secrecy_by_name},
    },
    model::{Code, Notice, Result, UsedVariable, json, name, require},
};

pub type DataRow = Vec<GivenValue>;

pub fn read_rows(rows: Vec<json::Object>, trust: Trust) -> Result<Vec<DataRow>> {
    let numbered = rows.into_iter().enumerate();
    numbered
        .map(|(index, row)| read_row(index, row, trust))
        .collect()
}

fn read_row(index: usize, row: json::Object, trust: Trust) -> Result<DataRow> {
    let mut names = HashSet::new();
    let mut cells = Vec::with_capacity(row.len());
    for (column, value) in row {
        let is_null = value.is_null();
        let mut cell = read_cell(column, value);
        let name = &cell.name;
        require!(
            names.insert(name.clone()),
            "Two columns of `data[{index}]` both come to the name `{name}`."
        );
        name::check_value(&format!("data[{index}].{name}"), cell.value.size())?;
        // On a server, history shows no cell at all. A file's reports show the plain ones.
        if trust == Trust::Operator && !is_null {
            cell.secrecy = secrecy_by_name(name, &cell.value);
        }
        cells.push(cell);
    }
    Ok(cells)
}

fn read_cell(column: String, value: Value) -> GivenValue {
    let name = name::conform(&column);
    let is_json = !value.is_string();
    GivenValue {
        alias: (column != name).then_some(column),
        name,
        value: as_text(value).into(),
        is_json,
        ..GivenValue::default()
    }
}

/// Warns of each column that a request would have used, had its name been in another case.
pub fn columns_in_another_case(row: &DataRow, used: &[UsedVariable]) -> Vec<Notice> {
    let is_column = |name: &str| row.iter().any(|cell| cell.name == name);
    let is_used = |name: &str| used.iter().any(|variable| variable.name == name);

    let mut warnings = Vec::new();
    for variable in used.iter().filter(|variable| !is_column(&variable.name)) {
        let name = &variable.name;
        let similar = row.iter().find(|cell| cell.name.eq_ignore_ascii_case(name));
        if let Some(column) = similar
            .map(|cell| &cell.name)
            .filter(|column| !is_used(column))
        {
            let message = format!(
                "The data has a column `{column}`, but a request uses `{{{{{name}}}}}`. Names are \
                 case-sensitive, so `{name}` has the same value in every row."
            );
            warnings.push(Notice::new(Code::ColumnCase, message).naming([column, name]));
        }
    }
    warnings
}
