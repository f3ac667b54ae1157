from mcp.server.fastmcp import FastMCP

mcp = FastMCP("ferries")


@mcp.tool()
def list_sailings(port: str, deck: str) -> str:
    """List today's ferry sailings from one port. Returns the time and the free seats of each.

    Args:
        port: The port's three-letter code, such as OBN.
        deck: One of 'foot', 'bicycle' or 'car'.
    """
    return "[]"


@mcp.tool()
def cancel_ticket(ticket_id: str) -> str:
    return "cancelled"
