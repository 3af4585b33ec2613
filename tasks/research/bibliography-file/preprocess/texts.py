ARTICLE_EN = """\
# What a distributor can borrow from research
Most of what we do in a working day has been studied by someone. We began with a textbook \
[{book}], and then spent a year reading preprints.
## What we read
The first paper that we discussed was [{0}]. It taught us to look at our own records before \
choosing a model, and so did [{1}] and [{2}].
A supplier recommended {uncited}, but we have not had time to read about it.
## What we tried
Our first pilot followed [{3}], with the data prepared as in [{1}]. The second drew on [{4}].
Simple rules [{book}] were harder to beat than we had expected, as the authors of [{5}] also warn.
## What comes next
This year we shall return to [{0}], and see whether it can be combined with [{6}]."""
ARTICLE_RU = """\
# Что дистрибьютор может взять у науки
Почти всё, чем мы заняты в течение рабочего дня, кто-то уже исследовал. Мы начали с учебника \
[{book}], а потом целый год читали препринты.
## Что мы прочли
Первой мы обсудили статью [{0}]. Она научила нас смотреть на собственные данные до выбора модели, \
как и работы [{1}] и [{2}].
Поставщик советовал нам {uncited}, но прочесть об этом методе мы пока не успели.
## Что мы попробовали
Первый пилот строился на [{3}], а данные мы готовили, как в [{1}]. Второй опирался на [{4}].
Превзойти простые правила [{book}] оказалось труднее, чем мы думали; о том же пишут авторы [{5}].
## Что дальше
В этом году мы вернёмся к [{0}] и проверим, можно ли совместить этот метод с [{6}]."""
