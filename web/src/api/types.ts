/** The client's names for the API's schemas, which `npm run api:generate` writes to `schema.d.ts`. */

import type { components } from "./schema";

type Schemas = components["schemas"];

export type Me = Schemas["Me"];
export type Role = Schemas["Role"];
export type Credentials = Schemas["SignIn"];

export type Kind = Schemas["Kind"];
export type Workspace = Schemas["Workspace"];
export type Project = Schemas["Project"];
export type Environment = Schemas["Environment"];
export type Folder = Schemas["Folder"];
export type Library = Schemas["Library"];
export type Gateway = Schemas["Gateway"];
export type GatewayFields = Schemas["GatewayFields"];
export type Usage = Schemas["Usage"];

export type SavedRequest = Schemas["Request"];
export type RequestFields = Schemas["RequestFields"];
export type Thing = Workspace | Library | Project | Environment | Folder | SavedRequest | Gateway;
/** What has variables and a page of tabs, rather than an editor. */
export type Scope = Exclude<Thing, SavedRequest | Gateway>;

export type Row = Schemas["SavedRow"];
export type Body = Schemas["SavedBody"];
export type Auth = Schemas["SavedAuth"];
export type Login = Schemas["Login"];
export type Part = Schemas["SavedPart"];
export type Declaration = Schemas["Declaration"];
export type Upload = Schemas["Upload"];
export type Assertion = Schemas["SavedAssertion"];
export type TestResult = Schemas["TestResult"];
export type Scripts = Schemas["SavedScripts"];
export type Settings = Schemas["SavedSettings"];
export type HttpVersion = Schemas["HttpVersion"];
export type RedirectMethod = Schemas["RedirectMethod"];
export type Example = Schemas["ExampleResponse"];
export type Capture = Schemas["Capture"];
export type EnvironmentIds = Schemas["Environments"];
export type Variable = Schemas["Variable"];

/** Whatever has versions. */
export type Versioned = Thing | Variable;
export type Version = Schemas["ScopeVersion"] | Schemas["VariableVersion"];
export type BinEntry = Schemas["BinEntry"];

export type SendOptions = Schemas["Call"];
export type Via = Schemas["Via"];
export type Inputs = Schemas["Inputs"];
export type Override = Schemas["Override"];
export type Preview = Schemas["Preview"];
export type InheritedHeader = Schemas["InheritedHeader"];
export type EffectiveAuth = Schemas["EffectiveAuth"];
export type HeldToken = Schemas["HeldToken"];
export type ResolvedVariable = Schemas["Explained"];
export type Definition = Schemas["Definition"];
export type Origin = Schemas["Origin"];
export type Level = Schemas["Level"];
export type Unresolved = Schemas["Unresolved"];
export type RequestView = Schemas["RequestView"];
export type Execution = Schemas["Execution"];

export type ResponseView = Schemas["ResponseView"];
export type Redirect = Schemas["Redirect"];
export type Timings = Schemas["Timings"];
export type Certificate = Schemas["Certificate"];

export type Output = Schemas["Output"];
export type NewOutput = Schemas["ManualOutput"];

export type Winners = Schemas["Winners"];
export type Release = Schemas["Release"];
export type SecretStore = Schemas["SecretStore"];
export type SecretStoreFields = Schemas["SecretStoreFields"];

export type Cookie = Schemas["Cookie"];
export type Run = Schemas["Run"];
export type RunReason = Schemas["RunReason"];
export type NewRun = Schemas["NewRun"];

export type User = Schemas["Account"];
export type Member = Schemas["Member"];
export type GroupMapping = Schemas["GroupMapping"];
export type SignInOptions = Schemas["SignInOptions"];
export type SignOnLists = Schemas["SignOnLists"];
export type SignOnSettings = Schemas["SignOnSettings"];
export type Membership = Schemas["Membership"];
export type Limits = Schemas["Limits"];
export type ApprovalRule = Schemas["ApprovalRule"];
export type Credential = Schemas["Credential"];
export type NewToken = Schemas["NewToken"];
export type AuditEntry = Schemas["AuditEntry"];
export type Approval = Schemas["ApprovalReply"];
export type ActorKind = Schemas["ActorKind"];

export type Portable = Schemas["Portable"];
export type PortablePart = Schemas["PortablePart"];
export type Header = Schemas["Header"];
export type ResponseHead = Schemas["ResponseHead"];
export type Message = Schemas["Message"];
export type SavedMessage = Schemas["SavedMessage"];

export type Warning = Schemas["Notice"];
export type Imported = Schemas["Imported"];
export type ExportFormat = "hushpost" | "postman";

export type FollowedSpec = Schemas["LastSync"];
export type SpecComparison = Schemas["SyncResult"];
export type SpecChange = SpecComparison["added"][number];
