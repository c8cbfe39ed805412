import type { Preview, Warning } from "../api/types";

export const NOT_CONNECTED = "not_connected";
const EGRESS_DENIED = "egress_denied";

/** Whether running `hushpost connect` could mend it. */
export const needsConnector = ({ code }: Warning) => code === NOT_CONNECTED || code === EGRESS_DENIED;

export const lacksConnector = ({ errors }: Preview) => errors.some(({ code }) => code === NOT_CONNECTED);
