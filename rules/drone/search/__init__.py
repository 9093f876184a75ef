"""What the solver and the generator need to know of drones."""
