//! Times the inner steps against their budgets: `cargo bench --features bench --bench core`.

use std::{process::ExitCode, time::Instant};

fn main() -> ExitCode {
    let directory = tempfile::tempdir().expect("a temporary directory");
    let mut cases = server::engine_cases();
    cases.push(server::access_case(directory.path()));
    println!("| Work | Median, ms | Budget, ms |\n|---|---|---|");
    let mut all_hold = true;
    for (name, budget, mut work) in cases {
        let time = |_| {
            let start = Instant::now();
            work();
            start.elapsed().as_secs_f64() * 1000.0
        };
        let mut times: Vec<_> = (0..301).map(time).collect();
        times.sort_by(f64::total_cmp);
        let median = times[times.len() / 2];
        println!("| {name} | {median:.3} | {budget} |");
        all_hold &= median < budget;
    }
    if all_hold {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
