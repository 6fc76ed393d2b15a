"""Users' files, read as text, as tables or as a document. All of it belongs in a worker."""
