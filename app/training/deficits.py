"""When eating less is unsafe. The BMI is WHO's bound for underweight; the rules are our convention."""

from datetime import date
from math import ceil

from app.training.findings import Finding, refusal, warning
from app.training.profile import Profile
from app.training.sentences import in_a_list
from app.training.units import Units

ADULT_AGE = 18
LOWEST_HEALTHY_BMI = 18.5
LOW_ENERGY_KCAL_PER_KG = 30  # of lean mass (Loucks and Thuma 2003)


def why_unsafe(profile: Profile, weight_kg: float | None, goal_kg: float | None, day: date) -> str | None:
    if profile.pregnant:
        return "A deficit in pregnancy is for a midwife or doctor to set"
    if is_minor(profile, day):
        return "A deficit under the age of 18 is for a doctor to set"
    if is_underweight(weight_kg, profile):
        return "A deficit at a BMI under 18.5 is for a doctor to set"
    if is_underweight(goal_kg, profile):
        return "A goal weight under BMI 18.5 is for a doctor to set"
    return None


def is_minor(profile: Profile, day: date) -> bool:
    return (age := profile.age_on(day)) is not None and age < ADULT_AGE


def is_underweight(weight_kg: float | None, profile: Profile) -> bool:
    return bool(weight_kg and profile.height_cm and weight_kg < _lowest_kg(profile.height_cm))


def check_cut(
    profile: Profile, weight_kg: float | None, goal_kg: float | None, day: date, units: Units
) -> list[Finding]:
    """For a cut that is being set or changed."""
    if why := why_unsafe(profile, weight_kg, None, day):
        return [refusal("deficit_unsafe", "nutrition", f"{why}.", "Set the goal to maintain.")]
    if goal_kg and profile.height_cm and is_underweight(goal_kg, profile):
        bmi = goal_kg / (profile.height_cm / 100) ** 2
        lowest = ceil(_lowest_kg(profile.height_cm) / (units.to_kg(1) or 1) * 10) / 10
        message = (
            f"{units.say_weight(goal_kg)} at {profile.height_cm:.0f} cm is BMI {bmi:.1f}, which is "
            f"underweight. The lowest goal weight allowed is {lowest:g} {units.weight}."
        )
        return [refusal("deficit_unsafe", "goal_weight", message, f"Choose {lowest:g} {units.weight} or more.")]
    if missing := [name for name in ("height_cm", "birth_date") if getattr(profile, name) is None]:
        message = f"Without {in_a_list(missing)}, it is not known whether a deficit is safe for this person."
        return [warning("deficit_unchecked", "nutrition", message, "Ask, then give it to update_athlete.")]
    return []


def cut_paused(why: str) -> Finding:
    return warning("deficit_unsafe", "nutrition", f"{why}, so the targets maintain weight.", "Tell the person.")


def check_energy(kcal_after_training: float, lean_mass_kg: float | None) -> list[Finding]:
    if not lean_mass_kg or (available := kcal_after_training / lean_mass_kg) >= LOW_ENERGY_KCAL_PER_KG:
        return []
    message = (
        f"After training these targets leave {int(available)} kcal per kg of lean mass. Under "
        f"{LOW_ENERGY_KCAL_PER_KG}, hormones and bone may suffer; that figure comes from women, and is debated."
    )
    return [warning("low_energy_availability", "nutrition", message, "Eat more: lower weekly_rate, or maintain.")]


def _lowest_kg(height_cm: float) -> float:
    return LOWEST_HEALTHY_BMI * (height_cm / 100) ** 2
