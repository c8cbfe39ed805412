import { Braces, Code, Crosshair, Settings2 } from "lucide-react";
import type { ComponentType } from "react";
import { isScratch } from "../api/scratch";
import type { Row } from "../api/types";
import type { DeclaredInput } from "../inputs/declared";
import { ReplacedNotice } from "../inputs/ReplacedNotice";
import { PreviewTab } from "../preview/PreviewTab";
import { countScripts } from "../scripts/count";
import { may } from "../team/permissions";
import { lazyPart } from "../ui/lazy";
import type { Tab } from "../ui/Tabs";
import { countProblems } from "./approval";
import { BodyTab } from "./BodyTab";
import { ParamsTab } from "./ParamsTab";
import { queryRowsOf } from "./urlQuery";
import type { OpenRequest } from "./useOpenRequest";

const AssertionsTab = lazyPart(() => import("../assertions/AssertionsTab"), "AssertionsTab");
const AuthTab = lazyPart(() => import("./AuthTab"), "AuthTab");
const CapturesTab = lazyPart(() => import("./CapturesTab"), "CapturesTab");
const DocsTab = lazyPart(() => import("../docs/DocsTab"), "DocsTab");
const ExamplesTab = lazyPart(() => import("../examples/ExamplesTab"), "ExamplesTab");
const HeadersTab = lazyPart(() => import("../headers/HeadersTab"), "HeadersTab");
const History = lazyPart(() => import("../history/History"), "History");
const InputsTab = lazyPart(() => import("../inputs/InputsTab"), "InputsTab");
const ResponseTab = lazyPart(() => import("../response/ResponseTab"), "ResponseTab");
const SavedMessagesTab = lazyPart(() => import("../websocket/SavedMessagesTab"), "SavedMessagesTab");
const ScriptsEditor = lazyPart(() => import("../scripts/ScriptsEditor"), "ScriptsEditor");
const SettingsTab = lazyPart(() => import("./SettingsTab"), "SettingsTab");
const VariablesTable = lazyPart(() => import("../variables/VariablesTable"), "VariablesTable");
const VersionsTab = lazyPart(() => import("../versions/VersionsTab"), "VersionsTab");

const countSent = (rows: Row[]) => rows.filter(({ enabled, name, value }) => enabled && (name || value)).length;

const isStored = ({ request }: OpenRequest) => !isScratch(request.id);

function countOwnVariables({ preview }: OpenRequest) {
  return preview.data?.variables.filter(({ definitions }) => definitions.some(({ level }) => level === "request"))
    .length;
}

function VariablesTab({ request }: OpenRequest) {
  return (
    <div className="padded">
      <VariablesTable scopeId={request.id} hint="Only an override wins over these." />
    </div>
  );
}

function ScriptsTab({ request, draft }: OpenRequest) {
  return (
    <ScriptsEditor
      scripts={request.scripts}
      order="It follows the scripts of the project and the folders."
      onChange={(scripts) => draft.change({ scripts })}
    />
  );
}

function HistoryTab({ request, environments }: OpenRequest) {
  return <History owner={request} environments={environments} />;
}

/** A tab whose rows or body may give way to what is typed under Inputs. */
function withReplacedNotice(Panel: ComponentType<OpenRequest>, places: DeclaredInput["place"][]) {
  return function PanelWithNotice(open: OpenRequest) {
    return (
      <div className="fill">
        <ReplacedNotice open={open} places={places} />
        <Panel {...open} />
      </div>
    );
  };
}

/** The editors of a request, on the left. */
export const requestTabs: Tab<OpenRequest>[] = [
  {
    id: "inputs",
    title: "Inputs",
    Panel: InputsTab,
    badge: ({ declared }) => declared.length,
    when: ({ request, declared }) => declared.length > 0 && may("runner", request.workspaceId),
  },
  {
    id: "params",
    title: "Params",
    Panel: withReplacedNotice(ParamsTab, ["path", "query"]),
    badge: ({ request }) => countSent(queryRowsOf(request)) + countSent(request.path),
  },
  {
    id: "headers",
    title: "Headers",
    Panel: withReplacedNotice(HeadersTab, ["headers"]),
    badge: ({ request }) => countSent(request.headers),
  },
  {
    id: "body",
    title: "Body",
    Panel: withReplacedNotice(BodyTab, ["form", "body"]),
    badge: ({ request }) => request.body.type !== "none" && request.body.type,
    when: ({ isWebSocket }) => !isWebSocket,
  },
  {
    id: "messages",
    title: "Messages",
    Panel: SavedMessagesTab,
    badge: ({ request }) => request.messages?.filter(({ enabled }) => enabled).length,
    when: ({ isWebSocket }) => isWebSocket,
  },
  { id: "auth", title: "Auth", Panel: AuthTab },
  { id: "tests", title: "Tests", Panel: AssertionsTab, badge: ({ request }) => request.assertions.length },
  {
    id: "captures",
    title: "Captures",
    Panel: CapturesTab,
    badge: ({ request }) => request.captures.length,
    foldedIcon: Crosshair,
  },
  {
    id: "scripts",
    title: "Scripts",
    Panel: ScriptsTab,
    badge: ({ request }) => countScripts(request.scripts),
    foldedIcon: Code,
  },
  {
    id: "variables",
    title: "Variables",
    Panel: VariablesTab,
    badge: countOwnVariables,
    when: isStored,
    foldedIcon: Braces,
  },
  { id: "settings", title: "Settings", Panel: SettingsTab, foldedIcon: Settings2 },
];

/** What it is for, what will go out, what came back and what was saved before, on the right. */
export const resultTabs: Tab<OpenRequest>[] = [
  { id: "docs", title: "Docs", Panel: DocsTab },
  {
    id: "preview",
    title: "Preview",
    Panel: PreviewTab,
    badge: ({ request, preview: { data } }) => request.url && data && countProblems(data),
  },
  { id: "response", title: "Response", Panel: ResponseTab },
  // A draft that an earlier version stored has no list of examples.
  { id: "examples", title: "Examples", Panel: ExamplesTab, when: ({ request }) => request.examples?.length > 0 },
  { id: "history", title: "History", Panel: HistoryTab, when: isStored },
  { id: "versions", title: "Versions", Panel: ({ draft }) => <VersionsTab saved={draft.saved} />, when: isStored },
];
