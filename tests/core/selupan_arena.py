"""The `arena` fixture's arguments for tests of Selupan, who rolls exactly 1000."""

IDLE = 'template = "selupan"\nai = "none"\nattack_damage = [1000, 1000]'
AWAKE = 'template = "selupan"\nattack_damage = [1000, 1000]'


def player(class_id):
    return f'template = "dummy"\nclass = {class_id}\nmax_health = 100000000'


def start(arena, picture, toml="", *, selupan=IDLE, class_id=4, **options):
    """`S` is Selupan and `k` a knight, or another class. Other letters are dummies of class 0."""
    cast = {"S": ("selupan", selupan), "k": ("knight", player(class_id))}
    return arena(picture, toml, cast=cast, include=("pack:raklion",), **options)


def field(size, **marks):
    """Return a picture of an open square, with letters at some fields. `wall` is `#`."""
    rows = [["."] * size for _ in range(size)]
    for letter, (x, y) in marks.items():
        rows[y][x] = "#" if letter == "wall" else letter
    return "\n".join(map("".join, rows))
