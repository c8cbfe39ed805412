//! Lets tests be plain blocking code.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use tokio::runtime::Runtime;

/// What has not happened by then fails its test.
pub const LONGEST_WAIT: Duration = Duration::from_secs(60);

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    #[expect(deprecated, reason = "the provider that the server uses")]
    let provider = rustls::crypto::ring::default_provider();
    provider.install_default().ok();
    Runtime::new().unwrap()
});

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    RUNTIME.block_on(future)
}

/// Waits for something that another process does.
#[track_caller]
pub fn eventually(mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + LONGEST_WAIT;
    while !has_happened() {
        assert!(
            Instant::now() < deadline,
            "it did not happen within a minute"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}
