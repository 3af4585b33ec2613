SUBJECT = ("Partner days", "Партнёрские дни")
LETTER = (
    "Dear Vera,\n\nWe have our tickets: train {train} from {city}, boarding on {day}. There will "
    "be {people} of us in all. {wish}\n\n{name}",
    "Вера, добрый день!\n\nБилеты купили: поезд {train}, садимся на станции {city} {day}. Всего "
    "нас будет {people}. {wish}\n\n{name}",
)
MEET = ("Please have us met at the station.", "Встретьте нас, пожалуйста, на вокзале.")
NO_CAR = ("We need no car: we will take the metro.", "Машина не нужна, доедем на метро.")
VEHICLES = [
    (("Saloon", "Седан"), 3),
    (("Minivan", "Минивэн"), 6),
    (("Minibus", "Микроавтобус"), 14),
]
