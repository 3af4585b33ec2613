"""One reply of a model, as each provider streams it."""

import json
from dataclasses import dataclass, field


@dataclass
class Call:
    name: str
    arguments: dict | str = field(default_factory=dict)
    id: str | None = None

    @property
    def json(self):
        return self.arguments if isinstance(self.arguments, str) else json.dumps(self.arguments)


@dataclass
class Reply:
    text: str = ""
    calls: list[Call] = field(default_factory=list)
    thought: str = ""
    signature: str = ""
    finish: str | None = None
    """The provider's own word, where it is not the usual one."""
    tokens: tuple[int, int, int] = (100, 10, 0)
    """Input, output, and how many of the input were read from the cache."""


def event(data, name=None):
    return (f"event: {name}\n" if name else "") + f"data: {json.dumps(data)}\n\n"


def halves(text):
    return [text[: len(text) // 2], text[len(text) // 2 :]] if text else []


def chat(reply, model, turn, thought=lambda text: {"reasoning_content": text}, usage=None):
    def chunk(delta=None, finish=None, **more):
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
        head = {"id": f"chatcmpl-{turn}", "object": "chat.completion.chunk", "created": 1773100000}
        return event({**head, "model": model, "choices": choices, **more})

    yield chunk({"role": "assistant", "content": ""})
    yield from (chunk(thought(half)) for half in halves(reply.thought))
    yield from (chunk({"content": half}) for half in halves(reply.text))
    for index, call in enumerate(reply.calls):
        start = {"id": call.id or f"call_{turn}_{index}", "type": "function"}
        function = {"name": call.name, "arguments": ""}
        yield chunk({"tool_calls": [{"index": index, **start, "function": function}]})
        for half in halves(call.json):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": half}}]})
    yield chunk({}, reply.finish or ("tool_calls" if reply.calls else "stop"))
    read, written, cached = reply.tokens
    counts = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    yield chunk(usage=counts | {"prompt_tokens_details": {"cached_tokens": cached}} | (usage or {}))
    yield "data: [DONE]\n\n"


def deepseek(reply, model, turn):
    read, _, cached = reply.tokens
    usage = {"prompt_cache_hit_tokens": cached, "prompt_cache_miss_tokens": read - cached}
    yield ": keep-alive\n\n"
    yield from chat(reply, model, turn, usage=usage)


def openrouter(reply, model, turn):
    def thought(text):
        detail = {"type": "reasoning.text", "format": "anthropic-claude-v1", "index": 0}
        signed = {"signature": reply.signature} if reply.thought.endswith(text) else {}
        return {"reasoning": text, "reasoning_details": [{**detail, "text": text, **signed}]}

    yield ": OPENROUTER PROCESSING\n\n"
    yield from chat(reply, model, turn, thought, {"cost": 0.0125})


def responses(reply, model, turn):
    numbers = iter(range(10**6))

    def typed(kind, **data):
        name = f"response.{kind}"
        return event({"type": name, "sequence_number": next(numbers), **data}, name)

    head = {"id": f"resp_{turn}", "object": "response", "created_at": 1773100000, "model": model}
    yield typed("created", response={**head, "status": "in_progress", "output": []})
    items = []
    if reply.thought:
        summary = [{"type": "summary_text", "text": reply.thought}]
        item = {"type": "reasoning", "id": f"rs_{turn}", "encrypted_content": reply.signature}
        deltas = [
            ("reasoning_summary_part.added", {"summary_index": 0, "part": summary[0]}),
        ]
        items.append((item, {"summary": []}, deltas, {"summary": summary}))
    if reply.text:
        item = {"type": "message", "id": f"msg_{turn}", "role": "assistant"}
        deltas = [
            ("output_text.delta", {"content_index": 0, "delta": h}) for h in halves(reply.text)
        ]
        content = [{"type": "output_text", "text": reply.text, "annotations": []}]
        items.append((item, {"content": []}, deltas, {"content": content}))
    for index, call in enumerate(reply.calls):
        ids = {"id": f"fc_{turn}_{index}", "call_id": call.id or f"call_{turn}_{index}"}
        item = {"type": "function_call", "name": call.name, **ids}
        deltas = [("function_call_arguments.delta", {"delta": half}) for half in halves(call.json)]
        items.append((item, {"arguments": ""}, deltas, {"arguments": call.json}))
    for index, (item, empty, deltas, whole) in enumerate(items):
        yield typed("output_item.added", output_index=index, item=item | empty)
        for kind, data in deltas:
            yield typed(kind, output_index=index, item_id=item["id"], **data)
        yield typed("output_item.done", output_index=index, item=item | whole)
    read, written, cached = reply.tokens
    usage = {
        "input_tokens": read,
        "input_tokens_details": {"cached_tokens": cached},
        "output_tokens": written,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": read + written,
    }
    output = [item | whole for item, _, _, whole in items]
    yield typed(
        "completed", response={**head, "status": "completed", "output": output, "usage": usage}
    )


def anthropic(reply, model, turn):
    def typed(kind, **data):
        return event({"type": kind, **data}, kind)

    read, written, cached = reply.tokens
    usage = {"input_tokens": read - cached, "cache_read_input_tokens": cached, "output_tokens": 1}
    head = {"id": f"msg_{turn}", "type": "message", "role": "assistant", "model": model}
    yield typed(
        "message_start", message={**head, "content": [], "stop_reason": None, "usage": usage}
    )
    yield typed("ping")
    blocks = []
    if reply.thought:
        deltas = [{"type": "thinking_delta", "thinking": half} for half in halves(reply.thought)]
        signed = {"type": "signature_delta", "signature": reply.signature}
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, [*deltas, signed]))
    if reply.text:
        deltas = [{"type": "text_delta", "text": half} for half in halves(reply.text)]
        blocks.append(({"type": "text", "text": ""}, deltas))
    for index, call in enumerate(reply.calls):
        start = {"type": "tool_use", "id": call.id or f"toolu_{turn}_{index}", "name": call.name}
        deltas = [{"type": "input_json_delta", "partial_json": h} for h in ["", *halves(call.json)]]
        blocks.append((start | {"input": {}}, deltas))
    for index, (block, deltas) in enumerate(blocks):
        yield typed("content_block_start", index=index, content_block=block)
        yield from (typed("content_block_delta", index=index, delta=delta) for delta in deltas)
        yield typed("content_block_stop", index=index)
    reason = reply.finish or ("tool_use" if reply.calls else "end_turn")
    delta = {"stop_reason": reason, "stop_sequence": None}
    yield typed("message_delta", delta=delta, usage={"output_tokens": written})
    yield typed("message_stop")


def gemini(reply, model, turn):
    def chunk(parts, usage=None, **more):
        candidate = {"content": {"role": "model", "parts": parts}, "index": 0, **more}
        head = {"modelVersion": model, "responseId": f"response-{turn}"}
        return event({"candidates": [candidate], **head, **(usage or {})})

    yield from (chunk([{"text": half, "thought": True}]) for half in halves(reply.thought))
    yield from (chunk([{"text": half}]) for half in halves(reply.text))
    calls = [{"functionCall": {"name": c.name, "args": json.loads(c.json)}} for c in reply.calls]
    if calls and reply.signature:
        calls[0]["thoughtSignature"] = reply.signature
    read, written, cached = reply.tokens
    usage = {
        "promptTokenCount": read,
        "cachedContentTokenCount": cached,
        "candidatesTokenCount": written,
        "totalTokenCount": read + written,
    }
    yield chunk(calls, {"usageMetadata": usage}, finishReason=reply.finish or "STOP")
