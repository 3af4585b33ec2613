SUBJECT = ("Cash audit", "Ревизия кассы")
OFFER = (
    "Vera,\n\nWe can host the audit on {} or on {}.\n\n{name}\nOffice: {office}",
    "Вера, добрый день!\n\nМы можем принять ревизора {} или {}.\n\n{name}\nОфис: {office}",
)
AGAIN = ("Our stocktaking has moved", "У нас перенесли инвентаризацию")
CHANGE = (
    "Vera,\n\nOur stocktaking has been moved to {}, so we cannot have the cash audit on that day "
    "after all. We can offer {} instead. Our other date stands.\n\n{name}\nOffice: {office}",
    "Вера, добрый день!\n\nИнвентаризацию у нас перенесли на {}, так что ревизия кассы в этот день "
    "не получится. Взамен предлагаем {}. Другая наша дата остаётся в силе.\n\n{name}\n"
    "Офис: {office}",
)
