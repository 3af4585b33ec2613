WITHDRAWAL = (
    "Hello,\n\nArticle {article} is discontinued, and we can take no more orders for it. "
    "There is no replacement.\n\n{firm}",
    "Добрый день!\n\nАртикул {article} снят с производства, заказы на него мы больше не "
    "принимаем. Замены нет.\n\n{firm}",
)
REPACKING = (
    "Hello,\n\nFrom today, article {article} comes only in packs of {pack}. "
    "The price per unit is the same.\n\n{firm}",
    "Добрый день!\n\nС сегодняшнего дня артикул {article} поставляется только в упаковках по "
    "{pack} шт. Цена за штуку прежняя.\n\n{firm}",
)
