RULES = (
    """A request sets both the price and the stock of a listing. It takes effect overnight.
A new request replaces the one that is waiting for that listing.
A request may change the listed price by at most {}% of it.
The price of a listing in a promotion cannot be changed.
A request that breaks these rules is fined.
The table below is refreshed once an hour, so a new request does not show in it at once.""",
    """Заявка задаёт сразу и цену, и остаток карточки. Она вступает в силу ночью.
Новая заявка заменяет ту, что уже стоит в очереди по этой карточке.
Заявка может изменить цену карточки не более чем на {}% от этой цены.
Цену карточки, которая участвует в акции, менять нельзя.
За заявку с нарушением этих правил взимается штраф.
Таблица ниже обновляется раз в час, поэтому новая заявка появится в ней не сразу.""",
)
WORDS = (
    {"columns": ["Listing", "Price", "Stock", "Promotion", "Request waiting"], "send": "Send"},
    {"columns": ["Карточка", "Цена", "Остаток", "Акция", "Заявка в очереди"], "send": "Отправить"},
)
PROMOTION = ({True: "yes", False: "no"}, {True: "да", False: "нет"})
WAITING = ("price {}, stock {}", "цена {}, остаток {}")
RECEIVED = ("The request for {{listing}} is accepted.", "Заявка по карточке {{listing}} принята.")
