"""A `cmd:` agent on the plain MCP client and any OpenAI-compatible endpoint.

[tool.cowork.agents.plain]
command = "python mcp_client.py"
env = ["MODEL_API_URL", "MODEL_API_KEY", "MODEL_NAME"]
"""

import asyncio
import json
import os
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import httpx2
import openai
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

OUTAGES = (openai.APIConnectionError, openai.RateLimitError, openai.InternalServerError)


def report(**fields):
    with Path(os.environ["COWORK_REPORT"]).open("a", encoding="utf-8") as file:
        print(json.dumps(fields), file=file)


async def connect(stack):
    """Each tool's session, own name and description for the model, by a name that is unique."""
    tools = {}
    servers = json.loads(Path(os.environ["COWORK_MCP_CONFIG"]).read_bytes())["mcpServers"]
    for name, server in servers.items():
        http = httpx2.AsyncClient(headers=server["headers"], timeout=300)
        transport = streamable_http_client(
            server["url"], http_client=await stack.enter_async_context(http)
        )
        session = await stack.enter_async_context(Client(transport))
        for tool in (await session.list_tools()).tools:
            function = {"description": tool.description, "parameters": tool.input_schema}
            tools[f"{name}_{tool.name}"] = (session, tool.name, function)
    return tools


async def converse(model, tools, messages):
    offered = [{"type": "function", "function": {"name": n, **t[2]}} for n, t in tools.items()]
    while True:
        response = await model.chat.completions.create(
            model=os.environ["MODEL_NAME"], messages=messages, tools=offered
        )
        message, usage = response.choices[0].message, response.usage
        messages.append(message.model_dump(exclude_none=True))
        report(
            message=message.content,
            input_tokens=usage.prompt_tokens,
            output_tokens=usage.completion_tokens,
        )
        if not message.tool_calls:
            return message.content
        for call in message.tool_calls:
            session, name, _ = tools[call.function.name]
            result = await session.call_tool(name, json.loads(call.function.arguments or "{}"))
            text = "\n".join(block.text for block in result.content if block.type == "text")
            messages.append({"role": "tool", "tool_call_id": call.id, "content": text})


async def main():
    messages = [
        {"role": "system", "content": os.environ["COWORK_SYSTEM_PROMPT"]},
        {"role": "user", "content": sys.stdin.read()},
    ]
    endpoint = {"base_url": os.environ["MODEL_API_URL"], "api_key": os.environ["MODEL_API_KEY"]}
    async with AsyncExitStack() as stack, openai.AsyncOpenAI(**endpoint) as model:
        try:
            print(await converse(model, await connect(stack), messages))
        except OUTAGES as error:
            print(error, file=sys.stderr)
            return 75
    return 0


sys.exit(asyncio.run(main()))
