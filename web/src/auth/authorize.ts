import { authorizationUrl, redeemCode } from "../api/oauth";
import type { SendOptions } from "../api/types";
import { answerTo, redirectUri } from "./providerAnswer";

/** Asks for the user's consent in another window, and has the server trade it for a token. */
export async function authorize(requestId: string, call: SendOptions) {
  // Opened before anything is awaited, while the browser still credits it to the click.
  const popup = window.open("", "_blank", "popup,width=560,height=720");
  if (!popup) {
    throw new Error("The browser blocked the provider's window. Allow pop-ups for this page, then try again.");
  }
  popup.opener = null;

  let url: URL;
  try {
    url = new URL(await authorizationUrl(requestId, call, redirectUri));
    // A javascript: URL, saved by someone else, would run as this user.
    if (!/^https?:$/.test(url.protocol)) throw new Error("The authorization URL must start with http:// or https://.");
  } catch (error) {
    popup.close();
    throw error;
  }
  popup.location.href = url.href;

  const answer = await answerTo(url.searchParams.get("state"));
  const code = answer.get("code");
  if (!code) {
    const reason = answer.get("error_description") ?? answer.get("error") ?? "it gave no code";
    throw new Error(`The provider refused: ${reason}`);
  }
  await redeemCode(requestId, call, answer.get("state") ?? "", code);
}
