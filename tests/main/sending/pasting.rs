//! Bodies that paste their values in, as Postman's do.

use crate::support::*;

fn posting(text: &str, paste: bool) -> Value {
    json!({"method": "POST", "body": {"type": "json", "text": text, "paste": paste}})
}

#[test]
fn a_plain_value_is_escaped_unless_the_body_pastes() {
    let world = World::new();
    world.var(&world.project, "size", r#"27" wide"#);

    world.send(posting(r#"["{{size}}"]"#, false));
    assert_eq!(world.api.last().text(), r#"["27\" wide"]"#);

    world.send(posting(r#"["{{size}}"]"#, true));
    assert_eq!(world.api.last().text(), r#"["27" wide"]"#);
}

#[test]
fn a_secret_is_escaped_even_after_a_pasted_quote() {
    let world = World::new();
    world.var(&world.project, "size", r#"27" wide"#);
    world.secret(&world.project, "key", r#"fake"key"#);

    world.send(posting(r#"["{{size}}", "{{key}}"]"#, true));

    assert_eq!(world.api.last().text(), r#"["27" wide", "fake\"key"]"#);
}

#[test]
fn a_callers_value_is_escaped_even_inside_a_pasted_one() {
    let world = World::new();
    world.var(&world.project, "greeting", r"Dear {{name}},\n");
    let request = world.request(posting(r#"["{{name}}", "{{greeting}}"]"#, true));

    let call = json!({"overrides": rows(&[("name", r#"a", "b"#)])});
    world.member("runner").execute(&request, call);

    assert_eq!(
        world.api.last().text(),
        r#"["a\", \"b", "Dear a\", \"b,\n"]"#
    );
}
