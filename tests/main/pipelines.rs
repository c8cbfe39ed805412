//! `hushpost values` and `hushpost exec`.
#![cfg(unix)]

use crate::support::*;

#[test]
fn dotenv_output_reads_back_in_a_shell() {
    let world = World::new();
    let values = [
        "plain",
        "",
        "a b#c",
        "it's \"$HOME\" `id` \\",
        "two\nlines",
        "zoë",
    ];
    for (index, value) in values.iter().enumerate() {
        world.var(&world.staging, &format!("V{index}"), value);
    }

    let dotenv = world.cli("values acme/shop -e Staging", &[]).exits(0).out;

    let script = dotenv + r#"printf '%s|' "$V0" "$V1" "$V2" "$V3" "$V4" "$V5""#;
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &script]).output().unwrap();
    let read_back = String::from_utf8(output.stdout).unwrap();
    assert_eq!(read_back, values.join("|") + "|");
}

#[test]
fn values_leaves_secrets_out_and_says_so() {
    let world = World::new();
    world.secret(&world.project, "KEY", SECRET);

    let ran = world.cli("values Acme/Shop", &[]).exits(0);

    assert_eq!(
        ran.err,
        "Secrets are left out: KEY. `hushpost exec` passes them to a command.\n"
    );
    world.assert_nowhere(CANARY);
}

fn exec(world: &World, script: &str) -> Ran {
    world.home.write("job.sh", script);
    world.cli("exec Acme/Shop -- sh job.sh", &[])
}

#[test]
fn exec_masks_a_secret_that_is_printed_in_two_parts_and_passes_on_the_status() {
    let world = World::new();
    world.secret(&world.project, "KEY", CANARY);
    let script = r#"
        printf %s "${KEY%7*}"
        sleep 0.1
        echo "7${KEY#*7} ${#KEY}"
        echo "$KEY" >&2
        exit 7
    "#;

    let ran = exec(&world, script).exits(7);

    assert_eq!(ran.out, "******** 13\n");
    assert_eq!(ran.err, "********\n");
}

#[test]
fn exec_drops_names_that_steer_the_loader() {
    let world = World::new();
    world.var(&world.project, "LD_PRELOAD", "/nothing.so");

    let ran = exec(&world, r#"echo "[$LD_PRELOAD]""#).exits(0);

    assert_eq!(ran.out, "[]\n");
    assert_eq!(
        ran.err,
        "hushpost: LD_PRELOAD is left out, as it steers how programs run. --only passes it.\n"
    );
}

#[test]
fn exec_takes_the_right_to_read_secrets() {
    let world = World::new();
    world.secret(&world.project, "KEY", CANARY);
    let editor = world.member("editor");
    let env = [("HUSHPOST_TOKEN", editor.token.as_str())];
    assert_eq!(
        world.cli("exec Acme/Shop -- true", &env).refusal(),
        "the server answered 403 Forbidden. Without a token that has `readSecrets`, \
         reading secrets takes the owner role. Yours here is editor."
    );
}

#[test]
fn an_ambiguous_name_lists_its_matches_and_an_id_settles_it() {
    let world = World::new();
    let twin = world.create_named(&world.in_workspace("projects"), "Shop");

    let ambiguous = world.cli("values Acme/Shop", &[]).exits(2);
    assert_has_line(
        &ambiguous.err,
        "hushpost: more than one workspace/project matches `Acme/Shop`. Use an id in \
         place of the name:",
    );
    assert_has(&ambiguous.err, &world.project);
    assert_has(&ambiguous.err, &twin);

    let by_id = world.cli(&format!("values Acme/{twin} --format json"), &[]);
    let values: Value = serde_json::from_str(&by_id.exits(0).out).unwrap();
    assert_eq!(values, json!({"base": world.api.url}));
}
