"""What a failed request means: try again, trim the history, give up the episode or stop the run."""

from pydantic_ai import exceptions
from pydantic_ai.messages import ModelResponse

from pytest_cowork._agents.model.endpoint import Endpoint
from pytest_cowork._errors import Fault, SetupError

_LONGEST_QUOTE = 600
_MALFORMED_CALL = ("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS")
# DeepSeek's, vLLM's, the gateways' and Gemini's ways to end a reply that the server gave up on.
_GAVE_UP = ("insufficient_system_resource", "abort", "error", "OTHER")


class Outage(Fault):
    """The same request may succeed later."""

    def __init__(self, message: str, *, stalled: bool = False, wait: float | None = None) -> None:
        super().__init__("provider_stall" if stalled else "provider_outage", message)
        self.wait = wait


class Rejection(Fault):
    """The provider will not take this request."""

    def __init__(self, url: str, said: str) -> None:
        super().__init__("provider_rejected", f"{url} rejected the request. {said}")
        self.said = said


class Overflow(Exception):
    """The history does not fit. `window` is the context's size, if the server said."""

    def __init__(self, message: str, window: int | None = None) -> None:
        super().__init__(message)
        self.window = window


def meaning(error: exceptions.ModelAPIError, endpoint: Endpoint, reached: bool) -> Exception:
    """`reached` is whether the endpoint has ever answered this worker."""
    said, url = _quote(error, endpoint), endpoint.address.url
    match error:
        case exceptions.ModelContextWindowExceededError():
            return Overflow(said)
        case exceptions.ModelAPIError(provider_error_type="exceed_context_size_error", body=body):
            window = body.get("n_ctx") if isinstance(body, dict) else None
            return Overflow(said, window if isinstance(window, int) and window > 0 else None)
        case exceptions.ModelAuthenticationError():
            remedy = "Check the key in" if endpoint.key else "No key was sent. Put one in"
            return SetupError(f"{url} refused access. {remedy} {endpoint.key_variable}. {said}")
        case exceptions.ModelHTTPError(status_code=402, retry_after=float(wait)):
            return Outage(said, wait=wait)  # OpenRouter: other requests hold the credit for now.
        case exceptions.ModelQuotaExceededError():
            return SetupError(f"The account at {url} is out of credit. Add some. {said}")
        case exceptions.ModelNotFoundError():
            return SetupError(
                f"{url} has no model {endpoint.model!r}. Check the name, and the address, which "
                f"often ends in /v1. {said} {endpoint.advice}".strip()
            )
        case exceptions.ModelTimeoutError():
            return Outage(f"{url} went silent. {said}", stalled=True, wait=error.retry_after)
        case exceptions.ModelConnectionError(phase="connect") if not reached:
            return SetupError(
                f"Cannot connect to {url}. Start the server, or correct MODEL_API_URL or the "
                f"profile's url. {said} {endpoint.advice}".strip()
            )
        case exceptions.ModelRateLimitError() | exceptions.ModelUnavailableError():
            return Outage(said, wait=error.retry_after)
        case exceptions.ModelHTTPError(status_code=413):
            return Overflow(said)
        case exceptions.ModelRequestRejectedError():
            return Rejection(url, said)
        case exceptions.ModelHTTPError(status_code=status) if status < 500 and status != 409:
            return Rejection(url, said)
    return Outage(said, wait=error.retry_after)


def rejects_all(rejection: Rejection, endpoint: Endpoint) -> SetupError:
    return SetupError(
        f"{endpoint.address.url} rejects even a greeting to the model {endpoint.model!r}. Check "
        f"the name, and the profile's settings. {rejection.said} {endpoint.advice}".strip()
    )


def finish_of(response: ModelResponse) -> str | None:
    """Why the reply ended, in the provider's own word."""
    return (response.provider_details or {}).get("finish_reason") or response.finish_reason


def has_malformed_call(response: ModelResponse) -> bool:
    """Gemini withholds a call that it cannot parse, and ends the reply with the reason."""
    return finish_of(response) in _MALFORMED_CALL


def require_finished(response: ModelResponse, endpoint: Endpoint) -> None:
    finish = finish_of(response)
    if finish is None:
        raise Outage("The stream ended with no finish reason.")
    if finish in _GAVE_UP or (response.finish_reason == "error" and finish not in _MALFORMED_CALL):
        raise Outage(endpoint.secrets.out_of_error(f"The provider broke off its reply: {finish}."))


def _quote(error: exceptions.ModelAPIError, endpoint: Endpoint) -> str:
    text = error.message
    if isinstance(error, exceptions.ModelHTTPError):
        text = f"HTTP {error.status_code}: {_message_in(error.body)}"
    elif isinstance(error, exceptions.ModelConnectionError):
        root: BaseException = error
        while root.__cause__:
            root = root.__cause__
        text = f"{type(root).__name__}: {str(root) or text}"
    text = " ".join(endpoint.secrets.out_of_error(text).split())
    return f"({text[:_LONGEST_QUOTE]}{'…' if len(text) > _LONGEST_QUOTE else ''})"


def _message_in(body: object) -> object:
    """OpenRouter's own message says little, and its `metadata` has the model host's."""
    if isinstance(body, dict) and "metadata" not in body:
        return _message_in(body.get("error") or body.get("message") or str(body))
    return body
