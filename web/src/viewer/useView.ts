import { useMemo } from "react";
import { wholeJsonView } from "./jsonView";
import type { Source, View } from "./questions";
import { useAnswer } from "./useAnswer";

const LONGEST_WITHOUT_WORKER = 200_000;

export const canFilter = ({ format }: Pick<Source, "format">) => format === "json" || format === "xml";

function viewWithoutWorker(source: Source): View | undefined {
  if (!canFilter(source)) return { text: source.body };
  if (source.format === "json" && source.body.length <= LONGEST_WITHOUT_WORKER) return wholeJsonView(source);
  return undefined;
}

/** A view with the source that it is of. */
export interface Shown {
  source: Source;
  view: View;
}

/** The whole body, formatted if it is valid. Undefined while a worker is at it. */
export function useWholeView({ body, format, isFormatted }: Omit<Source, "filter">): Shown | undefined {
  const source = useMemo(() => ({ body, format, isFormatted, filter: "" }), [body, format, isFormatted]);
  const atOnce = useMemo(() => viewWithoutWorker(source), [source]);
  const question = useMemo(() => (atOnce ? undefined : { source }), [atOnce, source]);
  const answered = useAnswer(question);

  if (atOnce) return { source, view: atOnce };
  if (answered?.question.source !== source) return undefined;
  return { source, view: answered.answer.view ?? { text: body } };
}

export interface Filtered {
  /** The matches of the latest expression that was answered, which may be an earlier one. */
  shown?: Shown;
  problem?: string;
  isPending: boolean;
}

export function useFilteredView({ body, format, isFormatted, filter }: Source): Filtered {
  const question = useMemo(() => {
    const source = { body, format, isFormatted, filter };
    return filter !== "" && canFilter(source) ? { source } : undefined;
  }, [body, format, isFormatted, filter]);
  const answered = useAnswer(question);

  if (!question) return { isPending: false };
  if (answered?.question.source.body !== body) return { isPending: true };

  const { view, problem } = answered.answer;
  const isPending = answered.question !== question;
  return {
    shown: view && { source: answered.question.source, view },
    problem: isPending ? undefined : problem,
    isPending,
  };
}
