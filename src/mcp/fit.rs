//! Cuts a result, which is already redacted, to fit a model's context, and says where it did.

use serde_json::Value;

/// The bytes of one text, such as a body.
pub const TEXT: usize = 16_000;
const WHOLE: usize = 50_000;

pub fn text(value: Value) -> String {
    let (mut bytes, mut items) = (TEXT, 1_000);
    loop {
        let text = cut(&value, bytes, items).to_string();
        if text.len() <= WHOLE || items == 1 {
            return text;
        }
        (bytes, items) = ((bytes / 2).max(200), items / 2);
    }
}

fn cut(value: &Value, bytes: usize, items: usize) -> Value {
    match value {
        Value::String(text) if text.len() > bytes => {
            let end = text.floor_char_boundary(bytes);
            format!(
                "{}… [cut: {end} of {} bytes are shown]",
                &text[..end],
                text.len()
            )
            .into()
        }
        Value::Array(all) => {
            let note = (all.len() > items)
                .then(|| format!("[cut: {items} of {} items are shown]", all.len()).into());
            all.iter()
                .take(items)
                .map(|item| cut(item, bytes, items))
                .chain(note)
                .collect()
        }
        Value::Object(members) => members
            .iter()
            .map(|(key, member)| (key.clone(), cut(member, bytes, items)))
            .collect(),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn what_is_long_is_cut_and_says_so() {
        assert_eq!(
            text(json!({"body": "short", "list": [1, 2]})),
            r#"{"body":"short","list":[1,2]}"#
        );
        assert!(
            text(json!("é".repeat(9_000))).ends_with("é… [cut: 16000 of 18000 bytes are shown]\"")
        );
        let many = text(json!(vec!["x".repeat(5_000); 5_000]));
        assert!(many.len() <= WHOLE && many.ends_with("of 5000 items are shown]\"]"));
    }
}
