"""Play on two laptops: the host has the battle, and a guest has a copy that holds no secret."""
