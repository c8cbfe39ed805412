//! Follows `$ref` inside the document, and nowhere else.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::Reader;
use crate::model::limits;

const HOPS: usize = 16;

impl<'a> Reader<'a> {
    /// What `value` refers to, or itself. A reference that leads nowhere gives null and a warning.
    pub(super) fn follow(&mut self, mut value: &'a Value) -> &'a Value {
        for _ in 0..HOPS {
            let Some(reference) = value["$ref"].as_str() else {
                return value;
            };
            let Some(pointer) = reference.strip_prefix('#') else {
                self.reading.warn(
                    "a `$ref` to another file or a URL is not followed. Bundle the document first.",
                );
                return &Value::Null;
            };
            let found = (pointer.len() <= limits::EXPRESSION)
                .then(|| percent_decode_str(pointer).decode_utf8_lossy());
            let Some(target) = found.and_then(|pointer| self.doc.pointer(&pointer)) else {
                break;
            };
            value = target;
        }
        self.reading
            .warn("a `$ref` leads nowhere, so what it stands for is left out.");
        &Value::Null
    }
}
