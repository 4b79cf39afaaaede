import { QueryClient } from "@tanstack/react-query";

export const queryClient = new QueryClient({
  defaultOptions: {
    // A server on this machine answers even when the browser says that it is offline.
    // Queries that matter poll, so a failure shows at once and heals by itself.
    queries: { networkMode: "always", refetchOnReconnect: true, retry: false },
    mutations: { networkMode: "always" },
  },
});
