"""What the pointer does on the table: a tool for each kind of prompt, the ruler, the referee."""
