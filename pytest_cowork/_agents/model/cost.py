"""What a reply cost. The prices are those that genai-prices ships, and nothing is fetched."""

import genai_prices
from pydantic_ai.messages import ModelResponse
from pydantic_ai.usage import RequestUsage

from pytest_cowork._agents.model.endpoint import Endpoint
from pytest_cowork._agents.model.profile import Prices

_PRICE_LISTS = {
    "openai": "openai",
    "anthropic": "anthropic",
    "gemini": "google",
    "deepseek": "deepseek",
    "openrouter": "openrouter",
}


def cost_of(response: ModelResponse, endpoint: Endpoint) -> float | None:
    """US dollars: by the profile's prices, else as billed, else by the provider's price list."""
    usage, prices = response.usage, endpoint.profile.prices
    if not usage.total_tokens:
        return None
    if prices:
        return _at(prices, usage)
    if usage.cost is not None:
        return float(usage.cost)
    try:
        if price_list := _PRICE_LISTS.get(endpoint.provider):
            price = genai_prices.calc_price(usage, endpoint.model, provider_id=price_list)
        else:
            url = endpoint.address.url
            price = genai_prices.calc_price(usage, endpoint.model, provider_api_url=url)
    except (LookupError, ValueError):  # The model is not listed, or the counts do not add up.
        return None
    return float(price.total_price)


def _at(prices: Prices, usage: RequestUsage) -> float:
    read, written = usage.cache_read_tokens, usage.cache_write_tokens
    return (
        max(0, usage.input_tokens - read - written) * prices.input
        + read * (prices.input if prices.cache_read is None else prices.cache_read)
        + written * (prices.input if prices.cache_write is None else prices.cache_write)
        + usage.output_tokens * prices.output
    ) / 10**6
