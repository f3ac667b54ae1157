#!/usr/bin/env node
// Runs the toolvet binary from the package for this platform.
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const manifest = require("./package.json");

/** @type {NodeJS.Signals[]} */
const FORWARDED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const IS_WINDOWS = process.platform === "win32";
const PLATFORM = `${process.platform}-${process.arch}`;
const PACKAGE = `toolvet-${PLATFORM}`;
const HOW_TO_BUILD = 'To build it with Rust, run "cargo install --locked --path ." in a clone of toolvet.';

/**
 * @param {string} problem
 * @returns {never}
 */
function fail(problem) {
  console.error(`error: ${problem}`);
  // The code 1 would mean that the tools failed a gate.
  process.exit(2);
}

/**
 * The report is slow to make, so this is checked only after something has gone wrong.
 * @returns {void}
 */
function requireGlibcOnLinux() {
  if (process.platform !== "linux") return;
  const { header } = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport());
  if (!header.glibcVersionRuntime) {
    fail(`toolvet's binary for Linux needs glibc, which this system does not use.\n${HOW_TO_BUILD}`);
  }
}

/** @returns {string} */
function findBinary() {
  if (!(PACKAGE in manifest.optionalDependencies)) {
    fail(`this package has no toolvet binary for ${PLATFORM}.\n${HOW_TO_BUILD}`);
  }
  try {
    return require.resolve(`${PACKAGE}/${IS_WINDOWS ? "toolvet.exe" : "toolvet"}`);
  } catch {
    requireGlibcOnLinux();
    return fail(
      `toolvet's binary is in the optional dependency ${PACKAGE}, which is not installed.\n` +
        `Run "npm install --include=optional", or install the file ${PACKAGE}-${manifest.version}.tgz too.`,
    );
  }
}

/**
 * @param {string} binary
 * @returns {void}
 */
function run(binary) {
  // The handlers come first, so that no signal can end the launcher and leave the binary running.
  for (const signal of FORWARDED_SIGNALS) {
    process.on(signal, () => {
      // On Windows the console signals the binary itself, and `kill` would end it before it can clean up.
      if (!IS_WINDOWS) child.kill(signal);
    });
  }
  const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
  child.on("error", (error) => {
    requireGlibcOnLinux();
    fail(`could not run ${binary}: ${error.message}`);
  });
  child.on("exit", (code, signal) => {
    process.exitCode = signal ? 128 + constants.signals[signal] : (code ?? undefined);
    // A shell stops its script on Ctrl-C only if the command died of the signal.
    if (signal && FORWARDED_SIGNALS.includes(signal)) {
      process.removeAllListeners(signal);
      process.kill(process.pid, signal);
    }
  });
}

run(findBinary());
