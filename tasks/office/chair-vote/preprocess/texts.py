REQUEST = (
    "Hello,\n\nI have been round the third floor, and we need {} chairs. Let us close the "
    "vote on {:%Y-%m-%d}.",
    "Добрый день!\n\nНа третьем этаже нужно заменить кресла, всего {} шт. Голосование "
    "заканчиваем {:%d.%m.%Y}.",
)
AFTERTHOUGHT = (
    "I forgot the meeting room, which needs 4 more. The date stays.",
    "В подсчёт не попала переговорная, туда нужно ещё 4 шт. Дата прежняя.",
)
