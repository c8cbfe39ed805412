import "./inputs.css";

import clsx from "clsx";
import { useState } from "react";
import { Markdown } from "../markdown/Markdown";
import { isRequired, type RowPlace } from "./declared";
import type { Declared } from "./RulesForm";
import { choicesOf, typeInWords } from "./schema";

/** A description up to this long is shown whole. */
const SHORT_CHARACTERS = 220;

/** A long one starts with its first paragraph, or as much of that as is short. */
function startOf(text: string) {
  if (text.length <= SHORT_CHARACTERS) return text;

  const [paragraph = ""] = text.trim().split(/\n\s*\n/);
  const sentenceEnd = paragraph.indexOf(". ", SHORT_CHARACTERS / 2);
  return sentenceEnd < 0 ? paragraph : paragraph.slice(0, sentenceEnd + 1);
}

/** What a parameter, header or field is for, in Markdown. */
export function RowDescription({ text }: { text: string }) {
  const [isWhole, setWhole] = useState(false);
  const start = startOf(text);
  return (
    <div className="soft small">
      <Markdown text={isWhole ? text : start} />
      {start.trim() !== text.trim() && (
        <button type="button" className="read-more" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Less" : "More"}
        </button>
      )}
    </div>
  );
}

function factsOf(place: RowPlace, row: Declared) {
  const facts = [];
  if ((row.input || row.required) && isRequired(place, row)) facts.push("Required");
  if (row.schema != null) facts.push(typeInWords(row.schema) || (choicesOf(row.schema) ? "choice" : ""));
  if (row.input) facts.push("input");
  if (row.encode === false && place !== "headers") facts.push("sent as typed");
  return facts.filter((fact) => fact !== "");
}

/** What stands under a row. Most rows that are typed by hand have nothing. */
export function noteOf(place: RowPlace, row: Declared) {
  const facts = factsOf(place, row);
  if (facts.length === 0 && !row.description) return undefined;

  return (
    <div className="row-note">
      {facts.length > 0 && (
        <p className="soft small row-facts">
          {facts.map((fact, index) => (
            <span key={fact}>
              {index > 0 && " · "}
              <span className={clsx({ "required-mark": fact === "Required" })}>{fact}</span>
            </span>
          ))}
        </p>
      )}
      {row.description && <RowDescription text={row.description} />}
    </div>
  );
}
