import { Copy } from "lucide-react";
import { Button } from "../ui/Button";
import { copy } from "../ui/toasts";

export function CopyableLines({ what, text }: { what: string; text: string }) {
  return (
    <div className="row copyable-lines">
      <pre className="grow">{text}</pre>
      <Button small icon={Copy} onClick={() => copy(text, what)}>
        Copy
      </Button>
    </div>
  );
}
