"""Moving and changing figures by hand, on the free table and as the referee."""
