// Serves each line of standard input, a JSON list of tools, to the official client over an in-memory
// transport. Prints a line for each: `null` if the client lists the tools, or else its error.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const require = createRequire(`${process.env.TOOLVET_NODE}/`);
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { InMemoryTransport } = require("@modelcontextprotocol/sdk/inMemory.js");

/**
 * @param {unknown[]} tools
 * @returns {Promise<string | null>}
 */
async function refusal(tools) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const serverInfo = { name: "stand-in", version: "1" };
  far.onmessage = ({ id, method, params }) => {
    const greeting = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo };
    if (id !== undefined) far.send({ jsonrpc: "2.0", id, result: method === "initialize" ? greeting : { tools } });
  };
  await far.start();
  const client = new Client({ name: "check", version: "1" });
  await client.connect(near);
  const outcome = await client.listTools().then(() => null, String);
  await client.close();
  return outcome;
}

// Its validator warns of every format that it does not know.
console.warn = () => {};
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await refusal(JSON.parse(line))));
}
