/** While a refusal is shown, the control that it names is marked. The two find each other by the control's label. */

import { createContext, use, useEffect } from "react";
import { create } from "zustand";

/** A dialog and the page behind it may both have a "Name". */
export const Layer = createContext<"page" | "dialog">("page");

const useMarks = create<{ marks: string[] }>(() => ({ marks: [] }));

export function useMarkRefused(label: string | undefined) {
  const layer = use(Layer);
  useEffect(() => {
    if (!label) return;

    const mark = `${layer} ${label}`;
    useMarks.setState(({ marks }) => ({ marks: [...marks, mark] }));
    return () => useMarks.setState(({ marks }) => ({ marks: marks.toSpliced(marks.indexOf(mark), 1) }));
  }, [layer, label]);
}

/** For `aria-invalid`, which is left out of a control that is fine. */
export function useIsRefused(label: string) {
  const layer = use(Layer);
  return useMarks(({ marks }) => marks.includes(`${layer} ${label}`)) || undefined;
}
