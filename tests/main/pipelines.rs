//! `hushpost values` and `hushpost exec`.
#![cfg(unix)]

use crate::support::*;

#[test]
fn dotenv_output_reads_back_in_a_shell_and_leaves_secrets_out() {
    let w = World::new();
    let values = [
        "plain",
        "",
        "a b#c",
        "it's \"$HOME\" `id` \\",
        "two\nlines",
        "zoë",
    ];
    for (index, value) in values.iter().enumerate() {
        w.var(&w.staging, &format!("V{index}"), value);
    }
    w.secret(&w.staging, "KEY", SECRET);
    let printed = w.cli("values acme/shop -e Staging", &[]).exits(0);
    assert_has(&printed.err, "KEY");
    let script = printed.out + r#"printf '%s|' "$V0" "$V1" "$V2" "$V3" "$V4" "$V5""#;
    let read = std::process::Command::new("sh")
        .args(["-c", &script])
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8(read.stdout).unwrap(),
        values.join("|") + "|"
    );
    w.assert_nowhere(CANARY);
}

#[test]
fn exec_masks_a_split_secret_passes_on_the_status_and_drops_loader_names() {
    let w = World::new();
    w.secret(&w.project, "KEY", CANARY);
    w.var(&w.project, "LD_PRELOAD", "/nothing.so");
    let script = r#"printf %s "${KEY%7*}"; sleep 0.1; echo "7${KEY#*7} ${#KEY} [$LD_PRELOAD]"; echo "$KEY" >&2; exit 7"#;
    w.home.write("job.sh", script);
    let ran = w.cli("exec Acme/Shop -- sh job.sh", &[]).exits(7);
    assert_eq!(ran.out, "******** 13 []\n");
    assert_has(&ran.err, "LD_PRELOAD");
    assert_absent(CANARY, &ran.err);
    assert_has(
        &w.cli(
            "exec Acme/Shop -- true",
            &[("HUSHPOST_TOKEN", &w.member("editor").token)],
        )
        .exits(2)
        .err,
        "403",
    );
}

#[test]
fn an_ambiguous_name_lists_its_matches() {
    let w = World::new();
    let twin = w
        .post(
            &format!("/workspaces/{}/projects", w.workspace),
            json!({"name": "Shop"}),
        )
        .id();
    let refusal = w.cli("values Acme/Shop", &[]).exits(2).err;
    assert!(
        refusal.contains(&twin) && refusal.contains(&w.project),
        "{refusal}"
    );
    assert_has(
        &w.cli(&format!("values Acme/{twin} --format json"), &[])
            .exits(0)
            .out,
        &w.api.url,
    );
}
