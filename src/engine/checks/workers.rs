//! Has each question answered where it can do no harm.

use zeroize::Zeroizing;

use super::{
    question::{Answer, Question, answer_all},
    subject::Subject,
    worker::Job,
};
use crate::{
    engine::{
        http::Response,
        workers::{COMPUTING, LeaseLimit, Pool, WorkerCounts, WorkerError},
    },
    load::{self, Reservation},
    model::json,
};

pub struct CheckWorkers {
    pool: Pool,
    limit: LeaseLimit,
}

impl Default for CheckWorkers {
    fn default() -> Self {
        Self {
            pool: Pool::new("check-worker"),
            limit: LeaseLimit::new(16),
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
        let mut from_worker = self.answer_in_worker(&risky, response).await.into_iter();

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

    /// If the worker fails, that is the answer to all of its questions.
    async fn answer_in_worker(
        &self,
        questions: &[&Question<'_>],
        response: &Response,
    ) -> Vec<Answer> {
        if questions.is_empty() {
            return Vec::new();
        }
        match Box::pin(self.ask_worker(questions, response)).await {
            Ok(answers) => answers,
            Err(error) => vec![Answer::from(&error); questions.len()],
        }
    }

    async fn ask_worker(
        &self,
        questions: &[&Question<'_>],
        response: &Response,
    ) -> Result<Vec<Answer>, WorkerError> {
        let mut worker = self.pool.lease(&self.limit).await?;
        let job = Zeroizing::new(json::text(&Job {
            questions,
            subject: Subject::of(response),
        }));

        let in_time = tokio::time::timeout(COMPUTING, worker.send_line(&job)).await;
        let line = in_time.map_err(|_| WorkerError::OutOfTime)??;
        let answers: Vec<Answer> = serde_json::from_str(&line).map_err(|_| WorkerError::Died)?;
        if answers.len() != questions.len() {
            return Err(WorkerError::Died);
        }

        worker.job_done();
        Ok(answers)
    }
}

fn answer_here(questions: &[&Question], response: &Response) -> Vec<Answer> {
    let bytes_to_read = response.body.size.saturating_mul(questions.len());
    load::compute_on(bytes_to_read, || {
        answer_all(questions, &Subject::of(response))
    })
}
