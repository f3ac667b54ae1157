// Writes the reports, starts the browser, and offers what the checks share.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { CLEAN, PYTHON, depot, ledger } from "./inputs.mjs";

const [binary, screenshots] = process.argv.slice(2);
const DESKTOP = { width: 1240, height: 1180 };
const ACTION_TIMEOUT_MS = 10_000;

/** Runs toolvet in the working folder. */
export const toolvet = (command) => spawnSync(binary, command.split(" "), { env: {}, encoding: "utf8" });

/** Writes `NAME.html`, and beside it the JSON report that the checks compare the page with. */
export const lint = (name, inputs) => toolvet(`lint ${inputs} --report html=${name}.html --report json=${name}.report`);

/** The servers in the JSON report of a page. */
export const servers = (name) => JSON.parse(readFileSync(`${name}.report`, "utf8")).servers;

writeFileSync("depot.json", JSON.stringify(depot(), null, 2));
writeFileSync("ledger.json", JSON.stringify(ledger(), null, 2));
writeFileSync("minified.json", JSON.stringify(ledger()));
writeFileSync("clean.json", JSON.stringify([CLEAN]));
writeFileSync("shelves.py", PYTHON);
lint("bookshop", "bookshop.yaml");
lint("source", "shelves.py");
lint("several", "bookshop.yaml library.json ledger.json minified.json clean.json");
for (const name of ["depot", "ledger", "minified", "clean", "hostile"]) lint(name, `${name}.json`);

const { chromium } = createRequire(`${process.env.TOOLVET_NODE}/`)("playwright-core");
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
export const browser = await chromium.launch({ executablePath });
after(() => browser.close());

export const page = await browser.newPage({ viewport: DESKTOP });
page.setDefaultTimeout(ACTION_TIMEOUT_MS);
const troubles = [];
page.on("pageerror", (error) => troubles.push(error.message));
page.on("console", (message) => troubles.push(message.text()));
page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));

/** Adds a check. It also fails on a script error, a breach of the page's policy, or a request. */
export function check(name, body) {
  test(name, async () => {
    troubles.length = 0;
    await page.setViewportSize(DESKTOP);
    await page.emulateMedia({ media: "screen", colorScheme: "light" });
    await body();
    assert.deepEqual(troubles, []);
  });
}

export const address = (name, hash = "") => pathToFileURL(`${name}.html`).href + hash;

let loads = 0;

/** Loads a page afresh, as a link from elsewhere would. The query keeps it from being a jump within the page. */
export async function open(name, hash = "") {
  loads += 1;
  await page.goto(address(name, `?${loads}${hash}`));
}

export const shoot = (name) => page.screenshot({ path: `${screenshots}/${name}.png` });
export const shown = (selector) => page.locator(selector).filter({ visible: true });
export const texts = (selector) => shown(selector).allTextContents();
export const hash = () => page.evaluate(() => location.hash);
export const field = (name) => shown(`.filters [name=${name}]`);
export const tally = () => shown(".findings output").textContent();
export const MESSAGES = ".group > ol > li > p:first-child";

/** The text of the focused element, if it is in view. */
export const focused = () =>
  page.evaluate(() => {
    const { top, bottom } = document.activeElement.getBoundingClientRect();
    return bottom > 0 && top < innerHeight ? document.activeElement.textContent : "(out of view)";
  });

/** Unfolds the list, and returns the message of every finding that matches the filters. */
export async function matchingMessages() {
  await page.evaluate(() => {
    const visible = (selector) => [...document.querySelectorAll(selector)].filter((found) => found.checkVisibility());
    for (const summary of visible(".group:not([open]) > summary")) summary.click();
    while (visible(".group .more").length > 0) visible(".group .more")[0].click();
  });
  return (await texts(MESSAGES)).sort();
}

/** The messages of findings in a JSON report, as the page shows them. */
export const messagesOf = (findings) =>
  findings.map(({ message }) => message.replaceAll("`", "").replace(/ \(and [\d,]+ more like it\)$/, "")).sort();
