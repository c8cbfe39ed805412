//! Figures for Prometheus. A label takes its values from the code, and never from a caller.

use std::time::Duration;

use prometheus::{
    HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry,
    TextEncoder, core::Collector,
};

use crate::{
    model::{Execution, Outcome, json},
    service::App,
};

pub const MEDIA_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

/// In seconds.
const BUCKETS: [f64; 10] = [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 5.0, 15.0, 60.0];

/// What is counted as it happens. The rest is read when the metrics are asked for.
pub struct Metrics {
    registry: Registry,
    calls: IntCounterVec,
    call_durations: HistogramVec,
    executions: IntCounterVec,
    execution_durations: HistogramVec,
    lost_executions: IntCounter,
}

/// A call to the server that has ended.
pub struct EndedCall<'a> {
    pub method: &'a str,
    /// The template, such as `/api/v1/requests/{id}`.
    pub route: &'a str,
    pub status: &'a str,
    pub duration: Duration,
}

impl Default for Metrics {
    fn default() -> Self {
        let registry = Registry::new();
        let counter = |name, help, labels: &[&str]| {
            register(&registry, IntCounterVec::new(Opts::new(name, help), labels))
        };
        let histogram = |name, help, labels: &[&str]| {
            let options = HistogramOpts::new(name, help).buckets(BUCKETS.to_vec());
            register(&registry, HistogramVec::new(options, labels))
        };

        let executions = counter("hushpost_executions_total", "Executions", &["outcome"]);
        // A series that starts at 0 shows its first rise.
        for outcome in [Outcome::Completed, Outcome::Failed, Outcome::Blocked] {
            executions.with_label_values(&[json::word(&outcome)]);
        }
        let lost_executions = IntCounter::new(
            "hushpost_history_lost_total",
            "Executions that could not be stored",
        );

        Self {
            calls: counter(
                "hushpost_calls_total",
                "Calls to the server",
                &["method", "route", "status"],
            ),
            call_durations: histogram(
                "hushpost_call_duration_seconds",
                "Time until a call's reply was ready",
                &["method", "route"],
            ),
            executions,
            execution_durations: histogram(
                "hushpost_execution_duration_seconds",
                "Time that an execution waited for its target",
                &["outcome"],
            ),
            lost_executions: register(&registry, lost_executions),
            registry,
        }
    }
}

impl Metrics {
    pub fn count_call(&self, call: &EndedCall) {
        let labels = [call.method, call.route, call.status];
        self.calls.with_label_values(&labels).inc();

        let labels = [call.method, call.route];
        let durations = self.call_durations.with_label_values(&labels);
        durations.observe(call.duration.as_secs_f64());
    }

    pub(in crate::service) fn count_execution(&self, execution: &Execution) {
        let labels = [json::word(&execution.outcome)];
        self.executions.with_label_values(&labels).inc();

        let durations = self.execution_durations.with_label_values(&labels);
        durations.observe(execution.duration_ms / 1000.0);
    }

    pub(in crate::service) fn count_lost_executions(&self, count: usize) {
        self.lost_executions.inc_by(count as u64);
    }
}

/// All of this replica's metrics, in Prometheus's text format.
pub fn text(app: &App) -> String {
    let mut families = app.metrics.registry.gather();
    families.extend(read_gauges(app).0.gather());

    let encoded = TextEncoder::new().encode_to_string(&families);
    encoded.expect("gathered metrics have a name and a value")
}

fn read_gauges(app: &App) -> Gauges {
    let gauges = Gauges::default();
    gauges.add(
        "hushpost_history_queue_length",
        "Executions that wait to be stored",
        app.recorder.queued_executions(),
    );
    gauges.add("hushpost_runs", "Runs in progress", app.runs.count());
    gauges.add(
        "hushpost_live_executions",
        "Executions in flight that are followed, or are an agent's",
        app.live.count(),
    );
    gauges.add(
        "hushpost_connectors",
        "Links that connectors hold",
        app.connectors.count(),
    );

    let pool = app.store.pool_state();
    gauges.add_by_state(
        "hushpost_database_connections",
        "Open connections in the pool",
        pool.busy,
        pool.idle,
    );
    gauges.add(
        "hushpost_database_writers_waiting",
        "Transactions that wait for their turn",
        pool.writers_waiting,
    );

    let scripts = app.engine.script_workers();
    gauges.add_by_state(
        "hushpost_script_workers",
        "Processes that run scripts",
        scripts.busy,
        scripts.idle,
    );
    let checks = app.engine.check_workers();
    gauges.add_by_state(
        "hushpost_check_workers",
        "Processes that run filters, patterns and schemas",
        checks.busy,
        checks.idle,
    );

    add_memory(&gauges, app);
    gauges
}

fn add_memory(gauges: &Gauges, app: &App) {
    gauges.add(
        "hushpost_memory_budget_bytes",
        "The value of --memory-budget",
        app.memory.total_bytes(),
    );
    gauges.add(
        "hushpost_memory_reserved_bytes",
        "How much of the budget is in use",
        app.memory.reserved_bytes(),
    );
    gauges.add(
        "hushpost_memory_waiting_calls",
        "Calls and runs that wait for memory",
        app.memory.waiting(),
    );
    if let Some(memory) = memory_stats::memory_stats() {
        gauges.add(
            "process_resident_memory_bytes",
            "Resident memory of the server, without its workers",
            memory.physical_mem,
        );
    }
}

#[derive(Default)]
struct Gauges(Registry);

impl Gauges {
    fn add(&self, name: &str, help: &str, value: usize) {
        register(&self.0, IntGauge::new(name, help)).set(value as i64);
    }

    fn add_by_state(&self, name: &str, help: &str, busy: usize, idle: usize) {
        let gauge = register(&self.0, IntGaugeVec::new(Opts::new(name, help), &["state"]));
        gauge.with_label_values(&["busy"]).set(busy as i64);
        gauge.with_label_values(&["idle"]).set(idle as i64);
    }
}

fn register<M: Collector + Clone + 'static>(registry: &Registry, made: prometheus::Result<M>) -> M {
    let metric = made.expect("the metric's name and labels are valid");
    let registered = registry.register(Box::new(metric.clone()));
    registered.expect("no other metric has this name");
    metric
}
