import { useQuery } from "@tanstack/react-query";
import { Redirect, Route, Switch } from "wouter";
import { AccountPage } from "../account/AccountPage";
import { collectionOf, thingQuery } from "../api/things";
import type { Kind } from "../api/types";
import { ExecutionPage } from "../history/ExecutionPage";
import { RequestPage } from "../request/RequestPage";
import { RunPage } from "../runs/RunPage";
import { ScopePage } from "../scope/ScopePage";
import { InWorkspace } from "../team/InWorkspace";
import { kindIcons, linkTo } from "../things/kinds";
import { Loaded, NotFound } from "../ui/feedback";
import { Home } from "./Home";

const collections = ["scopes", ...(Object.keys(kindIcons) as Kind[]).map(collectionOf)];

function ThingPage({ collection, id, tab }: { collection: string; id: string; tab?: string }) {
  return (
    <Loaded query={useQuery(thingQuery(id))}>
      {(thing) => {
        if (collection !== collectionOf(thing.kind)) return <Redirect replace href={linkTo(thing, tab)} />;
        return (
          <InWorkspace key={id} id={thing.workspaceId}>
            {thing.kind === "request" ? (
              <RequestPage saved={thing} linkedTab={tab} />
            ) : (
              <ScopePage saved={thing} tab={tab} />
            )}
          </InWorkspace>
        );
      }}
    </Loaded>
  );
}

/** The server answers 404 to any other path, so a new route also goes into `is_page` in src/api/web.rs. */
export function Routes() {
  return (
    <Switch>
      <Route path="/">
        <Home />
      </Route>
      <Route path={/^\/(?:sign-in|invite)$/}>
        <Redirect replace href="/" />
      </Route>
      <Route path="/account/:tab?">{({ tab }) => <AccountPage tab={tab} />}</Route>
      <Route path="/executions/:id">{({ id }) => <ExecutionPage key={id} id={id} />}</Route>
      <Route path="/runs/:id">{({ id }) => <RunPage key={id} id={id} />}</Route>
      <Route path="/:collection/:id/:tab?">
        {(params) => (collections.includes(params.collection) ? <ThingPage {...params} /> : <NotFound />)}
      </Route>
      <Route>
        <NotFound />
      </Route>
    </Switch>
  );
}
