import type { ReactNode } from "react";
import type { Body } from "../api/types";
import { Segmented } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import { withChanges } from "../ui/withChanges";
import { bodyKinds } from "./bodies";
import { LeftOutNotice } from "./LeftOutNotice";
import { changeBodyType } from "./otherBodies";
import type { OpenRequest } from "./useOpenRequest";

type AnyPart = (props: {
  open: OpenRequest;
  projectId: string;
  requestId: string;
  body: Body;
  change: (part: object) => void;
}) => ReactNode;

const options = Object.values(bodyKinds).map(({ blank, title }) => ({ value: blank.type, label: title }));

export function BodyTab(open: OpenRequest) {
  const { draft } = open;
  const { body, projectId } = open.request;
  const { Editor, Tools } = bodyKinds[body.type] as { Editor: AnyPart; Tools?: AnyPart };
  const change = (part: object) => draft.change({ body: withChanges(body, part) });
  const setType = (type: Body["type"]) => changeBodyType(draft, type);
  const props = { open, projectId, requestId: draft.saved.id, body, change };

  return (
    <div className="fill">
      <div className="row wrap toolbar">
        <Segmented label="Body type" value={body.type} options={options} disabled={useReadOnly()} onChange={setType} />
        <span className="grow" />
        {Tools && <Tools {...props} />}
      </div>
      <LeftOutNotice requestId={draft.saved.id} />
      <Editor {...props} />
    </div>
  );
}
