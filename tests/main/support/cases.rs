//! Tables of named cases, for cases that share a server because starting one each would be slow.

use std::panic::{AssertUnwindSafe, catch_unwind};

pub struct Case<Given, Expected> {
    name: String,
    given: Given,
    expected: Expected,
}

pub fn case<Given, Expected>(
    name: impl Into<String>,
    given: Given,
    expected: Expected,
) -> Case<Given, Expected> {
    Case {
        name: name.into(),
        given,
        expected,
    }
}

/// Checks every case, also after one has failed, and then names all that failed.
#[track_caller]
pub fn check_cases<Given, Expected>(
    cases: impl IntoIterator<Item = Case<Given, Expected>>,
    check: impl Fn(Given, Expected),
) {
    let mut checked = 0;
    let mut failed = Vec::new();
    for case in cases {
        checked += 1;
        let result = catch_unwind(AssertUnwindSafe(|| check(case.given, case.expected)));
        if result.is_err() {
            eprintln!("The failure above is of the case: {}", case.name);
            failed.push(case.name);
        }
    }

    assert!(checked > 0, "the table has no case");
    assert!(
        failed.is_empty(),
        "{} of {checked} cases failed: {failed:#?}",
        failed.len()
    );
}
