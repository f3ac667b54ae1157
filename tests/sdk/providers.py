"""Asks a stand-in what toolvet asked it, through a provider's own SDK, and prints how that SDK reads the reply.

The arguments are the provider, the base URL, the key, the query, and the tools as JSON.
"""

import json
import sys
from typing import Any

provider, url, key, query = sys.argv[1:5]
tools: list[dict[str, Any]] = json.loads(sys.argv[5])
messages: list[Any] = [{"role": "user", "content": query}]


def ask_openai() -> list[object]:
    import openai

    client = openai.OpenAI(base_url=url, api_key=key, max_retries=0, _strict_response_validation=True)
    functions = [{"name": t["name"], "description": t["description"], "parameters": t["inputSchema"]} for t in tools]
    declared: list[Any] = [{"type": "function", "function": function} for function in functions]
    reply = client.chat.completions.create(model="small", messages=messages, tools=declared, max_completion_tokens=99)
    calls = [[c.function.name, json.loads(c.function.arguments)] for c in reply.choices[0].message.tool_calls or []]
    return [calls, reply.usage.prompt_tokens, reply.usage.completion_tokens]


def ask_anthropic() -> list[object]:
    import anthropic

    client = anthropic.Anthropic(base_url=url, api_key=key, max_retries=0, _strict_response_validation=True)
    declared: list[Any] = [{"name": t["name"], "description": t["description"], "input_schema": t["inputSchema"]} for t in tools]
    reply = client.messages.create(model="small", max_tokens=99, messages=messages, tools=declared)
    calls = [[block.name, block.input] for block in reply.content if block.type == "tool_use"]
    return [calls, reply.usage.input_tokens, reply.usage.output_tokens]


def ask_gemini() -> list[object]:
    from google import genai

    client = genai.Client(api_key=key, http_options={"base_url": url, "api_version": "v1beta"})
    declared = [{"name": t["name"], "description": t["description"], "parameters_json_schema": t["inputSchema"]} for t in tools]
    config: Any = {"tools": [{"function_declarations": declared}], "max_output_tokens": 99}
    reply = client.models.generate_content(model="small", contents=query, config=config)
    calls = [[call.name, call.args] for call in reply.function_calls or []]
    return [calls, reply.usage_metadata.prompt_token_count, reply.usage_metadata.candidates_token_count]


try:
    print(json.dumps({"openai": ask_openai, "anthropic": ask_anthropic, "gemini": ask_gemini}[provider]()))
except Exception as error:
    print(json.dumps({"status": getattr(error, "status_code", None) or getattr(error, "code", None), "text": str(error)}))
