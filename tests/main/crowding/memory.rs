//! Large work shares `--memory-budget`.

use std::{
    io::Write,
    sync::{Mutex, mpsc},
};

use crate::support::*;

const MEBIBYTE: usize = 1 << 20;
const RESERVED: &str = "hushpost_memory_reserved_bytes";
const WAITING: &str = "hushpost_memory_waiting_calls";

/// `/large` sends the first of its 3 MiB, and the rest once the result is dropped.
fn hold_back_most_of_a_reply(api: &Mock) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    api.on_socket("/large", move |_, stream| {
        let body = vec![b'a'; 3 * MEBIBYTE];
        let length = body.len();
        write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n").unwrap();
        write!(stream, "Connection: close\r\n\r\n").unwrap();
        stream.write_all(&body[..MEBIBYTE]).unwrap();

        receiver.lock().unwrap().recv().ok();
        stream.write_all(&body[MEBIBYTE..]).unwrap();
    });
    sender
}

#[test]
fn large_work_queues_and_small_work_does_not() {
    let world = World::with(&["--memory-budget", "8MiB"], &[]);
    let large = world.request(json!({"url": "{{base}}/large"}));
    let held = hold_back_most_of_a_reply(&world.api);
    let upload = format!("POST {}?name=large", world.at("uploads"));

    std::thread::scope(|scope| {
        let first = scope.spawn(|| world.execute(&large, json!({})));
        eventually(|| world.metric(RESERVED) > 0.0);
        let second = scope.spawn(|| world.execute(&large, json!({})));
        let uploading = scope.spawn(|| world.answer(&upload, vec![0; 3 * MEBIBYTE]));
        eventually(|| world.metric(WAITING) == 2.0);

        world.send(json!({}));
        drop(held);

        for execution in [first, second] {
            let response = &execution.join().unwrap()["response"];
            assert_eq!(response["size"], 3 * MEBIBYTE);
        }
        assert_eq!(uploading.join().unwrap().status, 201);
    });

    eventually(|| world.metric(RESERVED) == 0.0);
}

#[test]
fn one_persons_queue_holds_up_nobody_else() {
    let world = World::with(&["--memory-budget", "56MiB"], &[]);
    let large = world.request(json!({"url": "{{base}}/large"}));
    let held = hold_back_most_of_a_reply(&world.api);
    let runner = world.member("runner");
    let upload = format!("POST {}?name=large", world.at("uploads"));

    std::thread::scope(|scope| {
        // Each takes 12 MiB, so three fill one person's share.
        for _ in 0..6 {
            scope.spawn(|| runner.execute(&large, json!({})));
        }
        eventually(|| world.metric(WAITING) == 3.0);

        assert_eq!(world.answer(&upload, vec![0; 3 * MEBIBYTE]).status, 201);
        assert_eq!(world.metric(WAITING), 3.0);
        drop(held);
    });
}

#[test]
fn what_is_sent_counts_too() {
    let half = "a".repeat(MEBIBYTE / 2);
    let saved_body = json!({"body": {"type": "text", "text": half.repeat(6)}});
    let expanded_body = json!({"body": {"type": "text", "text": "{{half}}".repeat(6)}});
    let many_rows = json!({"dataText": "n".to_owned() + &"\n1".repeat(30_000)});

    let cases = [
        case("a saved body", (saved_body, json!({})), ()),
        case("a body of variables", (expanded_body, json!({})), ()),
        case("a run's rows", (json!({}), many_rows), ()),
    ];
    check_cases(cases, |(request, run), ()| {
        let world = World::new();
        world.var(&world.project, "half", &half);
        world.request(request);
        let _held = world.api.hold("/x", Reply::bytes(""));

        world.post(&world.at("runs"), run);
        world.api.wait_for_requests(1);

        assert!(world.metric(RESERVED) >= (12 * MEBIBYTE) as f64);
    });
}

#[test]
fn work_that_is_larger_than_the_whole_budget_still_ends() {
    let world = World::with(&["--memory-budget", "1MiB"], &[]);
    world.api.on("/x", Reply::json((0..200_000).collect()));
    let last_item = json!({"from": "json", "expr": "$[-1]", "op": "eq", "value": 199_999});
    world.request(json!({"assertions": [last_item]}));

    let runs = [(); 3].map(|()| world.post(&world.at("runs"), json!({"iterations": 2})));

    for run in runs {
        assert_eq!(world.ended_run(&run.id())["status"], "passed");
    }
    eventually(|| world.metric(RESERVED) == 0.0);
}

#[test]
fn a_size_that_is_not_one_stops_the_start() {
    let cases = [
        case("a word", "--memory-budget lots", ()),
        case("a number without its unit", "--memory-budget 512", ()),
        case("nothing", "--history-size 0", ()),
    ];
    check_cases(cases, |flag, ()| {
        let ran = Home::sqlite().cli(&format!("serve {flag}"), &[]).exits(2);
        assert_has(&ran.err, "expected a size such as 512MiB");
    });
}
