import type { HttpAnswer } from "@ieum/recorder/engine";
import type { Request } from "../server.ts";
import type { Api } from "../settings.ts";
import type { Device } from "./device.ts";
import type { Page } from "./page.ts";
import type { World } from "./world.ts";

const FOREIGN_ANSWERS: [HttpAnswer, ...HttpAnswer[]] = [
  { status: 200, body: "<html>Welcome to the hotel's Wi-Fi</html>" },
  { status: 200, body: '{"ok":true}' },
  { status: 204, body: "" },
  { status: 0, body: "" },
  { status: 403, body: '{"status":403,"message":"Blocked by policy"}' },
  { status: 404, body: "Not Found" },
  { status: 413, body: "<html>413 Request Entity Too Large</html>" },
  { status: 502, body: "<html>502 Bad Gateway</html>" },
];
const SERVER_ERRORS: [HttpAnswer, ...HttpAnswer[]] = [
  { status: 500, body: '{"status":500,"code":"internal"}' },
  { status: 503, body: '{"status":503,"code":"unavailable"}' },
  { status: 429, body: '{"status":429,"code":"too_many_requests"}' },
];
const ONE_OFF_FAULTS = [
  "request lost",
  "request that hangs",
  "request held up",
  "answer lost",
  "duplicate",
  "late duplicate",
  "5xx or 429",
  "foreign answer",
] as const;
/** The share of polls whose changes are held against the whole timeline. */
const POLLS_COMPARED = 0.15;

export type Spell =
  "request while offline" | "request that hangs" | "5xx or 429" | "foreign answer";
type Fault = Spell | (typeof ONE_OFF_FAULTS)[number];
/** Null is a network error. */
type Reply = (answer: HttpAnswer | null) => void;

/** One device's way to the server. */
export class Link {
  /** What happens to every request for now. */
  spell: Spell | null = null;
  /** The login's token, when it is not the user's own. */
  wrongLogin: string | null = null;

  readonly #world: World;
  readonly #device: Device;
  readonly #slowestMs: number;

  constructor(device: Device) {
    this.#world = device.world;
    this.#device = device;
    this.#slowestMs = device.world.random.pick([10, 60, 300]);
  }

  fetch(page: Page, request: Request, signal: AbortSignal): Promise<HttpAnswer> {
    return new Promise((resolve, reject) => {
      this.#send(page, request, (answer) => {
        page.after(this.#delayMs(), () => {
          if (signal.aborted) return;
          if (answer?.status === 401) this.#device.history.refusedLoginAtMs.push(this.#world.nowMs);
          if (answer) resolve(answer);
          else reject(new TypeError("Failed to fetch"));
        });
      });
    });
  }

  beacon(page: Page, request: Request): void {
    // It names no user, so under another's login it is merely not found.
    if (!this.wrongLogin) this.#send(page, request, () => {});
  }

  #send(page: Page, request: Request, reply: Reply): void {
    const { random, flakiness, tally } = this.#world;
    const fault: Fault | null =
      this.spell ?? (random.chance(flakiness) ? random.pick(ONE_OFF_FAULTS) : null);
    const carry = (extraMs: number, then: Reply = () => {}): void =>
      this.#carry(page, request, this.#delayMs() + extraMs, then);
    if (fault) {
      tally.count(fault);
      this.#world.log(page.name, `${summary(request)}: ${fault}`);
    }
    switch (fault) {
      case null:
        return void carry(0, reply);
      case "request that hangs":
        return;
      case "request while offline":
      case "request lost":
        return void reply(null);
      case "request held up":
        return void carry(random.between(500, 6000), reply);
      case "answer lost":
        return void carry(0, () => random.chance(0.7) && reply(null));
      case "duplicate":
      case "late duplicate":
        carry(fault === "duplicate" ? 0 : random.between(1000, 20_000));
        return void carry(0, reply);
      case "foreign answer":
        return void reply(random.pick(FOREIGN_ANSWERS));
      case "5xx or 429":
        // A failing server may or may not have done the work.
        if (random.chance(0.3)) carry(0, () => reply(random.pick(SERVER_ERRORS)));
        else reply(random.pick(SERVER_ERRORS));
    }
  }

  #carry(page: Page, request: Request, delayMs: number, reply: Reply): void {
    const world = this.#world;
    const [sentAtMs, token] = [world.nowMs, this.wrongLogin ?? world.user.token];
    world.underWay += 1;
    world.scheduler.after(delayMs, async () => {
      world.underWay -= 1;
      const { status, body } = await world.send(request, token);
      const answer = { status, body: body.toString() };
      const json = JSON.parse(answer.body);
      const outcome = `${status} ${json.code ?? json.stop ?? ""}`.trim();
      world.log(page.name, `${summary(request)} -> ${outcome} (${delayMs} ms on the way)`);
      const from = this.#device.history;
      if (status === 401 && token !== world.user.token) world.tally.count("401");
      else world.ledger.note({ request, status, json, from, sentAtMs, atMs: world.nowMs });

      const polled = status === 200 && /^\/api\/v1(.*)\/captures\/.*\/poll$/.exec(request.url);
      if (polled && world.random.chance(POLLS_COMPARED)) {
        page.follower.expect(json, await world.read<Api["Timeline"]>(`${polled[1]}/timeline`));
      }
      // An answer on its way is lost with the network.
      if (this.spell !== "request that hangs")
        reply(this.spell === "request while offline" ? null : answer);
    });
  }

  #delayMs(): number {
    return this.#world.random.between(1, this.#slowestMs);
  }
}

function summary({ method, url, body }: Request): string {
  const path = url.replace("/api/v1/meetings/", "").replace(/&sha256=\w+/, "");
  if (typeof body !== "string") return `${method} ${path} (${body?.length} bytes)`;
  return `${method} ${path}${url.endsWith("/poll") ? "" : ` ${body}`}`;
}
