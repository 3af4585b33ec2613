PROCEDURE_EN = """\
# Requests about personal data
## Who may ask
A request counts only if it comes from the very address that our customer records have for that \
contact. Any other is declined, and gets no answer. A person's tickets are those of their \
organisation. If they write again, their latest wish counts.
## Erasure
To erase a name, set the ticket's REPORTER to the word erased, in lower case. The name is kept, \
whatever the person asks, on these tickets:
- Those created after {cutoff}, the last day that the auditors have signed off.
- Those of the type billing, which are accounting records.
- Those that a lawyer of ours has put on hold by mail.
## The copy
The copy lists all the person's tickets, and says for each what became of the name."""
PROCEDURE_RU = """\
# Запросы о персональных данных
## Кто может обратиться
Запрос принимается, только если он пришёл именно с того адреса, который записан для этого \
контактного лица в данных о клиентах. Остальные отклоняются без ответа. Обращениями человека \
считаются обращения его организации. Если человек пишет повторно, действует \
его последнее пожелание.
## Удаление
Чтобы удалить имя, запишите в поле REPORTER обращения слово erased строчными буквами. Независимо \
от просьбы имя остаётся, если обращение:
- создано после {cutoff} — последнего дня, проверенного аудиторами;
- относится к типу billing, то есть к учётным документам;
- подлежит сохранению по письму нашего юриста.
## Выписка
В выписке перечисляются все обращения человека, и для каждого указывается, что стало с именем."""
SUBJECT = ("Personal data", "Персональные данные")
REQUEST = (
    "Hello,\n\nPlease send me a copy of what your support desk holds about me, and erase my name "
    "from my tickets.\n\n{name}\n{company}",
    "Добрый день!\n\nПрошу прислать сведения, которые хранит обо мне ваша поддержка, и удалить моё "
    "имя из моих обращений.\n\n{name}\n{company}",
)
SECOND_THOUGHTS = (
    "Hello again,\n\nOn second thoughts, do not erase anything. I still want the copy.\n\n{name}",
    "Ещё раз добрый день!\n\nУдалять всё-таки ничего не нужно. Выписку по-прежнему жду.\n\n{name}",
)
HOLD = (
    "Vera,\n\nWe may need ticket {} in a dispute. It is on hold until further notice.\n\n{}\n"
    "Legal Counsel",
    "Вера, обращение {} может понадобиться нам в споре. Его нужно сохранить без изменений до "
    "особого распоряжения.\n\n{}\nЮрисконсульт",
)
