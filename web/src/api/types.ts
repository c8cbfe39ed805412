import type { components } from "./schema";

/** Fields that the server leaves out of a reply when they are empty. */
type Omitted = "contentType" | "expiresIn" | "fileId" | "fileName" | "expr";

/**
 * A schema as it is in a reply. The document marks a field optional when a caller may leave it out, but the server
 * writes every one.
 */
export type Filled<Shape> = Shape extends (infer Item)[]
  ? Filled<Item>[]
  : string extends keyof Shape
    ? { [Key in keyof Shape]: Filled<Shape[Key]> }
    : Shape extends object
      ? { [Field in Exclude<keyof Shape, Omitted>]-?: Filled<Exclude<Shape[Field], undefined>> } & Pick<
          Shape,
          Omitted & keyof Shape
        >
      : Shape;

type Schema<Name extends keyof components["schemas"]> = Filled<components["schemas"][Name]>;

export type Me = Schema<"Me">;
export type Role = Schema<"Role">;
export type Credentials = components["schemas"]["SignIn"];

export type Kind = Schema<"Kind">;
type OfKind<Name extends Kind, Fields> = Fields & { kind: Name };
interface InProject {
  projectId: string;
}
interface InTree extends InProject {
  position: number;
}
export type Workspace = OfKind<"workspace", Schema<"Workspace">>;
export type Project = OfKind<"project", Schema<"Project"> & InProject>;
export type Environment = OfKind<"environment", Schema<"Environment">>;
export type Folder = OfKind<"folder", Schema<"Folder"> & InTree>;
export type SavedRequest = OfKind<"request", Schema<"Request"> & InTree>;
export type Library = OfKind<"library", Schema<"Library">>;
export type Thing = Workspace | Library | Project | Environment | Folder | SavedRequest;
/** What has a page of tabs, rather than an editor. */
export type Scope = Exclude<Thing, SavedRequest>;
export type Usage = Schema<"Usage">;

export type Row = Schema<"Row">;
export type Body = Schema<"Body">;
export type Auth = Schema<"Auth">;
export type Login = Schema<"Login">;
export type Part = Schema<"Part">;
export type Upload = Schema<"Upload">;
export type Assertion = Schema<"Assertion">;
export type TestResult = Schema<"TestResult">;
export type Scripts = Schema<"Scripts">;
export type Capture = Schema<"Capture">;
export type EnvironmentIds = Schema<"Environments">;
export type Variable = Schema<"Variable">;

export type SendOptions = components["schemas"]["Call"];
export type Override = Schema<"Override">;
export type Preview = Schema<"Preview">;
export type EffectiveAuth = Schema<"EffectiveAuth">;
export type ResolvedVariable = Schema<"Explained">;
export type Definition = Schema<"Definition">;
export type Origin = Schema<"Origin">;
export type Level = Schema<"Level">;
export type Unresolved = Schema<"Unresolved">;
export type RequestView = Schema<"RequestView">;
export type Execution = Schema<"Execution">;

export type Output = Schema<"Output">;
export type NewOutput = Omit<Schema<"ManualOutput">, "expiresAt">;

export type Winners = Schema<"Winners">;
export type Release = Schema<"Release">;
export type NewRelease = components["schemas"]["ReleaseFields"];
export type SecretStore = Schema<"SecretStore">;
export type SecretStoreFields = components["schemas"]["SecretStoreFields"];

export type Cookie = Schema<"Cookie">;
export type Run = Schema<"Run">;
export type NewRun = components["schemas"]["NewRun"];

export type User = Schema<"Account">;
export type Member = Schema<"Member">;
export type Credential = Schema<"Credential">;
export type NewToken = components["schemas"]["NewToken"];

export type Warning = Schema<"Notice">;
export type Imported = Schema<"Imported">;
export type ExportFormat = "hushpost" | "postman";
