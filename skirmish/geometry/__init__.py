"""Bases, maps, terrain, contact and routes. This package knows no figures and no rules."""
