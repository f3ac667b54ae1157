// Runs that are out of the ordinary: nothing found, a baseline, and an input that cannot be read.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

import { check, field, lint, matchingMessages, open, page, servers, shown, texts, toolvet } from "../harness.mjs";

check("a report with no findings says so, and still opens its tools", async () => {
  assert.deepEqual(servers("clean")[0].findings, []);
  await open("clean");
  assert.deepEqual(await texts("header .pill, .empty"), ["passed", "There are no findings."]);
  await shown(".tools td").getByText("count_copies").click();
  assert.match(await shown(".definition").textContent(), /Count the copies of a book/);
});

check("with a baseline, known findings are marked, new ones can be shown alone, and fixed ones are listed", async () => {
  const bookshop = readFileSync("bookshop.yaml", "utf8");
  writeFileSync("shop.yaml", bookshop);
  toolvet("lint shop.yaml --write-baseline known.json");
  const fixed = bookshop.replace("isbns: {type: array,", "isbns: {type: array, items: {type: string},");
  writeFileSync("shop.yaml", fixed.replace(/description: Cancel an order.*/, "description: TODO"));
  lint("baseline", "shop.yaml --baseline known.json");
  await open("baseline");
  assert.match(await shown(".notice").textContent(), /1 finding in the baseline is fixed.*array-without-items/);
  assert.match(await page.textContent("[data-rule=missing-enum] .place"), /in the baseline/);
  await page.getByLabel("new only").check();
  await page.reload();
  assert.match((await matchingMessages()).join("\n"), /^.*cancel_order.*TODO.*$/);
  assert.deepEqual(await texts(".toggle:has([name=new]) .count"), ["1"]);
  assert.equal(await field("new").isChecked(), true);
});

check("an unreadable input is named, beside the readable ones or alone", async () => {
  writeFileSync("broken.json", '{"tools": [{"name": ');
  for (const [inputs, grades] of [["bookshop.yaml broken.json", 1], ["broken.json", 0]]) {
    assert.equal(lint("unreadable", inputs).status, 2);
    await open("unreadable", "#tool=get_order");
    assert.match(await shown(".notice").textContent(), /could not be used.*broken\.json:1:/);
    assert.deepEqual(await texts("header .pill"), ["failed"]);
    assert.equal(await shown(".grade").count(), grades);
    assert.equal(await shown(".definition").count(), grades);
  }
});
