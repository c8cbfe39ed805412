import type { Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import clsx from "clsx";
import { use, useMemo, type Ref } from "react";
import { Editor } from "../editor/Editor";
import { extensionOnFocus } from "../editor/lazyExtension";
import { blockSetup, composerSetup, languages, lineSetup, valueSetup, type Language } from "../editor/setups";
import { nameCards } from "./card";
import { knownNames, suggested } from "./facets";
import { NamesContext } from "./names";
import { paintNames } from "./paint";

const completion = extensionOnFocus(() => import("./complete").then(({ completeNames }) => completeNames));

interface TemplateProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
}

function useTemplate(setup: Extension, language: Language | Extension = "text") {
  const names = use(NamesContext);
  const syntax = typeof language === "string" ? languages[language] : language;
  return useMemo(
    () => [completion.extension, nameCards, setup, syntax, knownNames.of(names), paintNames(names)],
    [setup, syntax, names],
  );
}

interface TemplateFieldProps extends TemplateProps {
  /** Keeps line breaks, as a variable's value may. */
  multiline?: boolean;
  /** Whole texts that it completes to. Memoise it. */
  suggestions?: string[];
  autoFocus?: boolean;
  className?: string;
}

/** An input in which each `{{name}}` is painted, completed and explained. It needs a `NamesProvider` above it. */
export function TemplateField({ multiline, suggestions, className, ...props }: TemplateFieldProps) {
  const template = useTemplate(multiline ? valueSetup : lineSetup);
  const extension = useMemo(() => [template, suggested.of(suggestions ?? [])], [template, suggestions]);
  return <Editor className={clsx("input line", className)} extension={extension} {...props} />;
}

interface ComposerFieldProps extends TemplateProps {
  ref: Ref<() => EditorView | null>;
}

/** The same in a form, which Enter submits. */
export function ComposerField(props: ComposerFieldProps) {
  return <Editor className="input line" extension={useTemplate(composerSetup)} {...props} />;
}

/** The same for a whole document. It fills its parent. Memoise a `language` that is an extension. */
export function TemplateEditor({ language, ...props }: TemplateProps & { language: Language | Extension }) {
  return <Editor className="block" extension={useTemplate(blockSetup, language)} {...props} />;
}
