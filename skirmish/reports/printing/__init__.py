"""PDFs to print: rosters, tokens and references. Importing these modules imports fpdf2."""
