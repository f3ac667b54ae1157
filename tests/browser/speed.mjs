// Measures how much processor time Chromium's main thread takes to load a report, and to answer a keystroke
// in its search. Its arguments are the report and the text to type.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const LOADS = 5;
const [report, words] = process.argv.slice(2);
const { chromium } = createRequire(`${process.env.TOOLVET_NODE}/`)("playwright-core");
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1240, height: 1000 } });
const devTools = await page.context().newCDPSession(page);
await devTools.send("Performance.enable", { timeDomain: "threadTicks" });

/** The milliseconds that the page has used since it began to load, once its next frame is drawn. */
async function timeUsed() {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const { metrics } = await devTools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
}

function print(name, times) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  console.log(`${name}: median ${sorted[Math.floor(sorted.length / 2)]} ms, at most ${sorted.at(-1)} ms`);
}

const loads = [];
for (let round = 0; round < LOADS; round += 1) {
  await page.goto("about:blank");
  await page.goto(pathToFileURL(report).href);
  loads.push(await timeUsed());
}
print("load", loads);

await page.focus("[name=words]");
const keystrokes = [];
for (const key of words) {
  const before = await timeUsed();
  await page.keyboard.type(key);
  keystrokes.push((await timeUsed()) - before);
}
print("keystroke", keystrokes);
await browser.close();
