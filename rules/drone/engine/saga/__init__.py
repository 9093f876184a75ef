"""Works out the optional Saga Edition character: its statistics, skills, attacks and stat block."""
