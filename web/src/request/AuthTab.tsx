import { AuthEditor, InheritedAuth } from "../auth/AuthEditor";
import { OAuthToken } from "../auth/OAuthToken";
import type { OpenRequest } from "./useOpenRequest";

export function AuthTab(open: OpenRequest) {
  const { request, draft, preview } = open;
  return (
    <AuthEditor
      auth={request.auth}
      onChange={(auth) => draft.change({ auth })}
      inherited={preview.data && <InheritedAuth auth={preview.data.auth} />}
    >
      <OAuthToken {...open} />
    </AuthEditor>
  );
}
