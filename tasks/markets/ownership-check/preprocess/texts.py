TITLE = ("Related parties", "Связанные стороны")
RULES = (
    """A listed company is our related party if our main shareholder's group holds {least}% of it \
or more. Add up the stakes of all the members that the shareholder's declaration names.

There are two sources: the declaration, and the exchange's lists of institutional holders and of \
funds. The two lists do not overlap.

- Where both sources give a member's stake in a company, the one with the later date counts.
- Where only one gives it, that one counts.
- Take percentages as the sources state them. Do not work them out from numbers of shares.""",
    """Публичная компания считается нашей связанной стороной, если группе нашего основного \
акционера принадлежит в ней {least}% или больше. Складываются доли всех участников группы, \
названных в декларации акционера.

Источников два: декларация и биржевые списки институциональных держателей и фондов. Эти два списка \
не пересекаются.

- Если доля участника в компании есть в обоих источниках, берут ту, у которой дата более поздняя.
- Если она есть только в одном, берут её оттуда.
- Проценты берутся такими, как они указаны в источнике. По числу акций их не пересчитывают.""",
)
HEADINGS = (
    ("# Declaration of the main shareholder", "## Members of the group", "## Declared stakes"),
    ("# Декларация основного акционера", "## Участники группы", "## Заявленные доли"),
)
COLUMNS = (
    ["Member", "Company", "Stake, %", "As of"],
    ["Участник", "Компания", "Доля, %", "На дату"],
)
# The group is a holding company and one family of a manager with its funds.
FAMILIES = ("Merion|Мерион", "Severin|Северин", "Tavrion|Таврион", "Isteya|Истея")
HOLDING = "Onegar|Онегар"
