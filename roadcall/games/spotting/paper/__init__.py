"""A spotting deck as a PDF, to print and cut out."""
