// Checks the HTML report and the badges in Chromium. Run it in a folder that has the fixtures which
// tests/cli/reports/browser.rs writes. Its arguments are the toolvet binary and the folder for screenshots.
import "./checks/definitions.mjs";
import "./checks/links.mjs";
import "./checks/filters.mjs";
import "./checks/keyboard.mjs";
import "./checks/verdicts.mjs";
import "./checks/layout.mjs";
import "./checks/runs.mjs";
