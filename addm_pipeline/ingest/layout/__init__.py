"""Finding the table in a text file or a sheet: encoding, dialect, header and rows."""
