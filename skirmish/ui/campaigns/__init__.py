"""The screens of a campaign: choosing one, the time between battles, and their results."""
