"""All use of Textual's private names and undocumented behaviour. Check this folder when Textual is upgraded."""
