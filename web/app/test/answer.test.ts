/** A language model is too large for these tests, so they put its answer into real ones. */

import { expect } from "vitest";
import { addMeeting } from "./support/api.ts";
import { test } from "./support/fixtures.ts";
import { expectText, find, returnToPage } from "./support/page.ts";

test("an answer stays while the passages change", async ({ owner }) => {
  const meeting = await addMeeting(owner, "Launch plans");
  let answers = 0;
  owner.fail(async (request, forward) => {
    if (!request.url.endsWith("/ask")) return forward(request);
    const isWanted = (await request.clone().json()).answer !== false;
    const sentences = isWanted && [{ text: `Answer number ${++answers}.`, passages: [0] }];
    const found = await (await forward(request)).json();
    return Response.json({ ...found, can_answer: true, answer: sentences ? { sentences } : null });
  });
  await owner.open("/?q=launches&answer=1");
  await expectText("Answer number 1.");

  await owner.call("PATCH", meeting, { title: "Launch party" });
  returnToPage();
  await expectText("Launch party", await find("region", "Search results"));
  expect(await find("region", "Answer")).toHaveTextContent("Answer number 1.");
  expect(answers).toBe(1);
});
