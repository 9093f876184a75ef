"""Drones: a variant of Saga Edition's droids that prices locomotion by the square of its speed."""
