"""The crafting checks that the engine builds on: attempts, dice pools, odds and paying with symbols."""
