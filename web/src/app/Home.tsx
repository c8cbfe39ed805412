import { useQuery } from "@tanstack/react-query";
import { LayoutGrid, Plus } from "lucide-react";
import { Redirect } from "wouter";
import { queryClient } from "../api/cache";
import { projectsQuery, requestsQuery, thingQuery, workspacesQuery } from "../api/things";
import { useMe } from "../team/roles";
import { newWorkspace } from "../things/actions";
import { linkTo } from "../things/kinds";
import { useLastRequest } from "../things/place";
import { ImportButton } from "../transfer/openImport";
import { Button } from "../ui/Button";
import { EmptyState, Loaded } from "../ui/feedback";

/** The request that was open last; else the first one; else the place in which to make one. */
async function findStart() {
  const lastId = useLastRequest.getState().id;
  const last = lastId && (await queryClient.fetchQuery({ ...thingQuery(lastId), staleTime: 0 }).catch(() => undefined));
  if (last) return last;
  const [workspace] = await queryClient.fetchQuery(workspacesQuery);
  if (!workspace) return null;
  const [project] = await queryClient.fetchQuery(projectsQuery(workspace.id));
  if (!project) return workspace;
  const [request] = await queryClient.fetchQuery(requestsQuery(project.id));
  return request ?? project;
}

function Welcome() {
  const admin = useMe()?.admin;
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
        {admin ? (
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
