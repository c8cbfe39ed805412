//! Checks and scripts that compute a lot.

use crate::support::*;

/// It visits each item once for each pair of items.
const CUBIC_PATH: &str = "$[?count($[?count($[*]) > 0]) > 0]";
const BUSY_WORKERS: &str = r#"hushpost_check_workers{state="busy"}"#;

#[test]
fn a_check_that_runs_away_is_stopped_and_others_go_on() {
    let world = World::new();
    world.api.on("/list", Reply::json((0..20_000).collect()));
    let runaway = world.request(json!({
        "url": "{{base}}/list",
        "assertions": [
            {"from": "regex", "expr": "19999", "op": "exists"},
            {"from": "json", "expr": CUBIC_PATH, "op": "exists"},
            {"from": "regex", "expr": "19998", "op": "exists"},
            {"from": "status", "op": "eq", "value": 200},
        ],
    }));

    let executions = std::thread::scope(|scope| {
        let start = || scope.spawn(|| world.execute(&runaway, json!({})));
        let in_flight = [start(), start()];
        eventually(|| world.metric(BUSY_WORKERS) == 2.0);

        world.send(json!({}));
        in_flight.map(|thread| thread.join().unwrap())
    });

    for execution in executions {
        let results = &execution["assertions"];
        assert_eq!(results.each("passed"), json!([true, false, false, true]));
        assert_has(results[1]["message"].str(), "computed for more than 5 s");
        assert_has(results[2]["message"].str(), "was not reached");
    }
    assert_eq!(world.metric(BUSY_WORKERS), 0.0);
}

#[test]
fn a_pattern_in_a_filter_ends_in_time_on_many_items() {
    let world = World::new();
    let item = json!({"sku": "0000aaaa-00aa-00aa-00aa-000000aaaaaa"});
    let items = json!({"items": vec![item; 900]});
    world.api.on("/x", Reply::json(items));
    let path = r"$.items[?match(@.sku,'\\w{8}-\\w{4}-\\w{4}-\\w{4}-\\w{12}')]";

    let execution = world.send(json!({
        "assertions": [{"from": "json", "expr": path, "op": "exists"}],
    }));

    assert_eq!(execution["assertions"].each("passed"), json!([true]));
}

#[test]
fn a_script_sets_and_reads_two_thousand_values() {
    let world = World::new();
    let script = "
        for (let index = 0; index < 2000; index++) {
            pm.environment.set('name' + index, 'value' + index);
            if (pm.environment.get('name' + index) !== 'value' + index) throw new Error(index);
        }";

    world.send(json!({"url": "{{base}}/{{name1999}}", "scripts": {"pre": script}}));

    assert_eq!(world.api.last().path(), "/value1999");
}
