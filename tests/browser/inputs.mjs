// The inputs that the checks need beside the fixtures: each has the faults that some check looks for.

const FILLER = "The ledger keeps one line for each sale, and closes at the end of the day. ";
const text = (description) => ({ type: "string", description });
const object = (properties, more = {}) => ({ type: "object", properties, ...more });

export const PASSWORD = "Bkqzjwmtrx-7x";

/** An OpenAPI document of 244 operations. Three of them share `Crate`, which refers to itself. */
export function depot() {
  const parameter = (name, place, schema) => ({ name, in: place, required: place === "path", schema });
  const depotId = parameter("depot", "path", text("The code on the depot's gate, such as 'N-4'."));
  const crate = { $ref: "#/components/schemas/Crate" };
  const requestBody = { required: true, content: { "application/json": { schema: object({ crate }) } } };
  const operation = (operationId, description, more) => ({
    operationId,
    description,
    responses: { 200: { description: "Done." } },
    ...more,
  });
  const limit = parameter("limit", "query", { type: "integer", default: 20, description: "How many, at most 100." });
  const paths = {
    "/depots/{depot}/crates": {
      parameters: [depotId],
      get: operation("crates/list", "List the crates that wait in a depot, the oldest first.", { parameters: [limit] }),
      post: operation("crates/store", "Put a new crate on a free shelf, and return its label.", { requestBody }),
      put: operation("crates/repack", "Replace what a crate holds, and weigh it again.", { requestBody }),
    },
    "/quotes": { post: operation("quotes/price", "Work out the freight for a crate, in euros.", { requestBody }) },
  };
  for (let number = 0; number < 240; number += 1) {
    const id = number < 63 ? `gates/inspect-the-loading-gate-and-its-ramp-and-its-lights-number-${number}` : `bay_${number}`;
    paths[`/bays/${number}`] = { get: operation(id, number % 2 === 0 ? undefined : `Weigh load ${number} on scale ${number * 7}.`) };
  }
  const Crate = object(
    {
      wood: text("One of 'pine', 'oak' or 'birch'."),
      size: { type: "string", enum: ["small", "large"], default: "small", description: "How much room it takes." },
      inner: { type: "array", items: crate, description: "The crates that are packed inside this one." },
    },
    { required: ["wood"] },
  );
  return { openapi: "3.1.0", info: { title: "Depot", version: "1" }, paths, components: { schemas: { Crate } } };
}

/** Tools whose faults lie far into long texts. */
export function ledger() {
  const Line = object({ cents: { type: "integer", description: "The amount in cents." }, parts: { type: "array", items: { $ref: "#/$defs/Line" } } });
  const properties = {
    till: text(`${FILLER.repeat(8)}One of 'front', 'garden' or 'online'.`),
    copies: { type: "integer", default: 2, description: "How many receipts to print. Defaults to 3." },
    line: { $ref: "#/$defs/Line" },
    buyer: object({ address: object({ town: text("Where the buyer lives.") }, { required: ["town"] }) }),
    paid_by: { anyOf: [{ type: "string", enum: ["cash", "card"] }, { type: "null" }], default: "cash" },
  };
  const tools = [
    {
      name: "record_sale",
      description: `Record a sale.\n${FILLER.repeat(8)}Call \`open_ledger\` first.`,
      annotations: { readOnlyHint: false, destructiveHint: false },
      inputSchema: object(properties, { required: ["till"], $defs: { Line } }),
    },
    {
      name: "sum_sales",
      description: `Sum the sales in postgres://admin:${PASSWORD}@db.corp.net/x. ${FILLER.repeat(8)}Ends\u200b\u202ehere.`,
      inputSchema: object({ days: { type: "array" } }),
    },
    { name: "sum_sales", inputSchema: object({}) },
  ];
  return { tools };
}

export const CLEAN = {
  name: "count_copies",
  description: "Count the copies of a book on the shelves of each branch. Returns one number for each branch.",
  annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
  inputSchema: object({ isbn: text("The book's 13-digit ISBN, such as '9780140449136'.") }, { required: ["isbn"] }),
};

/** A server whose code shows too little for a grade. */
export const PYTHON = `from mcp.server.fastmcp import FastMCP
from catalogue import Shelf, describe

mcp = FastMCP("shelves")


@mcp.tool(description=describe("find"))
def find_shelf(shelf: Shelf) -> str:
    return ""
`;
