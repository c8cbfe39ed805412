import { X } from "lucide-react";
import { Button, IconButton } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { Sentence } from "../ui/Sentence";
import { dropMishap, updateComposed, useComposed, type Mishap } from "./composed";

interface MishapNoticeProps {
  requestId: string;
  mishap: Mishap;
  onClosed: () => void;
}

export function MishapNotice({ requestId, mishap, onClosed }: MishapNoticeProps) {
  const isFieldEmpty = useComposed(requestId).text === "";

  function dismiss() {
    dropMishap(requestId, mishap);
    onClosed();
  }

  function putBack() {
    updateComposed(requestId, { text: mishap.text });
    dismiss();
  }

  return (
    <Notice alert tone={mishap.mayBeSent ? "warn" : "bad"}>
      <div className="row">
        <p className="grow breakable">
          <strong>{mishap.mayBeSent ? "This may have been sent." : "Not sent."}</strong>{" "}
          <Sentence text={mishap.reason} />
        </p>
        {mishap.text && (
          <Button small disabled={!isFieldEmpty} onClick={putBack}>
            Edit
          </Button>
        )}
        <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      </div>
      {mishap.text && <pre>{mishap.text}</pre>}
    </Notice>
  );
}
