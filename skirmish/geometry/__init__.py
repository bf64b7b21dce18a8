"""The table itself: bases, areas, contact, cohesion, routes and sight. It knows no game."""
