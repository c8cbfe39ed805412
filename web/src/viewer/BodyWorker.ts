import type { Format } from "./mediaTypes";
import type { Answer, Question } from "./questions";

const LONGEST_FILTERING_SECONDS = 10;

const TOO_SLOW = `This expression was stopped after ${LONGEST_FILTERING_SECONDS} seconds. Try a narrower one.`;
const NOT_STARTED = "The part of the page that reads bodies did not load. Check the connection, and reload.";

function start(format: Format) {
  if (format === "xml") return new Worker(new URL("./xml.worker.ts", import.meta.url), { type: "module" });
  return new Worker(new URL("./json.worker.ts", import.meta.url), { type: "module" });
}

/** Answers one question at a time off the page's thread. A worker cannot be interrupted, so a busy one is replaced. */
export class BodyWorker {
  private running?: { worker: Worker; format: Format };
  private isBusy = false;
  private timer?: ReturnType<typeof setTimeout>;

  /** An earlier question that is still open gets no answer. */
  ask(question: Question, onAnswer: (answer: Answer) => void) {
    const { format, filter } = question.source;
    if (this.isBusy || this.running?.format !== format) this.stop();

    this.running ??= { worker: start(format), format };
    const { worker } = this.running;

    const giveUp = (problem: string) => {
      this.stop();
      onAnswer({ problem });
    };
    worker.onerror = () => giveUp(NOT_STARTED);
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      clearTimeout(this.timer);
      this.isBusy = false;
      onAnswer(data);
    };

    this.isBusy = true;
    if (filter) this.timer = setTimeout(() => giveUp(TOO_SLOW), LONGEST_FILTERING_SECONDS * 1000);
    worker.postMessage(question);
  }

  stop() {
    clearTimeout(this.timer);
    this.running?.worker.terminate();
    this.running = undefined;
    this.isBusy = false;
  }
}
