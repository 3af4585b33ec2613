"""A `cmd:` agent on Pydantic AI. It needs `pip install "pydantic-ai-slim[mcp]"`.

[tool.cowork.agents.framework]
command = "python framework_agent.py"
env = ["MODEL_API_URL", "MODEL_API_KEY", "MODEL_NAME"]
"""

import json
import os
import sys
from pathlib import Path

from pydantic_ai import Agent
from pydantic_ai.exceptions import ModelAPIError, ModelRequestRejectedError
from pydantic_ai.mcp import load_mcp_toolsets
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

provider = OpenAIProvider(os.environ["MODEL_API_URL"], os.environ["MODEL_API_KEY"])
agent = Agent(
    OpenAIChatModel(os.environ["MODEL_NAME"], provider=provider),
    instructions=os.environ["COWORK_SYSTEM_PROMPT"],
    toolsets=load_mcp_toolsets(os.environ["COWORK_MCP_CONFIG"]),
)
try:
    result = agent.run_sync(sys.stdin.read())
except ModelRequestRejectedError:
    raise
except ModelAPIError as outage:
    print(outage, file=sys.stderr)
    sys.exit(75)
tokens = {"input_tokens": result.usage.input_tokens, "output_tokens": result.usage.output_tokens}
Path(os.environ["COWORK_REPORT"]).write_text(json.dumps(tokens))
print(result.output)
