TITLE = ("Training platform FAQ", "Частые вопросы об учебной платформе")
# A question of the page and its answer, then a learner's title and wording for the same question.
ENTRIES = (
    (
        ("How large may an upload be?", "Какого размера файл можно загрузить?"),
        (
            "A file may be up to {} MB. Share a larger one by link.",
            "Не больше {} МБ. На файл крупнее дайте ссылку.",
        ),
        ("File too big", "Файл не проходит"),
        (
            "My upload is refused for its size. What is the limit?",
            "Не могу загрузить работу из-за размера. Какой лимит?",
        ),
    ),
    (
        ("When does a class's recording appear?", "Когда появляется запись занятия?"),
        (
            "Within {} working days, in the course files.",
            "В течение {} рабочих дней, в файлах курса.",
        ),
        ("Missed the class", "Пропуск занятия"),
        (
            "I was at a customer's. How soon will the recording be up?",
            "Не удалось прийти. Скоро ли выложат запись?",
        ),
    ),
    (
        ("How long do the materials stay open?", "Как долго доступны материалы?"),
        ("For {} months after the course ends.", "В течение {} месяцев после окончания курса."),
        ("After the course", "После курса"),
        (
            "Will I still have the materials once we finish?",
            "Останутся ли у меня материалы, когда мы закончим?",
        ),
    ),
    (
        ("What if I mistype my password too often?", "Что, если много раз ввести неверный пароль?"),
        (
            "The lock lifts by itself after {} minutes.",
            "Блокировка снимается сама в течение {} минут.",
        ),
        ("Locked out of the platform", "Платформа не пускает"),
        (
            "It locked me out after a wrong password. What now?",
            "Пароль не подошёл, и вход заблокирован. Что делать?",
        ),
    ),
    (
        ("How do I book a consultation?", "Как попасть на консультацию?"),
        (
            "Write to the teacher at least {} days ahead.",
            "Напишите преподавателю не позднее чем за {} дней.",
        ),
        ("One to one", "Личный разбор"),
        (
            "I would like a consultation. How do I get one?",
            "Хочу на консультацию. Как это устроить?",
        ),
    ),
    (
        ("Is there a phone app?", "Есть ли приложение для телефона?"),
        (
            "No. Use the browser, which keeps you signed in for {} days.",
            "Нет. Пользуйтесь браузером: вход сохраняется на {} дней.",
        ),
        ("Studying on the road", "Учёба в дороге"),
        ("Can I install an app for this on my phone?", "Можно ли поставить на телефон приложение?"),
    ),
)
