import { useQuery } from "@tanstack/react-query";
import { LayoutGrid, Plus } from "lucide-react";
import { Redirect } from "wouter";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { queryClient } from "../api/cache";
import { storedIdOf } from "../api/scratch";
import { projectsQuery, requestsQuery, thingQuery, workspacesQuery } from "../api/things";
import { tabList } from "../openTabs/store";
import { lastShownId } from "../openTabs/tabList";
import { useMe } from "../session/useMe";
import { mayStartWorkspace } from "../team/permissions";
import { newWorkspace } from "../things/actions";
import { linkTo } from "../things/kinds";
import { ImportButton } from "../transfer/openImport";
import { Button } from "../ui/Button";
import { EmptyState, Loaded } from "../ui/feedback";
import { rememberedAs } from "../ui/storage";

/** Earlier versions had no tabs, and remembered one request. */
const formerLastRequest = create(persist<{ id?: string }>(() => ({}), rememberedAs("hushpost.lastRequest")));

async function findLastRequest() {
  const id = lastShownId(tabList()) ?? formerLastRequest.getState().id;
  if (!id) return undefined;

  const stored = await queryClient.fetchQuery({ ...thingQuery(storedIdOf(id)), staleTime: 0 }).catch(() => undefined);
  return stored && { kind: "request" as const, id };
}

/** The request that was open last; else the first one; else the place in which to make one. */
async function findStart() {
  const last = await findLastRequest();
  if (last) return last;

  const [workspace] = await queryClient.fetchQuery(workspacesQuery);
  if (!workspace) return null;
  const [project] = await queryClient.fetchQuery(projectsQuery(workspace.id));
  if (!project) return workspace;
  const [request] = await queryClient.fetchQuery(requestsQuery(project.id));
  return request ?? project;
}

function NoWorkspace() {
  return (
    <div className="welcome">
      <h1 className="visually-hidden">Welcome</h1>
      <EmptyState icon={LayoutGrid} title="You are in no workspace yet">
        Ask the owner of one to add you, or the administrator to create one.
      </EmptyState>
    </div>
  );
}

function Welcome() {
  const me = useMe();
  if (!mayStartWorkspace(me)) return <NoWorkspace />;

  return (
    <div className="welcome">
      <h1 className="visually-hidden">Welcome</h1>
      <EmptyState
        icon={LayoutGrid}
        title="Start with a workspace"
        action={
          <>
            <Button variant="primary" icon={Plus} onClick={newWorkspace.run}>
              Create a workspace
            </Button>
            <ImportButton />
          </>
        }
      >
        A workspace holds a team's projects, and a project holds the requests for one API. Import brings them from
        Postman, OpenAPI and others.{" "}
        {me?.admin ? (
          <>
            To look around a sample first, start the server with <code className="nowrap">--demo</code>.
          </>
        ) : (
          "To join one that exists, ask its owner to add you."
        )}
      </EmptyState>
    </div>
  );
}

export function Home() {
  const start = useQuery({ queryKey: ["start"], queryFn: findStart, gcTime: 0 });
  return <Loaded query={start}>{(thing) => (thing ? <Redirect replace href={linkTo(thing)} /> : <Welcome />)}</Loaded>;
}
