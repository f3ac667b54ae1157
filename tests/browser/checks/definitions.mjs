// What the page shows of a tool, and of the text that a finding is about.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { check, field, matchingMessages, open, page, servers, shown, texts } from "../harness.mjs";
import { PASSWORD } from "../inputs.mjs";

const definition = async () => (await shown(".definition").innerText()).replace(/\s+/g, " ");
const sum = (numbers) => numbers.reduce((total, text) => total + Number(text.replaceAll(",", "")), 0);

check("a tool opens to its description, hints and parameters", async () => {
  await open("ledger");
  await shown(".tools td").getByText("record_sale").click();
  for (const summary of ["1 field", "1 field"]) await shown("details:not([open]) > summary").getByText(summary).click();
  const text = await definition();
  const parts = [
    "Record a sale. The ledger keeps",
    "readOnlyHint false",
    "till string required",
    "How many receipts to print. Defaults to 3. default 2",
    "paid_by string or null",
    'enum "cash" "card" default "cash"',
    "town string required Where the buyer lives.",
  ];
  for (const part of parts) assert.ok(text.includes(part), `${part} in ${text}`);
});

check("an operation shows its route, and a cycle of references opens one step at a time", async () => {
  await open("depot", "#tool=crates_store");
  assert.match(await definition(), /POST \/depots\/\{depot\}\/crates operationId crates\/store/);
  assert.match(await definition(), /depot string required in path/);
  assert.equal(await shown(".schema").count(), 1);
  await shown(".schema summary").click();
  assert.match(await definition(), /wood string required .* inner array of Crate/);
  await shown(".schema .ref").click();
  assert.equal(await shown(".schema").count(), 2);
  await page.keyboard.press("Space");
  assert.equal(await shown(".schema").count(), 1);
});

check("the parts of a tool's tokens add up to its count", async () => {
  for (const [name, tool] of [["ledger", "record_sale"], ["depot", "crates_store"]]) {
    await open(name, `#tool=${tool}`);
    const { tokens } = servers(name)[0].tools.find((other) => other.name === tool);
    const parts = await texts(".token-parts li");
    assert.deepEqual(parts.map((part) => part.replace(/ \d+$/, "")), ["name", "description", "parameters", "definitions", "the rest"]);
    assert.equal(sum(await texts(".token-parts b")), tokens);
    assert.equal(`parameters ${sum(await texts(".tokens"))}`, parts[2]);
  }
});

check("a definition masks credentials and shows hidden characters", async () => {
  await open("ledger", "#tool=sum_sales");
  assert.match(await definition(), /admin:\*+@db\.corp\.net.*Ends\\u\{200b\}\\u\{202e\}here/);
  assert.ok(!readFileSync("ledger.html", "utf8").includes(PASSWORD.slice(1, 8)));
});

check("a server read from code says what is unknown, and gets no grade", async () => {
  await open("source", "#tool=find_shelf");
  assert.equal(await page.textContent(".grade"), "?");
  assert.match(await definition(), /did not check them:.*description, at shelves\.py:7:.*About \d+ tokens.*shelf required not fully known/);
  assert.doesNotMatch(await definition(), /no description/);
  assert.equal(await shown(".overview :is(.ring, .categories b):is(.good, .bad)").count(), 0);
});

check("an excerpt reaches the faulty words and marks them, also in a minified file", async () => {
  const faults = {
    "missing-enum": ["front", "garden", "online"],
    "unknown-reference": ["open_ledger"],
    "default-mismatch": ["2", "3"],
    "hidden-characters": ["the end of the day. Ends\\u{200b}"],
  };
  for (const name of ["ledger", "minified"]) {
    await open(name);
    for (const [rule, words] of Object.entries(faults)) {
      await field("rule").selectOption(rule);
      assert.deepEqual(await texts("pre mark"), words, `${rule} in ${name}`);
      for (const excerpt of await texts("pre")) assert.ok(excerpt.length < 500, excerpt);
    }
  }
});

check("no excerpt is only an opening brace", async () => {
  await open("ledger");
  await field("info").check();
  await matchingMessages();
  const excerpts = await texts(".group pre");
  assert.deepEqual(excerpts.filter((excerpt) => /^("\w+": )?[{[]\s*…?$/.test(excerpt.trim())), []);
  assert.ok(excerpts.length >= servers("ledger")[0].findings.length);
});
