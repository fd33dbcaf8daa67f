"""Each job on text, done once: encodings, Markdown, sentences, word stems and masking secrets."""
