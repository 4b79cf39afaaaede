/** What each of the common MCP clients has to be told, in its own format. */

interface Client {
  name: string;
  /** Where the text goes. Without one, it is a command. */
  file?: string;
  setup(url: string, bearer: string): string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);

export const CLIENTS: [Client, ...Client[]] = [
  {
    name: "Claude Code",
    setup: (url, bearer) =>
      `claude mcp add --scope user --transport http ieum "${url}" --header "Authorization: ${bearer}"`,
  },
  {
    name: "Codex",
    file: "~/.codex/config.toml",
    setup: (url, bearer) =>
      `[mcp_servers.ieum]\nurl = "${url}"\nhttp_headers = { Authorization = "${bearer}" }`,
  },
  {
    name: "Cursor",
    file: "~/.cursor/mcp.json",
    setup: (url, Authorization) =>
      json({ mcpServers: { ieum: { url, headers: { Authorization } } } }),
  },
  {
    name: "VS Code",
    file: "mcp.json (MCP: Open User Configuration)",
    setup: (url, Authorization) =>
      json({ servers: { ieum: { type: "http", url, headers: { Authorization } } } }),
  },
];
