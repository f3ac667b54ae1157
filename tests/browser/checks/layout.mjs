// Paper, narrow screens, themes, and a browser without scripts.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { MESSAGES, address, browser, check, field, messagesOf, open, page, servers, shoot, shown, texts, toolvet } from "../harness.mjs";

/** The messages that a print would have. */
async function printedMessages() {
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  const messages = (await texts(MESSAGES)).sort();
  await page.emulateMedia({ media: "screen" });
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  return messages;
}

/** The texts that stick out of their card or the window, or that something around them clips. */
const cutOffTexts = () =>
  page.evaluate(() => {
    const cut = document.documentElement.scrollWidth > innerWidth ? ["(the page scrolls sideways)"] : [];
    for (const element of document.querySelectorAll("body *:not(option, select, input)")) {
      if (!element.checkVisibility()) continue;
      const limit = element.parentElement.closest(".card")?.getBoundingClientRect().right ?? innerWidth;
      const isClipped = getComputedStyle(element).overflowX !== "visible" && element.scrollWidth > element.clientWidth;
      if (isClipped || element.getBoundingClientRect().right > limit) cut.push(element.textContent.slice(0, 40));
    }
    return cut;
  });

check("a print has every finding that matches the filters, and leaves the page as it was", async () => {
  const alarms = (name) => servers(name).flatMap(({ findings }) => findings.filter(({ severity }) => severity !== "info"));
  await open("depot");
  const onScreen = await texts(MESSAGES);
  assert.deepEqual(await printedMessages(), messagesOf(alarms("depot")));
  assert.deepEqual(await texts(MESSAGES), onScreen);
  await field("rule").selectOption("missing-description");
  assert.equal((await printedMessages()).length, 120);
  await open("several", "#severity=error,warning");
  assert.deepEqual(await printedMessages(), messagesOf(alarms("several")));
});

check("at 360 px nothing is cut off, and the page does not scroll sideways", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  const views = [["depot", "#tool=crates_store"], ["several"], ["ledger", "#tool=record_sale"], ["hostile"], ["source"]];
  for (const [name, hash] of views) {
    await open(name, hash);
    await page.$$eval(":is(.overview, .chosen-tool) details", (all) => all.forEach((details) => (details.open = true)));
    assert.deepEqual(await cutOffTexts(), [], name);
  }
});

check("the page follows the system's theme, and keeps the reader's choice", async () => {
  const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
  await open("bookshop", "#tool=place_order");
  await page.evaluate(() => scrollTo(0, 0));
  await shoot("report-light");
  const light = await ink();
  await page.emulateMedia({ colorScheme: "dark" });
  await shoot("report-dark");
  assert.notEqual(await ink(), light);
  await page.click("#theme");
  await page.reload();
  assert.equal(await ink(), light);
});

check("without scripts, the page has every finding and definition, and its links lead to them", async () => {
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(address("several"));
  const findings = servers("several").flatMap((server) => server.findings);
  assert.deepEqual((await plain.locator(MESSAGES).allTextContents()).sort(), messagesOf(findings));
  assert.equal(await plain.locator("form:visible").count(), 0);
  const link = await plain.locator(".tool-table a", { hasText: "place_order" }).getAttribute("href", { timeout: 5000 });
  await plain.goto(address("several", link));
  assert.match(await plain.locator(":target:visible").textContent(), /^place_order.*charge the card on file/);
  await plain.close();
});

check("text from an input stays text", async () => {
  await open("hostile");
  const names = await texts(".tool-table td a");
  assert.ok(names.includes("<script>x</script>|"));
  for (const name of names) {
    await shown(".tool-table td").getByText(name, { exact: true }).click();
    // Back and Forward make the page read the name from its address.
    await page.goBack();
    await page.goForward();
    assert.deepEqual(await texts(".definition h3"), [name]);
    assert.equal(await page.locator("script, img").count(), 1);
  }
});

check("a badge's texts fit their fields", async () => {
  toolvet("badge bookshop.yaml -o score.svg");
  toolvet("badge depot.json --metric tokens -o tokens.svg");
  await page.setViewportSize({ width: 160, height: 24 });
  for (const badge of ["score", "tokens"]) {
    await page.goto(pathToFileURL(`${badge}.svg`).href);
    await shoot(`badge-${badge}`);
    const boxes = await page.$$eval("g > *", (parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
    assert.equal(boxes.length, 4);
    for (const [background, text] of [[boxes[0], boxes[2]], [boxes[1], boxes[3]]]) {
      assert.ok(background.left < text.left && text.left < text.right && text.right < background.right);
    }
  }
});
