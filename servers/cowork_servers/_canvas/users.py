"""Users and their profiles."""

from cowork_db import Row
from cowork_servers._canvas.product import ME, canvas
from cowork_servers._canvas.records import ACCOUNTS, ENROLLMENTS, USERS
from cowork_servers._canvas.values import filled, zone
from cowork_servers._kit import Context, Count, Effect, Shape, ToolError, given


class NewUser(Shape):
    name: str
    short_name: str | None = None
    sortable_name: str | None = None
    time_zone: str | None = None


class Login(Shape):
    unique_id: str
    password: str | None = None
    sis_user_id: str | None = None
    send_confirmation: bool | None = None


@canvas.tool(Effect.READS)
def canvas_health_check(context: Context) -> Row:
    """Check that the platform answers, and see its time and whom you act as."""
    me = [{"id": user["id"], "name": user["name"]} for user in USERS.where(context, id=ME)]
    return {"status": "ok", "time": context.now, "user": me[0] if me else None}


@canvas.tool(Effect.READS)
def canvas_get_user_profile(context: Context) -> Row:
    """Get your own profile."""
    return USERS.get(context, ME)


@canvas.tool(Effect.READS)
def canvas_get_user(context: Context, user_id: Count) -> Row:
    """Get a user's profile and enrollments."""
    user = USERS.get(context, user_id)
    return user | {"enrollments": [given(**e) for e in ENROLLMENTS.where(context, user_id=user_id)]}


@canvas.tool(Effect.CHANGES)
def canvas_update_user_profile(
    context: Context,
    name: str | None = None,
    short_name: str | None = None,
    bio: str | None = None,
    title: str | None = None,
    time_zone: str | None = None,
) -> Row:
    """Change the given fields of your own profile."""
    fields = given(name=filled("name", name), short_name=short_name, bio=bio)
    return USERS.update(context, ME, fields, **given(title=title, time_zone=zone(time_zone)))


@canvas.tool(Effect.ADDS)
def canvas_create_user(context: Context, account_id: Count, user: NewUser, pseudonym: Login) -> Row:
    """Create a user. `pseudonym.unique_id` is the login, and the email too if it is an address.

    With a password the user is `registered`, and otherwise `pre_registered`.
    """
    filled("name", user.name)
    filled("unique_id", login := pseudonym.unique_id.strip())
    for column, value in given(login_id=login, sis_user_id=pseudonym.sis_user_id).items():
        for other in USERS.where(context, **{column: value}):
            raise ToolError(f"User {other['id']} already has the {column} {value[:200]!r}.")
    *first, last = user.name.split()
    fields = {
        "name": user.name,
        "short_name": user.short_name or user.name,
        "sortable_name": user.sortable_name or (f"{last}, {' '.join(first)}" if first else last),
        "login_id": login,
        "email": login if "@" in login else None,
    }
    return USERS.insert(
        context,
        fields,
        account_id=ACCOUNTS.get(context, account_id)["id"],
        sis_user_id=pseudonym.sis_user_id,
        time_zone=zone(user.time_zone),
        workflow_state="registered" if pseudonym.password else "pre_registered",
        confirmation_sent_at=context.now if pseudonym.send_confirmation else None,
    )
