"""Prints the tools that the Python SDK's own client gets from a URL or a command."""

import asyncio
import json
import sys
from importlib.metadata import version

import mcp
from mcp.client.stdio import stdio_client


async def tools_of(target: list[str]) -> list[mcp.Tool]:
    is_url = target[0].startswith("http")
    command = mcp.StdioServerParameters(command=target[0], args=target[1:])
    if version("mcp").startswith("2."):
        async with mcp.Client(target[0] if is_url else stdio_client(command)) as client:
            return (await client.list_tools()).tools
    if is_url:
        from mcp.client.streamable_http import streamable_http_client

        transport = streamable_http_client(target[0])
    else:
        transport = stdio_client(command)
    async with transport as streams, mcp.ClientSession(*streams[:2]) as session:
        await session.initialize()
        return (await session.list_tools()).tools


tools: list[mcp.Tool] = asyncio.run(tools_of(sys.argv[1:]))
print(json.dumps([tool.model_dump(mode="json", by_alias=True, exclude_unset=True) for tool in tools]))
