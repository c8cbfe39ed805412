use std::collections::BTreeSet;

use proptest::{bool::weighted, collection::vec, prelude::*};

use super::*;
use crate::{
    engine::{redact::View, secrets::Secrecy, variables::Text},
    model::{Code, MASK},
};

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Placeholder(String),
}

fn placeholder(name: &str) -> String {
    ["{{", name, "}}"].concat()
}

/// A variable, with its value both as parts and as the text that they make.
#[derive(Clone, Debug)]
struct Spec {
    name: String,
    parts: Vec<Part>,
    text: String,
    secret: bool,
    enabled: bool,
    literal: bool,
}

impl Spec {
    fn new(name: &str, parts: Vec<Part>) -> Self {
        let mut text = String::new();
        for part in &parts {
            match part {
                Part::Text(plain) => text.push_str(plain),
                Part::Placeholder(name) => text.push_str(&placeholder(name)),
            }
        }
        Self {
            name: name.into(),
            parts,
            text,
            secret: false,
            enabled: true,
            literal: false,
        }
    }

    fn definition(&self) -> Definition<'_> {
        Definition {
            secrecy: Secrecy::marked_if(self.secret),
            enabled: self.enabled,
            placeholders: if self.literal {
                Placeholders::None
            } else {
                Placeholders::All
            },
            ..Definition::new(&self.name, Text::Borrowed(&self.text), Level::Project)
        }
    }
}

struct Expanded {
    text: String,
    masked: String,
    findings: Findings,
}

fn expand(specs: &[Spec], template: &str) -> Expanded {
    expand_after(specs, "", template)
}

/// Expands `template` with a resolver that has already expanded `earlier`, and so has values cached.
fn expand_after(specs: &[Spec], earlier: &str, template: &str) -> Expanded {
    let mut definitions: Vec<_> = specs.iter().map(Spec::definition).collect();
    let resolver = Resolver::new(&mut definitions, Draws::default());
    Expansion::new(&resolver).text(earlier);

    let mut expansion = Expansion::new(&resolver);
    let resolved = expansion.text(template);
    Expanded {
        text: resolved.expose().to_owned(),
        masked: resolved.masked(View::Reply),
        findings: expansion.findings,
    }
}

/// The rules of resolution, written the obvious way.
struct NaiveResolver<'a> {
    specs: &'a [Spec],
    /// The variables being expanded, outermost first.
    path: Vec<&'a Spec>,
    missing: BTreeSet<String>,
}

struct NaiveValue {
    text: String,
    secret: bool,
}

struct Loop {
    members: Vec<String>,
}

impl<'a> NaiveResolver<'a> {
    fn new(specs: &'a [Spec]) -> Self {
        Self {
            specs,
            path: Vec::new(),
            missing: BTreeSet::new(),
        }
    }

    fn resolve(&mut self, name: &str) -> Result<NaiveValue, Loop> {
        if let Some(start) = self.path.iter().position(|spec| spec.name == name) {
            let members = self.path[start..].iter().map(|spec| spec.name.clone());
            return Err(Loop {
                members: members.collect(),
            });
        }

        let mut enabled = self.specs.iter().filter(|spec| spec.enabled);
        match enabled.find(|spec| spec.name == name) {
            None => Ok(self.leave_unresolved(name)),
            Some(spec) if spec.literal => Ok(NaiveValue {
                text: spec.text.clone(),
                secret: spec.secret,
            }),
            Some(spec) => self.resolve_parts(spec),
        }
    }

    fn resolve_parts(&mut self, spec: &'a Spec) -> Result<NaiveValue, Loop> {
        let mut value = NaiveValue {
            text: String::new(),
            secret: spec.secret,
        };

        self.path.push(spec);
        for part in &spec.parts {
            match part {
                Part::Text(plain) => value.text.push_str(plain),
                Part::Placeholder(name) => {
                    let inner = self.resolve(name)?;
                    value.text.push_str(&inner.text);
                    value.secret |= inner.secret;
                }
            }
        }
        self.path.pop();
        Ok(value)
    }

    /// A name inside a secret is a part of that secret, so the secret is reported in its place.
    fn leave_unresolved(&mut self, name: &str) -> NaiveValue {
        let reported = match self.path.last() {
            Some(owner) if owner.secret => owner.name.as_str(),
            _ => name,
        };
        self.missing.insert(reported.to_owned());
        NaiveValue {
            text: placeholder(name),
            secret: false,
        }
    }
}

const NAME: &str = "[a-gA]";

fn any_part() -> impl Strategy<Value = Part> {
    prop_oneof![
        "[xy ]{0,2}".prop_map(Part::Text),
        NAME.prop_map(Part::Placeholder),
    ]
}

prop_compose! {
    fn any_spec()(
        name in NAME,
        parts in vec(any_part(), 0..5),
        secret in weighted(0.2),
        enabled in weighted(0.8),
        literal in weighted(0.2),
    ) -> Spec {
        Spec { secret, enabled, literal, ..Spec::new(&name, parts) }
    }
}

fn assert_agrees_with_naive_resolver(specs: &[Spec], earlier: &str, name: &str) {
    let real = expand_after(specs, &placeholder(earlier), &placeholder(name));
    let mut naive = NaiveResolver::new(specs);

    match naive.resolve(name) {
        Ok(value) => {
            let masked = if value.secret { MASK } else { &value.text };
            let unresolved: BTreeSet<_> = real.findings.unresolved.into_keys().collect();
            assert_eq!(real.findings.errors, []);
            assert_eq!(real.text, value.text);
            assert_eq!(real.masked, masked);
            assert_eq!(unresolved, naive.missing);
        }
        Err(Loop { members }) => {
            let error = &real.findings.errors[0];
            assert_eq!(error.code, Code::VariableCycle);
            assert_eq!(error.names, members);
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(1500))]

    #[test]
    fn the_resolver_agrees_with_a_naive_model(
        specs in vec(any_spec(), 0..14),
        earlier in "[a-g]",
        name in "[a-g]",
    ) {
        assert_agrees_with_naive_resolver(&specs, &earlier, &name);
    }
}

/// Variables `v0`, `v1` and so on, of which each uses the next.
struct Chain {
    length: usize,
    uses_of_next: usize,
    last_value: Part,
}

impl Chain {
    fn expand(self) -> Expanded {
        let last = self.length - 1;
        let mut specs = Vec::new();
        for link in 0..last {
            let next = Part::Placeholder(format!("v{}", link + 1));
            let parts = std::iter::repeat_n(next, self.uses_of_next).collect();
            specs.push(Spec::new(&format!("v{link}"), parts));
        }
        specs.push(Spec::new(&format!("v{last}"), vec![self.last_value]));

        expand(&specs, "<{{v0}}>")
    }

    fn first_error(self) -> Option<Code> {
        let errors = self.expand().findings.errors;
        errors.first().map(|error| error.code)
    }
}

#[test]
fn twenty_levels_resolve() {
    let chain = Chain {
        length: 20,
        uses_of_next: 1,
        last_value: Part::Text("x".into()),
    };
    assert_eq!(chain.first_error(), None);
}

#[test]
fn twenty_one_levels_are_too_deep() {
    let chain = Chain {
        length: 21,
        uses_of_next: 1,
        last_value: Part::Text("x".into()),
    };
    assert_eq!(chain.first_error(), Some(Code::VariableDepth));
}

#[test]
fn a_loop_far_longer_than_the_depth_limit_is_still_a_loop() {
    let chain = Chain {
        length: 30_000,
        uses_of_next: 1,
        last_value: Part::Placeholder("v0".into()),
    };
    assert_eq!(chain.first_error(), Some(Code::VariableCycle));
}

#[test]
fn an_exponential_use_of_text_is_too_large() {
    let chain = Chain {
        length: 20,
        uses_of_next: 6,
        last_value: Part::Text("x".into()),
    };
    assert_eq!(chain.first_error(), Some(Code::ExpansionTooLarge));
}

#[test]
fn an_exponential_use_of_a_missing_name_is_too_large() {
    let chain = Chain {
        length: 20,
        uses_of_next: 6,
        last_value: Part::Placeholder("undefined".into()),
    };
    assert_eq!(chain.first_error(), Some(Code::ExpansionTooLarge));
}

#[test]
fn an_exponential_use_of_nothing_is_nothing() {
    let chain = Chain {
        length: 20,
        uses_of_next: 6,
        last_value: Part::Text(String::new()),
    };

    let expanded = chain.expand();

    assert_eq!(expanded.text, "<>");
    assert_eq!(expanded.findings.errors, []);
}

#[test]
fn a_placeholder_draws_anew_and_a_variable_once() {
    let id = Spec::new("id", vec![Part::Placeholder("$uuid".into())]);

    let expanded = expand(&[id], "{{id}} {{id}} {{$uuid}} {{$guid}}");

    let words = expanded.text.split(' ');
    let drawn: Vec<uuid::Uuid> = words.map(|word| word.parse().unwrap()).collect();
    assert_eq!(drawn[0], drawn[1]);
    assert_eq!(BTreeSet::from_iter(drawn).len(), 3);
}

#[test]
fn every_generated_name_gives_a_value() {
    for name in generated_names() {
        let expanded = expand(&[], &placeholder(&name));

        assert!(expanded.findings.unresolved.is_empty(), "{name}");
        assert_ne!(expanded.text, "", "{name}");
    }
}
