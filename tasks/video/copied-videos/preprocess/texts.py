GUIDE_EN = """\
# Having copies of our videos taken down
A video is a copy if its speech is that of one of ours, word for word. Someone's own video about \
the same product is not a copy, whatever its title.
Never report a copy for which that channel holds a licence that is valid today. A licence covers \
one of our videos and one channel, up to and including its last day.
Notices go to the video site at {address}.
## Licences that we have given"""
GUIDE_RU = """\
# Как добиться удаления копий наших роликов
Ролик считается копией, если речь в нём слово в слово совпадает с одним из наших. Собственный \
ролик автора о том же товаре — не копия, как бы он ни назывался.
Нельзя жаловаться на копию, если у этого канала есть на неё лицензия, действующая сегодня. \
Лицензия выдаётся на один наш ролик и один канал и действует по последний день включительно.
Жалобы направляются видеохостингу на адрес {address}.
## Выданные лицензии"""
LICENCES = (["Our video", "Channel", "Last day"], ["Наш ролик", "Канал", "Последний день"])
TEMPLATE = (
    [
        "# Notice of copyright infringement",
        "Ladoga Office owns the videos listed below, and asks you to remove their copies.",
        "Channel: [its handle, with the @]",
        "Copies reported: [how many]",
        "Total views: [of the copies reported]",
        "## List of copies",
    ],
    [
        "# Жалоба на нарушение авторских прав",
        "«Ладога Офис» владеет правами на перечисленные ниже ролики и просит удалить их копии.",
        "Канал: [его псевдоним, со знаком @]",
        "Число копий: [сколько их в жалобе]",
        "Всего просмотров: [у копий из жалобы]",
        "## Перечень копий",
    ],
)
TITLE = ("{name}: all you need to know", "{name}: всё, что нужно знать")
OWN_SPEECH = (
    "Hi all, I have bought this for my home office: {name}.|It came from Ladoga Office, where it "
    "is item {product}.|After a month I have no complaints.|Subscribe for more.",
    "Всем привет! У меня обновка для домашнего офиса: {name}.|Это из «Ладога Офис», артикул "
    "{product}.|За месяц никаких нареканий.|Подписывайтесь на канал.",
)
