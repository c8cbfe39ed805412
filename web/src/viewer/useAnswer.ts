import { useEffect, useState } from "react";
import { BodyWorker } from "./BodyWorker";
import type { Answer, Question } from "./questions";

export interface Answered {
  question: Question;
  answer: Answer;
}

/**
 * Has a worker answer, so that the page never waits for a long body or a slow expression. It gives the latest answer,
 * which may be to an earlier question. Memoise `question`.
 */
export function useAnswer(question: Question | undefined) {
  const [worker] = useState(() => new BodyWorker());
  const [answered, setAnswered] = useState<Answered>();

  useEffect(() => () => worker.stop(), [worker]);

  useEffect(() => {
    if (question) worker.ask(question, (answer) => setAnswered({ question, answer }));
    else worker.stop();
  }, [worker, question]);

  return answered;
}
