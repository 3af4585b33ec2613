TERMS = (
    "Vera,\n\nAt the talks we ask for all that we refunded. The lowest we accept is {}% of that "
    "from a supplier whose lead time is {} days or less, and {}% from the others.",
    "Вера, добрый день!\n\nНа переговорах требуем всё, что вернули клиентам. Согласиться можно "
    "минимум на {}% этой суммы, если срок поставки у поставщика не больше {} дн., и на {}% — "
    "с остальными.",
)
