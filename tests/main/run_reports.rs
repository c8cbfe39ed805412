//! What a run's reports say of folders, of names that repeat, and of warnings.

use crate::support::{background_run::Reports, *};

#[test]
fn reports_name_a_request_with_its_folders() {
    let world = World::new();
    let users = world.folder(json!({"name": "Users"}));
    let admins = world.folder(json!({"name": "Admins", "parentId": users}));
    world.request(json!({"name": "Create", "folderId": admins}));

    let reports = Reports::of_project(&world, "-n 1", 0);

    assert_has(&reports.terminal, "✓ Users / Admins / Create  GET ");
    assert_has(&reports.html, "<b>Users / Admins / Create</b>");
    assert_eq!(
        reports.json["executions"][0]["item"]["folders"],
        json!(["Users", "Admins"])
    );
    assert_eq!(
        reports.junit_values("testcase", "classname"),
        ["Shop.Users / Admins / Create"]
    );
}

#[test]
fn junit_tells_siblings_of_one_name_and_iterations_apart() {
    let world = World::new();
    world.request(json!({"name": "Create"}));
    world.request(json!({"name": "Create"}));

    let reports = Reports::of_project(&world, "-n 2", 0);

    assert_eq!(
        reports.junit_values("testsuite", "name"),
        [
            "Create (iteration 1)",
            "Create (iteration 1) (2)",
            "Create (iteration 2)",
            "Create (iteration 2) (2)",
        ]
    );
}

#[test]
fn junit_tells_tests_of_one_name_apart() {
    let world = World::new();
    let script = "for (const name of ['ok', 'ok (2)', 'ok']) pm.test(name, () => {})";
    world.request(json!({"scripts": {"post": script}}));

    let reports = Reports::of_project(&world, "-n 1", 0);

    assert_eq!(
        reports.junit_values("testcase", "name"),
        ["ok", "ok (2)", "ok (2) (2)"]
    );
}

#[test]
fn every_report_tells_a_skipped_test_from_one_that_passed() {
    let world = World::new();
    let script = "pm.test.skip('later'); pm.test('now', () => {})";
    world.request(json!({"scripts": {"post": script}}));

    let reports = Reports::of_project(&world, "-n 1", 0);

    let tests = &reports.json["executions"][0]["assertions"];
    assert_eq!(tests[0]["skipped"], true);
    assert_eq!(tests[1]["skipped"], false);
    assert_has(&reports.terminal, "– later (skipped)");
    assert_has(&reports.html, "<li class=skipped>later");
    assert_eq!(reports.junit.matches("<skipped").count(), 1);
}

#[test]
fn a_warning_of_every_iteration_is_shown_once_in_a_run_that_passes() {
    let world = World::new();
    world.request(json!({"captures": [{"name": "id", "from": "json", "expr": "$.id"}]}));

    let reports = Reports::of_project(&world, "-n 3", 0);

    let warning = &reports.json["executions"][2]["warnings"][0];
    assert_eq!(warning["code"], "capture_failed");
    reports.assert_each_says_once(warning["message"].str());
}
