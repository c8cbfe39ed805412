import { setTypedInput } from "../request/sending";
import type { OpenRequest } from "../request/useOpenRequest";
import { InputsForm } from "./InputsForm";

export function InputsTab({ request, declared, given, sending, preview }: OpenRequest) {
  return (
    <div className="stack padded">
      <p className="soft small">For your own sends, until you reload. History keeps what is sent.</p>
      <InputsForm
        declared={declared}
        typed={sending.typedInputs}
        given={given}
        errors={preview.data?.errors ?? []}
        onChange={(label, texts) => setTypedInput(request.id, label, texts)}
      />
    </div>
  );
}
