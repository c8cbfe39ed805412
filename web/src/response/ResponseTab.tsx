import { useIsOpenWebSocket } from "../progress/store";
import type { OpenRequest } from "../request/useOpenRequest";
import { useMay } from "../team/permissions";
import { lazyPart } from "../ui/lazy";

const Result = lazyPart(() => import("./Result"), "Result");
const Composer = lazyPart(() => import("../websocket/Composer"), "Composer");

export function ResponseTab(open: OpenRequest) {
  const mayEdit = useMay("editor");
  // The URL may have been edited since the connection was opened.
  const isConnected = useIsOpenWebSocket(open.request.id);
  return (
    <div className="fill">
      <div className="fill">
        <Result {...open} />
      </div>
      {mayEdit && (open.isWebSocket || isConnected) && <Composer {...open} />}
    </div>
  );
}
