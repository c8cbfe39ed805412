import type { Api } from "./api";

/** A workspace and a project whose `baseUrl` is the mock, with two environments that each define `stage`. */
export async function seedShop(api: Api, baseUrl: string) {
  const workspace = await api.post("/workspaces", { name: "Acme" });
  const project = await api.post(`/workspaces/${workspace.id}/projects`, { name: "Shop" });
  const staging = await api.post(`/projects/${project.id}/environments`, { name: "Staging" });
  const production = await api.post(`/projects/${project.id}/environments`, { name: "Production" });
  await api.define(project, "baseUrl", baseUrl);
  await api.define(staging, "stage", "staging");
  await api.define(production, "stage", "production");
  return {
    workspace,
    project,
    staging,
    production,
    addLibrary: (name: string, fields: object = {}) =>
      api.post(`/workspaces/${workspace.id}/libraries`, { name, ...fields }),
    /** A user with a password, named after their role in the workspace unless a name of one word is given. */
    async addMember(role: string, name?: string) {
      const login = { email: `${name?.toLowerCase() ?? role}@example.test`, password: "fake-password-for-tests" };
      const user = await api.post("/users", { name: name ?? `Test ${role}`, email: login.email });
      await api.call("PUT", `/workspaces/${workspace.id}/members/${user.id}`, { role });
      await api.post("/sessions", { link: new URL(String(user.inviteUrl)).hash.slice(1), password: login.password });
      return login;
    },
    addFolder: (name: string, fields: object = {}) => api.post(`/projects/${project.id}/folders`, { name, ...fields }),
    addRequest: (name: string, fields: object = {}) =>
      api.post(`/projects/${project.id}/requests`, {
        name,
        url: "{{baseUrl}}/orders",
        projectEnvironmentId: staging.id,
        ...fields,
      }),
  };
}

export type Shop = Awaited<ReturnType<typeof seedShop>>;
