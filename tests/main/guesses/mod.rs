//! A mask confirms only a whole guess.
//!
//! An owner binds a secret to a host that echoes it. An editor then sets up and sends anything at
//! all, once for each of two values of the secret. If all that the editor sees is equal, they have
//! learned nothing. The editor's choices are random, from a fixed seed, and know both values.

mod choices;
mod echoes;

use self::{
    choices::Choices,
    echoes::{ECHOES, Echo, Lengths, RESPONSE_LIMIT},
};
use crate::support::*;

const ROUNDS_FOR_EACH_ECHO: usize = 6;

/// The members of a reply that differ between any two executions.
/// A fingerprint stands for the ids and revisions of the variables that a request uses.
const IDS_AND_TIMES: [&str; 6] = [
    "id",
    "fingerprint",
    "startedAt",
    "updatedAt",
    "durationMs",
    "timings",
];

struct Setup {
    world: World,
    editor: Client,
    /// The path of the bound secret `key`.
    key: String,
}

impl Setup {
    fn new() -> Self {
        let world = World::with(&["--max-response", &RESPONSE_LIMIT.to_string()], &[]);
        echoes::serve(&world.api);
        let key = world.bound_secret(&world.workspace, "key", CANARY, &world.api.url);
        Self {
            editor: world.member("editor"),
            key: format!("/variables/{key}"),
            world,
        }
    }

    /// What the editor sees for each of the two values.
    fn views(&self, choices: &Choices, values: &[String; 2]) -> [Value; 2] {
        let editor = &self.editor;
        let project = editor.create_named(&self.world.in_workspace("projects"), "Round");
        for variable in &choices.variables {
            editor.define(&project, variable.clone());
        }
        let requests = format!("/projects/{project}/requests");
        let request = editor.post(&requests, choices.request.clone()).id();

        values.each_ref().map(|value| {
            self.world.patch(&self.key, json!({"value": value}));
            self.world.api.take_seen();
            let view = self.send_and_look(&project, &request, choices);
            assert_has(self.world.api.seen()[0].header("X-Key"), value);
            assert!(!view.to_string().contains(value), "{value} is shown");
            view
        })
    }

    fn send_and_look(&self, project: &str, request: &str, choices: &Choices) -> Value {
        let editor = &self.editor;
        let outputs = format!("/projects/{project}/outputs");
        let cookies = format!("/projects/{project}/cookies");
        editor.delete(&outputs);
        editor.delete(&cookies);
        for output in &choices.outputs {
            editor.post(&outputs, output.clone());
        }

        // The second send has the outputs and cookies that the first one left.
        let call = json!({"overrides": choices.overrides});
        let first = editor.execute(request, call.clone());
        let second = editor.execute(request, call.clone());
        assert_eq!(first["response"]["status"], 200, "{}", first["error"]);

        let mut view = json!({
            "first reply": first,
            "second reply": second,
            "stored": editor.stored(&first),
            "download": editor.stored_body(&first).text(),
            "history": editor.items(&format!("/requests/{request}/executions?limit=2")),
            "outputs": editor.items(&outputs),
            "cookies": editor.items(&cookies),
            "preview": editor.preview(request, call),
        });
        remove_ids_and_times(&mut view);
        view
    }
}

fn remove_ids_and_times(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|name, _| !IDS_AND_TIMES.contains(&name.as_str()));
            members.values_mut().for_each(remove_ids_and_times);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_ids_and_times),
        _ => {}
    }
}

/// Each place where two views differ, with what each has there.
fn differences(first: &Value, second: &Value, place: &str) -> Vec<String> {
    let mut found = Vec::new();
    match (first, second) {
        (Value::Object(ours), Value::Object(theirs)) if ours.keys().eq(theirs.keys()) => {
            for (name, member) in ours {
                let place = format!("{place}/{name}");
                found.extend(differences(member, &theirs[name], &place));
            }
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            for (index, item) in ours.iter().enumerate() {
                let place = format!("{place}/{index}");
                found.extend(differences(item, &theirs[index], &place));
            }
        }
        _ if first != second => found.push(format!("{place}: {first} or {second}")),
        _ => {}
    }
    found
}

/// Two values for the secret. An echo that allows it gets two lengths in every other round.
fn two_values(dice: &mut Dice, echo: &Echo, round: usize) -> [String; 2] {
    let length = dice.within(16..40);
    let other_length = match echo.lengths {
        Lengths::Any if round.is_multiple_of(2) => length + dice.within(1..20),
        Lengths::Any | Lengths::Equal => length,
    };
    [dice.secret(length), dice.secret(other_length)]
}

#[test]
fn an_editor_sees_the_same_for_any_two_values_of_a_bound_secret() {
    let setup = Setup::new();
    let mut dice = Dice::seeded();
    let mut cases = Vec::new();
    for echo in ECHOES {
        for round in 0..ROUNDS_FOR_EACH_ECHO {
            let values = two_values(&mut dice, echo, round);
            let choices = Choices::roll(&mut dice, echo, &values, &setup.world.api.url);
            let name = format!("an echo in {}, round {round}", echo.name);
            cases.push(case(name, choices, values));
        }
    }

    check_cases(cases, |choices, values| {
        let [first, second] = setup.views(&choices, &values);
        let found = differences(&first, &second, "");
        assert!(
            found.is_empty(),
            "the editor can tell {values:?} apart:\n{}\nwith {choices}",
            found.join("\n")
        );
    });
}

/// This is the documented limit. It also shows that the comparison can fail.
#[test]
fn a_whole_guess_is_confirmed() {
    let values = ["fake-first-value".to_owned(), "fake-other-value".to_owned()];
    let setup = Setup::new();
    let headers = rows(&[("X-Key", "{{key}}"), ("X-Guess", &values[0])]);
    let request = json!({"url": "{{base}}/body", "headers": headers});
    let request = setup.world.request(request);

    let echoed_guesses = values.each_ref().map(|value| {
        setup.world.patch(&setup.key, json!({"value": value}));
        let execution = setup.editor.execute(&request, json!({}));
        execution["response"].body()["guess"].take()
    });

    let [if_right, if_wrong] = &echoed_guesses;
    assert_eq!(
        differences(if_right, if_wrong, "guess"),
        [r#"guess: "********" or "fake-first-value""#]
    );
}
