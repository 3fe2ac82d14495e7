"""One person's data, and what they do to it in the app."""

from datetime import timedelta

from tests.standins.fitbod.data import LISTS, documents, exercise_row


class FitbodAccount:
    def __init__(self, standin, email, password, profile, metric):
        self._standin = standin
        self.id = str(next(standin.ids))
        self.email, self.password = email, password
        self.profile = {"first_name": "Ana", "last_name": "Reis", "timezone": None, "user_id": int(self.id)} | profile
        self.config = {"view_as_metric": metric}
        self.streaks = {"start_of_week": "mon", "timezone": self.profile["timezone"]}
        self.workouts = {}
        self.custom_exercises = []
        self.lists = {name.partition("/")[2]: [] for name in LISTS}
        self.documents = documents()
        self.refresh_token = standin.issue(self, "refresh", timedelta(days=365))

    def add(self, attributes):
        """Log a workout, and return its key."""
        key = str(next(self._standin.ids))
        self.workouts[key] = {"external_id": int(key), "updated_at": self._standin.stamp()} | attributes
        return key

    def edit(self, key, **attributes):
        self.workouts[key] |= {"updated_at": self._standin.stamp()} | attributes

    def delete(self, key):
        """As the app does it: the record stays in the list, flagged."""
        self.edit(key, deleted=True)

    def purge(self, key):
        del self.workouts[key]

    def add_exercise(self, name, row, external):
        """Make a custom exercise, and return the ids that `lift` takes."""
        self.custom_exercises.append(exercise_row(name, row, external))
        return row, external

    def put(self, name, /, **attributes):
        """Add a row to one of `lists`, and return it."""
        self.lists[name].append({"id": str(next(self._standin.ids)), "type": name, "attributes": attributes})
        return self.lists[name][-1]

    def add_gym(self, name, *equipment, metric=True):
        gym = self.put("gyms", name=name, deleted=False)
        for each in equipment:
            self.equip(gym, each, metric=metric)
        return gym

    def equip(self, gym, name, *, metric=True):
        id = int(self._standin.row_named("equipment", name))
        return self.put("gym_equipment", gym_id=int(gym["id"]), equipment_id=id, is_metric=metric)

    def measure(self, *metrics):
        self.documents["metros/v1/user/metrics/summary"] = list(metrics)

    def expire_access_tokens(self):
        self._forget(lambda use: use != "refresh")

    def revoke(self):
        """End every token, as a change of password does. The password still gets a new one."""
        self._forget(lambda use: True)

    def _forget(self, doomed):
        tokens = self._standin.tokens
        for token in [token for token, (owner, use, _) in tokens.items() if owner is self and doomed(use)]:
            del tokens[token]
