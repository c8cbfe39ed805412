//! Whether an input fits its JSON Schema.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Serialize, Deserialize)]
pub struct FitQuestion {
    pub schema: Value,
    /// Each of these must fit, in one of its readings.
    pub values: Vec<Vec<Value>>,
}

impl FitQuestion {
    /// The error finishes the sentence "The input …".
    pub(super) fn judge(&self) -> Result<(), String> {
        let validator = jsonschema::validator_for(&self.schema)
            .map_err(|error| format!("has a schema that is not valid: {}", error.masked()))?;

        for readings in &self.values {
            let faults = readings.iter().map(|value| validator.validate(value).err());
            let of_all_readings: Option<Vec<_>> = faults.collect();
            let Some(fault) = of_all_readings.as_ref().and_then(|faults| faults.first()) else {
                continue;
            };
            let place = match fault.instance_path().to_string().as_str() {
                "" => String::new(),
                pointer => format!(" at {pointer}"),
            };
            return Err(format!(
                "does not fit its schema{place}: {}",
                fault.masked()
            ));
        }
        Ok(())
    }
}
