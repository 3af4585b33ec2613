"""The firm's names and language. This is all that a desk knows before it calls a tool."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from cowork_world._firm.language.cases import nominative
from cowork_world._firm.language.reading import Reader
from cowork_world._firm.spec import Spec, read_spec
from cowork_world._text import Text
from pytest_cowork._task import LOG


class Dictionary:
    """Codes by name, as the products spell each in one language."""

    def __init__(self, spec: Spec, lang: str) -> None:
        self._spec, self._lang = spec, lang
        self._readers: dict[tuple[str, ...], Reader] = {}
        self.logins = self._codes({who: each.name for who, each in spec.staff.items()})
        self.companies = self._codes(spec.organisations)
        self.papers = {n.casefold(): c for n, c in self._codes(spec.vocabulary.papers).items()}

    def reader(self, matters: tuple[str, ...]) -> Reader:
        """Kept, because it remembers the sentences that it has parsed."""
        if matters not in self._readers:
            self._readers[matters] = Reader(self._spec, self._lang, matters)
        return self._readers[matters]

    def _codes(self, names: Mapping[str, Text]) -> dict[str, str]:
        return {getattr(nominative(name), self._lang): code for code, name in names.items()}


def dictionary_of(recorded: Path | None, lang: str) -> Dictionary:
    """Of the default firm, or of the one whose log is in the folder `recorded`."""
    if recorded is None:
        return _dictionary(None, lang)
    with (recorded / LOG).open("rb") as log:
        return _dictionary(log.readline(), lang)


@lru_cache(maxsize=4)
def _dictionary(founding: bytes | None, lang: str) -> Dictionary:
    spec = Spec.model_validate(json.loads(founding)["what"]["spec"]) if founding else read_spec()
    return Dictionary(spec, lang)
