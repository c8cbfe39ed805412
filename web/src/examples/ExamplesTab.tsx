import "./examples.css";

import { useMemo, useState } from "react";
import type { Example } from "../api/types";
import { Editor } from "../editor/Editor";
import { blockSetup, languages } from "../editor/setups";
import type { OpenRequest } from "../request/useOpenRequest";
import { languageOf, mediaTypeOf } from "../response/mediaTypes";
import { useIndented } from "../response/useIndented";
import { Loading } from "../ui/feedback";
import { Select } from "../ui/fields";
import { count } from "../ui/format";
import { ReadOnly } from "../ui/readOnly";

function titleOf({ name, status }: Example, index: number) {
  const isInName = name.startsWith(String(status));
  const parts = [isInName ? undefined : status, name].filter(Boolean);
  return parts.join(" ") || `Example ${index + 1}`;
}

function ExampleBody({ headers, body }: Example) {
  const language = languageOf(mediaTypeOf(headers), body);
  const text = useIndented(body, language === "json");
  const extension = useMemo(() => [blockSetup, languages[language]], [language]);

  if (body === "") return <p className="soft padded">This example has no body.</p>;
  if (text === undefined) return <Loading />;
  return <Editor className="block" label="Example body" value={text} extension={extension} />;
}

function ExampleHeaders({ headers }: Example) {
  if (headers.length === 0) return null;

  return (
    <details className="example-headers">
      <summary className="soft small">{count(headers.length, "header")}</summary>
      <pre>{headers.map(({ name, value }) => `${name}: ${value}`).join("\n")}</pre>
    </details>
  );
}

/** The responses that a spec or a collection documents for a request. */
export function ExamplesTab({ request: { examples } }: OpenRequest) {
  const [chosen, setChosen] = useState(0);
  // An update from a spec may take the chosen one away.
  const index = chosen < examples.length ? chosen : 0;
  const example = examples[index];
  if (!example) return null;

  const options = examples.map((each, position) => ({ value: String(position), label: titleOf(each, position) }));

  return (
    <div className="fill">
      <div className="row wrap toolbar example-choice">
        {/* Choosing one changes nothing, so a viewer may too. */}
        <ReadOnly value={false}>
          <Select
            label="Example"
            value={String(index)}
            options={options}
            onChange={(next) => setChosen(Number(next))}
          />
        </ReadOnly>
        <span className="soft small">As documented, not as received</span>
      </div>
      <ExampleHeaders {...example} />
      <ExampleBody key={index} {...example} />
    </div>
  );
}
