import { CloudOff } from "lucide-react";
import { useConnection } from "./connection";

export function OfflineNotice() {
  const { isOffline } = useConnection();
  return (
    <div role="status" aria-label="Connection">
      {isOffline && (
        <p className="row soft small offline">
          <CloudOff />
          <span className="grow">Reconnecting. Others' changes may be missing.</span>
        </p>
      )}
    </div>
  );
}
