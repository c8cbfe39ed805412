import type { Warning } from "../api/types";

/** What to do about each error code. The server's own message says what happened. */
const byCode: Record<string, string> = {
  unresolved_variable: "Define each name, select an environment that has it, or override it once. Then send again.",
  variable_cycle: "Change one of these variables so that it no longer leads back to itself.",
  variable_depth: "Shorten the chain of variables that refer to one another.",
  expansion_too_large: "Look for a variable that repeats other variables many times.",
  secret_unavailable:
    "Give the secret a new value, or override it once. For an external one, check its reference and the workspace's secret store.",
  invalid_url: "The preview shows the URL with its values filled in.",
  invalid_header:
    "Take the line break or other control character out of the header, or out of the variable that it uses.",
  host_not_allowed:
    "A bound secret goes only to its own hosts, and only where it is allowed to stand. An owner can widen that in the variable's details.",
  confirmation_required: "Send again, and confirm.",
  egress_denied:
    "An editor can send it from their own machine, with hushpost connect. Or whoever runs the hushpost server can allow this address with --allow-net.",
  not_connected: "Run hushpost connect on your machine, or send from the server.",
  dns: "Check the host name. It is looked up by the hushpost server, which may not know the names that your computer does.",
  connect: "Check the host and port, and that the hushpost server can reach them. To it, localhost is its own machine.",
  tls: "Check the scheme and the certificate. For a test host that you trust, turn verification off in the request's settings.",
  protocol: "Check that the port speaks HTTP, and whether it expects http:// or https://.",
  timeout: "Try again, or raise the timeout in the request's settings.",
  auth: "If a login is named above, open that request and send it to see its answer. Otherwise check the auth of this request, or of the folder or project that it inherits from. An authorization code needs Authorize, in the Auth tab.",
  script: "Mend the script. What it logged before it stopped is in the console.",
  cancelled: "A cancel does not undo what the host had done by then.",
  too_many_redirects: "Look for a loop, or change how redirects are followed in the request's settings.",
};

/** How the server's message starts when it refuses a caller's value. Its code is shared with other refusals. */
const CALLER_REFUSED = /^(?:Below the editor role|An input cannot choose)/;

const FOR_CALLER =
  "Your role can fill in values, but cannot choose where a request goes. Remove or change that override, input, data row or value of your own. To reach another host, select an environment that has it, or ask an editor to add one.";

const FOR_CALLERS_TEXT = "Remove or change that override, input, data row or value of your own, and send again.";

export function adviceFor(error: Warning) {
  if (!CALLER_REFUSED.test(error.message)) return byCode[error.code];
  return error.code === "host_not_allowed" ? FOR_CALLER : FOR_CALLERS_TEXT;
}
