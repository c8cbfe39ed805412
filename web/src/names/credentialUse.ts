import { isCredentialName } from "../drafts/credentialNames";
import { credentialsOf } from "../drafts/credentials";
import { placeholders } from "./placeholders";

/** The fields of a request, a scope or a gateway that can carry a credential to a host. */
const SENT_FIELDS = ["url", "path", "query", "headers", "body", "messages", "auth", "clientCertificate"];

/** A stored draft leaves these out too, but they only say who signs in. */
const IDENTIFYING_AUTH_FIELDS = ["username", "clientId"];

function sentFieldsOf(thing: object) {
  const sent = Object.fromEntries(Object.entries(thing).filter(([field]) => SENT_FIELDS.includes(field)));
  const auth = Object.entries(sent.auth ?? {}).filter(([field]) => !IDENTIFYING_AUTH_FIELDS.includes(field));
  return { ...sent, auth: Object.fromEntries(auth) };
}

const namesIn = (text: string) => [...text.matchAll(placeholders())].map(([, name]) => name);

/** Whether a name is a credential's, or stands where one of `things` has a token, a password or a key. */
export function standsForCredential(name: string, things: object[]) {
  if (isCredentialName(name)) return true;

  const credentials = things.flatMap((thing) => credentialsOf(sentFieldsOf(thing)));
  return credentials.some(({ text }) => namesIn(text).includes(name));
}
