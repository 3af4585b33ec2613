"""From a search in Slack's syntax to conditions on `m`, a row of what is searched."""

import re
from dataclasses import dataclass, field

from psycopg import sql

from cowork_servers._kit import ToolError, choose
from cowork_servers._slack.chat import Chat
from cowork_servers._slack.product import folded
from cowork_servers._slack.times import span

_TERM = re.compile(
    r"(?P<minus>-?)(?:(?P<modifier>in|from|to|with|before|after|on|during|is|has):)?"
    r'(?:[@#]?"(?P<quoted>[^"]*)"?|(?P<word>\S+))',
    re.IGNORECASE,
)
_QUOTES = str.maketrans("“”„«»", '"""""')
_SAME = "channel_id = m.channel_id AND ts = m.ts"
_PROPERTIES = {
    "is:thread": "m.thread_ts IS NOT NULL OR (m.channel_id, m.ts) IN"
    " (SELECT channel_id, thread_ts FROM slack.messages WHERE thread_ts IS NOT NULL)",
    "is:dm": "m.channel_id IN (SELECT id FROM slack.channels WHERE name IS NULL)",
    "has:file": f"EXISTS (SELECT FROM slack.files WHERE {_SAME})",
    "has:reaction": f"EXISTS (SELECT FROM slack.reactions WHERE {_SAME})",
    "has:link": "m.text ~* 'https?://'",
}
_REACTED = f"EXISTS (SELECT FROM slack.reactions WHERE {_SAME} AND emoji = {{}})"
_WITH = """
    m.channel_id = ANY({}::text[]) OR (m.channel_id, coalesce(m.thread_ts, m.ts)) IN
    (SELECT channel_id, thread_ts FROM slack.messages WHERE user_id = {user} AND thread_ts > ''
     UNION SELECT r.channel_id, r.thread_ts FROM slack.messages r JOIN slack.messages p
     ON (p.channel_id, p.ts) = (r.channel_id, r.thread_ts) WHERE p.user_id = {user})
"""


@dataclass
class Search:
    conditions: list[sql.Composable] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """A pattern for each word sought, as a whole word, to rank by."""
    places: list[str] = field(default_factory=list)
    """The conversations that `in:` names."""


def parse(chat: Chat, query: str) -> Search:
    """All terms must hold, but one is enough of several `in:`, several `from:`, or `a OR b`."""
    search = Search()
    groups: dict[object, list[sql.Composable]] = {}
    group: object = None
    either = False
    for at, term in enumerate(_TERM.finditer(query.translate(_QUOTES))):
        modifier, value = (term["modifier"] or "").lower(), term["quoted"] or term["word"] or ""
        if term[0] in ("OR", "AND") or not value.strip("*- "):
            either = term[0] == "OR"
            continue
        if modifier:
            condition = modified(chat, modifier, value)
        else:
            condition = sql.SQL("m.text ~* {}").format(_pattern(value, whole=bool(term["quoted"])))
        if term["minus"]:
            condition = sql.SQL("({}) IS NOT TRUE").format(condition)
        elif not modifier:
            search.words.append(_pattern(value, whole=True))
        elif modifier == "in":
            search.places.append(chat.conversation(value)["id"])
        if not either:
            group = modifier if modifier in ("in", "from") and not term["minus"] else at
        groups.setdefault(group, []).append(sql.SQL("({})").format(condition))
        either = False
    search.conditions = [sql.SQL(" OR ").join(each) for each in groups.values()]
    return search


def modified(chat: Chat, modifier: str, value: str) -> sql.Composable:
    match modifier:
        case "in":
            return sql.SQL("m.channel_id = {}").format(chat.conversation(value)["id"])
        case "from":
            return sql.SQL("m.user_id = {}").format(chat.user(value)["id"])
        case "to" | "with":
            user = chat.user(value)["id"]
            shared = [i for i, c in chat.channels.items() if not c["name"] and user in c["members"]]
            if modifier == "with":
                return sql.SQL(_WITH).format(shared, user=user)
            return sql.SQL("m.channel_id = ANY({}::text[]) AND m.user_id <> {}").format(
                shared, user
            )
        case "has" if value.startswith(":"):
            return sql.SQL(_REACTED).format(folded(value).strip(":"))
        case "is" | "has":
            return sql.SQL(_PROPERTIES[choose("modifier", f"{modifier}:{value}", _PROPERTIES)])
    first, last = span(value, chat.context.now)
    test = {"before": "< {first}", "after": "> {last}"}.get(modifier, "BETWEEN {first} AND {last}")
    return sql.SQL(f"m.ts::numeric {test}").format(first=first, last=last)


def _pattern(text: str, *, whole: bool) -> str:
    """It starts where a word does. With `whole` it ends where one does, unless it ends in `*`."""
    bare = folded(text).strip("* ")
    if not bare:
        raise ToolError("Give words to search for, or modifiers such as in:#channel.")
    body = r"\s+".join(map(re.escape, bare.split())).replace("е", "[её]")
    # An underscore is Slack's mark for italics, and so no part of a word.
    start = "(?:^|[^[:alnum:]])" if bare[0].isalnum() else ""
    end = "(?:$|[^[:alnum:]])" if whole and bare[-1].isalnum() and text[-1] != "*" else ""
    return start + body + end
