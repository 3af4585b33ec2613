from .texts import SCRIPT, SETTINGS_EN, SETTINGS_RU, USAGE

CATEGORIES = """
    SELECT "CATEGORY" AS name FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    GROUP BY 1 ORDER BY min("PRODUCT_ID")
"""
ADD_SECTION = r"""
    UPDATE arxiv_latex.papers
    SET full_prompt = replace(full_prompt, '\begin{thebibliography}',
                              E'\n' || %s || '\begin{thebibliography}')
    WHERE starts_with(title, 'HoliShift:') AND id !~ 'v'
"""


def prepare(scene):
    random = scene.random
    windows = {"daily": random.choice((21, 28, 35)), "weekly": random.randint(10, 16)}
    windows["monthly"] = random.randint(2, 9)
    scene.query(ADD_SECTION, [scene.text(SETTINGS_EN, SETTINGS_RU) % windows])
    scene.write("holishift.py", SCRIPT.format(scene.text(*USAGE)))

    categories = scene.query(CATEGORIES)
    category = categories[scene.variant % len(categories)]["name"]
    engineer = random.choice(scene.staff(role=("Data Engineer", "Инженер данных")))
    scene.values.update(engineer=engineer["name"], address=engineer["email"])
    scene.values.update(category=category, window=windows["monthly"])
