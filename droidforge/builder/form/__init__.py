"""The parts of a live form: reading a post, controls, priced buttons, regions and row names."""
