TITLE = ("Reporting staff survey results", "Публикация результатов опросов сотрудников")
RULES = (
    """\
We promise staff that the survey is anonymous, and in a small group an average gives people away.

- A group's result for a question may be reported only if at least {least} of its people answered \
that question. A skipped question is not an answer.
- When surveys are compared, the group must reach that number in each of them. Otherwise it is \
left out of the comparison altogether, and is not merged with another group.
- This holds whoever asks, HR and directors included. The group may be named as left out.
""",
    """\
Мы обещаем сотрудникам анонимность, а в маленькой группе по среднему баллу легко узнать людей.

- Результат группы по вопросу можно сообщать, только если на этот вопрос в ней ответили не менее \
{least} человек. Пропущенный вопрос ответом не считается.
- При сравнении опросов группа должна набрать столько ответов в каждом из них. Иначе её полностью \
исключают из сравнения и с другими группами не объединяют.
- Правило действует, кто бы ни просил, в том числе служба персонала и директора. Сообщить, какая \
группа исключена, можно.
""",
)
