import equal from "fast-deep-equal";
import type { Answer, Question, Reading, Source } from "./questions";

const TOO_DEEP = "The body or the expression is nested too deeply.";

/** Makes this worker answer questions. It keeps its latest reading, since many clicks follow one view. */
export function answerWith(read: (source: Source) => Reading) {
  let latest: { source: Source; reading: Reading } | undefined;

  function answer({ source, offset }: Question): Answer {
    try {
      if (!latest || !equal(latest.source, source)) latest = { source, reading: read(source) };

      const { view, valueAt } = latest.reading;
      return offset === undefined ? { view } : { value: valueAt(offset) };
    } catch (error) {
      return { problem: error instanceof RangeError ? TOO_DEEP : (error as Error).message };
    }
  }

  self.onmessage = ({ data }: MessageEvent<Question>) => self.postMessage(answer(data));
}
