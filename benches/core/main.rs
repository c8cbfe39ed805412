//! Times the inner steps against their budgets: `cargo bench --features bench --bench core`.

use std::{process::ExitCode, time::Instant};

const ROUNDS: usize = 301;

fn main() -> ExitCode {
    let directory = tempfile::tempdir().expect("a temporary directory");
    let mut cases = server::engine_cases();
    cases.push(server::access_case(directory.path()));

    println!("| Work | Median, ms | Budget, ms |\n|---|---|---|");
    let mut exit_code = ExitCode::SUCCESS;
    for mut case in cases {
        let median = median_ms(&mut case.work);
        println!("| {} | {median:.3} | {} |", case.name, case.budget_ms);
        if median >= case.budget_ms {
            exit_code = ExitCode::FAILURE;
        }
    }
    exit_code
}

fn median_ms(work: &mut dyn FnMut()) -> f64 {
    let mut times = Vec::with_capacity(ROUNDS);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        work();
        times.push(start.elapsed());
    }
    times.sort();
    times[ROUNDS / 2].as_secs_f64() * 1000.0
}
