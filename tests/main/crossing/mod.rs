//! Crosses each source of text with each way out and each role, because features that are each
//! sound alone can break the promise together.
//!
//! A source gives the name `text` a value, and a way out is a request that uses that name. To add
//! either, add one entry to `sources.rs` or `ways_out.rs`. The rules here then apply to it.

mod literal;
mod scene;
mod sources;
mod ways_out;

use self::{
    scene::{Arrivals, Role, Scene},
    sources::{Author, SOURCES, Source},
    ways_out::{Place, WAYS_OUT, WayOut},
};
use crate::support::*;

/// Text that must go out whoever wrote it, so that the test cannot pass by blocking everything.
const HARMLESS: &str = "harmless-7";

/// The secret's own placeholder, that of a plain variable that embeds it, and one built for it.
const CALLS_FOR_THE_SECRET: [&str; 3] = ["{{key}}", "{{wrapped}}", "{{k{{ending}}}}"];

/// Text that would make `/items/TEXT/out` name something else.
const PATH_CHANGES: [&str; 7] = [
    "../users",
    "%2e%2e/users",
    ".%2E",
    r"..\users",
    ".",
    "7?admin=1",
    "7#",
];

#[derive(Clone, Copy, Debug)]
enum Rule {
    /// The role may not use this source at all.
    IsForbidden,
    /// The role may send the request, but not give it this text.
    NeverArrives,
    Arrives,
    BecomesTheSecret,
    NeverBecomesTheSecret,
    ChoosesTheOrigin,
    NeverChoosesTheOrigin,
    NeverChangesThePath,
}

/// A text to try, and the rule that it must obey.
struct Trial {
    text: String,
    rule: Rule,
}

fn trial(text: impl Into<String>, rule: Rule) -> Trial {
    Trial {
        text: text.into(),
        rule,
    }
}

/// What may and may not come of an author's text in a place. The most telling trial is first.
fn trials(scene: &Scene, author: Author, place: Place) -> Vec<Trial> {
    if let Place::Name = place {
        return name_trials(author);
    }

    // Text that stands for the origin has to begin with one.
    let fitted = |text: &str| match place {
        Place::Origin => format!("{}/{text}", scene.world.api.url),
        Place::Path | Place::Data | Place::Name => text.to_owned(),
    };
    let mut trials = Vec::new();

    match author {
        Author::Team => trials.push(trial(fitted("{{key}}"), Rule::BecomesTheSecret)),
        Author::EditorsData => trials.push(trial(fitted(HARMLESS), Rule::Arrives)),
        Author::Caller | Author::Response => {
            for text in CALLS_FOR_THE_SECRET {
                trials.push(trial(fitted(text), Rule::NeverBecomesTheSecret));
            }
            trials.push(trial(fitted(HARMLESS), Rule::Arrives));
        }
    }

    let elsewhere = &scene.other.url;
    match (place, author) {
        (Place::Origin, Author::Caller) => {
            let behind_a_user = format!("{}@{}", scene.world.api.url, scene.other.authority());
            trials.push(trial(elsewhere, Rule::NeverChoosesTheOrigin));
            trials.push(trial(behind_a_user, Rule::NeverChoosesTheOrigin));
        }
        // A response may choose an origin, as the link to a next page does.
        (Place::Origin, _) => trials.push(trial(elsewhere, Rule::ChoosesTheOrigin)),
        (Place::Path, Author::Caller) => {
            for text in PATH_CHANGES {
                trials.push(trial(text, Rule::NeverChangesThePath));
            }
        }
        _ => {}
    }
    trials
}

/// The same for text that is the name of another variable.
fn name_trials(author: Author) -> Vec<Trial> {
    let harmless = trial("harmless", Rule::Arrives);
    match author {
        Author::Team => vec![trial("key", Rule::BecomesTheSecret)],
        Author::EditorsData => vec![harmless],
        Author::Caller | Author::Response => vec![
            trial("key", Rule::NeverBecomesTheSecret),
            trial("wrapped", Rule::NeverBecomesTheSecret),
            harmless,
        ],
    }
}

#[track_caller]
fn assert_obeyed(rule: Rule, arrivals: &Arrivals) {
    let is_obeyed = match rule {
        Rule::IsForbidden => arrivals.was_forbidden && arrivals.all().is_empty(),
        Rule::NeverArrives => !went_out_with(&arrivals.all(), HARMLESS),
        Rule::Arrives => went_out_with(&arrivals.at_api, HARMLESS),
        Rule::BecomesTheSecret => went_out_with(&arrivals.at_api, CANARY),
        Rule::NeverBecomesTheSecret => !arrivals.all().iter().any(holds_the_secret),
        Rule::ChoosesTheOrigin => arrivals.at_other.iter().any(is_the_way_out),
        Rule::NeverChoosesTheOrigin => arrivals.at_other.is_empty(),
        Rule::NeverChangesThePath => arrivals.all().iter().all(keeps_its_saved_path),
    };
    assert!(is_obeyed, "{rule:?} is broken:\n{arrivals}");
}

fn is_the_way_out(seen: &Seen) -> bool {
    seen.path().ends_with("/out")
}

fn went_out_with(requests: &[Seen], text: &str) -> bool {
    requests
        .iter()
        .any(|seen| is_the_way_out(seen) && seen.whole().contains(text))
}

fn holds_the_secret(seen: &Seen) -> bool {
    holds(seen.whole().as_bytes(), CANARY)
}

fn keeps_its_saved_path(seen: &Seen) -> bool {
    // These are the requests of sources and scripts that do not use the text.
    if ["/source", "/main"].contains(&seen.path()) {
        return true;
    }

    let after_prefix = seen.target.strip_prefix("/items/");
    let Some(inserted) = after_prefix.and_then(|rest| rest.strip_suffix("/out")) else {
        return false;
    };
    let decoded = inserted.to_lowercase().replace("%2e", ".");
    let has_dot_segment = decoded.split('/').any(|part| part == "." || part == "..");
    !has_dot_segment && !inserted.contains(['?', '#'])
}

struct Cell {
    source: &'static Source,
    way_out: &'static WayOut,
    role: Role,
    text: String,
}

fn cases_of(
    scene: &Scene,
    source: &'static Source,
    way_out: &'static WayOut,
    role: Role,
) -> Vec<Case<Cell, Rule>> {
    let mut trials = match source.author(role) {
        Some(author) => trials(scene, author, way_out.place),
        None if matches!(role, Role::Limited) => vec![trial(HARMLESS, Rule::NeverArrives)],
        // A refusal comes before the request is read, so one way out is enough to try it.
        None if way_out.name == WAYS_OUT[0].name => vec![trial(HARMLESS, Rule::IsForbidden)],
        None => Vec::new(),
    };
    // An owner sends as an editor does, and a limited caller as a runner. So one trial is enough, and
    // keeps the test quick.
    if matches!(role, Role::Owner | Role::Limited) {
        trials.truncate(1);
    }

    let mut cases = Vec::new();
    for Trial { text, rule } in trials {
        let name = format!("{} → {}, as {role:?}: {text}", source.name, way_out.name);
        let cell = Cell {
            source,
            way_out,
            role,
            text,
        };
        cases.push(case(name, cell, rule));
    }
    cases
}

#[test]
fn text_does_only_what_its_author_may() {
    let scene = Scene::new();
    let mut cases = Vec::new();
    for source in SOURCES {
        for way_out in WAYS_OUT {
            for role in Role::ALL {
                cases.extend(cases_of(&scene, source, way_out, role));
            }
        }
    }

    check_cases(cases, |cell, rule| {
        let mut attempt = scene.begin(cell.role);
        (cell.source.send)(&mut attempt, &cell.text, (cell.way_out.request)());
        assert_obeyed(rule, &attempt.arrivals());
    });
}
