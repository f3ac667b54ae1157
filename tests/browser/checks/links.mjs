// Links, reloading and the history.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

import { MESSAGES, check, field, focused, hash, lint, messagesOf, open, page, servers, shown, tally, texts } from "../harness.mjs";

check("a finding's link leads to it, even a note behind Show more", async () => {
  const note = servers("depot")[0].findings.findLast(({ severity }) => severity === "info");
  const error = servers("depot")[0].findings.findLast(({ rule }) => rule === "missing-description");
  for (const finding of [note, error]) {
    await open("depot", `#finding=${finding.fingerprint}`);
    assert.ok((await focused()).startsWith(messagesOf([finding])[0]), await focused());
  }
});

check("a finding's link survives a new run, and says so once the finding is fixed", async () => {
  await open("ledger", "#rule=array-without-items");
  const link = await shown(".permalink").getAttribute("href");
  await shown(".permalink").click();
  assert.equal(await hash(), `#rule=array-without-items&${link.slice(1)}`);
  const { tools } = JSON.parse(readFileSync("ledger.json", "utf8"));
  writeFileSync("moved.json", JSON.stringify([tools[1], tools[0]]));
  lint("moved", "moved.json library.json");
  await open("moved", link);
  assert.match(await focused(), /^days of sum_sales is an array without items/);
  await open("clean", link);
  assert.match(await focused(), /not in this report/);
});

check("links are unique across servers, and across tools with one name", async () => {
  await open("several");
  const links = await page.$$eval(".permalink, .tool-table td a", (anchors) => anchors.map(({ hash }) => hash));
  const expected = servers("several").reduce((sum, { findings, tools }) => sum + findings.length + tools.length, 0);
  assert.equal(new Set(links).size, expected);
  await open("several", links.find((link) => link.startsWith("#server=minified.json&finding=")));
  assert.deepEqual(await texts(".source"), ["minified.json"]);
  assert.match(await focused(), /minified\.json:1:/);
});

check("a reload keeps the server, the filters, the order and the scroll position", async () => {
  await open("several");
  await shown("nav").getByText("bookshop.yaml").click();
  await field("warning").uncheck();
  await field("info").check();
  await field("words").fill("order");
  const filters = async () => [await tally(), await field("words").inputValue(), await texts(MESSAGES)];
  const filtered = await filters();
  await page.reload();
  assert.deepEqual(await filters(), filtered);
  await shown(".group > summary").first().click();
  await shown("th button").getByText("Score").click();
  const view = async () => [await filters(), await texts(".tool-table td a"), await page.evaluate(() => scrollY)];
  const before = await view();
  await page.reload();
  assert.deepEqual(await view(), before);
});

check("Back and Forward step through the filters and the tools", async () => {
  await open("bookshop");
  const tallies = [await tally()];
  await field("rule").selectOption("missing-enum");
  tallies.push(await tally());
  await shown(".tools td").getByText("place_order").click();
  tallies.push(await tally());
  await page.goBack();
  assert.equal(await tally(), tallies[1]);
  assert.equal(await shown(".definition").count(), 0);
  assert.equal(await focused(), "place_order");
  await page.goBack();
  assert.equal(await tally(), tallies[0]);
  await page.goForward();
  await page.goForward();
  assert.equal(await tally(), tallies[2]);
  assert.deepEqual(await texts(".definition h3"), ["place_order"]);
});

check("typing a search makes one entry in the history", async () => {
  await open("bookshop");
  await field("words").pressSequentially("paperback");
  assert.equal(await hash(), "#words=paperback");
  await page.goBack();
  assert.equal(await hash(), "");
  assert.equal(await field("words").inputValue(), "");
});

check("a malformed link is only text", async () => {
  await open("bookshop", "#tool=<img src=x>%E0&sort=constructor&severity=__proto__&shared=%22]&__proto__=x");
  assert.match(await shown(".stale").textContent(), /no tool called <img src=x>/);
  assert.equal(await page.locator("img").count(), 0);
});
