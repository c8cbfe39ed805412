import "./connector.css";

import { Copy } from "lucide-react";
import { Link } from "wouter";
import { Button } from "../ui/Button";
import { closeDialog } from "../ui/dialogs";
import { copy } from "../ui/toasts";
import { connectCommand } from "./command";

/** Stands where the address is not known, or is a secret. */
const ANY_ADDRESS = "HOST:PORT";

export function ConnectCommand({ allow }: { allow: string | null | undefined }) {
  // The flag takes a list, so the host `22,example.test` would open port 22 as well.
  const address = allow?.includes(",") ? undefined : allow;
  const command = connectCommand(location.origin, address ?? ANY_ADDRESS);
  return (
    <div className="stack tight" role="group" aria-label="Command to connect">
      <div className="row connect-command">
        <pre className="grow">
          {command.split(/(?= --)/).map((part) => (
            <span key={part}>{part}</span>
          ))}
        </pre>
        <Button small icon={Copy} onClick={() => copy(command, "Command")}>
          Copy
        </Button>
      </div>
      <p className="small">
        {!address && (
          <>
            Replace <code>{ANY_ADDRESS}</code> with the address to reach; for localhost the port is enough.{" "}
          </>
        )}
        Run it on your machine, after <code>hushpost login {location.origin}</code> or with a personal token in{" "}
        <code>HUSHPOST_TOKEN</code>.{" "}
        <Link href="/account/tokens" onClick={closeDialog}>
          Make a personal token
        </Link>
      </p>
    </div>
  );
}
