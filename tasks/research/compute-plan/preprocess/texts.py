SUBJECTS = (
    ("A compute server for you", "Change of plan"),
    ("Вычислительный сервер для вас", "Планы изменились"),
)
OFFER = (
    "Hello Vera,\n\nThe compute server is yours from {start:%Y-%m-%d %H:%M}, Moscow time, for up "
    "to {promised} hours without a break. A run may use up to and including {memory} GB of "
    "memory.\n\n{name}",
    "Вера, добрый день!\n\nВычислительный сервер ваш с {start:%Y-%m-%d %H:%M} по Москве, не более "
    "чем на {promised} ч подряд. Памяти на один запуск — до {memory} ГБ включительно.\n\n{name}",
)
CUT = (
    "Vera, sorry: payroll needs the compute server back early, so I have to take {cut} hours off "
    "what I promised you. The start and the memory are as before.\n\n{name}",
    "Вера, извините: вычислительный сервер раньше срока нужен для расчёта зарплаты, поэтому "
    "обещанное время придётся сократить на {cut} ч. Время начала и лимит памяти "
    "прежние.\n\n{name}",
)
