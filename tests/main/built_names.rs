//! Names that are built from other names. `crossing` tries each source of a part.

use crate::support::*;

fn at(path: &str) -> Value {
    json!({"url": format!("{{{{base}}}}/{path}")})
}

fn world_with_users() -> World {
    let world = World::new();
    let values = [
        ("n", "2"),
        ("user2", "ada"),
        ("pointer", "user2"),
        ("role_ada", "admin"),
        ("current", "{{user{{n}}}}"),
    ];
    for (name, value) in values {
        world.var(&world.project, name, value);
    }
    world.secret(&world.project, "key2", CANARY);
    world
}

#[test]
fn a_built_name_is_looked_up() {
    let world = world_with_users();
    let cases = [
        case("with a prefix", "{{user{{n}}}}", "/ada"),
        case("all of it", "{{{{pointer}}}}", "/ada"),
        case("twice", "{{role_{{user{{n}}}}}}", "/admin"),
        case("in a value", "{{current}}", "/ada"),
        case("from such a value", "{{role_{{current}}}}", "/admin"),
        case("as an import renames it", "{{role {{current}}}}", "/admin"),
        case("escaped", r"{{\user{{n}}}}", "/%7B%7Buser2%7D%7D"),
    ];
    check_cases(cases, |typed, path| {
        world.send(at(typed));

        assert_eq!(world.api.last().target, path);
    });
}

#[test]
fn a_script_fills_one_in_and_gives_its_part() {
    let world = world_with_users();
    let pre = "pm.variables.set('who', pm.variables.replaceIn('{{user{{n}}}}'));";

    world.send(merged(
        at("{{role_{{who}}}}"),
        json!({"scripts": {"pre": pre}}),
    ));

    assert_eq!(world.api.paths(), ["/admin"]);
}

#[test]
fn a_fault_in_one_blocks_the_request() {
    let world = world_with_users();
    world.var(&world.project, "again", "{{user{{again}}}}");
    world.var(&world.project, "loop2", "{{loop{{n}}}}");
    let cases = [
        case(
            "no such name",
            "{{nobody{{n}}}}",
            ("unresolved_variable", "nobody2"),
        ),
        case(
            "no such part",
            "{{user{{m}}}}",
            ("unresolved_variable", "m"),
        ),
        case("a part in a loop", "{{again}}", ("variable_cycle", "again")),
        case("a name in a loop", "{{loop2}}", ("variable_cycle", "loop2")),
        case(
            "a secret part",
            "{{user{{key2}}}}",
            ("secret_withheld", "key2"),
        ),
        case(
            "a built secret part",
            "{{user{{key{{n}}}}}}",
            ("secret_withheld", "key2"),
        ),
    ];
    check_cases(cases, |typed, (code, name)| {
        let execution = world.attempt(at(typed));

        assert_eq!(execution.ending(), ("blocked", code));
        assert_eq!(execution["error"]["names"], json!([name]));
    });
    world.api.assert_untouched();
    world.assert_nowhere(CANARY);
}

#[test]
fn a_secret_that_the_team_picks_is_sent_and_masked() {
    let world = world_with_users();
    world.var(&world.project, "wrapped", "v1-{{key{{n}}}}");

    let execution = world.send(at("{{key{{n}}}}/{{wrapped}}"));

    assert_eq!(world.api.paths(), [format!("/{CANARY}/v1-{CANARY}")]);
    assert!(
        execution["request"]["url"]
            .str()
            .ends_with("/********/********")
    );
    world.assert_nowhere(CANARY);
}

#[test]
fn a_runner_picks_a_plain_value_but_no_secret_origin_or_path() {
    let world = world_with_users();
    let other = Mock::start();
    world.var(&world.staging, "n", "1");
    world.var(&world.project, "host1", &world.api.url);
    world.var(&world.project, "host2", &other.url);
    world.var(&world.project, "up2", "../admin");
    let runner = world.member("runner");
    let execute = |fields| {
        runner.execute(
            &world.request(fields),
            json!({"overrides": rows(&[("n", "2")])}),
        )
    };

    execute(at("{{user{{n}}}}"));
    let secret = execute(at("{{key{{n}}}}"));
    let origin = execute(json!({"url": "{{host{{n}}}}/x"}));
    let path = execute(at("items/{{up{{n}}}}"));

    assert_eq!(secret.ending(), ("blocked", "secret_withheld"));
    assert_eq!(origin.ending(), ("blocked", "host_not_allowed"));
    assert_eq!(path.ending(), ("blocked", "invalid_url"));
    assert_eq!(world.api.paths(), ["/ada"]);
    other.assert_untouched();
}

#[test]
fn an_override_in_a_name_with_no_value_is_not_stored() {
    let world = world_with_users();
    let request = world.request(at("{{user{{n}}}}"));

    let execution = world.execute(
        &request,
        json!({"overrides": rows(&[("n", "only-for-this-call")])}),
    );

    assert_eq!(execution.ending(), ("blocked", "unresolved_variable"));
    assert!(!holds(&world.home.disk(), "only-for-this-call"));
}
