// Bundles the extension into one file, and gathers the licences of all the code in that file.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/**
 * The text of each licence file in a folder, under a heading.
 * @param {string} name
 * @param {string} folder
 * @returns {string[]}
 */
function licences(name, folder) {
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file`);
  return files.map((file) => `==== ${name}: ${file} ====\n\n${readFileSync(`${folder}/${file}`, "utf8")}`);
}

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

const packageFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const bundled = new Set(Object.keys(metafile.inputs).flatMap((file) => file.match(packageFolder) ?? []));
const theirs = [...bundled].flatMap((folder) => licences(folder.replace(/^.*node_modules\//, ""), folder));
writeFileSync("LICENSE.txt", [...licences("toolvet", "../.."), ...theirs].join("\n"));
