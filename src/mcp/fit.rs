//! Cuts a result, which is already redacted, to fit a model's context, and says where it did.

use serde_json::Value;

/// The bytes of one text, such as a body.
pub const TEXT_BYTES: usize = 16_000;
/// No text is cut shorter than this, however large the result is.
const LEAST_TEXT_BYTES: usize = 200;
const LIST_ITEMS: usize = 1_000;
const RESULT_BYTES: usize = 50_000;

/// How much is kept of each text and of each list.
#[derive(Clone, Copy)]
struct Allowance {
    text_bytes: usize,
    list_items: usize,
}

impl Allowance {
    fn halved(self) -> Self {
        Self {
            text_bytes: (self.text_bytes / 2).max(LEAST_TEXT_BYTES),
            list_items: self.list_items / 2,
        }
    }
}

/// The result as JSON text. The allowance is halved until it fits, or until lists have one item.
pub fn to_text(result: &Value) -> String {
    let mut allowance = Allowance {
        text_bytes: TEXT_BYTES,
        list_items: LIST_ITEMS,
    };
    loop {
        let text = cut(result, allowance).to_string();
        if text.len() <= RESULT_BYTES || allowance.list_items == 1 {
            return text;
        }
        allowance = allowance.halved();
    }
}

fn cut(value: &Value, allowance: Allowance) -> Value {
    match value {
        Value::String(text) => cut_text(text, allowance.text_bytes).into(),
        Value::Array(items) => cut_list(items, allowance).into(),
        Value::Object(members) => members
            .iter()
            .map(|(key, member)| (key.clone(), cut(member, allowance)))
            .collect(),
        other => other.clone(),
    }
}

fn cut_text(text: &str, most_bytes: usize) -> String {
    let total = text.len();
    if total <= most_bytes {
        return text.to_owned();
    }

    let shown = text.floor_char_boundary(most_bytes);
    format!(
        "{}… [cut: {shown} of {total} bytes are shown]",
        &text[..shown]
    )
}

fn cut_list(items: &[Value], allowance: Allowance) -> Vec<Value> {
    let total = items.len();
    let shown = total.min(allowance.list_items);

    let mut kept: Vec<_> = items[..shown]
        .iter()
        .map(|item| cut(item, allowance))
        .collect();
    if shown < total {
        kept.push(format!("[cut: {shown} of {total} items are shown]").into());
    }
    kept
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_small_result_is_whole() {
        let result = json!({"body": "short", "list": [1, 2]});

        assert_eq!(to_text(&result), r#"{"body":"short","list":[1,2]}"#);
    }

    #[test]
    fn a_long_text_is_cut_and_says_so() {
        let kept = "é".repeat(8_000);

        assert_eq!(
            to_text(&json!("é".repeat(9_000))),
            format!("\"{kept}… [cut: 16000 of 18000 bytes are shown]\"")
        );
    }

    #[test]
    fn a_long_list_is_cut_until_the_result_fits() {
        let text = to_text(&json!(vec!["x".repeat(5_000); 5_000]));
        let items: Vec<String> = serde_json::from_str(&text).unwrap();

        assert!(text.len() <= RESULT_BYTES);
        assert_eq!(items.last().unwrap(), "[cut: 31 of 5000 items are shown]");
    }
}
