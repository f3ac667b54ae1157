// Reaching things by keyboard, and where the focus goes.
import assert from "node:assert/strict";

import { check, focused, open, page, shown } from "../harness.mjs";

const focusedField = () => page.evaluate(() => document.activeElement.name);

check("the filters are three keys away, and no long list comes before them", async () => {
  await open("depot");
  const stopsBefore = await page.$$eval("a, button, input, select, summary, [tabindex='0']", (stops) =>
    stops.filter((stop) => stop.checkVisibility()).findIndex((stop) => stop.closest(".filters")),
  );
  assert.ok(stopsBefore < 25, `${stopsBefore} stops`);
  for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
  assert.equal(await focusedField(), "words");
  await shown("header").getByText("Tools").press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await focusedField(), "tools");
});

check("the focus moves with each jump", async () => {
  await open("several");
  const jumps = [
    [shown("nav").getByText("bookshop.yaml"), /^bookshop\.yaml/],
    [shown(".fixes").getByText("similar-tools"), /^Findings$/],
    [shown(".tools td").getByText("redeem_voucher"), /^redeem_voucher$/],
    [shown(".pairs").getByText("finding"), /^(get|fetch)_order and/],
  ];
  for (const [link, expected] of jumps) {
    await link.press("Enter");
    assert.match(await focused(), expected);
    assert.ok(await link.evaluate((left) => left !== document.activeElement && document.activeElement !== document.body));
  }
});

check("Show more moves the focus to the first new row", async () => {
  await open("depot");
  await shown(".tool-table .more").press("Enter");
  assert.equal(await focused(), await shown(".tool-table td a").nth(15).textContent());
});
