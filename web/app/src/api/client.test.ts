import { beforeEach, expect, test } from "vitest";
import { answer, api, loginNeeded } from "./client.ts";

function ask(body, status) {
  const fetch = async () => new Response(body, { status });
  return answer(api.GET("/api/v1/me", { baseUrl: "http://127.0.0.1", fetch }), "workspaces");
}
const problem = (code, status) => ask(JSON.stringify({ code, status }), status);

beforeEach(() => loginNeeded.set(false));

test("a portal's 200 and a proxy's error page count as no answer", async () => {
  await expect(ask("<html>Wi-Fi login</html>", 200)).rejects.toMatchObject({ code: "unreachable" });
  await expect(ask("<html>Bad gateway</html>", 502)).rejects.toMatchObject({ code: "unreachable" });
});

test("a 200 counts only when it has the shape that was asked for", async () => {
  await expect(ask('{"captive":true}', 200)).rejects.toMatchObject({ code: "unreachable" });
  await expect(ask("", 200)).rejects.toMatchObject({ code: "unreachable" });
  await expect(ask('{"workspaces":[]}', 200)).resolves.toEqual({ workspaces: [] });
});

test("only Ieum's own word that the login is gone asks for a new one", async () => {
  await expect(ask("<html>Proxy login</html>", 401)).rejects.toThrow();
  await expect(problem("bad_credentials", 401)).rejects.toMatchObject({ code: "bad_credentials" });
  expect(loginNeeded.get()).toBe(false);
  await expect(problem("unauthenticated", 401)).rejects.toThrow();
  expect(loginNeeded.get()).toBe(true);
});
