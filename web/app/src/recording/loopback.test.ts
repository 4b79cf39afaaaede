import { expect, test } from "vitest";
import { isLoopback } from "./loopback.ts";

test.each(["localhost", "ieum.localhost", "127.0.0.1", "127.8.0.2", "[::1]", "0.0.0.0"])(
  "a phone cannot reach %s",
  (hostname) => expect(isLoopback(hostname)).toBe(true),
);

test.each(["ieum.example", "localhost.example", "notlocalhost", "192.168.0.127", "127.example"])(
  "a phone may reach %s",
  (hostname) => expect(isLoopback(hostname)).toBe(false),
);
