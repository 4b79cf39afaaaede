import { Ledger } from "../oracle/ledger.ts";
import { Truth } from "../oracle/truth.ts";
import { Random } from "../random.ts";
import type { Answer, Request, Server, User } from "../server.ts";
import type { Happening, Tally } from "../tally.ts";
import { ensure } from "../violation.ts";
import type { Device } from "./device.ts";
import { Recogniser } from "./recogniser.ts";
import { Scheduler } from "./scheduler.ts";
import { Talk } from "./talk.ts";

const ID = /[0-9a-f]{8}-[0-9a-f]{4}-4000-8000-[0-9a-f]{8}([0-9]{4})/g;

export interface Setting {
  readonly seed: number;
  readonly server: Server;
  /** Whose devices they are. */
  readonly user: User;
  readonly tally: Tally;
  readonly trace: string[];
}

/** All that one schedule's parts share. */
export class World {
  readonly scheduler = new Scheduler();
  readonly truth = new Truth();
  readonly ledger: Ledger;
  readonly devices: Device[] = [];
  readonly random: Random;
  /** For the engine and the owner's edits, so that they leave the recorder's schedule as it is. */
  readonly speechRandom: Random;
  readonly talk: Talk;
  readonly recogniser: Recogniser;
  readonly server: Server;
  readonly user: User;
  readonly tally: Tally;
  /** The chance that a request meets a fault of its own. */
  flakiness = 0;
  /** Requests that have yet to reach the server. */
  underWay = 0;

  readonly #seed: number;
  readonly #trace: string[];
  #ids = 0;

  constructor({ seed, server, user, tally, trace }: Setting) {
    this.random = new Random(seed);
    this.speechRandom = new Random(seed + 2 ** 30);
    this.talk = new Talk(new Random(seed + 2 ** 31));
    this.recogniser = new Recogniser(this.speechRandom, this.talk);
    this.server = server;
    this.user = user;
    this.tally = tally;
    this.ledger = new Ledger(this.truth, tally);
    this.#seed = seed;
    this.#trace = trace;
  }

  get nowMs(): number {
    return this.scheduler.nowMs;
  }

  log(who: string, what: string): void {
    const seconds = (this.nowMs / 1000).toFixed(3);
    this.#trace.push(`${seconds.padStart(8)}  ${who.padEnd(9)} ${shorten(what)}`);
  }

  happened(who: string, what: Happening): void {
    this.tally.count(what);
    this.log(who, what);
  }

  /** A UUID that sorts at random, is this seed's alone, and ends in a serial number. */
  newId(): string {
    this.#ids += 1;
    const hex = (value: number): string => value.toString(16).padStart(8, "0");
    const serial = String(this.#ids).padStart(4, "0");
    return `${hex(this.random.between(0, 2 ** 32 - 1))}-0000-4000-8000-${hex(this.#seed)}${serial}`;
  }

  /** Straight to the server, past every fault. */
  send(request: Request, token = this.user.token): Promise<Answer> {
    this.tally.requests += 1;
    const headers = { ...request.headers, authorization: `Bearer ${token}` };
    return this.server.send({ ...request, headers }, this.nowMs);
  }

  sendJson(method: string, url: string, json?: object): Promise<Answer> {
    const headers = { "content-type": "application/json" };
    return this.send({ method, url, ...(json && { headers, body: JSON.stringify(json) }) });
  }

  async read<T>(url: string): Promise<T> {
    const { status, body } = await this.send({ method: "GET", url: `/api/v1${url}` });
    ensure(status === 200, "answers", () => `GET ${url} is answered ${status} ${body}`);
    return JSON.parse(body.toString());
  }
}

/** Writes each id as its serial number. */
export function shorten(text: string): string {
  return text.replace(ID, (_, serial: string) => `#${Number(serial)}`);
}
