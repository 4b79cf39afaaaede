import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";
import { test as base, SETTINGS } from "../../harness/index.ts";

const CLIENT = { client_id: "ieum", client_secret: "a secret for the tests" };

export interface IdentityProvider {
  /** Whoever is sent there next signs in with this address. */
  email: string;
}

/** A real OpenID Connect provider, whose login form is all that is left out. */
export const test = base.extend<{ provider: IdentityProvider }>({
  async provider({ server, laptop }, use) {
    const http = createServer();
    await once(http.listen(0, "127.0.0.1"), "listening");
    // By this name it is another site than Ieum, as a real one is, which matters to cookies.
    const issuer = `http://localhost:${(http.address() as AddressInfo).port}`;
    const { origin } = laptop.network;
    const person = { email: "" };
    const provider = new Provider(issuer, {
      clients: [{ ...CLIENT, redirect_uris: [`${origin}/api/v1/oidc/callback`] }],
      claims: { email: ["email", "email_verified"] },
      features: { devInteractions: { enabled: false } },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: () => ({ sub, email: sub, email_verified: true }),
      }),
    });
    const handle = provider.callback();
    http.on("request", async (request, response) => {
      if (!request.url?.startsWith("/interaction/")) return handle(request, response);
      const accountId = person.email;
      const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
      grant.addOIDCScope("openid email");
      const consent = { grantId: await grant.save() };
      await provider.interactionFinished(request, response, { login: { accountId }, consent });
    });

    await server.kill();
    await server.start({
      ...SETTINGS,
      "public-url": origin,
      "oidc-issuer": issuer,
      "oidc-client-id": CLIENT.client_id,
      "oidc-client-secret": CLIENT.client_secret,
    });
    await use(person);
    http.close().closeAllConnections();
  },
});
