//! Has each question answered where it can do no harm.

use std::borrow::Cow;

use zeroize::Zeroizing;

use super::{
    fit::FitQuestion,
    question::{Answer, Question, answer_all},
    subject::Subject,
    worker::Job,
};
use crate::{
    engine::{
        http::Response,
        workers::{COMPUTING, Lease, Pool, WorkerCounts, WorkerError},
    },
    load::{self, Capacity, Reservation, SharedLimit},
    model::{JsonSize, json},
};

pub struct CheckWorkers {
    pool: Pool,
    limit: SharedLimit,
}

impl Default for CheckWorkers {
    fn default() -> Self {
        Self {
            pool: Pool::new("check-worker"),
            limit: SharedLimit::new(Capacity {
                in_all: 16,
                for_one_account: 12,
            }),
        }
    }
}

impl CheckWorkers {
    pub fn counts(&self) -> WorkerCounts {
        WorkerCounts {
            busy: self.limit.in_use(),
            idle: self.pool.idle(),
        }
    }

    /// The answers come in the order of the questions.
    pub(super) async fn answer(
        &self,
        questions: Vec<Question<'_>>,
        response: &Response,
    ) -> Vec<Answer> {
        if questions.is_empty() {
            return Vec::new();
        }
        let _memory = if questions.iter().any(Question::parses_the_body) {
            response.wait_for_memory_to_parse().await
        } else {
            Reservation::Nothing
        };

        let (risky, safe): (Vec<_>, Vec<_>) = questions
            .iter()
            .partition(|question| question.can_run_away());
        let mut from_here = answer_here(&safe, response).into_iter();
        let mut from_worker = Box::pin(self.answer_in_worker(&risky, || Subject::of(response)))
            .await
            .into_iter();

        let mut answers = Vec::new();
        for question in &questions {
            if question.can_run_away() {
                answers.extend(from_worker.next());
            } else {
                answers.extend(from_here.next());
            }
        }
        answers
    }

    /// Each error finishes the sentence "The input …".
    pub async fn check_fits(&self, inputs: Vec<&FitQuestion>) -> Vec<Result<(), String>> {
        let questions: Vec<_> = inputs
            .into_iter()
            .map(|input| Question::Fit(Cow::Borrowed(input)))
            .collect();
        let questions: Vec<_> = questions.iter().collect();
        let answers = self
            .answer_in_worker(&questions, || Subject::of_body(""))
            .await;

        let verdict = |answer| match answer {
            Answer::Passed => Ok(()),
            Answer::Failed(cause) => Err(cause),
            _ => Err("could not be checked against its schema in time".to_owned()),
        };
        answers.into_iter().map(verdict).collect()
    }

    /// The matches of a JSONPath in a text, as JSON, or why there are none.
    pub async fn select(&self, json_path: &str, body: &str) -> Result<String, String> {
        let _memory = load::wait_for_memory(JsonSize::of(body.as_bytes()).parsed_bytes()).await;
        let question = Question::Select(json_path.into());
        let mut answers = self
            .answer_in_worker(&[&question], || Subject::of_body(body))
            .await;
        match answers.pop() {
            Some(Answer::Selected(found)) => Ok(found),
            Some(Answer::Failed(cause)) => Err(cause),
            _ => Err("it took too much time or memory".to_owned()),
        }
    }

    async fn answer_in_worker<'s>(
        &self,
        questions: &[&Question<'_>],
        subject: impl FnOnce() -> Subject<'s>,
    ) -> Vec<Answer> {
        if questions.is_empty() {
            return Vec::new();
        }
        let worker = match self.pool.lease(&self.limit).await {
            Ok(worker) => worker,
            Err(error) => return vec![Answer::from(&error); questions.len()],
        };

        let mut answers = Vec::new();
        if let Err(error) = ask(worker, questions, subject(), &mut answers).await {
            // It failed at the first question that it left open.
            answers.push(Answer::from(&error));
            answers.resize(questions.len(), Answer::not_reached());
        }
        answers
    }
}

/// Adds each answer to `answers` as it arrives.
async fn ask(
    mut worker: Lease,
    questions: &[&Question<'_>],
    subject: Subject<'_>,
    answers: &mut Vec<Answer>,
) -> Result<(), WorkerError> {
    let job = Zeroizing::new(json::text(&Job { questions, subject }));

    let asking = async {
        worker.write_line(&job).await?;
        while answers.len() < questions.len() {
            let line = worker.read_line().await?;
            answers.push(serde_json::from_str(&line).map_err(|_| WorkerError::Died)?);
        }
        worker.job_done();
        Ok(())
    };
    let in_time = tokio::time::timeout(COMPUTING, asking).await;
    in_time.map_err(|_| WorkerError::OutOfTime)?
}

fn answer_here(questions: &[&Question], response: &Response) -> Vec<Answer> {
    let bytes_to_read = response.body.size.saturating_mul(questions.len());
    load::compute_on(bytes_to_read, || {
        answer_all(questions, &Subject::of(response)).collect()
    })
}
