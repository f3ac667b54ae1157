import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";

const server = new McpServer({ name: "ferries", version: "1.0.0" });

server.registerTool(
  "list_sailings",
  {
    description: "List today's ferry sailings from one port. Returns the time and the free seats of each.",
    inputSchema: {
      port: z.string().describe("The port's three-letter code, such as OBN."),
      /* 🚲 */ deck: z.string().describe("One of 'foot', 'bicycle' or 'car'."),
    },
  },
  async () => ({ content: [] }),
);

server.registerTool("cancel_ticket", { inputSchema: { ticket_id: z.string() } }, async () => ({ content: [] }));
