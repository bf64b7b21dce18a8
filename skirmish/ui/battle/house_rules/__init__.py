"""How the battle screen shows a scenario's prizes, score, weather, arrivals and events."""
