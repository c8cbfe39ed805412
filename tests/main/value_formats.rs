//! What `hushpost values` prints reads back as the same values.

use crate::support::*;

const AWKWARD: &str = "it's $5 $(touch ran) `id` \\ \"x\"\r\nEND\nB=1\n";

fn printed(world: &World, format: &str) -> Ran {
    let line = format!("values Acme/Shop --format {format}");
    world.cli(&line, &[]).exits(0)
}

#[cfg(unix)]
#[test]
fn a_shell_reads_them_back_and_passes_them_on() {
    let world = World::new();
    world.var(&world.project, "NOTE", AWKWARD);
    world.var(&world.project, "api-url", "x");
    world.var(&world.project, "PATH", "/nowhere");

    let ran = printed(&world, "shell");
    let script = ran.out + r#"sh -c 'printf %s "$api_url|$NOTE"'"#;
    let output = std::process::Command::new("sh")
        .args(["-ec", &script])
        .current_dir(world.home.path(""))
        .output()
        .unwrap();

    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        format!("x|{AWKWARD}")
    );
    assert_eq!(
        ran.err,
        "warning: `PATH` is left out, as it steers how programs run.\n\
         warning: `api-url` is no name in a shell, so it is `api_url`.\n"
    );
}

#[test]
fn for_github_several_lines_end_at_a_delimiter_that_they_do_not_hold() {
    let world = World::new();
    world.var(&world.project, "A", AWKWARD);
    world.var(&world.project, "api-url", "it's $5");

    let text = printed(&world, "github").out;

    let (opening, rest) = text.split_once('\n').unwrap();
    let delimiter = opening.strip_prefix("A<<").unwrap();
    let (value, rest) = rest.split_once(&format!("\n{delimiter}\n")).unwrap();
    assert_eq!(value, AWKWARD);
    assert!(rest.starts_with("api-url=it's $5\n"), "{rest}");
}

#[test]
fn a_dotenv_file_imports_back() {
    let world = World::new();
    world.var(&world.project, "NOTE", AWKWARD);

    let imported = world.import("", printed(&world, "dotenv").out);

    let variables = world.variables(imported["environmentIds"][0].str());
    assert_eq!(variables.named("NOTE")["value"], AWKWARD);
}

#[test]
fn they_are_printed_when_nobody_reads_standard_error() {
    let world = World::new();
    world.var(&world.project, "A", "1");
    world.secret(&world.project, "KEY", "fake-key-for-this-test");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);

    let env = [("HUSHPOST_URL", &*world.url), ("HUSHPOST_TOKEN", ADMIN)];
    let mut command = world.home.command(&["values", "Acme/Shop"], &env);
    let output = command.stderr(writer).output().unwrap();

    assert_eq!(output.status.code(), Some(0));
    assert_has(&String::from_utf8(output.stdout).unwrap(), "A=1\n");
}
