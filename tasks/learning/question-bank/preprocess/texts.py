QUIZ = ("Know our suppliers", "Наши поставщики")
QUESTION = ("Which company supplies us with {}?", "Кто поставляет нам товар «{}»?")
KEY = ("Answer: {}. Points: {}. Status: {}.", "Ответ: {}. Баллы: {}. Статус: {}.")
STATUS = {True: ("approved", "утверждён"), False: ("draft", "черновик")}
ERRATUM = (
    (
        "Question bank: errata",
        "Hello,\n\nI have reread the questions.\nIn {wrong} I marked the wrong option: the right "
        "one is {answer}.\n"
        "Please leave out {dropped} and {restored}, as the lessons do not cover them.",
    ),
    (
        "Банк вопросов: исправления",
        "Добрый день!\n\nВ вопросах нашлись огрехи.\nВ {wrong} отмечен не тот вариант, верный — "
        "{answer}.\nВопросы {dropped} и {restored} уберите: в уроках этого нет.",
    ),
)
AFTERTHOUGHT = (
    (
        "One more thing about the quiz",
        "Hello again,\n\nI have added a slide, so keep {restored} after all, and make it worth "
        "{points} points. The rest of my last mail stands.",
    ),
    (
        "Ещё про тест",
        "И снова здравствуйте!\n\nВ урок добавлен слайд, так что {restored} всё-таки оставьте, а "
        "баллов за него пусть будет {points}. Остальное в прошлом письме в силе.",
    ),
)
