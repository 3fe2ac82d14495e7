"""The apps' words for a set's type."""

from app.providers.files.header import normalize
from app.training.workouts import Set

# By normalized word. French Strong writes É, which we take for échauffement.
SET_TYPES = (
    {"normal": Set()}
    | dict.fromkeys(("warmup", "w", "warmupset", "e", "echauffement"), Set(warmup=True))
    | dict.fromkeys(("dropset", "d", "drop"), Set(kind="drop"))
    | dict.fromkeys(("failure", "f", "failureset", "echec"), Set(kind="failure"))
)

# Spreadsheets save true and false in their own language.
_TRUE = "true 1 yes wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda истина"
_FALSE = "false 0 no falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda ложь"
WARMUP = (
    {"": False}
    | {normalize(word): True for word in _TRUE.split()}
    | {normalize(word): False for word in _FALSE.split()}
)
