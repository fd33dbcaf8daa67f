"""Groups requirements into phases, writes the files in `.planning/`, and reads them back."""
