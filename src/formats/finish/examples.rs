//! Brings a draft's example responses within the limits, with no credential in them.

use aho_corasick::{AhoCorasick, MatchKind};

use super::walk::{Visit, walk};
use crate::{
    formats::draft::{Draft, Node, quotable},
    model::{ExampleResponse, Fields, MASK, Request, credentials, limits},
};

/// The secrets that are searched for take at most this many bytes together.
const MOST_SEARCHED_BYTES: usize = 1 << 20;

/// Only a run has no use for them.
pub(super) fn remove(node: &mut Node, _: &mut Visit) {
    if let Fields::Request(request) = &mut node.fields {
        request.examples.clear();
    }
}

/// This follows the marking of secrets, since a response may repeat one under any name.
pub(super) fn mask_and_limit(draft: &mut Draft) {
    let secrets = finder_of_secrets(draft);

    walk(draft, |node, visit| {
        let Fields::Request(request) = &mut node.fields else {
            return;
        };
        for example in &mut request.examples {
            credentials::mask_example(example);
            if let Some(secrets) = &secrets {
                mask_secrets(example, secrets);
            }
        }
        keep_within_limits(request, visit);
    });
}

/// A secret that could be an ordinary word is not searched for.
fn finder_of_secrets(draft: &mut Draft) -> Option<AhoCorasick> {
    let mut secrets = Vec::new();
    let mut bytes = 0;
    walk(draft, |node, _| {
        for variable in &node.variables {
            let fits = bytes + variable.value.len() <= MOST_SEARCHED_BYTES;
            if variable.secret && fits && credentials::is_opaque(&variable.value) {
                bytes += variable.value.len();
                secrets.push(variable.value.clone());
            }
        }
    });

    let patterns = secrets.iter().map(|secret| secret.as_bytes());
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostLongest);
    builder.build(patterns).ok()
}

fn mask_secrets(example: &mut ExampleResponse, secrets: &AhoCorasick) {
    let values = example.headers.iter_mut().map(|header| &mut header.value);
    for text in values.chain([&mut example.name, &mut example.body]) {
        let mut masked = String::new();
        secrets.replace_all_with(text, &mut masked, |_, _, masked| {
            masked.push_str(MASK);
            true
        });
        *text = masked;
    }
}

fn keep_within_limits(request: &mut Request, visit: &mut Visit) {
    if request.examples.len() > limits::EXAMPLES {
        let kept = limits::EXAMPLES;
        visit.not_imported(format!("the examples after the first {kept} are left out."));
        request.examples.truncate(kept);
    }

    let mut bytes = 0;
    request.examples.retain_mut(|example| {
        example.name = example.name.chars().take(limits::NAME_CHARS).collect();
        example.status = example
            .status
            .filter(|status| ExampleResponse::STATUSES.contains(status));

        let fits = bytes + example.size() <= limits::EXAMPLE_BYTES;
        if fits {
            bytes += example.size();
        } else {
            visit.not_imported(format!(
                "the example `{}` is left out, since a request's examples may take {} MiB.",
                quotable(&example.name),
                limits::EXAMPLE_BYTES >> 20
            ));
        }
        fits
    });
}
