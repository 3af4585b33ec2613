"""The `forms` and `google_forms` servers: forms, their questions and responses, in `gform`."""

from typing import Annotated, Any

from pydantic import Field, StringConstraints

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Product, Table, ToolError, equal, given, page_of

FORMS = Table("gform.forms", "form")
QUESTIONS = Table("gform.questions", "question")
RESPONSES = Table("gform.responses", "response")

MAX_QUESTIONS = 300
MAX_OPTIONS = 1000
MAX_RESPONSES = 5000

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]

# Rows that we did not write name a question's type in many ways.
_CHOICE_TYPES = {"checkbox": "CHECKBOX", "drop": "DROP_DOWN"}


def list_forms(context: Context) -> dict[str, Any]:
    """List all forms, newest first, with how many questions and responses each has."""
    listed = [
        {
            "formId": form["id"],
            **given(title=form["title"], description=form["description"]),
            "createTime": form["created_at"],
            "questionCount": len(QUESTIONS.select(context, equal("form_id", form["id"]))),
            "responseCount": len(RESPONSES.select(context, equal("form_id", form["id"]))),
        }
        for form in FORMS.select(context, order=["-created_at"])
    ]
    return {"total": len(listed), "forms": listed}


def create_form(
    context: Context,
    title: Title,
    description: Annotated[str, Field(max_length=20_000)] | None = None,
) -> dict[str, Any]:
    """Create an empty form. It cannot be renamed or deleted afterwards."""
    columns = {"title": title, "document_title": title, "description": description}
    form = FORMS.insert(context, columns | {"created_at": context.now})
    link = form["responder_uri"] or f"https://forms.example/{form['id']}"
    return _shown(_revise(context, form, responder_uri=link), [])


def add_text_question(
    context: Context,
    formId: str,
    questionTitle: Title,
    required: bool | None = None,
    index: int | None = None,
) -> dict[str, Any]:
    """Add a question with a free text answer. It cannot be edited or removed afterwards.

    It is optional unless `required`, and goes last unless you give an `index`, counted from 0.
    """
    question = {"title": questionTitle, "question_type": "textQuestion", "config": {}}
    return _add(context, formId, question | {"required": bool(required)}, index)


def add_multiple_choice_question(
    context: Context,
    formId: str,
    questionTitle: Title,
    options: list[Title],
    required: bool | None = None,
    multiple: bool | None = None,
    index: int | None = None,
) -> dict[str, Any]:
    """Add a question with options. It cannot be edited or removed afterwards.

    One option can be chosen, or several with `multiple`. The question is optional unless
    `required`, and goes last unless you give an `index`, counted from 0.
    """
    if not 1 <= len(options) <= MAX_OPTIONS:
        raise ToolError(f"Give 1 to {MAX_OPTIONS:,} options, not {len(options):,}.")
    if twice := [each for at, each in enumerate(options) if each in options[:at]]:
        raise ToolError(f"The option {twice[0][:100]!r} is there twice. Give each one once.")
    config = {
        "type": "CHECKBOX" if multiple else "RADIO",
        "options": [{"value": option} for option in options],
    }
    question = {"title": questionTitle, "question_type": "choiceQuestion", "config": config}
    return _add(context, formId, question | {"required": bool(required)}, index)


def get_form(context: Context, formId: str) -> dict[str, Any]:
    """Get a form with its link for respondents and its questions, in order."""
    form = FORMS.get(context, formId)
    return _shown(form, _questions(context, form))


def get_form_responses(
    context: Context, formId: str, page: int = 1, pageSize: int = MAX_RESPONSES
) -> dict[str, Any]:
    """Get a form's responses, oldest first. `questions` has the title for each question's id.

    A question that was skipped has no answer. One person may have responded several times.
    """
    form = FORMS.get(context, formId)
    rows = RESPONSES.select(context, equal("form_id", form["id"]), order=["create_time"])
    found = page_of("responses", rows, page, pageSize, MAX_RESPONSES)
    titles = {question["id"]: question["title"] for question in _questions(context, form)}
    responses = [_response(row) for row in found["responses"]]
    return {"formId": form["id"], "questions": titles, **found, "responses": responses}


def kind_of(question: Row) -> tuple[str, Row]:
    """A stored question's type and settings, as Google's API has them."""
    name = (question["question_type"] or "").lower()
    stored = question["config"]
    config = dict(stored) if isinstance(stored, dict) else {"options": stored}
    options = config.pop("options", None) or config.pop("choices", None)
    if isinstance(options, list):
        named = next((kind for word, kind in _CHOICE_TYPES.items() if word in name), "RADIO")
        values = [each if isinstance(each, dict) else {"value": each} for each in options]
        return "choiceQuestion", {"type": named, **config, "options": values}
    kind = next((kind for kind in ("scale", "date", "time") if kind in name), "text")
    return f"{kind}Question", config | ({"paragraph": True} if "paragraph" in name else {})


def _questions(context: Context, form: Row) -> list[Row]:
    return QUESTIONS.select(context, equal("form_id", form["id"]), order=["position"])[:]


def _add(context: Context, form_id: str, question: Row, index: int | None) -> dict[str, Any]:
    form = FORMS.get(context, form_id)
    others = _questions(context, form)
    if len(others) >= MAX_QUESTIONS:
        raise ToolError(f"A form may have {MAX_QUESTIONS} questions at most.")
    index = len(others) if index is None else index
    if not 0 <= index <= len(others):
        raise ToolError(f"index must be from 0 to {len(others)}. Leave it out to add at the end.")
    position = max((other["position"] or 0 for other in others[:index]), default=-1) + 1
    for later, other in enumerate(others[index:], position + 1):
        QUESTIONS.update(context, other["id"], {"position": later})
    added = QUESTIONS.insert(context, question | {"form_id": form["id"], "position": position})
    _revise(context, form)
    return {"formId": form["id"], "index": index, "item": _item(added)}


def _revise(context: Context, form: Row, **columns: str) -> Row:
    """Questions are only ever added, so their number tells the revision."""
    revision = f"{len(_questions(context, form)) + 1:08}"
    stamp = {"revision_id": revision, "updated_at": context.now}
    return FORMS.update(context, form["id"], columns | stamp)


def _shown(form: Row, questions: list[Row]) -> dict[str, Any]:
    info = given(
        title=form["title"], documentTitle=form["document_title"], description=form["description"]
    )
    return given(
        formId=form["id"],
        info=info,
        responderUri=form["responder_uri"],
        revisionId=form["revision_id"],
        items=[_item(question) for question in questions],
    )


def _item(row: Row) -> dict[str, Any]:
    kind, settings = kind_of(row)
    question = {"questionId": row["id"], "required": bool(row["required"]), kind: settings}
    return given(
        itemId=row["item_id"],
        title=row["title"],
        description=row["description"],
        questionItem={"question": question},
    )


def _response(row: Row) -> dict[str, Any]:
    return given(
        responseId=row["id"],
        respondentEmail=row["respondent_email"],
        createTime=row["create_time"],
        lastSubmittedTime=row["last_submitted_time"],
        answers=row["answers"] or {},
    )


def _product(name: str) -> Product:
    product = Product(name, database=True)
    for adding in (create_form, add_text_question, add_multiple_choice_question):
        product.tool(Effect.ADDS)(adding)
    for reading in (get_form, get_form_responses):
        product.tool(Effect.READS)(reading)
    return product


google_forms = _product("google_forms")
forms = _product("forms")
forms.tool(Effect.READS)(list_forms)
