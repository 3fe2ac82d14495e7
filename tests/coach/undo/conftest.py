from tests.coach.publishing.conftest import gym, member, world

__all__ = ["gym", "member", "world"]
