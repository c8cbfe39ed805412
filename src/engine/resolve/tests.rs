use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::model::MASK;

#[derive(Clone, Debug)]
struct Spec {
    name: String,
    /// Even parts are text, odd ones names.
    parts: Vec<String>,
    text: String,
    secret: bool,
    enabled: bool,
    literal: bool,
}

impl Spec {
    fn new(name: &str, parts: &[&str]) -> Self {
        let show = |(at, part): (usize, &&str)| {
            if at % 2 == 0 {
                part.to_string()
            } else {
                format!("{{{{{part}}}}}")
            }
        };
        let text = parts.iter().enumerate().map(show).collect();
        let parts = parts.iter().map(|part| part.to_string()).collect();
        Self {
            name: name.into(),
            parts,
            text,
            secret: false,
            enabled: true,
            literal: false,
        }
    }
}

/// The real text, the masked one, and the findings, after `earlier` was expanded for the same request.
fn expand(specs: &[Spec], earlier: &str, template: &str) -> (String, String, Findings) {
    let mut definitions: Vec<_> = specs
        .iter()
        .map(|it| Definition {
            secret: it.secret,
            enabled: it.enabled,
            literal: it.literal,
            ..Definition::new(&it.name, Text::Borrowed(&it.text), Level::Project)
        })
        .collect();
    let resolver = Resolver::new(&mut definitions, Draws::default());
    Expansion::new(&resolver).text(earlier);
    let mut expansion = Expansion::new(&resolver);
    let resolved = expansion.text(template);
    (
        resolved.expose().to_owned(),
        resolved.masked(View::Reply),
        expansion.findings,
    )
}

/// The rules, written the obvious way: text and taint, or the members of the first loop met.
fn naive(
    specs: &[Spec],
    name: &str,
    path: &mut Vec<String>,
    missing: &mut BTreeSet<String>,
) -> Result<(String, bool), Vec<String>> {
    if let Some(start) = path.iter().position(|seen| seen == name) {
        return Err(path[start..].to_vec());
    }
    let winner = |name: &str| specs.iter().find(|spec| spec.name == name && spec.enabled);
    let Some(spec) = winner(name) else {
        let owner = path.last().filter(|owner| winner(owner).unwrap().secret);
        missing.insert(owner.map_or(name, |owner| owner).to_owned());
        return Ok((format!("{{{{{name}}}}}"), false));
    };
    if spec.literal {
        return Ok((spec.text.clone(), spec.secret));
    }
    path.push(name.into());
    let (mut text, mut secret) = (String::new(), spec.secret);
    for (at, part) in spec.parts.iter().enumerate() {
        let (more, tainted) = if at % 2 == 0 {
            (part.clone(), false)
        } else {
            naive(specs, part, path, missing)?
        };
        text += &more;
        secret |= tainted;
    }
    path.pop();
    Ok((text, secret))
}

fn specs() -> impl Strategy<Value = Vec<Spec>> {
    let (name, flag) = ("[a-gA]", prop::bool::weighted);
    let spec = (
        name,
        "[xy ]{0,2}",
        prop::collection::vec((name, "[xy ]{0,2}"), 0..3),
        flag(0.2),
        flag(0.8),
        flag(0.2),
    );
    let build = |(name, first, rest, secret, enabled, literal): (
        String,
        String,
        Vec<(String, String)>,
        _,
        _,
        _,
    )| {
        let parts: Vec<&str> = [&first]
            .into_iter()
            .chain(rest.iter().flat_map(|(a, b)| [a, b]))
            .map(|it| &**it)
            .collect();
        Spec {
            secret,
            enabled,
            literal,
            ..Spec::new(&name, &parts)
        }
    };
    prop::collection::vec(spec.prop_map(build), 0..14)
}

proptest! {
    #![proptest_config(crate::testing::seeded(1500))]

    #[test]
    fn the_resolver_agrees_with_a_naive_model(specs in specs(), earlier in "[a-g]", name in "[a-g]") {
        let (text, masked, findings) = expand(&specs, &format!("{{{{{earlier}}}}}"), &format!("{{{{{name}}}}}"));
        let mut missing = BTreeSet::new();
        match naive(&specs, &name, &mut Vec::new(), &mut missing) {
            Ok((want, secret)) => {
                prop_assert_eq!(&findings.errors, &[]);
                prop_assert_eq!(masked, if secret { MASK } else { &want });
                prop_assert_eq!(text, want);
                prop_assert_eq!(findings.unresolved.into_keys().collect::<BTreeSet<_>>(), missing);
            }
            Err(members) => prop_assert_eq!((findings.errors[0].code, &findings.errors[0].names), (Code::VariableCycle, &members)),
        }
    }
}

/// `v0` uses `v1` `uses` times, and so on to the last, which is `end`.
fn chain(length: usize, uses: usize, end: &[&str]) -> Vec<Spec> {
    let link = |at: usize| {
        let next = format!("v{}", at + 1);
        Spec::new(
            &format!("v{at}"),
            &if at + 1 == length {
                end.to_vec()
            } else {
                ["", &next].repeat(uses)
            },
        )
    };
    (0..length).map(link).collect()
}

fn fault(specs: &[Spec]) -> Option<Code> {
    expand(specs, "", "{{v0}}")
        .2
        .errors
        .first()
        .map(|notice| notice.code)
}

#[test]
fn depth_loops_and_size_have_their_own_errors() {
    assert_eq!(fault(&chain(20, 1, &["x"])), None);
    assert_eq!(fault(&chain(21, 1, &["x"])), Some(Code::VariableDepth));
    assert_eq!(
        fault(&chain(30_000, 1, &["", "v0"])),
        Some(Code::VariableCycle)
    );
    assert_eq!(fault(&chain(20, 6, &["x"])), Some(Code::ExpansionTooLarge));
    assert_eq!(
        fault(&chain(20, 6, &["", "undefined"])),
        Some(Code::ExpansionTooLarge)
    );
}

#[test]
fn an_exponential_use_of_nothing_is_nothing() {
    let (text, _, findings) = expand(&chain(20, 6, &[""]), "", "<{{v0}}>");
    assert_eq!((text.as_str(), findings.errors), ("<>", vec![]));
}

#[test]
fn a_placeholder_draws_anew_and_a_variable_once() {
    let (text, ..) = expand(
        &[Spec::new("id", &["", "$uuid"])],
        "",
        "{{id}} {{id}} {{$uuid}} {{$guid}}",
    );
    let drawn: Vec<_> = text
        .split(' ')
        .map(|id| id.parse::<uuid::Uuid>().unwrap())
        .collect();
    assert_eq!(drawn[0], drawn[1]);
    assert_eq!(drawn.iter().collect::<BTreeSet<_>>().len(), 3);
}
