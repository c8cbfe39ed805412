import { Laptop } from "lucide-react";
import type { Via, Warning } from "../api/types";
import type { OpenRequest } from "../request/useOpenRequest";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { Sentence } from "../ui/Sentence";
import { ConnectCommand } from "./ConnectCommand";
import { NOT_CONNECTED } from "./problems";
import type { SendFrom } from "./via";

interface NoticeProps {
  problem: Warning;
  allow: string | null | undefined;
}

/** The server's message may end with a shorter form of the command, which lacks the server's address. */
const SHORT_COMMAND = / To send it from your own machine.*/;

function NotConnected({ allow }: Pick<NoticeProps, "allow">) {
  return (
    <Notice tone="bad" title="Your machine is not connected">
      <p>Leave this command running. The page notices when it connects.</p>
      <ConnectCommand allow={allow} />
    </Notice>
  );
}

function RefusedByConnector({ allow }: Pick<NoticeProps, "allow">) {
  return (
    <Notice tone="bad" title="Your connector does not allow this address">
      <p>
        Start it again with this command. If a redirect or a script leads elsewhere, add the <code>--allow</code> that
        the connector has just printed.
      </p>
      <ConnectCommand allow={allow} />
    </Notice>
  );
}

function RefusedByServer({ problem, allow, sendFrom }: NoticeProps & { sendFrom: SendFrom }) {
  return (
    <Notice tone="bad" title="The server may not reach this address">
      <p>
        <Sentence text={problem.message.replace(SHORT_COMMAND, "")} />
      </p>
      <p>If your own machine can reach it, you can send from there.</p>
      <ConnectCommand allow={allow} />
      {sendFrom.via === "server" && (
        <div>
          <Button small icon={Laptop} onClick={() => sendFrom.choose("me")}>
            Send from my machine
          </Button>
        </div>
      )}
    </Notice>
  );
}

/** A problem of a preview or an execution that `hushpost connect` can mend, with the command. */
export function ConnectorNotice({ problem, via, open }: { problem: Warning; via?: Via; open: OpenRequest }) {
  const allow = open.preview.data?.connectAllow;
  if (problem.code === NOT_CONNECTED) return <NotConnected allow={allow} />;
  if (via === "me") return <RefusedByConnector allow={allow} />;
  return <RefusedByServer problem={problem} allow={allow} sendFrom={open.sendFrom} />;
}
