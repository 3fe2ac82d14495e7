import random
from importlib.resources import files

import pytest

from app.records.exercises import built_in_catalogue
from app.training.exercise_names import can_be_assisted, is_assisted, sport_of_exercise
from app.training.exercises import Exercise, ListedExercise
from app.training.exercises.inference import outside_id
from app.training.injuries.activities import implied_tags, of_prescription
from app.training.languages import in_english
from app.training.languages.language import Language
from app.training.routines import Prescription

SAME_LIFT = {
    "Bench Press": "Press de Banca (Barra); Supino (Barra); Supino; Développé Couché (Barre); "
    "Bankdrücken (Langhantel); BANKDRUECKEN; Panca Piana (Bilanciere)",
    "Dumbbell Fly": "Aperturas (Mancuerna); Crucifixo Reto (Halter); Écarté (Haltère); Fliegende (Kurzhantel); "
    "Croci (Manubrio)",
    "Lat Pulldown": "Jalón al Pecho (Cable); jalon al pecho; Puxada Alta na Polia (Máquina); Tirage Poitrine (Poulie); "
    "Latzug (Kabel); Lat Pulldown (Cavo); Lat machine",
    "Seated Cable Row": "Remo Sentado con Cable; Rowing Poulie Assis; Rudern am Kabel sitzend; Pulley basso",
    "Lying Leg Curl": "Curl de Pierna; Curl femoral; Curl de Piernas Acostado (Máquina); Mesa Flexora (Máquina); "
    "Leg Curl Sdraiato (Macchina); Flexion des jambes couché",
    "Seated Leg Curl": "Leg Curl Assis; Beinbeugen sitzend; Cadeira flexora",
    "Squat": "Sentadillas; Agachamento livre; Squat (Barre); Kniebeugen mit Langhantel; Squat con bilanciere",
    "Assisted Pull Up": "Dominada (Asistida); Barra fixa assistida; Tractions assistées; Klimmzüge (unterstützt)",
    "Dumbbell Incline Bench Press": "Press con mancuernas en banco inclinado; Kurzhantelschrägbankdrücken",
    "Dumbbell Lateral Raise": "Élévations Latérales (Haltères); Vuelos laterales; Seitheben; Alzate laterali",
    "Push Up": "Flexiones; Flexões de braço; Pompes; Liegestütze; Piegamenti",
    "Chin Up": "Dominada supina; Tractions supination; Klimmzug (Untergriff)",
    "Clean": "Épaulé; Cargada; Umsetzen",
}
FOREIGN = [name for names in SAME_LIFT.values() for name in names.split("; ")]


@pytest.fixture(scope="module")
def catalogue():
    return built_in_catalogue()


@pytest.mark.parametrize("english", SAME_LIFT)
def test_a_translated_name_is_the_same_lift_under_its_own_name(catalogue, english):
    names = SAME_LIFT[english].split("; ")
    placed = [catalogue.place(name) for name in names]
    assert [(each.name, each.id) for each in placed] == [(name, catalogue.require(english).id) for name in names]


@pytest.mark.parametrize(
    ("name", "muscle"),
    [
        ("Curl de muñeca con toalla", "forearms"),
        ("Curl supino con toalla", "biceps"),
        ("Curl de bíceps femoral con toalla", "hamstrings"),
        ("Extensão de quadril", "glutes"),
        ("Extension dos (machine)", "lower_back"),
        ("Press banca con piernas elevadas", "chest"),
        ("Tirage à genoux poulie haute", "lats"),
        ("Agachamento com elevação de calcanhar", "quads"),
        ("Press militar de pie con barra", "front_delts"),
        ("Abdominal remada", "abs"),
        ("Glúteo máquina", "glutes"),
        ("Spezialbankdrücken", "chest"),
    ],
)
def test_the_body_part_decides(catalogue, name, muscle):
    assert catalogue.place(name).exercise.primary[0] == muscle


@pytest.mark.parametrize("name", ["Press con mancuernas", "Flexión de rodillas", "Vuelos", "Chaise romaine"])
def test_an_unsure_name_stays_unplaced(catalogue, name):
    assert catalogue.place(name).how == "unknown"


def test_english_is_never_translated(catalogue):
    ours = [name for each in catalogue.exercises for name in (each.name, *each.aliases)]
    lookalikes = ["Pin Press", "Pulse Squat", "Hip CARs", "Tire Flip", "Planche", "Neck Traction", "Bench Press AM"]
    assert [
        name for name in (*ours, *lookalikes, "Plié Squat", "Femoral Nerve Glide") if in_english(name) != name
    ] == []


def test_a_word_that_is_not_known_leaves_the_loads_unknown(catalogue):
    chance = random.Random(1)
    for name in FOREIGN:
        words = name.split()
        words.insert(chance.randint(0, len(words)), "zorblax")
        placement = catalogue.place(" ".join(words))
        assert placement.id == outside_id(" ".join(words))
        assert placement.exercise is None or placement.exercise.tags is None


@pytest.mark.parametrize("name", ["Sentadilla", "Peso Muerto (Barra)", "Press de banca", "Soulevé de terre roumain"])
def test_an_id_that_was_made_of_a_name_still_finds_its_lift(catalogue, name):
    stored = Prescription(exercise_id=outside_id(name), name=name, set_count=3)
    assert catalogue.place(stored.exercise_id).id == catalogue.require(name).id
    assert of_prescription(stored, catalogue).tags == catalogue.require(name).tags


def test_what_a_person_or_their_app_says_of_a_name_comes_first(catalogue):
    own = catalogue.with_own(custom=[Exercise(id="exercise_1", name="Sentadilla")], aliases={"Supino": "dip"})
    listed = catalogue.with_listed([ListedExercise(name="Sentadilla", primary=("quads",))])
    assert [own.place("sentadillas").id, own.place("other:sentadilla").id] == ["exercise_1", "exercise_1"]
    assert own.place("Supino").id == "dip"
    assert listed.require("Sentadilla").id == listed.require("other:sentadilla").id == "other:sentadilla"


def test_a_custom_exercise_loads_what_its_name_says(catalogue):
    assert "jump" in implied_tags(Exercise(id="exercise_1", name="Saltos de Paco"), catalogue)


@pytest.mark.parametrize(
    ("sport", "names"),
    [
        ("running", "Correr; Corrida; Course à pied; Laufband; Corsa; Cinta de correr"),
        ("walking", "Caminar en cinta; Caminhada na esteira; Marche; Gehen"),
        ("cycling", "Bicicleta estática; Vélo; Radfahren; Cyclette"),
        ("rowing", "Remo; Remo 2000 m; Máquina de remo; Rameur; Rudergerät; Vogatore; Rowing Machine"),
        ("strength", "Remo con barra; Remo en máquina; Rowing barre; Rudern sitzend; Cable Rowing"),
        ("strength", "Caminata del granjero; Fentes marchées; Abdominal bicicleta"),
    ],
)
def test_the_sport_of_a_name(sport, names):
    assert {name: sport_of_exercise(name) for name in names.split("; ")} == dict.fromkeys(names.split("; "), sport)


def test_assistance():
    assert all(map(is_assisted, ["Dominada (Asistida)", "Klimmzug mit Unterstützung", "Graviton"]))
    assert not any(map(is_assisted, ["Dominada", "Dips assis", "Tractions sans assistance"]))
    assert all(map(can_be_assisted, ["Dominadas", "Barra fixa", "Fondos", "Trazioni presa supina"]))
    assert not can_be_assisted("Trazioni alla lat machine")


def test_a_search_finds_every_meaning(catalogue):
    found = [each.id for each in catalogue.search("remo")]
    assert found[0] == "rowing"
    assert "barbell-row" in found


def test_a_word_with_two_meanings_in_one_file_is_refused():
    text = (files("app.training.languages") / "data" / "es.toml").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match='"sentadilla" is only filler, or already means "squat"'):
        Language(f'{text}\nnap = "sentadilla"', frozenset())
