"""What a project has already decided, and the conventions that it keeps."""
