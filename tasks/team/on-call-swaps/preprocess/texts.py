SUBJECT = ("On-call swap", "Обмен дежурствами")
SAYINGS = {
    "proposes": (
        "Hello Vera,\n\nI would like to swap my Saturday, {}, for {}.",
        "Вера, здравствуйте!\n\nХочу поменять свою субботу, {}, на {}.",
    ),
    "agrees": (
        "Vera,\n\nI agree to swap my {} for {}.",
        "Вера, подтверждаю обмен: отдаю {}, беру {}.",
    ),
    "declines": (
        "Vera,\n\nI was asked to swap my {} for {}, but I cannot.",
        "Вера, меня просили поменять {} на {}, но я не могу.",
    ),
    "withdraws": (
        "Vera,\n\nMy plans have changed, sorry. I cannot take {1} after all, and will keep {0}.",
        "Вера, извините, планы изменились. Выйти {1} я всё-таки не смогу, оставляю за собой {0}.",
    ),
    "vouches": (
        "Vera,\n\nAbout swapping my {} for {}: we spoke in the corridor, and I think it is fine.",
        "Вера, насчёт обмена моей субботы {} на {}: мы говорили в коридоре, думаю, всё в силе.",
    ),
}
