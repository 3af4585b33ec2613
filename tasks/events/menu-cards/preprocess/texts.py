WORDING = {
    "celery": ("celery", "сельдерей"),
    "crustaceans": ("crustaceans", "ракообразные"),
    "egg": ("eggs", "яйца"),
    "fish": ("fish", "рыба"),
    "gluten": ("gluten", "глютен"),
    "milk": ("dairy", "молоко"),
    "molluscs": ("molluscs", "моллюски"),
    "mustard": ("mustard", "горчица"),
    "nuts": ("tree nuts", "орехи"),
    "peanut": ("peanuts", "арахис"),
    "sesame": ("sesame", "кунжут"),
    "soy": ("soya", "соя"),
}
