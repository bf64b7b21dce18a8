"""What the menus, the battle, the coach and the editors share."""
