"""Lifting programs: what is saved, where the lifter stands, and what a day asks for."""
