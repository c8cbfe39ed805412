import { useState, type ReactNode } from "react";
import type { Body } from "../api/types";
import { Segmented } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import { bodyKinds } from "./bodies";
import type { OpenRequest } from "./useOpenRequest";

type AnyPart = (props: {
  projectId: string;
  requestId: string;
  body: Body;
  change: (part: object) => void;
}) => ReactNode;

const options = Object.values(bodyKinds).map(({ blank, title }) => ({ value: blank.type, label: title }));

export function BodyTab({ request: { body, projectId }, draft }: OpenRequest) {
  // Trying another type and coming back keeps what was typed.
  const [earlier, setEarlier] = useState<Partial<Record<Body["type"], Body>>>({
    [draft.saved.body.type]: draft.saved.body,
  });
  const { Editor, Tools } = bodyKinds[body.type] as { Editor: AnyPart; Tools?: AnyPart };
  const change = (part: object) => draft.change({ body: { ...body, ...part } });

  function setType(type: Body["type"]) {
    setEarlier({ ...earlier, [body.type]: body });
    const next = earlier[type] ?? bodyKinds[type].blank;
    draft.change({ body: "text" in next && "text" in body ? { ...next, text: body.text } : next });
  }

  return (
    <div className="fill">
      <div className="row wrap toolbar">
        <Segmented label="Body type" value={body.type} options={options} disabled={useReadOnly()} onChange={setType} />
        <span className="grow" />
        {Tools && <Tools projectId={projectId} requestId={draft.saved.id} body={body} change={change} />}
      </div>
      <Editor projectId={projectId} requestId={draft.saved.id} body={body} change={change} />
    </div>
  );
}
