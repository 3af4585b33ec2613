ITEMS = (
    ["Discount, %", "Chairs", "Price of a chair", "Delivery", "Total", "Delivery address"],
    ["Скидка, %", "Кресел", "Цена кресла", "Доставка", "Итого", "Адрес доставки"],
)
STREETS = (["Sadovaya", "Lesnaya"], ["Садовая", "Лесная"])


def prepare(scene):
    random = scene.random
    agreed, discount = random.randint(3, 7), random.randint(11, 19)
    units, price = random.randint(21, 79), random.randrange(8000, 21000, 100)
    delivery = random.randrange(3000, 9000, 50)
    old, new = (f"{street} {random.randint(2, 60)}" for street in scene.text(*STREETS))

    items = scene.text(*ITEMS)
    cells = [agreed, units, price, delivery, "=B3*B4*(100-B2)/100+B5", old]
    rows = [{"Item": item, "Value": cell} for item, cell in zip(items, cells, strict=True)]
    scene.write("Quote.xlsx", scene.workbook({"Quote": rows}))
    neighbour = random.choice(scene.staff(department=("Sales", "Продажи")))
    scene.values.update(items=items, agreed=agreed, discount=discount, units=units, price=price)
    scene.values.update(delivery=delivery, old=old, new=new, neighbour=neighbour)
