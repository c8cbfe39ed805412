import type { SecretStore, SecretStoreFields } from "../api/types";

type FieldName<Shape = SecretStoreFields> = Shape extends unknown ? Exclude<keyof Shape, "kind" | "auth"> : never;

interface StoreField {
  name: FieldName;
  label: string;
  placeholder?: string;
  hint?: string;
  secret?: boolean;
  optional?: boolean;
}

export interface SignInWay {
  auth: SecretStore["auth"];
  title: string;
  /** It takes the server's own identity, so only the administrator is offered it. */
  isLoan?: boolean;
  fields: StoreField[];
}

interface StoreKind {
  title: string;
  example: string;
  /** The first is the usual one. */
  ways: [SignInWay, ...SignInWay[]];
}

const vaultUrl: StoreField = { name: "url", label: "URL", placeholder: "https://vault.example.com:8200" };
const namespace: StoreField = { name: "namespace", label: "Namespace", optional: true };
const awsEndpoint: StoreField = { name: "endpoint", label: "Endpoint", optional: true };

const mount = (usual: string): StoreField => ({
  name: "mount",
  label: "Mount",
  hint: `Where the auth method is mounted, if not at ${usual}.`,
  optional: true,
});

const prefix = (placeholder: string): StoreField => ({
  name: "prefix",
  label: "Prefix",
  placeholder,
  hint: "The workspace can read this path and all below it, and nothing else.",
});

export const storeKinds: Record<SecretStore["kind"], StoreKind> = {
  vault: {
    title: "Vault",
    example: "vault://kv/data/app#password",
    ways: [
      {
        auth: "token",
        title: "A token",
        fields: [vaultUrl, { name: "token", label: "Token", secret: true }, namespace],
      },
      {
        auth: "approle",
        title: "AppRole",
        fields: [
          vaultUrl,
          { name: "roleId", label: "Role ID", secret: true },
          { name: "secretId", label: "Secret ID", secret: true },
          mount("approle"),
          namespace,
        ],
      },
      {
        auth: "kubernetes",
        title: "The server's Kubernetes token",
        isLoan: true,
        fields: [
          vaultUrl,
          { name: "role", label: "Role" },
          prefix("vault://kv/data/shop/"),
          mount("kubernetes"),
          namespace,
        ],
      },
    ],
  },
  "aws-sm": {
    title: "AWS Secrets Manager",
    example: "aws-sm://eu-west-1/app/db#password",
    ways: [
      {
        auth: "keys",
        title: "An access key",
        fields: [
          { name: "accessKey", label: "Access key" },
          { name: "secretKey", label: "Secret key", secret: true },
          { name: "sessionToken", label: "Session token", secret: true, optional: true },
          awsEndpoint,
        ],
      },
      {
        auth: "chain",
        title: "The server's AWS identity",
        isLoan: true,
        fields: [
          prefix("aws-sm://eu-west-1/shop/"),
          { name: "role", label: "Role", hint: "The ARN of a role that the server assumes first.", optional: true },
          awsEndpoint,
        ],
      },
    ],
  },
  "azure-kv": {
    title: "Azure Key Vault",
    example: "azure-kv://my-vault/db-password",
    ways: [
      {
        auth: "client-secret",
        title: "A client secret",
        fields: [
          { name: "tenantId", label: "Tenant ID" },
          { name: "clientId", label: "Client ID" },
          { name: "clientSecret", label: "Client secret", secret: true },
          {
            name: "authority",
            label: "Authority",
            hint: "For another cloud, in place of https://login.microsoftonline.com.",
            optional: true,
          },
          {
            name: "endpoint",
            label: "Endpoint",
            hint: "For another cloud, in place of https://{vault}.vault.azure.net.",
            optional: true,
          },
        ],
      },
    ],
  },
};

export function wayOf(kind: SecretStore["kind"], auth: SecretStore["auth"] | undefined) {
  const { ways } = storeKinds[kind];
  return ways.find((way) => way.auth === auth) ?? ways[0];
}

export const isLoan = (store: SecretStore) => wayOf(store.kind, store.auth).isLoan === true;

/** What a store shows again, by the names of its fields. No credential is among them. */
export function settingsOf(store: SecretStore | undefined): Partial<Record<FieldName, string | null>> {
  return { ...store };
}
