/** Brings an OAuth provider's answer from the window that it returns to, to the page that asked. */

export const CALLBACK_PATH = "/oauth/callback";

export const redirectUri = location.origin + CALLBACK_PATH;

/** That window is given no `opener`. */
const CHANNEL = "hushpost.oauth";

export function passAnswerOn() {
  new BroadcastChannel(CHANNEL).postMessage(location.search);
  history.replaceState(null, "", CALLBACK_PATH);
  window.close();
}

export function answerTo(state: string | null) {
  const channel = new BroadcastChannel(CHANNEL);
  return new Promise<URLSearchParams>((resolve) => {
    channel.onmessage = ({ data }: MessageEvent<string>) => {
      const answer = new URLSearchParams(data);
      if (answer.get("state") !== state) return;
      channel.close();
      resolve(answer);
    };
  });
}
