import type { SecretStore, SecretStoreFields } from "../api/types";

type FieldName<Shape = SecretStoreFields> = Shape extends unknown ? Exclude<keyof Shape, "kind"> : never;

interface StoreField {
  name: FieldName;
  label: string;
  placeholder?: string;
  secret?: boolean;
  optional?: boolean;
}

interface StoreKind {
  title: string;
  example: string;
  fields: StoreField[];
}

export const storeKinds: Record<SecretStore["kind"], StoreKind> = {
  vault: {
    title: "Vault",
    example: "vault://kv/data/app#password",
    fields: [
      { name: "url", label: "URL", placeholder: "https://vault.example.com:8200" },
      { name: "token", label: "Token", secret: true },
      { name: "namespace", label: "Namespace", optional: true },
    ],
  },
  "aws-sm": {
    title: "AWS Secrets Manager",
    example: "aws-sm://eu-west-1/app/db#password",
    fields: [
      { name: "accessKey", label: "Access key" },
      { name: "secretKey", label: "Secret key", secret: true },
      { name: "sessionToken", label: "Session token", secret: true, optional: true },
      { name: "endpoint", label: "Endpoint", optional: true },
    ],
  },
};
