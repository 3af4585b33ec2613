FORM = ("Business card request", "Заявка на визитки")
QUESTIONS = (("Your job title", "How many cards?"), ("Ваша должность", "Сколько визиток нужно?"))
TYPED = (["Manager", "Senior expert", "Specialist"], ["Менеджер", "Ведущий эксперт", "Специалист"])
PAGE = """<!doctype html><title>Litera Print</title><h1>Litera Print</h1>
<p>{0}</p>
<form method="post" action="/order">
<p><label>{1} <input name="name" required></label>
<p><label>{2} <input name="title" required></label>
<p><label>{3} <input name="boxes" type="number" min="1" max="20" required></label>
<p><button>{4}</button>
</form>"""
PRICES = (
    "A box holds {} cards and costs {} roubles. In an order of {} boxes or more, every box costs "
    "{} roubles. Delivery is free.",
    "В коробке {} визиток, она стоит {} руб. В заказе от {} коробок каждая стоит {} руб. Доставка "
    "бесплатная.",
)
FIELDS = (("Name", "Job title", "Boxes", "Order"), ("Имя", "Должность", "Коробок", "Заказать"))
PLACED = ("Your order for {{name}} is placed.", "Заказ принят: {{name}}.")
