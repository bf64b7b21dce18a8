"""The screens that lead to a battle."""
