PROPOSALS = (
    [
        "Hello,\n\nWe can meet on {} from {} to {}, Moscow time. Please send an invitation.",
        "Dear colleagues,\n\nLet us hold the review on {}, {}-{} Moscow time.",
        "Hello,\n\nOur director has agreed to {}. We start at {} Moscow time and finish at {}.",
    ],
    [
        "Добрый день!\n\nМы готовы встретиться {} с {} до {} по Москве. Ждём приглашения.",
        "Здравствуйте!\n\nДавайте подведём итоги года {}, {}-{} по московскому времени.",
        "Добрый день!\n\nС директором согласовали {}. Начнём в {} по Москве, закончим в {}.",
    ],
)
