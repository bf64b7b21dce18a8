"""Campaigns: a named warband goes through linked battles. docs/campaigns.md has their rules."""
