import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { serviceWorker } from "./service-worker/plugin.ts";

export default defineConfig({
  plugins: [react(), serviceWorker()],
  build: {
    // The page's content security policy refuses a worklet that is inlined as a data URL.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // Every script loads with the page, so that no page can be missing when the network goes.
    // The libraries seldom change, so a browser keeps theirs from one version to the next.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "libraries", test: /node_modules/ }] } },
    },
  },
  worker: { format: "es" },
  // `npm run dev` works against an `ieum serve` with default settings.
  server: { proxy: { "/api": { target: "http://127.0.0.1:7420" } } },
});
