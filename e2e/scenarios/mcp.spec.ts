import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect } from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { line } from "./support/finished-meeting.ts";
import { test } from "./support/speech-service.ts";
import { addTranscript, PRICING } from "./support/transcripts.ts";

interface Found {
  passages: { meeting_id: string; rows: string[]; text: string; url: string }[];
}

test("the protocol's own client, set up from the account page, finds a decision and reads its transcript", async ({
  laptop,
}) => {
  await addTranscript(laptop, { title: "Hall" }, ["Tom Reed: We decided to paint it green."]);
  await addTranscript(laptop, { title: "Planning" }, PRICING);
  const tab = await laptop.open("/account");
  const tokens = tab.region("API tokens");
  await tab.button("Create token").click();
  await expect(tokens.getByRole("listitem")).toContainText("Read only");
  await tokens.getByLabel("Connect an AI assistant").selectOption("Cursor");
  await expectAccessible(tab.page, "en", "a new token");
  const { url, headers } = JSON.parse(await tokens.locator("pre").innerText()).mcpServers.ieum;

  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
  );
  const use = async (name: string, input: Record<string, unknown>): Promise<unknown> =>
    (await client.callTool({ name, arguments: input })).structuredContent;
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("search");

  const query = "What did we decide about the price?";
  const best = async () => ((await use("search", { query })) as Found).passages[0];
  await expect.poll(async () => (await best())?.text).toContain("twelve dollars");
  const passage = await best();
  const read = { meeting_id: passage?.meeting_id, around: passage?.rows[0] };
  expect(await use("read_transcript", read)).toMatchObject({
    meeting: { title: "Planning" },
    rows: PRICING.map((said) => ({ speaker: said.split(": ")[0], text: said.split(": ")[1] })),
    next: null,
  });

  await tab.button("Revoke: API token").click();
  await tab.button("Revoke").click();
  await expect(tokens).toContainText("You have no tokens");
  await expect(client.listTools()).rejects.toMatchObject({ code: 401 });
  await client.close();

  await tab.page.goto(String(passage?.url));
  await expect(line(tab, "twelve dollars")).toBeVisible();
});
