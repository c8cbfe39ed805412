//! Where a bound secret may go.

use url::Url;

use crate::model::{Binding, Code, Notice, Via};

/// How a request reaches its URL.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub url: &'a Url,
    pub verify_tls: bool,
    pub has_typed_host: bool,
    pub via: Via,
}

impl Route<'_> {
    /// Refuses the route unless every one of the bindings allows it.
    pub fn check(self, bindings: &[Binding]) -> Result<(), Notice> {
        for binding in bindings {
            if !binding.allows(self.url) {
                let rule = format!("goes only to {}", binding.hosts.join(", "));
                return Err(binding_refusal(binding, &rule));
            }
            if !self.verify_tls {
                return Err(binding_refusal(binding, "goes only where TLS is verified"));
            }
            // Whoever runs the connector can read plain traffic.
            if self.via == Via::Me && self.url.scheme() != "https" {
                let rule = "goes through a person's machine only inside TLS";
                return Err(binding_refusal(binding, rule));
            }
            if self.has_typed_host {
                return Err(binding_refusal(
                    binding,
                    "never goes with a typed Host header",
                ));
            }
        }
        Ok(())
    }
}

/// `rule` finishes the sentence "`name` is a bound secret, and…".
pub fn binding_refusal(binding: &Binding, rule: &str) -> Notice {
    let message = format!("`{}` is a bound secret, and {rule}.", binding.name);
    Notice::new(Code::HostNotAllowed, message).naming([&binding.name])
}

/// The bindings, each of them once.
pub fn distinct_bindings<'a>(all: impl IntoIterator<Item = &'a Binding>) -> Vec<Binding> {
    let mut list = Vec::new();
    add_bindings(&mut list, all);
    list
}

/// Adds the bindings that the list does not have yet.
pub fn add_bindings<'a>(list: &mut Vec<Binding>, more: impl IntoIterator<Item = &'a Binding>) {
    for binding in more {
        if !list.contains(binding) {
            list.push(binding.clone());
        }
    }
}
