//! The promises that were rejected with nothing to handle it, of which only QuickJS knows.

use std::{
    cell::RefCell,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    rc::Rc,
};

use rquickjs::{Runtime, Value};

/// The script's memory limit does not cover this list, so it has limits of its own.
const MOST_KEPT: usize = 100;
const LONGEST_MESSAGE: usize = 10_000;

/// Clones share one list.
#[derive(Clone, Default)]
pub struct Rejections(Rc<RefCell<Vec<Rejection>>>);

struct Rejection {
    /// Stands for the promise, which must not be kept alive from here.
    promise_hash: u64,
    message: String,
}

impl Rejections {
    pub fn track(runtime: &Runtime) -> Self {
        let rejections = Self::default();
        let tracked = rejections.clone();
        runtime.set_host_promise_rejection_tracker(Some(Box::new(
            move |_context, promise, reason, is_handled| {
                if is_handled {
                    tracked.remove(&promise);
                } else {
                    tracked.add(&promise, &reason);
                }
            },
        )));
        rejections
    }

    /// The messages since this was last called.
    pub fn take_messages(&self) -> Vec<String> {
        let rejections = self.0.take().into_iter();
        rejections.map(|rejection| rejection.message).collect()
    }

    fn add(&self, promise: &Value, reason: &Value) {
        let rejection = Rejection {
            promise_hash: hash_of(promise),
            message: message_of(reason).unwrap_or_else(|| "it has no message to show".into()),
        };
        let mut list = self.0.borrow_mut();
        if list.len() < MOST_KEPT {
            list.push(rejection);
        }
    }

    /// A promise that was freed may have had the same hash, so it is the last entry that goes.
    fn remove(&self, promise: &Value) {
        let hash = hash_of(promise);
        let mut list = self.0.borrow_mut();
        if let Some(index) = list.iter().rposition(|kept| kept.promise_hash == hash) {
            list.remove(index);
        }
    }
}

fn hash_of(promise: &Value) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(promise)
}

/// A long message is left out and not cut, since a cut could leave part of a secret.
fn message_of(reason: &Value) -> Option<String> {
    let message = match reason.as_exception() {
        Some(error) => error.message()?,
        None => reason.as_string()?.to_string().ok()?,
    };
    (message.len() <= LONGEST_MESSAGE).then_some(message)
}
