// Two replicas on one PostgreSQL, behind an nginx that leads to each in turn.

import { hushpostBehind, startHushpost } from "./hushpost.js";
import { startNginx } from "./nginx.js";
import { startPostgres } from "./postgres.js";
import { freePort } from "./process.js";

const MASTER_KEY = btoa("a fake master key, 32 bytes long");

/** The replicas alone, for a test that has a proxy of its own or none. */
export async function startReplicas(publicUrl) {
  const database = await startPostgres();
  const env = { HUSHPOST_DATABASE_URL: database, HUSHPOST_MASTER_KEY: MASTER_KEY, HUSHPOST_PUBLIC_URL: publicUrl };
  // The target of a test is on loopback, which a shared server refuses by default.
  const startReplica = (port) => startHushpost({ port, env, flags: ["--allow-net", "127.0.0.1/32"] });
  const replicas = await Promise.all([startReplica(), startReplica()]);

  async function killAndRestart(index) {
    await replicas[index].stop();
    replicas[index] = await startReplica(new URL(replicas[index].url).port);
  }
  return { replicas, killAndRestart };
}

export async function startCluster() {
  const url = `http://127.0.0.1:${await freePort()}`;
  const urlWithoutUpgrade = `http://127.0.0.1:${await freePort()}`;
  const { replicas, killAndRestart } = await startReplicas(url);

  const nginx = await startNginx(`
    upstream hushpost {
      # By default nginx would shun a restarted replica for ten seconds.
      server ${new URL(replicas[0].url).host} max_fails=0;
      server ${new URL(replicas[1].url).host} max_fails=0;
    }
    server {
      listen ${new URL(url).host};
      location / {
        proxy_pass http://hushpost;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
        add_header X-Replica http://$upstream_addr always;
      }
    }
    server {
      listen ${new URL(urlWithoutUpgrade).host};
      location / {
        proxy_pass http://hushpost;
        proxy_set_header Host $http_host;
      }
    }`);

  return { proxy: hushpostBehind(url), urlWithoutUpgrade, replicas, nginx, killAndRestart };
}

/** The URL of the replica that gave a reply through the proxy. */
export const replicaOf = (reply) => reply.headers.get("X-Replica");
