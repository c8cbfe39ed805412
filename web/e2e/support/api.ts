import { ADMIN_TOKEN } from "./server";

export interface Thing {
  id: string;
  name: string;
  revision: number;
  [field: string]: unknown;
}

/** The server's API as the administrator: for setting a scene, and for checking what was stored. */
export class Api {
  constructor(private readonly url: string) {}

  async call<Reply = Thing>(method: string, path: string, body?: object): Promise<Reply> {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { Authorization: `Bearer ${ADMIN_TOKEN}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : (undefined as Reply);
  }

  get = (path: string) => this.call("GET", path);
  post = (path: string, body: object = {}) => this.call("POST", path, body);
  patch = (path: string, body: object) => this.call("PATCH", path, body);
  list = async (path: string) => (await this.call<{ items: Thing[] }>("GET", path)).items;
  variables = (scope: Thing) => this.list(`/scopes/${scope.id}/variables`);
  define = (scope: Thing, name: string, value: string, more: object = {}) =>
    this.post(`/scopes/${scope.id}/variables`, { name, value, ...more });
}
