// Packs built binaries as npm packages: one for each platform, and the main package that depends on them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const USAGE = `usage: node npm/pack.mjs --out DIR [--url URL] OS-CPU=BINARY...
  OS-CPU is a platform as Node.js names it, such as linux-x64, darwin-arm64 or win32-x64.
  URL is the folder that the packages will be served from.`;
const ROOT = fileURLToPath(new URL("..", import.meta.url));
const LICENCE_FILES = ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"];

/** @typedef {{ name: string, os: string, cpu: string, binary: string }} Platform */

/**
 * @param {string} problem
 * @returns {never}
 */
function fail(problem) {
  console.error(`error: ${problem}\n${USAGE}`);
  process.exit(2);
}

/**
 * Reads a string from `[package]`, which is the first table of Cargo.toml.
 * @param {string} key
 * @returns {string}
 */
function fromCargo(key) {
  const line = fs.readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(new RegExp(`^${key} = "(.*)"`, "m"));
  return line ? line[1] : fail(`Cargo.toml has no ${key}`);
}

/**
 * @param {string} argument
 * @returns {Platform}
 */
function parsePlatform(argument) {
  const [, os, cpu, binary] = argument.match(/^(\w+)-(\w+)=(.+)$/) ?? fail(`not OS-CPU=BINARY: ${argument}`);
  if (!fs.existsSync(binary)) fail(`there is no file ${binary}`);
  return { name: `toolvet-${os}-${cpu}`, os, cpu, binary };
}

/**
 * Writes `NAME-VERSION.tgz` to `out`. The package holds the licences and one program.
 * @param {{ name: string } & Record<string, unknown>} fields
 * @param {{ from: string, to: string }} program
 * @param {string} out
 * @returns {void}
 */
function pack(fields, program, out) {
  const folder = fs.mkdtempSync(join(tmpdir(), "toolvet-npm-"));
  try {
    const manifest = { ...fields, version: fromCargo("version"), license: fromCargo("license") };
    fs.writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    for (const file of LICENCE_FILES) fs.copyFileSync(join(ROOT, file), join(folder, file));
    fs.copyFileSync(program.from, join(folder, program.to));
    fs.chmodSync(join(folder, program.to), 0o755);
    execFileSync("npm", ["pack", "--loglevel=warn", "--pack-destination", out], { cwd: folder, stdio: "inherit" });
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/**
 * @param {Platform} platform
 * @param {string} out
 * @returns {void}
 */
function packBinary({ name, os, cpu, binary }, out) {
  const fields = {
    name,
    description: `The toolvet binary for ${os}-${cpu}`,
    os: [os],
    cpu: [cpu],
    libc: os === "linux" ? ["glibc"] : undefined,
    // Yarn would otherwise keep the binary in a zip file, where it cannot run.
    preferUnplugged: true,
  };
  pack(fields, { from: binary, to: os === "win32" ? "toolvet.exe" : "toolvet" }, out);
}

/**
 * @param {Platform[]} platforms
 * @param {string | undefined} url
 * @param {string} out
 * @returns {void}
 */
function packLauncher(platforms, url, out) {
  const version = fromCargo("version");
  // With a bare version, npm asks its registry for a missing package, and anyone could own that name there.
  const dependencies = platforms.map(({ name }) => [name, url ? `${url}/${name}-${version}.tgz` : version]);
  const fields = {
    name: "toolvet",
    description: fromCargo("description"),
    bin: { toolvet: "launcher.js" },
    engines: { node: ">=18" },
    optionalDependencies: Object.fromEntries(dependencies),
  };
  pack(fields, { from: join(ROOT, "npm", "launcher.js"), to: "launcher.js" }, out);
}

const { values, positionals } = parseArgs({
  options: { out: { type: "string" }, url: { type: "string" } },
  allowPositionals: true,
});
if (!values.out || positionals.length === 0) fail("give --out and at least one binary");
const platforms = positionals.map(parsePlatform);
const out = resolve(values.out);
fs.mkdirSync(out, { recursive: true });
for (const platform of platforms) packBinary(platform, out);
packLauncher(platforms, values.url, out);
