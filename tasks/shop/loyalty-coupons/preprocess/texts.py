FORM = ("Ladoga Club: your winter reward", "Клуб «Ладога»: зимний подарок")
QUESTION = ("Which reward would you like?", "Какой подарок вы выбираете?")
OPTIONS = (["A percentage off", "A fixed sum off"], ["Скидка в процентах", "Скидка в рублях"])
REFUND = ("Compensation for damaged goods", "Компенсация за повреждённый товар")
