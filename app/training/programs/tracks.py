"""One exercise under one scheme, and how a result moves it on. The rules are our convention."""

from dataclasses import replace
from datetime import date
from typing import Literal

from app.training.exercises import Exercise
from app.training.gyms import Gym
from app.training.programs.loading import increased, share_of
from app.training.programs.program import LiftSetting, Scheme
from app.training.programs.results import LiftResult
from app.training.strength.history import BREAK
from app.training.values import value

BREAK_CUT_PCT = 15
_WORST_FIRST: tuple[LiftResult, ...] = ("missed", "held", "hit")


@value
class Track:
    exercise: Exercise
    scheme: Scheme
    weight_kg: float | None = None  # never rounded
    increment_kg: float | None = None
    stage: int = 1
    misses: int = 0
    worst: LiftResult = "hit"  # of the cycle so far
    own_weight: bool = False  # a save named its scheme, so it follows no other track
    idle_since: date | None = None  # when it was last done or given a weight. None once a break has been counted
    cut_by: Literal["misses", "break"] | None = None  # until it is next done

    @property
    def follows(self) -> bool:
        return self.scheme.progress == "none" and not self.own_weight

    def under(self, scheme: Scheme) -> "Track":
        """A scheme that is saved again may have lost the stage that the track was at."""
        return replace(self, scheme=scheme, stage=self.stage if self.stage <= scheme.stage_count else 1)

    def with_setting(self, setting: LiftSetting, day: date) -> "Track":
        track = self
        if setting.weight_kg is not None:
            track = replace(track, weight_kg=setting.weight_kg, misses=0, worst="hit", idle_since=day, cut_by=None)
            track = replace(track, own_weight=track.own_weight or setting.scheme is not None)
        if setting.increment_kg is not None:
            track = replace(track, increment_kg=setting.increment_kg)
        if setting.stage is not None and setting.stage <= track.scheme.stage_count:
            track = replace(track, stage=setting.stage, worst="hit")
        return track

    def on(self, day: date) -> "Track":
        """A break costs weight once, however long it goes on."""
        if self.idle_since is None or day - self.idle_since <= BREAK:
            return self
        return replace(self._cut(BREAK_CUT_PCT), idle_since=None, cut_by="break")

    def after(self, result: LiftResult, day: date, gym: Gym) -> "Track":
        if result in ("skipped", "lighter"):
            return self
        track, scheme = replace(self, idle_since=day, cut_by=None), self.scheme
        if scheme.progress == "workout":
            return track._progressed(result, gym)
        track = replace(track, stage=self.stage % scheme.stage_count + 1)
        if scheme.progress == "none":
            return track
        worst = min(self.worst, result, key=_WORST_FIRST.index)
        return replace(track, worst=worst) if track.stage > 1 else replace(track, worst="hit")._progressed(worst, gym)

    def _progressed(self, result: LiftResult, gym: Gym) -> "Track":
        if result != "missed":
            return replace(self, misses=0, weight_kg=self._increased(gym) if result == "hit" else self.weight_kg)
        if self.misses + 1 < self.scheme.misses:
            return replace(self, misses=self.misses + 1)
        if self.scheme.progress == "workout" and self.stage < self.scheme.stage_count:
            return replace(self, misses=0, stage=self.stage + 1)
        return replace(self._cut(self.scheme.deload_pct), cut_by="misses")

    def _increased(self, gym: Gym) -> float | None:
        """Work with the body alone stays so, unless a save asks for more."""
        if self.weight_kg is None:
            return self.increment_kg if self.exercise.bodyweight else None
        return increased(self.weight_kg, self.increment_kg, self.exercise, gym)

    def _cut(self, percent: float) -> "Track":
        kg = self.weight_kg and share_of(self.weight_kg, 1 - percent / 100, self.exercise)
        return replace(self, weight_kg=kg, stage=1, misses=0, worst="hit")
