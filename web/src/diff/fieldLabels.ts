import { capitalized } from "../ui/format";

/** Fields that say which thing this is and when it was saved, rather than what it holds. */
export const BOOKKEEPING = [
  "id",
  "kind",
  "workspaceId",
  "projectId",
  "scopeId",
  "revision",
  "createdAt",
  "updatedAt",
  "updatedBy",
  "valueSetAt",
  "valueSetBy",
  "baseUrl",
];

/** What each field is called, in the order in which fields are written. For a list, it is what one item is called. */
const labels: Record<string, string> = {
  name: "Name",
  type: "Type",
  method: "Method",
  url: "URL",
  value: "Value",
  description: "Description",
  operationId: "Operation ID",
  deprecated: "Deprecated",
  parentId: "Parent",
  folderId: "Folder",
  allow: "Lets through",
  position: "Position",
  workspaceEnvironmentId: "Workspace environment",
  projectEnvironmentId: "Project environment",
  libraryIds: "Linked library",
  tags: "Tag",
  tagWeights: "Tag weight",
  path: "Path parameter",
  query: "Query",
  headers: "Header",
  auth: "Auth",
  body: "Body",
  messages: "Message",
  paste: "Paste values",
  fields: "Field",
  fileId: "File",
  captures: "Capture",
  assertions: "Test",
  scripts: "Script",
  pre: "Before the send",
  post: "After the send",
  clientCertificate: "Client certificate",
  examples: "Example",
  settings: "Setting",
  timeoutMs: "Timeout in milliseconds",
  closeAfter: "Most messages",
  httpVersion: "HTTP version",
  maxRedirects: "Most redirects",
  redirectMethod: "Method after a redirect",
  refererOnRedirect: "Referer after a redirect",
  likePostman: "Compare with Postman",
  verifyTls: "Verify TLS",
  tokenUrl: "Token URL",
  authUrl: "Authorization URL",
  clientId: "Client ID",
  tenantId: "Tenant ID",
  roleId: "Role ID",
  secretId: "Secret ID",
  expr: "Expression",
  secret: "Secret",
  empty: "Empty secret",
  ref: "Reference",
  hosts: "Host",
  anywhere: "Anywhere in the request",
};

/** A field without a label of its own goes by its name: `followRedirects` is "Follow redirects". */
export function labelOfField(field: string) {
  const words = field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return labels[field] ?? capitalized(words);
}

const order = Object.keys(labels);

const rank = (field: string) => (order.includes(field) ? order.indexOf(field) : order.length);

/** The same order for the same fields, whether the server or an editor put the object together. */
export function inReadingOrder(fields: string[]) {
  return fields.toSorted((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}
