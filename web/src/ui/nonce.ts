/** Lets a library's `<style>` tag past the Content-Security-Policy. The server puts a new one in each page. */
export const cspNonce = document.querySelector<HTMLMetaElement>("meta[name=csp-nonce]")?.nonce ?? "";
