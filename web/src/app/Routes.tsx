import { Redirect, Route, Switch } from "wouter";
import { collectionOf } from "../api/things";
import type { Kind } from "../api/types";
import { ScratchPage } from "../scratch/ScratchPage";
import { kindIcons } from "../things/kinds";
import { ThingPage } from "../things/ThingPage";
import { NotFound } from "../ui/feedback";
import { lazyPart } from "../ui/lazy";
import { Home } from "./Home";

const AccountPage = lazyPart(() => import("../account/AccountPage"), "AccountPage");
const BinPage = lazyPart(() => import("../bin/BinPage"), "BinPage");
const ComparePage = lazyPart(() => import("../compare/ComparePage"), "ComparePage");
const ExecutionPage = lazyPart(() => import("../history/ExecutionPage"), "ExecutionPage");
const RunPage = lazyPart(() => import("../runs/RunPage"), "RunPage");

const collections = ["scopes", ...(Object.keys(kindIcons) as Kind[]).map(collectionOf)];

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
      <Route path="/bin">
        <BinPage />
      </Route>
      <Route path="/executions/:id">{({ id }) => <ExecutionPage key={id} id={id} />}</Route>
      <Route path="/compare/:leftId/:rightId">{(ids) => <ComparePage {...ids} />}</Route>
      <Route path="/scratch/:id">{({ id }) => <ScratchPage id={id} />}</Route>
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
