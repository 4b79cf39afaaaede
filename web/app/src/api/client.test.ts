import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { answer, api, loginAccepted, loginNeeded } from "./client.ts";

// A page resolves a path against its own address, and Node has none.
vi.hoisted(() => {
  globalThis.Request = class extends Request {
    constructor(path, init) {
      super(new URL(path, "http://127.0.0.1"), init);
    }
  };
});

function ask(body, status) {
  const fetch = async () => new Response(body, { status });
  return answer(api.GET("/api/v1/me", { fetch }), "workspaces");
}
const problem = (code, status) => ask(JSON.stringify({ code, status }), status);

/** The server's answer when the page asks whether its login still works. */
function checkAnswers(body, status, meanwhile = () => {}) {
  vi.stubGlobal("fetch", async () => {
    meanwhile();
    return new Response(JSON.stringify(body), { status });
  });
}

beforeEach(() => loginAccepted("mina"));
afterEach(() => vi.unstubAllGlobals());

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
  checkAnswers({ code: "unauthenticated" }, 401);
  await expect(ask("<html>Proxy login</html>", 401)).rejects.toThrow();
  await expect(problem("bad_credentials", 401)).rejects.toMatchObject({ code: "bad_credentials" });
  expect(loginNeeded.get()).toBe(false);
  await expect(problem("unauthenticated", 401)).rejects.toThrow();
  expect(loginNeeded.get()).toBe(true);
});

test("a 401 from before the latest login does not ask for another", async () => {
  checkAnswers({ workspaces: [] }, 200);
  await expect(problem("unauthenticated", 401)).rejects.toMatchObject({ code: "unauthenticated" });
  expect(loginNeeded.get()).toBe(false);
});

test("nor does the check's own 401, if a login came while it was on its way", async () => {
  checkAnswers({ code: "unauthenticated" }, 401, () => loginAccepted("mina"));
  await expect(problem("unauthenticated", 401)).rejects.toThrow();
  expect(loginNeeded.get()).toBe(false);
});
