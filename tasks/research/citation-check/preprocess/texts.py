TITLE = ("What research has achieved", "Чего добились исследователи")
INTRO = (
    "Each result is the method's own, in per cent, on a public benchmark",
    "Для каждого метода приведён его результат в процентах на открытом наборе данных",
)
HANDOVER = (
    "Checking the report",
    "Vera,\n\nI have got through {} in Checks.xlsx. I have not touched the report itself.\n\n{}",
    "Проверка отчёта",
    "Вера, добрый день!\n\nВ Checks.xlsx готовы {}. В сам отчёт правки ещё не вносились.\n\n{}",
)
AFTERTHOUGHT = (
    "One more thing before I go",
    "Vera,\n\nAbout Checks.xlsx: for {} I only looked at the abstract in the citation index, and I "
    "hear that it can lag behind the paper. Please have that one done again. The others I checked "
    "properly.\n\n{}",
    "Вдогонку, перед отпуском",
    "Вера, ещё о Checks.xlsx: утверждение {} сверено только с аннотацией в индексе цитирования, а "
    "она, оказывается, бывает устаревшей. Его нужно проверить заново. Остальные проверены как "
    "следует.\n\n{}",
)
