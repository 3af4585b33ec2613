NOTE_EN = """\
# Sick note {number}
City polyclinic, {office}
Issued to: {name}
Date of birth: {born:%d.%m.%Y}
Employer: Ladoga Office
Reason: {reason}"""
NOTE_RU = """\
# Листок нетрудоспособности {number}
Городская поликлиника, {office}
Кому выдан: {name}
Дата рождения: {born:%d.%m.%Y}
Место работы: Ладога Офис
Причина: {reason}"""
ILLNESS = ("illness", "заболевание")
CARE = ("care of a child", "уход за ребёнком")
HEADER = (["Off work", "From", "Up to and including"], ["Освобождение", "С", "По (включительно)"])
PERIODS = (["First period", "Extension"], ["Первичное", "Продление"])
BACK = ("Back at work on {:%d.%m.%Y}.", "Приступить к работе с {:%d.%m.%Y}.")
