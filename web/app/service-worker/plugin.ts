import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { type Plugin, transformWithOxc } from "vite";
import { VERSION_PREFIX, versionName } from "../src/offline/version.ts";

/** Emits /service-worker.js, with the list of this build's files in front. */
export function serviceWorker(): Plugin {
  return {
    name: "ieum-service-worker",
    apply: "build",
    enforce: "post",
    async generateBundle(_options, bundle) {
      const outputs = Object.values(bundle);
      const entry = outputs.find((output) => output.type === "chunk" && output.isEntry);
      const page = bundle["index.html"];
      if (!entry || page?.type !== "asset") return this.error("The build has no page");

      const build = {
        version: versionName(`/${entry.fileName}`),
        prefix: VERSION_PREFIX,
        files: outputs.filter((output) => output !== page).map(({ fileName }) => `/${fileName}`),
        // The page is the one file with no hash in its name, and a change to it is an update too.
        page: createHash("sha256").update(page.source).digest("hex"),
      };
      const source = await readFile(new URL("main.ts", import.meta.url), "utf8");
      // Not every browser runs a service worker as a module.
      const { code } = await transformWithOxc(source, "main.ts");
      const script = code.replace("export {};", "");
      this.emitFile({
        type: "asset",
        fileName: "service-worker.js",
        source: `const BUILD = ${JSON.stringify(build)};\n${script}`,
      });
    },
  };
}
