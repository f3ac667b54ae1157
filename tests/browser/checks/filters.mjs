// The search, the menus, the chips and the table of tools.
import assert from "node:assert/strict";

import { MESSAGES, check, field, matchingMessages, messagesOf, open, page, servers, shown, tally, texts } from "../harness.mjs";

const toolNames = () => texts(".tool-table td a");
const reset = () => shown("[type=reset]").click();

check("each filter shows the findings that the JSON report has for it", async () => {
  await open("bookshop");
  const [{ findings }] = servers("bookshop");
  const assertShown = async (isWanted) => {
    const wanted = messagesOf(findings.filter(isWanted));
    assert.ok(wanted.length > 0);
    assert.deepEqual(await matchingMessages(), wanted);
    assert.equal(await tally(), `${wanted.length} of ${findings.length}`);
  };
  await assertShown(({ severity }) => severity !== "info");
  await field("warning").uncheck();
  await assertShown(({ severity }) => severity === "error");
  await field("rule").selectOption("missing-enum");
  await assertShown(({ rule }) => rule === "missing-enum");
  await field("tool").selectOption({ label: "search_catalogue" });
  await assertShown(({ rule, tool }) => rule === "missing-enum" && tool === "search_catalogue");
  await reset();
  await field("words").fill("PAPERBACK");
  await assertShown(({ message }) => message.includes("paperback"));
  await field("words").fill("similar-to");
  await assertShown(({ rule }) => rule === "similar-tools");
  await field("words").fill("no such words");
  assert.deepEqual(await texts(".empty"), ["No finding matches these filters."]);
});

check("a long group shows five findings, and a hundred more on each click", async () => {
  await open("depot");
  await field("rule").selectOption("missing-description");
  assert.equal(await shown(MESSAGES).count(), 5);
  await shown(".group .more").click();
  assert.equal(await shown(MESSAGES).count(), 105);
});

check("the search finds an operation by its operationId, method and path", async () => {
  await open("depot");
  for (const words of ["crates/list", "GET /depots/{depot}", "get  /depots/{depot}/crates"]) {
    await field("words").fill(words);
    assert.match((await texts(MESSAGES)).join(), /limit of crates\/list/, words);
    assert.deepEqual(await texts(".matching-tools a"), ["crates_list"], words);
  }
  await field("words").fill("/bays/");
  await shown(".matching-tools a").last().click();
  assert.deepEqual(await texts(".tool-table output"), ["240 of 244"]);
});

check("the search, the menu and the table agree on a tool's findings", async () => {
  const cases = [
    ["depot", "quotes_price", /Crate\.wood lists its values/],
    ["bookshop", "get_order", /get_order and fetch_order|fetch_order and get_order/],
    ["bookshop", "fetch_order", /get_order and fetch_order|fetch_order and get_order/],
  ];
  for (const [name, tool, shared] of cases) {
    await open(name);
    await field("words").fill(tool);
    const searched = await matchingMessages();
    await reset();
    await field("tool").selectOption({ label: tool });
    assert.deepEqual(await matchingMessages(), searched);
    assert.match(searched.join("\n"), shared);
    await reset();
    await shown("[name=tools]").fill(tool);
    assert.deepEqual(await texts(".tool-table td:nth-child(2)"), [String(searched.length)]);
    await shown(".tool-table td a").click();
    assert.deepEqual(await matchingMessages(), searched);
  }
});

check("a shared finding leads to the tools that share it", async () => {
  await open("depot", "#rule=missing-enum");
  await shown("a").getByText("shared by 3 tools").click();
  assert.deepEqual((await toolNames()).sort(), ["crates_repack", "crates_store", "quotes_price"]);
});

check("the counts on the chips follow the other filters", async () => {
  await open("bookshop");
  await field("tool").selectOption({ label: "place_order" });
  await field("error").uncheck();
  const own = servers("bookshop")[0].findings.filter(({ tool }) => tool === "place_order");
  const count = (level) => String(own.filter(({ severity }) => severity === level).length);
  assert.deepEqual(await texts(".toggle .count"), ["error", "warning", "info"].map(count));
});

check("the table can be searched and sorted", async () => {
  await open("bookshop");
  const [{ tools }] = servers("bookshop");
  const sortBy = async (heading) => {
    await page.getByRole("button", { name: heading, exact: true }).click();
    return page.$$eval("[aria-sort]", (cells) => cells.map((cell) => `${cell.textContent} ${cell.ariaSort}`));
  };
  const names = tools.map(({ name }) => name).sort();
  assert.deepEqual(await sortBy("Tool"), ["Tool ascending"]);
  assert.deepEqual(await toolNames(), names);
  assert.deepEqual(await sortBy("Tool"), ["Tool descending"]);
  assert.deepEqual(await toolNames(), names.toReversed());
  assert.deepEqual(await sortBy("Score"), ["Score ascending"]);
  const scores = tools.map(({ score }) => Math.floor(score)).sort((a, b) => a - b);
  assert.deepEqual((await texts(".tool-table .score")).map(Number), scores);
  await shown("[name=tools]").fill("_ORDER");
  assert.deepEqual((await toolNames()).sort(), names.filter((name) => name.endsWith("_order")));
});
