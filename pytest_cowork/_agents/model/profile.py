"""What `[tool.cowork.agents.NAME]` may say of a model."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, JsonValue

from pytest_cowork._agents.profiles import Table

_Price = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Prices(Table):
    """US dollars for a million tokens. Cached tokens cost as much as others unless priced."""

    input: _Price
    output: _Price
    cache_read: _Price | None = None
    cache_write: _Price | None = None


class Profile(Table):
    model_config = ConfigDict(strict=True)

    model: str = Field(min_length=1)
    provider: str | None = None
    url: str | None = None
    key_env: str | None = Field(None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    api: Literal["chat", "responses"] | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, ge=0, le=1)
    max_tokens: int | None = Field(None, gt=0)
    seed: int | None = None
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = (
        None
    )
    context_window: int | None = Field(None, ge=256)
    max_tools: int | None = Field(None, ge=2)
    max_result_characters: int = Field(40_000, ge=500)
    idle_timeout: float = Field(300, gt=0, le=10**6)
    images: bool | None = None
    extra_body: dict[str, JsonValue] | None = None
    prices: Prices | None = None
