import { defineConfig } from "vite";

export default defineConfig({
  worker: { format: "es" },
  // The recorder calls /api on the page's own origin. A cookie is shared between a host's ports.
  server: { host: "127.0.0.1", proxy: { "/api": { target: "http://127.0.0.1:7420" } } },
});
