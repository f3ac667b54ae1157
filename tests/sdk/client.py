"""Prints the tools that the Python SDK's own client gets from a URL or a command.

With `CALLS`, a JSON object of arguments by tool, it prints the result of each call instead.
"""

import asyncio
import json
import os
import sys
from importlib.metadata import version

import mcp
from mcp.client.stdio import stdio_client
from pydantic import BaseModel


async def use(client: "mcp.Client | mcp.ClientSession") -> list[BaseModel]:
    tools = (await client.list_tools()).tools
    calls: dict[str, dict[str, object]] = json.loads(os.environ.get("CALLS", "{}"))
    return [await client.call_tool(tool.name, calls[tool.name]) for tool in tools] if calls else tools


async def ask(target: list[str]) -> list[BaseModel]:
    is_url = target[0].startswith("http")
    command = mcp.StdioServerParameters(command=target[0], args=target[1:])
    if version("mcp").startswith("2."):
        async with mcp.Client(target[0] if is_url else stdio_client(command)) as client:
            return await use(client)
    if is_url:
        from mcp.client.streamable_http import streamable_http_client

        transport = streamable_http_client(target[0])
    else:
        transport = stdio_client(command)
    async with transport as streams, mcp.ClientSession(*streams[:2]) as session:
        await session.initialize()
        return await use(session)


answers: list[BaseModel] = asyncio.run(ask(sys.argv[1:]))
print(json.dumps([answer.model_dump(mode="json", by_alias=True, exclude_unset=True) for answer in answers]))
