TEMPLATE_EN = """\
# Letter of employment
Number: [number]
Date: [date of issue]
Bank: [bank]
Ladoga Office confirms that the person named below is on its staff.
Employee: [name]
Position: [job title]
Employed since: [hire date]
Present salary: [present salary]
Average salary: [average salary]
Salaries are in roubles a month, before tax."""
TEMPLATE_RU = """\
# Справка с места работы
Номер: [номер]
Дата: [дата выдачи]
Банк: [банк]
Компания «Ладога Офис» подтверждает, что этот сотрудник состоит в её штате.
Сотрудник: [имя и фамилия]
Должность: [должность]
Работает с: [дата приёма]
Текущий оклад: [текущий оклад]
Средний оклад: [средний оклад]
Оклады указаны в рублях за месяц, до вычета налогов."""
SUBJECT = ("Letter for my bank", "Справка для банка")
REQUEST = (
    "Hello,\n\nI am applying for a mortgage and need a letter of employment with my salary.\n"
    "The bank is: {bank}\n\nThank you,\n{name}",
    "Добрый день!\n\nОформляю ипотеку, нужна справка с места работы с указанием оклада.\n"
    "Банк: {bank}\n\nСпасибо!\n{name}",
)
BANKS = [
    ("Ilmen Bank", "Ильмень Банк"),
    ("Seliger Credit", "Селигер Кредит"),
    ("Valdai Savings", "Валдай Капитал"),
    ("Meshchera Bank", "Мещера Банк"),
]
