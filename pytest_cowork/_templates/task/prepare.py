"""Sets the scene: input files, mail, rows, and the values that fill the prompt."""

from decimal import Decimal

from pytest_cowork import Scene


def prepare(scene: Scene) -> None:
    rides = []
    for number in (1, 2, 3):
        # Two random draws may agree. With the variant in the code, no two answers can.
        project = f"PRJ-{scene.variant + 1}0{number}"
        # Each project has a personal ride, so an agent that overlooks the rule gets it wrong.
        for purpose in ["personal", *["business"] * (number + 1)]:
            fare = Decimal(scene.random.randrange(40_000, 50_000)).scaleb(-2)
            rides.append({"Project": project, "Purpose": purpose, "Fare": fare})
    scene.random.shuffle(rides)
    scene.write("rides.csv", scene.csv(rides))

    # The prompt shows {{accountant}}. It does not show `rides`, so only `expect` can see those.
    finance = scene.staff(department=("Finance", "Финансы"))
    scene.values.update(accountant=scene.random.choice(finance)["email"], rides=rides)
