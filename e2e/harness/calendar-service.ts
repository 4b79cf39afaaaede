import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export const HOUR_MS = 3600_000;

/** Stands in for a calendar service, with one feed. */
export class CalendarService {
  /** The lines of each event. */
  events: string[][] = [];
  status = 200;

  readonly #http = createServer((_, response) => {
    const events = this.events.flatMap((lines) => ["BEGIN:VEVENT", ...lines, "END:VEVENT"]);
    const lines = ["BEGIN:VCALENDAR", "X-WR-CALNAME:Work", ...events, "END:VCALENDAR"];
    response.writeHead(this.status).end(lines.join("\r\n"));
  });

  static async during(use: (service: CalendarService) => Promise<void>): Promise<void> {
    const service = new CalendarService();
    await once(service.#http.listen(0, "127.0.0.1"), "listening");
    await use(service);
    service.#http.close().closeAllConnections();
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
  }

  /** The feed's secret address. */
  get url(): string {
    return `${this.origin}/private-hush/basic.ics`;
  }
}

/** A moment as a feed writes it. */
export function stamp(at: number): string {
  return new Date(at).toISOString().replace(/[-:]|\.\d+/g, "");
}

/** An event that is on now. It is today's even if midnight comes during the test. */
export function eventNow(title: string, ...lines: string[]): string[] {
  return [`SUMMARY:${title}`, `DTSTART:${stamp(Date.now())}`, "DURATION:PT1H", ...lines];
}
