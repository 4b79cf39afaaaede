/** Browsers for Puppeteer, which drives a stock Firefox and lets a tab be hidden. */

import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "puppeteer-core";
import { Chromium, NOISE_MS } from "./chromium.ts";
import { findProgram, Program } from "./program.ts";
import { noise, toWav } from "./sound.ts";

export interface PlainBrowser {
  readonly browser: Browser;
  onMicrophoneOpens(): void;
  stop(): Promise<void>;
}

/** Few scenarios need it, and it is slow to load. */
const puppeteer = () => import("puppeteer-core");

export async function launchChromium(folder: string): Promise<PlainBrowser> {
  const chromium = new Chromium(join(folder, "chromium"), ["--use-fake-ui-for-media-stream"]);
  const browser = await (await puppeteer()).connect({ browserWSEndpoint: await chromium.start() });
  return { browser, onMicrophoneOpens: () => chromium.play(), stop: () => chromium.kill() };
}

/** Firefox cannot take a file for a microphone, so it gets a PulseAudio of its own. */
export async function launchFirefox(folder: string): Promise<PlainBrowser> {
  const socket = join(folder, "pulse.socket");
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    XDG_RUNTIME_DIR: folder,
    PULSE_SERVER: `unix:${socket}`,
  };
  const script = [
    `load-module module-native-protocol-unix socket=${socket} auth-anonymous=1`,
    "load-module module-null-sink sink_name=speakers norewinds=1",
    "load-module module-null-sink sink_name=room norewinds=1 rate=16000 channels=1",
    "load-module module-remap-source source_name=microphone master=room.monitor",
    "set-default-sink speakers",
    "set-default-source microphone",
  ];
  const [scriptFile, noiseFile] = [join(folder, "pulse.pa"), join(folder, "noise.wav")];
  writeFileSync(scriptFile, script.join("\n"));
  writeFileSync(noiseFile, toWav(noise(randomUUID(), NOISE_MS)));

  const flags = ["--exit-idle-time=-1", "--use-pid-file=no", "--log-level=info"];
  const pulse = new Program("pulseaudio", [...flags, "-n", "-F", scriptFile], env);
  await pulse.printed(/Daemon startup complete/);
  const browser = await (await puppeteer()).launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    userDataDir: join(folder, "firefox"),
    env,
    timeout: 90_000,
    extraPrefsFirefox: { "media.navigator.permission.disabled": true },
  });
  let player: Program | undefined;
  return {
    browser,
    onMicrophoneOpens() {
      player ??= new Program("paplay", ["--device=room", noiseFile], env);
    },
    async stop() {
      await browser.close();
      await player?.kill();
      await pulse.kill();
    },
  };
}
