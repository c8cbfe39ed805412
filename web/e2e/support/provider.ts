/** The real `oidc-provider`, which tests/peers installs, with a page of ours for signing in to it. */

import { createSign, generateKeyPairSync, randomUUID, type KeyObject } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { listenOnLoopback, stopAtOnce } from "./loopback";

export const CLIENT_ID = "hushpost";
/** With characters that a client has to encode before it builds the Basic header. */
export const CLIENT_SECRET = "fake-client-secret+/:%20 &=";

/** The provider warns of each of these that is given no lifetime. */
const THINGS_WITH_A_LIFETIME = ["AccessToken", "Grant", "IdToken", "Interaction", "Session"];
const SIGN_IN_PAGE = `<!doctype html><title>Provider</title>
  <form><button name="answer" value="yes">Allow</button><button name="answer" value="no">Deny</button></form>`;

export const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;

/** What to change in an ID token after the provider has made it. */
export interface Alteration {
  claims?: object;
  /** It is signed again with this, or else with the provider's own key. */
  key?: KeyObject;
}

function alter(token: string, { claims, key }: Alteration, ownKey: KeyObject) {
  const [header, payload = ""] = token.split(".");
  const changed = { ...JSON.parse(Buffer.from(payload, "base64url").toString()), ...claims };
  const signed = `${header}.${Buffer.from(JSON.stringify(changed)).toString("base64url")}`;
  const signer = createSign("sha256").update(signed);
  return `${signed}.${signer.sign(key ?? ownKey, "base64url")}`;
}

async function importProvider() {
  const peers = createRequire(new URL("../../../tests/peers/package.json", import.meta.url));
  return (await import(pathToFileURL(peers.resolve("oidc-provider")).href)).default;
}

export class Provider {
  /** Who signs in next. As the standard has it, all but `sub` is only at the userinfo endpoint. */
  person = { sub: "subject-1", name: "Developer", email: "dev@example.test", email_verified: true, groups: ["staff"] };
  alteration?: Alteration;
  /** On `localhost`, which to a browser is another site than the server's 127.0.0.1. */
  url = "";

  private port?: number;
  private redirectUri = "";
  private answer?: (request: IncomingMessage, response: ServerResponse) => void;
  private readonly server = createServer((request, response) => this.answer?.(request, response));

  /** On the same port as before, if it has been stopped. */
  async listen() {
    this.port = await listenOnLoopback(this.server, this.port);
    this.url = `http://localhost:${this.port}`;
  }

  stop() {
    stopAtOnce(this.server);
  }

  async register(serverUrl: string) {
    this.redirectUri = `${serverUrl}/api/v1/oidc/callback`;
    await this.rotateKey();
  }

  /** Starts anew, with a key under another id. */
  async rotateKey() {
    const key = newKey();
    const OidcProvider = await importProvider();
    const provider = new OidcProvider(this.url, this.configuration(key));

    provider.on("grant.success", ({ body }: { body: { id_token: string } }) => {
      if (this.alteration) body.id_token = alter(body.id_token, this.alteration, key);
    });

    const interact = async (request: IncomingMessage, response: ServerResponse) => {
      const answer = new URL(String(request.url), this.url).searchParams.get("answer");
      if (!answer) return response.setHeader("Content-Type", "text/html").end(SIGN_IN_PAGE);
      if (answer === "no") return provider.interactionFinished(request, response, { error: "access_denied" });

      const { params } = await provider.interactionDetails(request, response);
      const accountId = this.person.sub;
      const grant = new provider.Grant({ accountId, clientId: CLIENT_ID });
      grant.addOIDCScope(params.scope);
      const result = { login: { accountId }, consent: { grantId: await grant.save() } };
      return provider.interactionFinished(request, response, result);
    };

    const protocol = provider.callback();
    this.answer = (request, response) => {
      const handler = request.url?.startsWith("/interaction/") ? interact : protocol;
      handler(request, response);
    };
  }

  private configuration(key: KeyObject) {
    return {
      clients: [{ client_id: CLIENT_ID, client_secret: CLIENT_SECRET, redirect_uris: [this.redirectUri] }],
      claims: { openid: ["sub"], email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] },
      features: { devInteractions: { enabled: false } },
      pkce: { required: () => true },
      findAccount: (_context: unknown, accountId: string) => ({ accountId, claims: () => this.person }),
      // It keeps no consent, so each sign-on stops at the page.
      loadExistingGrant: ({ oidc }: GrantContext) =>
        oidc.result?.consent && oidc.provider.Grant.find(oidc.result.consent.grantId),
      jwks: { keys: [{ ...key.export({ format: "jwk" }), kid: randomUUID() }] },
      cookies: { keys: ["fake-cookie-key"] },
      ttl: Object.fromEntries(THINGS_WITH_A_LIFETIME.map((kind) => [kind, 3600])),
    };
  }
}

interface GrantContext {
  oidc: { result?: { consent?: { grantId: string } }; provider: { Grant: { find: (id: string) => unknown } } };
}
