import "./ui/theme.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/tabs.css";
import "./ui/feedback.css";
import "./ui/containers.css";
import "./ui/overlays.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { setNonce } from "get-nonce";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/cache";
import { App } from "./app/App";
import { followTheme } from "./app/theme";
import { Callback } from "./auth/Callback";
import { CALLBACK_PATH, passAnswerOn } from "./auth/providerAnswer";
import { guardDrafts } from "./drafts/keeping";
import { guardSends } from "./progress/leaving";
import { guardOtherBodies } from "./request/otherBodies";
import { watchForSignInLink } from "./session/signInLink";
import { followSignOut } from "./session/signOut";
import { cspNonce } from "./ui/nonce";

setNonce(cspNonce);
followTheme();
guardDrafts();
guardOtherBodies();
guardSends();
followSignOut();
watchForSignInLink();

const isCallback = location.pathname === CALLBACK_PATH;
if (isCallback) passAnswerOn();

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

createRoot(root).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>{isCallback ? <Callback /> : <App />}</QueryClientProvider>
  </StrictMode>,
);
