import { AlignLeft, FileX } from "lucide-react";
import type { ReactNode } from "react";
import type { Body } from "../api/types";
import { indentJson, isJsonTemplate } from "../editor/indentJson";
import { InputTick } from "../inputs/InputTick";
import { TemplateEditor } from "../names/TemplateField";
import { IconButton } from "../ui/Button";
import { EmptyState } from "../ui/feedback";
import { Checkbox, TextInput } from "../ui/fields";
import { lazyPart } from "../ui/lazy";
import { useReadOnly } from "../ui/readOnly";
import { toastFailure } from "../ui/toasts";
import { NameValueRows } from "./NameValueRows";
import type { OpenRequest } from "./useOpenRequest";

const GraphqlBody = lazyPart(() => import("../graphql/GraphqlBody"), "GraphqlBody");
const MultipartBody = lazyPart(() => import("../uploads/MultipartBody"), "MultipartBody");
const FileBody = lazyPart(() => import("../uploads/FileBody"), "FileBody");

export interface BodyProps<Type extends Body["type"]> {
  open: OpenRequest;
  projectId: string;
  requestId: string;
  body: Extract<Body, { type: Type }>;
  change: (part: Partial<Extract<Body, { type: Type }>>) => void;
}

interface BodyKind<Type extends Body["type"]> {
  title: string;
  blank: Extract<Body, { type: Type }>;
  /** The method that choosing it sets. */
  method?: string;
  Editor: (props: BodyProps<Type>) => ReactNode;
  /** Controls beside the choice of type. */
  Tools?: (props: BodyProps<Type>) => ReactNode;
}

function FormatButton({ body, change }: BodyProps<"json">) {
  if (useReadOnly()) return null;

  function format() {
    if (isJsonTemplate(body.text)) change({ text: indentJson(body.text) });
    else toastFailure("This is not valid JSON, so it is left as it is.");
  }

  return <IconButton icon={AlignLeft} label="Format" onClick={format} />;
}

function PasteTick({ body, change }: { body: { paste?: boolean }; change: (part: { paste?: boolean }) => void }) {
  return (
    <label className="row nowrap" title="Paste plain values in as they are, as Postman does.">
      <Checkbox
        label="Paste values as they are, as Postman does"
        value={Boolean(body.paste)}
        onChange={(paste) => change({ paste: paste || undefined })}
      />
      Paste values
    </label>
  );
}

function TextTools({ body, change }: BodyProps<"text">) {
  return (
    <>
      <PasteTick body={body} change={change} />
      <TextInput
        className="content-type"
        label="Content type"
        placeholder="text/plain"
        value={body.contentType ?? ""}
        onChange={(type) => change({ contentType: type || undefined })}
      />
    </>
  );
}

function JsonTools(props: BodyProps<"json">) {
  return (
    <>
      <PasteTick {...props} />
      <InputTick label="Body input" place="body" declared={props.body} onChange={props.change} />
      <FormatButton {...props} />
    </>
  );
}

function NoBody() {
  return (
    <EmptyState icon={FileX} title="No body">
      {!useReadOnly() && "Choose a type above to send one."}
    </EmptyState>
  );
}

/** Each kind of body, in the order in which they are offered. */
export const bodyKinds: { [Type in Body["type"]]: BodyKind<Type> } = {
  none: {
    title: "None",
    blank: { type: "none" },
    Editor: NoBody,
  },
  json: {
    title: "JSON",
    blank: { type: "json", text: "" },
    Editor: ({ body, change }) => (
      <TemplateEditor label="JSON body" language="json" value={body.text} onChange={(text) => change({ text })} />
    ),
    Tools: JsonTools,
  },
  text: {
    title: "Text",
    blank: { type: "text", text: "" },
    Editor: ({ body, change }) => (
      <TemplateEditor
        label="Text body"
        language={/xml|html/i.test(body.contentType ?? "") ? "xml" : "text"}
        value={body.text}
        onChange={(text) => change({ text })}
      />
    ),
    Tools: TextTools,
  },
  form: {
    title: "Form",
    blank: { type: "form", fields: [] },
    Editor: ({ body, change }) => (
      <div className="padded">
        <NameValueRows place="form" noun="Form field" rows={body.fields} onChange={(fields) => change({ fields })} />
      </div>
    ),
  },
  multipart: { title: "Multipart", blank: { type: "multipart", fields: [] }, Editor: MultipartBody },
  graphql: {
    title: "GraphQL",
    blank: { type: "graphql", query: "", variables: "" },
    method: "POST",
    Editor: GraphqlBody,
  },
  file: { title: "File", blank: { type: "file", fileId: null, fileName: null, contentType: null }, Editor: FileBody },
};
