"""What the solver and the generator need to know of d20 droids."""
