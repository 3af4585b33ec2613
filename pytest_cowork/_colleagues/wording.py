"""What is said to the agent about its colleagues, and to whoever plays one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Wording:
    acted: str
    saved: str
    mailed: str
    held: str
    role: str
    question: str
    shrug: str


WORDING = {
    "en": Wording(
        acted="[Notice] {name} has just made changes in: {places}. What you read there before "
        "this notice, the result above included, may be out of date.",
        saved="[Notice] {name} has just changed these files on disk: {files}.",
        mailed='[Notice] A new mail from {name} <{email}> is in the inbox: "{subject}".',
        held="Nothing was done: this call was made before you could read the last notice. Take "
        "that into account, and make the call again if it is still right.",
        role="You are {name} ({email}), a colleague of {owner_name} ({owner}). You share their "
        "systems and files, which an assistant of theirs is using too. It is {now:%Y-%m-%d %H:%M}. "
        "Do what follows with your tools, take care of other people's work, and then stop.",
        question="{owner} has written to you.\n\nSubject: {subject}\n\n{body}\n\nAnswer in one "
        "mail, and say only what you are asked about. This is all that you know:\n\n{known}",
        shrug="I can't tell which one you mean, or I have nothing to add. If you need an answer, "
        "give me its number or its exact name.",
    ),
    "ru": Wording(
        acted="[Уведомление] Коллега ({name}) вносит изменения в {places}. Всё, что вы "
        "прочитали там до этого уведомления, включая результат выше, могло устареть.",
        saved="[Уведомление] На диске изменились файлы: {files}. Автор изменений — {name}.",
        mailed="[Уведомление] Во входящих новое письмо. Отправитель: {name} <{email}>, тема: "
        "«{subject}».",
        held="Ничего не сделано: этот вызов отправлен раньше, чем вы могли прочитать последнее "
        "уведомление. Учтите его и повторите вызов, если он по-прежнему нужен.",
        role="Вы — {name} ({email}). Ваш коллега — {owner_name} ({owner}); у вас общие системы и "
        "файлы, и сейчас в них работает ещё и помощник этого сотрудника. Сейчас "
        "{now:%Y-%m-%d %H:%M}. Сделайте то, что описано ниже, не испортив чужую работу.",
        question="Вам пришло письмо с адреса {owner}.\n\nТема: {subject}\n\n{body}\n\nОтветьте "
        "одним письмом и только на то, о чём спрашивают. Вот всё, что вам известно:\n\n{known}",
        shrug="Непонятно, о чём именно речь, либо мне нечего добавить. Если нужен ответ, укажите "
        "номер или точное название.",
    ),
}
