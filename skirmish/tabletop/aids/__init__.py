"""Play aids that know no rules: dice, rulers, templates, counters and cards."""
