"""What a task's `prepare` and `expect` work with."""

import csv
import io
import mimetypes
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Self, TypeVar

from psycopg import sql
from psycopg.types.json import Jsonb

from cowork_db import Database, Row
from cowork_servers._kit import ToolError, Workspace, not_found
from cowork_servers._kit.office import repeatable
from cowork_servers._web import pages
from pytest_cowork import _planting
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.answer import OnDisk
from pytest_cowork._grading.tables import Names, names
from pytest_cowork._layouts import Lines, as_text, styled, with_header
from pytest_cowork._task import Plan

if TYPE_CHECKING:
    from pytest_cowork._firm.setting import Setting

_T = TypeVar("_T")

_HOST_CLOCK = re.compile(
    r"'[^']*'|\"[^\"]*\"|--.*|(?<![.\w])(current_(?:date|time|timestamp)\b|localtime(?:stamp)?\b"
    r"|(?:pg_catalog\.)?(?:now|(?:clock|statement|transaction)_timestamp)(?=\s*\())",
    re.IGNORECASE,
)
_STAFF = """
    SELECT "EMPLOYEE_ID" AS id, "EMPLOYEE_NAME" AS name, "EMAIL" AS email, "ROLE" AS role,
           "DEPARTMENT" AS department, "OFFICE" AS office, "GRADE" AS grade,
           "MANAGER_ID" AS manager_id, "HIRE_DATE" AS hired
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "STATUS" = 'active' AND "EMAIL" <> %s ORDER BY 1
"""


class Scene:
    """One variant of a task in one language, before the agent arrives."""

    def __init__(self, plan: Plan, database: Database, workspace: Path) -> None:
        self._plan, self._database, self._files = plan, database, Workspace(workspace)
        self._sealed = False
        self._cast: Sequence[str] = ()
        self._turns: list[str] = []
        self._turns_matter = False
        self.lang = plan.lang
        self.variant = plan.variant
        self.random = Random(f"{plan.task.name} {plan.variant}")
        """Seeded by task and variant, not by language, so both languages draw the same facts."""
        self.now: datetime = database.now
        self.today: date = database.now.date()
        self.workspace = workspace
        self.values: dict[str, Any] = {}
        """What `{{name}}` stands for in the prompt, and anything else that `expect` will need."""
        [owner] = database.query("SELECT email, name FROM email.account_config ORDER BY id LIMIT 1")
        self.owner: str = owner["email"]
        """The address of the person whose mailbox and calendar the agent works with."""
        self.owner_name: str = owner["name"]

    @cached_property
    def firm(self) -> "Setting":
        """How things stand in the simulated firm, for a task that is set there."""
        from pytest_cowork._firm.setting import Setting

        return Setting(self, self._plan)

    def text(self, en: _T, ru: _T) -> _T:
        """The one of two wordings that is in the scene's language."""
        return ru if self.lang == "ru" else en

    def happened(self, turn: str) -> bool:
        """Whether the colleague's turn of that name was taken before the agent stopped."""
        if turn not in self._cast:
            raise TaskError(str(not_found("colleague's turn", turn, self._cast)))
        self._turns_matter = True
        return turn in self._turns

    @contextmanager
    def _open(self) -> Iterator[Self]:
        """For the task's code that may query after the key was made."""
        sealed, self._sealed = self._sealed, False
        try:
            yield self
        finally:
            self._sealed = sealed

    def query(
        self, statement: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None
    ) -> list[Row]:
        """Run PostgreSQL, with psycopg's `%s` or `%(name)s` for parameters. Rows are dicts."""
        if self._sealed:
            raise TaskError(
                "A check cannot query, or a saved episode could not be graded again. Query in "
                "expect(), and read what the agent did from evidence.changes."
            )
        if clock := next(filter(None, _HOST_CLOCK.findall(statement)), None):
            raise TaskError(
                f"{clock} reads the host's clock. Pass scene.today or scene.now as a "
                "parameter, or call cowork.now()."
            )
        return self._database.query(statement, parameters)

    def insert(self, table: str, rows: Iterable[Mapping[str, Any]]) -> list[Row]:
        """Add rows to `schema.table`, and return them as stored. Lists and dicts become JSON."""
        target = sql.Identifier(*table.replace('"', "").split("."))
        stored = []
        for row in rows:
            statement = sql.SQL("INSERT INTO {} ({}) VALUES ({}) RETURNING *").format(
                target,
                sql.SQL(", ").join(map(sql.Identifier, row)),
                sql.SQL(", ").join(sql.Placeholder() * len(row)),
            )
            values = [Jsonb(v) if isinstance(v, list | dict) else v for v in row.values()]
            stored += self._database.query(statement.as_string(), values)
        return stored

    def staff(self, **wanted: object) -> list[Row]:
        """The owner's present colleagues with these values, such as `role="Accountant"`, by id.

        Each has `id`, `name`, `email`, `role`, `department`, `office`, `grade`, `manager_id` and
        `hired`. A pair, such as `role=("Accountant", "Бухгалтер")`, is the value in each language.
        """
        people = self.query(_STAFF, [self.owner])
        for field, given in wanted.items():
            if field not in people[0]:
                raise TaskError(f"Staff have no {field!r}. Choose from: {', '.join(people[0])}.")
            value = self.text(*given) if isinstance(given, tuple) else given
            found = [person for person in people if person[field] == value]
            if not found:
                missing = not_found(field, str(value), sorted({str(p[field]) for p in people}))
                raise TaskError(f"No colleague matches {wanted}. {missing}")
            people = found
        return people

    def add_mail(
        self,
        sender: str | Mapping[str, Any],
        subject: str,
        body: str,
        *,
        date: datetime | None = None,
        to: Names = (),
        cc: Names = (),
        folder: str = "INBOX",
        read: bool = False,
        attachments: Mapping[str, bytes] | None = None,
    ) -> int:
        """Put a message in the mailbox and return its id. By default it came an hour ago.

        `sender` is an address, or a person with `name` and `email`, such as one of `staff`.
        """
        if not isinstance(sender, str):
            sender = f"{sender['name']} <{sender['email']}>"
        places = self._database.query("SELECT id FROM email.folders WHERE name = %s", [folder])
        if not places:
            raise TaskError(f"There is no folder {folder!r}. Insert it into email.folders first.")
        number: int = self._database.query("SELECT nextval('email.messages_id_seq')")[0]["nextval"]
        moment = date or self.now - timedelta(hours=1)
        message = {
            "id": number,
            "folder_id": places[0]["id"],
            "message_id": f"<{number}.{moment:%Y%m%d%H%M}@{sender.rpartition('@')[2].strip('>')}>",
            "subject": subject,
            "from_addr": sender,
            "to_addr": [*names(to)] or [self.owner],
            "cc_addr": [*names(cc)],
            "date": moment,
            "body_text": body,
            "is_read": read,
            "size": len(body.encode()),
        }
        self.insert("email.messages", [message])
        for name, content in (attachments or {}).items():
            kind = mimetypes.MimeTypes().guess_type(name)[0] or "application/octet-stream"
            file = {
                "filename": name,
                "content_type": kind,
                "size": len(content),
                "content": content,
            }
            self.insert("email.attachments", [{"message_id": number, **file}])
        return number

    def add_event(
        self,
        summary: str,
        start: datetime,
        end: datetime,
        *,
        attendees: Names = (),
        description: str | None = None,
        location: str | None = None,
        organizer: str | None = None,
    ) -> str:
        """Put an event in the calendar and return its id. A time without a zone is the world's."""
        host = {"email": organizer or self.owner}
        event = {
            "summary": summary,
            "description": description,
            "location": location,
            "start_datetime": start,
            "start_timezone": str(self.now.tzinfo),
            "end_datetime": end,
            "end_timezone": str(self.now.tzinfo),
            "creator": host,
            "organizer": host,
            "attendees": [{"email": address} for address in names(attendees)],
        }
        return str(self.insert("gcal.events", [event])[0]["id"])

    def add_article(
        self,
        space: str,
        title: str,
        body: str,
        *,
        labels: Names = (),
        author: str | None = None,
        date: datetime | None = None,
    ) -> int:
        """Put a page of Markdown in a space of `teamly` and return its id. It is a week old."""
        moment = date or self.now - timedelta(days=7)
        page = {"title": title, "body": body, "author": author}
        times = {"created_at": moment, "updated_at": moment}
        return _planting.article(self, space, page | times, names(labels))

    def add_spreadsheet(self, title: str, sheets: Mapping[str, Lines]) -> str:
        """Add sheets to the online spreadsheet of that title, which may be new. Returns its id."""
        return _planting.spreadsheet(self, title, sheets)

    def add_form(
        self,
        title: str,
        questions: Sequence[Mapping[str, Any]],
        responses: Sequence[Mapping[str, Any]] = (),
    ) -> str:
        """Add an online form and return its id.

        A question is as for the `Form` check, or has a `scale` of two numbers. A response maps
        questions' titles to answers, and may have the respondent's `email` and a `date`.
        """
        return _planting.form(self, title, questions, responses)

    def serve_page(self, url: str, content: str | bytes) -> None:
        """Serve a page or a file at `http://localhost:PORT/PATH`. Its suffix gives its type."""
        self._serve(pages.add_page, url, content)

    def serve_redirect(self, url: str, to: str) -> None:
        """Send whoever asks for `url` on to another address, which may be relative."""
        self._serve(pages.add_redirect, url, to)

    def serve_form(self, url: str, table: str, reply: str) -> None:
        """Store each POST to `url` as a row of `schema.table`, whose columns are the fields.

        `reply` is the page that answers. In it, `{{column}}` stands for the stored value.
        """
        self._serve(pages.add_form, url, table, reply)

    def _serve(self, add: Callable[..., None], *arguments: object) -> None:
        try:
            add(self._database, *arguments)
        except pages.Unservable as error:
            raise TaskError(error) from None

    def write(self, path: str, content: str | bytes) -> None:
        """Put an input file in the workspace. Text is stored as UTF-8."""
        self._files.write(path, content.encode() if isinstance(content, str) else content)

    def read(self, path: str) -> str:
        """The text of a file in the workspace, of any kind. Empty if it is gone or unreadable.

        A workbook has a line for each row: the sheet's name and the filled cells, between tabs.
        """
        from pytest_cowork._grading.plain import plain_text

        try:
            return plain_text(path, OnDisk(self._files).read(path), self.now)
        except ToolError:
            return ""

    def csv(self, rows: Lines, *, separator: str = ",") -> bytes:
        """A CSV file, to write or to attach. Rows that are dicts get a header."""
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(with_header(rows))
        return text.getvalue().encode()

    def workbook(self, sheets: Mapping[str, Lines]) -> bytes:
        """An .xlsx file with these sheets, whose rows are as for `csv`."""
        import openpyxl

        from cowork_servers._excel.package import dump

        book = openpyxl.Workbook()
        book.remove(book.worksheets[0])
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in with_header(rows):
                sheet.append(row)
        book.properties.created = None
        return repeatable(dump("The workbook", book, self.now))

    def document(self, blocks: Iterable[str | Lines]) -> bytes:
        """A .docx file of paragraphs and tables. A paragraph may begin with `# `, `## ` or `- `."""
        import docx

        document = docx.Document()
        for block in blocks:
            if isinstance(block, str):
                document.add_paragraph(*styled(block))
                continue
            rows = as_text(block)
            table = document.add_table(0, len(rows[0]), "Table Grid")
            for row in rows:
                for cell, value in zip(table.add_row().cells, row, strict=True):
                    cell.text = value
        document.save(saved := io.BytesIO())
        return repeatable(saved.getvalue())

    def deck(self, slides: Iterable[Mapping[str, Any]]) -> bytes:
        """A .pptx file. A slide has `title`, `notes`, and lines of `text`, a `table` or a `chart`.

        The last two are lists of dicts. In a chart's, the first column is the category.
        """
        from pytest_cowork._input_decks import build

        return build(slides, self.now)

    def pdf(self, blocks: Iterable[str | Lines]) -> bytes:
        """A PDF file of the same blocks as `document`. A paragraph that is `---` ends the page."""
        from pytest_cowork._typesetting import typeset

        return typeset(each if isinstance(each, str) else with_header(each) for each in blocks)
