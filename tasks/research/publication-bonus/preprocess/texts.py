RULES_EN = """\
# Publication bonuses of the fellowship programme
## The amount
A paper's prize depends on the day on which its preprint was first posted, and on whether it has \
come out in a journal by now. Both are taken from the public records, whatever the claim says.
The prize is divided equally among all the paper's authors, fellows or not. A fellow's bonus is \
their share, rounded down to a whole rouble.
TABLE
## Decisions
- withdrawn: the authors have withdrawn the paper. Nothing is paid.
- not_author: the fellow is not among its authors. Nothing is paid.
- duplicate: the same fellow has a claim with a lower number for the same paper. A preprint, its \
versions and its journal edition are one paper. Nothing is paid.
- accepted: any other claim."""
RULES_RU = """\
# Премии за публикации в стипендиальной программе
## Размер
Премия за статью зависит от даты первой версии её препринта и от того, вышла ли она к настоящему \
времени в журнале. И то и другое определяется по открытым данным, что бы ни было сказано в заявке.
Премия делится поровну между всеми авторами статьи, включая тех, кто не участвует в программе. \
Стипендиат получает свою долю с округлением вниз до целого рубля.
TABLE
## Решения
- withdrawn: авторы отозвали статью. Премия не выплачивается.
- not_author: стипендиата нет среди авторов. Премия не выплачивается.
- duplicate: у того же стипендиата есть заявка с меньшим номером на ту же статью. Препринт, его \
версии и журнальная публикация считаются одной статьёй. Премия не выплачивается.
- accepted: все остальные заявки."""
PRIZES = (
    "First posted|Preprint only, roubles|In a journal, roubles|Before {0}|On or after {0}",
    "Первая версия|Только препринт, руб.|В журнале, руб.|Раньше {0}|{0} или позже",
)
LIST = (
    "Claims for bonuses, as they came in|No.|Fellow|Paper|Claimed as|journal|preprint|ditto",
    "Заявки на премии, со слов стипендиатов|№|Стипендиат|Статья|Заявлено как|журнал|препринт|то же",
)
