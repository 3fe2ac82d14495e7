"""The apps' words for a set's type."""

from app.training.workouts import Set

# By normalized word. French Strong writes É, which we take for échauffement.
SET_TYPES = (
    {"normal": Set()}
    | dict.fromkeys(("warmup", "w", "warmupset", "e", "echauffement"), Set(warmup=True))
    | dict.fromkeys(("dropset", "d", "drop"), Set(kind="drop"))
    | dict.fromkeys(("failure", "f", "failureset", "echec"), Set(kind="failure"))
)
