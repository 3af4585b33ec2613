TITLE = ("Revision webinar: {}", "Вебинар для повторения: {}")
OPENING = (
    "Good afternoon. I know that many of you are waiting for “{}”, and we shall get there.",
    "Добрый день! Знаю, что многие ждут тему «{}», до неё мы ещё дойдём.",
)
TURNS = (
    ("Let us move on to the topic “{}”.", "Переходим к теме «{}»."),
    ("Now I am moving on to “{}”.", "А теперь перехожу к теме «{}»."),
)
# Topics that are no module's: one comes in the middle, and one at the end.
ASIDE = (
    ("Handing in your work", "Как сдавать работы"),
    (
        "Hand everything in on the platform, not by mail.",
        "Сдавайте всё на платформе, а не по почте.",
    ),
)
END = (
    ("Your questions", "Ваши вопросы"),
    ("I see none in the chat, so thank you all.", "В чате вопросов нет, так что всем спасибо."),
)
FILLERS = (
    ("Here is an example from our own office.", "Вот пример из жизни нашего офиса."),
    ("Pause here and try it yourselves.", "Поставьте на паузу и попробуйте сами."),
    ("This is where most people slip.", "Именно здесь чаще всего ошибаются."),
    ("Look at what is on my screen now.", "Посмотрите, что сейчас у меня на экране."),
)
REMINDER = ("It ties in with “{}”, by the way.", "Кстати, это перекликается с темой «{}».")
