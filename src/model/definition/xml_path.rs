//! XPath 1.0, for captures and assertions.

use uppsala::{Document, XPathEvaluator, xpath::XPathValue};

use super::expression::ExpressionError;
use crate::model::limits;

pub(super) fn check(expr: &str) -> Result<(), ExpressionError> {
    // The library has no parser of its own for a path.
    let sample = uppsala::parse("<a/>").expect("the sample is XML");
    first_match(expr, sample).map(drop)
}

/// The text of the first match, or of a value such as that of `count()`. A prefix means what the
/// document first declares it to.
pub fn first_match(expr: &str, mut document: Document) -> Result<Option<String>, ExpressionError> {
    if expr.len() > limits::EXPRESSION {
        return Err(ExpressionError::TooLong);
    }
    document.prepare_xpath();

    // A worker's time limits the search.
    let mut evaluator = XPathEvaluator::new().with_max_node_visits(usize::MAX);
    for node in document.descendants(document.root()).into_iter().rev() {
        let declarations = document
            .element(node)
            .map(|element| &element.namespace_declarations);
        for (prefix, uri) in declarations.into_iter().flatten() {
            evaluator.add_namespace(prefix.as_ref(), uri.as_ref());
        }
    }

    match evaluator.evaluate(&document, document.root(), expr.trim()) {
        Ok(XPathValue::NodeSet(nodes)) if nodes.is_empty() => Ok(None),
        Ok(value) => Ok(Some(value.to_string_value(&document))),
        Err(_) => Err(ExpressionError::InvalidXmlPath),
    }
}
