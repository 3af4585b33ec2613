NOTICE = (
    "Hello,\n\nWe are recalling {name} (your code {sku}) because of a manufacturing fault. The "
    "batch affected is all that your online shop has in stock, and all that was ordered from it "
    "on or after {since}. Earlier orders and our other products are not affected.\n\nPlease send "
    "us your claim for the unsold stock.\n\n{firm}",
    "Добрый день!\n\nИз-за производственного брака мы отзываем товар «{name}» (ваш код {sku}). "
    "К отозванной партии относится весь остаток вашего интернет-магазина и всё, что было заказано "
    "в нём начиная с {since} включительно. Более ранних заказов и других наших товаров отзыв не "
    "касается.\n\nЖдём претензию на непроданный остаток.\n\n{firm}",
)
