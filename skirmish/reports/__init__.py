"""Pages and printouts: battle reports, balance reports, rosters and references."""
