use std::{pin::pin, sync::Arc};

use futures_util::FutureExt;

use super::*;
use crate::model::new_id;

const MIB: usize = 1 << 20;

fn work_of_a_new_account(budget: &Arc<MemoryBudget>) -> Arc<Work> {
    let work = Work::new(budget);
    work.set_account(new_id());
    work
}

/// Work that holds this much of the budget.
fn holding(budget: &Arc<MemoryBudget>, bytes: usize) -> Arc<Work> {
    let work = work_of_a_new_account(budget);
    work.keep(work.reserve(bytes).now_or_never().unwrap());
    work
}

#[test]
fn work_past_the_budget_waits_until_other_work_ends() {
    let budget = MemoryBudget::new(11 * MIB);
    let first = holding(&budget, 6 * MIB);
    let second = Work::new(&budget);
    let mut reserving = pin!(second.reserve(6 * MIB));

    assert!(reserving.as_mut().now_or_never().is_none());
    assert_eq!(budget.waiting(), 1);

    drop(first);
    let reservation = reserving.now_or_never().unwrap();
    assert_eq!(budget.reserved_bytes(), 6 * MIB);

    drop(reservation);
    assert_eq!(budget.reserved_bytes(), 0);
    assert_eq!(budget.waiting(), 0);
}

#[test]
fn work_that_is_larger_than_the_budget_takes_over_half_of_it() {
    let budget = MemoryBudget::new(16 * MIB);

    let _work = holding(&budget, 99 * MIB);

    assert_eq!(budget.reserved_bytes(), 9 * MIB);
}

#[test]
fn one_accounts_queue_leaves_room_for_another() {
    let budget = MemoryBudget::new(16 * MIB);
    let first = holding(&budget, 8 * MIB);
    let second = Work::new(&budget);
    second.set_account(first.account().unwrap());
    let mut queued = pin!(second.reserve(8 * MIB));

    assert!(queued.as_mut().now_or_never().is_none());

    let other = work_of_a_new_account(&budget);
    assert!(other.reserve(8 * MIB).now_or_never().is_some());
}

#[test]
fn of_two_that_hold_some_and_need_more_one_goes_on() {
    let budget = MemoryBudget::new(10 * MIB);
    let first = holding(&budget, 5 * MIB);
    let second = holding(&budget, 5 * MIB);

    first.keep(first.reserve(8 * MIB).now_or_never().unwrap());
    assert!(first.reserve(8 * MIB).now_or_never().is_some());
    assert!(second.reserve(8 * MIB).now_or_never().is_none());

    first.end_overdraft();
    assert!(second.reserve(8 * MIB).now_or_never().is_some());
}

#[test]
fn a_step_does_not_wait_for_what_its_own_run_holds() {
    let budget = MemoryBudget::new(10 * MIB);
    let run = holding(&budget, 7 * MIB);

    assert!(run.new_step().reserve(5 * MIB).now_or_never().is_some());
}

#[tokio::test(start_paused = true)]
async fn a_wait_of_thirty_seconds_fails() {
    let start = tokio::time::Instant::now();

    let waited = within_longest_wait(std::future::pending::<()>()).await;

    assert!(matches!(waited, Err(Error::OutOfMemory)));
    assert_eq!(start.elapsed(), Duration::from_secs(30));
}

#[tokio::test(start_paused = true)]
async fn a_stopwatch_stands_still_while_its_work_waits() {
    let work = Work::new(&MemoryBudget::new(MIB));
    let second = Duration::from_secs(1);

    let timed = async {
        let stopwatch = Stopwatch::start();
        let slow = async {
            tokio::time::sleep(second).await;
            let _waiting = work.waits.begin();
            tokio::time::sleep(60 * second).await;
        };
        assert!(stopwatch.within(2 * second, pin!(slow)).await.is_some());
        assert_eq!(stopwatch.elapsed(), second);

        let too_slow = tokio::time::sleep(2 * second);
        assert!(stopwatch.within(2 * second, pin!(too_slow)).await.is_none());
    };
    work.clone().run(pin!(timed)).await;
}
