"""The battle's tools: one for each kind of prompt, and the referee's."""
